import { listen } from '../tools/staticServer.mjs';
import { openBytes } from './shortcuts';
import { expect, lines, startDemo, test } from './support/fixtures';
import { addProvider, change, chat } from './support/model';

const KEY = 'sk-test-5f3a9c1e7b';
const gauge = (channel) => change(['widget.add', { kind: 'gauge', channel }]);

test('the scripted demo drives the real tools with no key', async ({ app }) => {
  await startDemo(app);
  await app.button('Assistant').click();
  await expect(app.getByText('is not a model')).toBeVisible();
  await app.button('Add a gauge and a smoothed trace for Air temp').click();
  await app.button('Approve').click();
  await expect(app.tile('Gauge: Air temp')).toBeVisible();
  await expect(app.button('Undo this turn')).toBeVisible();
  await app.run('source.disconnect', { id: 'greenhouse' });
  await app.run('assistant.send', { text: 'Measure the light' });
  await expect(chat(app).getByRole('row', { name: 'Maximum' })).toContainText(
    String(Math.max(...(await app.values('greenhouse.Light')))),
  );
});

test('device data waits for consent, which each provider needs anew', async ({ app, provider }) => {
  await openBytes(app, 'dev.log', `Token CANARY_TEXT issued\n${lines(20, () => 'v:73519')}`);
  await addProvider(app, provider);
  const peek = {
    calls: [
      ['source_frames', { id: 'dev', limit: 30 }],
      ['channel_measure', { id: 'dev.v' }],
      ['source_status', { id: 'dev' }],
    ],
  };
  const hasLeaked = () => /CANARY_TEXT|73519/.test(JSON.stringify(provider.requests.splice(0)));

  provider.replies.push(peek, { text: 'Not allowed.' }, peek, { text: 'Seen.' });
  await app.run('assistant.send', { text: 'look' });
  await expect(app.tile('Share device data?')).toContainText(new URL(provider.baseUrl).host);
  await app.button('Deny').click();
  await expect(chat(app)).toContainText('Not allowed.');
  expect(hasLeaked()).toBe(false);

  await app.run('assistant.send', { text: 'look again' });
  await app.button('Allow').click();
  await expect(chat(app)).toContainText('Seen.');
  expect(hasLeaked()).toBe(true);

  await addProvider(app, provider, { model: 'another' });
  expect((await app.run('assistant.send', { text: 'and you?' })).state).toBe('waiting');
  expect((await app.run('assistant.answer', { approve: false })).state).toBe('failed');
  expect(provider.requests).toEqual([]);
});

test('an answer streams as Markdown, loads nothing, and can be stopped', async ({ app, provider }) => {
  const fetched = [];
  const bait = await listen((request, response) => response.end(String(fetched.push(request.url))));
  await addProvider(app, provider);
  provider.replies.push(
    {
      text: `![x](${bait.origin}/a.png) <img src="${bait.origin}/b.png"> [link](javascript:alert(1)) is **bold and unfinis`,
      end: 'hang',
    },
    { text: 'Back again.' },
  );
  const turn = app.run('assistant.send', { text: 'talk' });
  await expect(chat(app).locator('strong')).toHaveText('bold and unfinis');
  await app.button('Stop').click();
  expect((await turn).state).toBe('done');
  await expect(chat(app).locator('img, a')).toHaveCount(0);
  expect(await app.run('assistant.send', { text: 'go on' })).toEqual({ state: 'done', text: 'Back again.' });
  expect(fetched).toEqual([]);
  await bait.close();
});

test('the key is stored encrypted, goes only in its header, and is never shown', async ({ app, provider }) => {
  await addProvider(app, provider, { apiKey: KEY });
  await app.reopen();
  provider.replies.push(
    { status: 401, body: { error: { message: `Incorrect API key provided: ${KEY}` } } },
    { text: 'In.' },
  );
  expect((await app.run('assistant.send', { text: 'hi' })).state).toBe('failed');
  await expect(chat(app)).toContainText('refused the key');
  await app.button('Retry').click();
  await expect(chat(app)).toContainText('In.');
  expect(provider.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, `Bearer ${KEY}`]);

  const stored = await app.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('sonde'));
    const values = await Promise.all(
      [...database.objectStoreNames].map((name) => done(database.transaction(name).objectStore(name).getAll())),
    );
    const spell = (_key, value) =>
      value instanceof CryptoKey
        ? `extractable: ${value.extractable}`
        : value instanceof ArrayBuffer
          ? new TextDecoder().decode(value)
          : value;
    return JSON.stringify([values, localStorage, document.body.innerHTML], spell);
  });
  expect(stored).toContain('extractable: false');
  expect(
    stored + JSON.stringify([provider.requests.map(({ body }) => body), await app.run('provider.list')]),
  ).not.toContain(KEY);
});

test('a blank address and a redirect send nothing anywhere else', async ({ app, provider }) => {
  await expect(addProvider(app, { baseUrl: ' ' })).rejects.toThrow('baseUrl: Give the full address');
  const reached = [];
  const elsewhere = await listen((request, response) => response.end(String(reached.push(request.url))));
  await addProvider(app, provider);
  provider.replies.push({ status: 307, headers: { location: `${elsewhere.origin}/v1/chat/completions` } });
  expect(await app.run('assistant.send', { text: 'hi' })).toEqual({
    state: 'failed',
    text: expect.stringContaining('Could not reach'),
  });
  expect(provider.requests[0].headers.authorization).toBeUndefined();
  expect(reached).toEqual([]);
  await elsewhere.close();
});

test('a double click approves one card, not the next as well', async ({ app, provider }) => {
  await startDemo(app);
  await addProvider(app, provider);
  provider.replies.push(
    { text: 'Line.\n\n'.repeat(40), calls: [gauge('greenhouse.Light'), gauge('greenhouse.Humidity')] },
    { text: 'Over.' },
  );
  await app.run('assistant.send', { text: 'two gauges' });
  // From within the page, so that the second click comes at once on a slow machine too.
  const clickedAgain = app.waitForFunction(() => {
    const card = document.querySelector('.question');
    if (!card?.textContent.split('Next, it wants to')[0].includes('Gauge of Humidity')) return false;
    card.querySelector('.answers button').click();
    return true;
  });
  await app.button('Approve').click();
  await clickedAgain;
  await app.button('Deny').click();
  await expect(chat(app)).toContainText('Over.');
  await expect(app.getByRole('meter')).toHaveCount(1);
});
