import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './support/fixtures';

export const sidebarOf = (app) => app.getByRole('complementary', { name: 'Sources' });

export const openBytes = (app, name, content) =>
  app.run('file.open', { name, base64: Buffer.from(content).toString('base64') });

/** Stricter than `expectAccessible`: axe may find nothing at all, however minor. */
export async function expectFlawless(page, selector = 'html') {
  const { violations } = await new AxeBuilder({ page }).include(selector).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

export const armSender = async (app, id) =>
  app.run('sender.arm', { id, hash: (await app.run('sender.preview', { id })).hash });
