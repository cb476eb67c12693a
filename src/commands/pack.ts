import * as z from 'zod';
import type { Pack } from '../core/extensions/pack';
import { countsOf, parsePack, PARTS } from '../core/extensions/pack';
import { LIMITS } from '../core/limits';
import { bytesOf, sizeOf, unknownName } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { bytesIn, offer } from './files/offering';
import type { Saved } from './files/saving';
import { into, saveAs } from './files/saving';
import { givenFile, nothing } from './inputs';
import { installedPacks, installPack, itemId, itemsIn, packNamed, storedPacks } from './packs/installed';
import { makePack, packChoice } from './packs/making';
import type { Destination } from './services';

const byId = z.strictObject({ id: z.string().min(1).max(200) });

const packIn = async (bytes: Uint8Array): Promise<Pack> =>
  parsePack((await import('../core/extensions/skillFiles')).decoded(bytes));

function savePack(pack: Pack, destination: Destination, { files }: Context): Promise<Saved> {
  const bytes = bytesOf(`${JSON.stringify(pack, undefined, 2)}\n`);
  if (bytes.length > LIMITS.extensionFileBytes)
    throw new Error(`A pack can be at most ${sizeOf(LIMITS.extensionFileBytes)}. Choose fewer items.`);
  return saveAs(files, pack.name, 'sonde-pack.json', destination, (write) => write(bytes));
}

export const packCommands = [
  defineCommand({
    name: 'pack.list',
    summary:
      'The installed extension packs, with their decoders and painters. macro.list, template.list and skill.list have the rest.',
    input: nothing,
    effects: ['read'],
    run: async (_input, { extensions }) =>
      (await installedPacks(extensions)).map(({ id, pack }) => {
        const [decoders, painters] = [pack.decoders, pack.painters].map((items) =>
          items.map((item) => ({ id: itemId(id, item), description: item.description })),
        );
        const { name, version, description } = pack;
        return { id, name, version, description, holds: countsOf(pack), decoders, painters };
      }),
  }),
  defineCommand({
    name: 'pack.get',
    summary: "A pack's decoder, for source.update, or its painter's code, for widget.add. pack.list has the ids.",
    input: byId.extend({ part: z.enum(['decoders', 'painters']) }),
    effects: ['read'],
    async run({ id, part }, { extensions }) {
      const items = itemsIn(await installedPacks(extensions), part);
      const ids = items.map((each) => each.id);
      if (!ids.includes(id)) throw unknownName(PARTS[part], id, ids);
      return items[ids.indexOf(id)]!.item;
    },
  }),
  defineCommand({
    name: 'pack.all',
    summary: 'Every installed pack in full, or why it cannot be read.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    run: (_input, { extensions }) => storedPacks(extensions),
  }),
  defineCommand({
    name: 'pack.review',
    summary: 'Show all that a pack file holds, for you to read and install.',
    input: givenFile,
    effects: ['private', 'view'],
    async run(input, context) {
      const bytes = await bytesIn(input);
      await offer(context, { kind: 'packs', name: input.name, file: new Blob([bytes]), pack: await packIn(bytes) });
    },
  }),
  defineCommand({
    name: 'pack.install',
    summary: 'Install a pack file. Nothing in it is run or armed.',
    input: givenFile.safeExtend({ ifInstalled: z.enum(['update', 'keep both']).optional() }),
    effects: ['private'],
    run: async (input, { extensions }) =>
      installPack(extensions, await packIn(await bytesIn(input)), input.ifInstalled),
  }),
  defineCommand({
    name: 'pack.remove',
    summary: 'Remove a pack. Sources and widgets that were made from it keep their own copies.',
    input: byId,
    effects: ['private'],
    run: async ({ id }, { extensions }) =>
      extensions.write('packs', [[packNamed(await storedPacks(extensions), id).id]]),
  }),
  defineCommand({
    name: 'pack.make',
    summary: 'Save some of your decoders, painters, macros, device templates and skills as one pack file.',
    input: packChoice.extend({ into }),
    effects: ['private'],
    run: async ({ into: destination, ...choice }, context) =>
      savePack(await makePack(choice, context), destination, context),
  }),
  defineCommand({
    name: 'pack.export',
    summary: 'Save an installed pack as a file.',
    input: byId.extend({ into }),
    effects: ['private'],
    role: 'user',
    run: async ({ id, into: destination }, context) =>
      savePack(packNamed(await installedPacks(context.extensions), id).pack, destination, context),
  }),
] as const;
