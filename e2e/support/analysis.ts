import { expect } from './fixtures';
import { fill } from './hands';
import { chat, say } from './model';

export const viewer = (app) => app.getByRole('region', { name: 'Viewer' });
export const findings = (app) => viewer(app).getByRole('list', { name: 'Quantities' });
export const quantity = (app, name) => findings(app).getByRole('listitem', { name, exact: true }).locator('data');
export const valueOf = async (app, name) => Number(await quantity(app, name).getAttribute('value'));

/** Runs an operation on what is on show. */
export async function operate(app, label) {
  await fill(app.getByLabel('Find an operation'), label);
  await app.keyboard.press('Enter');
  await expect(viewer(app).getByRole('heading')).toContainText(`${label} of`);
}

export async function chooseFile(app, click, file) {
  const [chooser] = await Promise.all([app.waitForEvent('filechooser'), click()]);
  await chooser.setFiles(file);
}

/** The model runs one operation, and then quotes what Sonde told it, each number with the link that came with it. */
export async function ask(app, provider, question, request, names) {
  const quoted = () => {
    const { quantities } = JSON.parse(provider.requests.at(-1).body.messages.at(-1).content);
    const parts = names.map((name) => quantities.find((each) => each.name === name));
    return parts.map(({ name, value, link }) => `[${name} ${value}](${link})`).join(', ');
  };
  provider.replies.splice(
    0,
    9,
    { calls: [['analysis_run', request]] },
    {
      get text() {
        return quoted();
      },
    },
  );
  await say(app, question);
  const links = names.map((name) => chat(app).getByRole('button', { name: new RegExp(`^${name} [-\\d]`) }));
  await expect(links.at(-1)).toBeVisible();
  const numbers = await Promise.all(links.map(async (link) => Number((await link.textContent()).split(' ')[1])));
  return { links, numbers };
}
