import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { checkPicture } from '../core/pictures/header';
import { hasRoomFor, image } from '../core/project/image';
import { entityIdFrom } from '../core/project/keys';
import type { Project } from '../core/project/project';
import { imagesOf } from '../core/project/references';
import { uniqueName } from '../core/text';
import { defineEdit } from './command';
import { entryOf } from './editing';
import { byId } from './inputs';

/** The newest few stay, because a form that is still open may be about to use them. */
function dropUnused({ images, widgets }: Project, newest: string): void {
  const used = [newest, ...imagesOf(widgets)];
  const unused = Object.keys(images).filter((id) => !used.includes(id));
  while (unused.length > LIMITS.unusedImages || (unused.length > 0 && !hasRoomFor(images)))
    delete images[unused.shift()!];
}

export const imageCommands = [
  defineEdit({
    name: 'image.add',
    label: 'Add picture',
    summary: 'Keep a JPEG or PNG file in the project, for widgets to show. Returns its id.',
    input: z.strictObject({ name: image.shape.name, base64: image.shape.base64.check(z.base64()) }),
    effects: ['private'],
    role: 'user',
    apply(draft, { name, base64 }) {
      const { mediaType } = checkPicture(Uint8Array.fromBase64(base64));
      const same = Object.keys(draft.images).find((id) => draft.images[id]!.base64 === base64);
      if (same) return { id: same };
      // An id of digits alone would sort first among the keys, whose order is their age.
      const wanted = entityIdFrom(name.replace(/\.\w+$/, ''), 'picture').replace(/^(?=\d+$)/, 'picture_');
      const id = uniqueName(wanted, (each) => each in draft.images);
      draft.images[id] = { name, mediaType, base64 };
      dropUnused(draft, id);
      return { id };
    },
  }),
  defineEdit({
    name: 'image.remove',
    label: 'Remove picture',
    summary: 'Remove a picture that no widget shows from the project.',
    input: byId,
    effects: ['private'],
    role: 'user',
    apply({ images, widgets }, { id }) {
      entryOf(images, 'picture', id);
      const user = Object.keys(widgets).find((widget) => imagesOf(widgets[widget]!).includes(id));
      if (user) throw new Error(`The widget "${user}" shows that picture. Change or remove the widget first.`);
      delete images[id];
    },
  }),
] as const;
