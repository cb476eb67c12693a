// Which addresses a source may contact, and their passwords. Both belong to this browser, so no project can bring its own.
import * as z from 'zod';
import { destinationOf, isNetworkLink } from '../core/network/address';
import { NETWORK_LIMITS } from '../core/network/limits';
import { unknownName } from '../core/text';
import { roleToEnter } from './admin/roles';
import type { Context } from './command';
import { defineCommand } from './command';
import { nothing } from './inputs';

const url = z.string().min(1).max(NETWORK_LIMITS.addressLength).meta({ title: 'Address' });

export const addressOf = (link: { kind: string; url?: string } | undefined): string | undefined => link?.url;

/** The engine opens an address only with what this gives it. `isApproved` says that a card has just shown the address. */
export async function connectSource(id: string, context: Context, isApproved: boolean): Promise<void> {
  const { engine, project, linkAccess } = context;
  const link = project.history.project.sources[id]?.link;
  if (!link || !isNetworkLink(link)) return engine.connect(id);
  const access = await linkAccess();
  if (isApproved) await access.allow(link.url);
  if (!(await access.isAllowed(link.url))) return engine.connect(id);
  return engine.connect(id, { destination: destinationOf(link), secret: await access.password(link) });
}

export const linkAccessCommands = [
  defineCommand({
    name: 'link.addresses',
    summary: 'The network addresses that sources may contact, and the users for whom each has a password saved.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    run: async (_input, { linkAccess }) => (await linkAccess()).list(),
  }),
  defineCommand({
    name: 'link.allow',
    summary: "Let sources contact an address that the user did not type, such as an imported project's.",
    input: z.strictObject({ url }),
    effects: ['private'],
    run: async (input, { linkAccess }) => (await linkAccess()).allow(input.url),
  }),
  defineCommand({
    name: 'link.setPassword',
    summary:
      'Save the password or token for an address and user name, or remove it with null. The next connection uses it.',
    input: z.strictObject({
      url,
      username: z.string().min(1).max(256).optional(),
      password: z
        .string()
        .min(1)
        .max(16_384)
        .regex(/^\P{Cc}*$/u, 'A password cannot hold a line end.')
        .nullable(),
    }),
    effects: ['private'],
    roleFor: ({ password }, { admin }) => roleToEnter(password, admin),
    run: async ({ password, ...account }, { linkAccess }) => (await linkAccess()).setPassword(account, password),
  }),
  defineCommand({
    name: 'link.forget',
    summary: 'Disconnect from an address, delete its passwords, and ask again before it is contacted.',
    input: z.strictObject({ url }),
    effects: ['private'],
    async run(input, { linkAccess, project, engine }) {
      const access = await linkAccess();
      const known = (await access.list()).map((each) => each.url);
      if (!known.includes(input.url)) throw unknownName('allowed address', input.url, known);
      await access.forget(input.url);
      for (const [id, { link }] of Object.entries(project.history.project.sources))
        if (isNetworkLink(link) && link.url === input.url) await engine.disconnect(id, 'disconnected');
    },
  }),
] as const;
