// What a user does to get started, for the tests that may take no shortcut.
import { chooseFile } from './analysis';
import { expect } from './fixtures';
import { fill, look, press, tick, turnTo } from './hands';

export const dialogButton = (app, name) => app.getByRole('dialog').getByRole('button', { name, exact: true });

export async function expectState(app, state) {
  await turnTo(app, 'Sources');
  await expect(app.getByRole('complementary', { name: 'Sources' })).toContainText(`${state} · `);
}

/** A headless browser has no port chooser, so the rig's one port is the answer to it. Returns how often it has been asked for. */
export async function connectDevice(app) {
  await app.evaluate(() => {
    window.choosings = 0;
    navigator.serial.requestPort = async () => {
      window.choosings++;
      return (await navigator.serial.getPorts())[0];
    };
  });
  await press(app.button('Connect a device'));
  await expectState(app, 'Connected');
  return () => app.evaluate(() => window.choosings);
}

export async function sendLine(app, line) {
  await turnTo(app, 'Terminal');
  await fill(app.getByLabel('Line to send'), line);
  await app.keyboard.press('Enter');
}

export const openFile = (app, file) => chooseFile(app, () => press(app.button('Open a file')), file);

/** It leaves the assistant open. */
export async function addModel(app, { baseUrl }, { isLocal = false, apiKey = '' } = {}) {
  await press(app.button('Assistant'));
  await press(app.button('Add a model'));
  await press(app.button('Custom endpoint'));
  await fill(app.getByLabel('Address'), baseUrl);
  await fill(app.getByLabel('API key'), apiKey);
  await tick(app.getByLabel('On this computer'), isLocal);
  await look(app, 'add-a-model');
  await press(app.button('Next'));
  if (!isLocal) await tick(app.getByLabel('Allow sending to'));
  await press(dialogButton(app, 'Add'));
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
