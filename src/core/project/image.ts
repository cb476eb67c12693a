import * as z from 'zod';
import { LIMITS } from '../limits';
import { PICTURE_TYPES } from '../pictures/header';
import { sizeOf } from '../text';
import { displayName, entityId } from './ids';
import { imagesOf } from './references';

const base64Length = (bytes: number): number => 4 * Math.ceil(bytes / 3);

/** Every picture is checked after each edit, so only the length of the bytes is. Showing them checks the rest. */
export const image = z.strictObject({
  name: displayName,
  mediaType: z.enum(PICTURE_TYPES),
  base64: z.string().max(base64Length(LIMITS.imageBytes), `A picture can be at most ${sizeOf(LIMITS.imageBytes)}.`),
});
export type Image = z.infer<typeof image>;
type Images = Record<string, Image>;

export const hasRoomFor = (all: Images): boolean =>
  Object.values(all).reduce((sum, { base64 }) => sum + base64.length, 0) <= base64Length(LIMITS.imagesBytes);

export const images = z
  .record(entityId, image)
  .refine(hasRoomFor, `A project's pictures can take ${sizeOf(LIMITS.imagesBytes)} in all. Remove one first.`)
  .default({});

/** An option that names a picture is called `image`, or ends in `Image`. Otherwise its picture counts as unused. */
export const imageId = entityId.meta({ input: 'image', description: "One of the project's images." });

/** For a copy that leaves the editor, in which a picture that was taken off the dashboard must not linger. */
export function withoutUnusedImages<Document extends { images: Images; widgets: object }>(project: Document): Document {
  const used = imagesOf(project.widgets);
  return { ...project, images: Object.fromEntries(Object.entries(project.images).filter(([id]) => used.includes(id))) };
}

export const withoutImageBytes = <Document extends { images: Images }>(project: Document): Document => ({
  ...project,
  images: Object.fromEntries(Object.entries(project.images).map(([id, each]) => [id, { ...each, base64: '' }])),
});
