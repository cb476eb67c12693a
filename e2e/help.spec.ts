import { expectAccessibleAsShown } from './support/accessiblePart';
import { expect, startDemo, test } from './support/fixtures';

test('the help answers a question, and opens at the section', async ({ app }) => {
  await app.button('Help').click();
  await app.getByRole('searchbox').fill('my numbers look like garbage');
  await expect(app.getByRole('list', { name: 'Search results' }).getByRole('button').first()).toContainText('Garbage');
  await expectAccessibleAsShown(app, 'html');
  await app.getByRole('searchbox').fill('script runs out of memory');
  await app.button(/^When a script goes wrong/).click();
  await expect(app.getByRole('heading', { name: 'When a script goes wrong' })).toBeInViewport();
});

test('with no key, a diagnosis finds what hides the data and fixes it', async ({ app }) => {
  await startDemo(app);
  await app.run('view.range', { from: 9000, to: 9001 });
  await app.button('Diagnose Greenhouse').click();
  await expect(app.getByRole('list', { name: 'Findings' })).toContainText('none of its samples');
  await expectAccessibleAsShown(app, 'html');
  await app.getByRole('dialog').getByRole('button', { name: 'Go live' }).click();
  await app.button('Diagnose Greenhouse').click();
  await expect(app.getByRole('dialog')).toContainText('Nothing is wrong');
});
