// What a user does to get started, for the tests that may take no shortcut.
import { chooseFile } from './analysis';
import { expect } from './fixtures';

export const dialogButton = (app, name) => app.getByRole('dialog').getByRole('button', { name, exact: true });

export async function choose(app, menu, item) {
  await app.button(menu).click();
  await app.getByRole('menuitem', { name: item }).click();
}

/** Adds the source `serial`. A headless browser has no port chooser, so the rig's one port is the answer to it. */
export async function connectDevice(app) {
  await app.evaluate(() => void (navigator.serial.requestPort = async () => (await navigator.serial.getPorts())[0]));
  await app.button('Connect a device').click();
  await expect(app.getByRole('complementary', { name: 'Sources' })).toContainText('Connected');
}

export const openFile = (app, file) => chooseFile(app, () => app.button('Open a file').click(), file);

/** It leaves the assistant open. */
export async function addModel(app, { baseUrl }, { isLocal = false, apiKey = '' } = {}) {
  await app.button('Assistant').click();
  await app.button('Add a model').click();
  await app.button('Custom endpoint').click();
  await app.getByLabel('Address').fill(baseUrl);
  await app.getByLabel('API key').fill(apiKey);
  await app.getByLabel('On this computer').setChecked(isLocal);
  await app.button('Next').click();
  if (!isLocal) await app.getByLabel('Allow sending to').check();
  await dialogButton(app, 'Add').click();
  await expect(app.getByRole('dialog')).toBeHidden();
}

export async function drop(app, name, text) {
  const dataTransfer = await app.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await app.dispatchEvent('main', 'dragover', { dataTransfer });
  await expect(app.getByText('Drop to open')).toBeVisible();
  await app.dispatchEvent('main', 'drop', { dataTransfer });
}
