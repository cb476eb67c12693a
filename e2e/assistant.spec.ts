import { listen } from '../tools/staticServer.mjs';
import { expect, lines, recordWrites, startDemo, test } from './support/fixtures';
import { addProvider, change, chat, lastSent } from './support/model';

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

test('a failed change goes back to the model, and a denied one changes nothing', async ({ app, provider }) => {
  await startDemo(app);
  await addProvider(app, provider);
  const before = await app.run('project.get');
  provider.replies.push(
    { calls: [gauge('greenhouse.Lihgt')] },
    { calls: [gauge('greenhouse.Light')] },
    { text: 'Left alone.' },
  );
  expect((await app.run('assistant.send', { text: 'gauge' })).state).toBe('waiting');
  expect(lastSent(provider)).toContain('Did you mean "greenhouse.Light"?');
  await app.button('Deny').click();
  await expect(chat(app)).toContainText('Left alone.');
  expect(lastSent(provider)).toContain('denied');
  expect(await app.run('project.get')).toEqual(before);
});

test('device data waits for consent, for each conversation and provider', async ({ rig, provider }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  device.write(`Token CANARY_TEXT issued\n${lines(20, () => 'v:73519')}`);
  await expect.poll(() => app.values('dev.v')).toHaveLength(20);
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

test('bytes reach a device only with device control, an approval, and the same connection', async ({
  rig,
  provider,
}) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  await connect('dev', device);
  await addProvider(app, provider);
  const ask = (text) => {
    provider.replies.splice(
      0,
      9,
      { calls: [['run', { command: 'source.send', args: { id: 'dev', text } }]] },
      { text: 'Over.' },
    );
    return app.run('assistant.send', { text: 'send it' });
  };

  expect((await ask('refused')).state).toBe('done');
  expect(lastSent(provider)).toContain('Device control is off');
  await app.getByLabel('Device control').click();
  await ask('denied');
  await app.run('assistant.answer', { approve: false });
  await ask('expired');
  await app.run('source.disconnect', { id: 'dev' });
  await app.run('source.connect', { id: 'dev' });
  await app.run('assistant.answer', { approve: true });
  expect(lastSent(provider)).toContain('reconnected');

  await ask('go\u0003');
  await expect(app.tile('Do this?').locator('pre')).toHaveText(['go\\x03\\n', '67 6f 03 0a']);
  await app.button('Approve').click();
  await expect.poll(written).toBe('go\u0003\n');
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

test('the assistant finds the manual, which is also the help', async ({ app, provider }) => {
  await addProvider(app, provider);
  provider.replies.push(
    { calls: [['help_search', { query: 'flash firmware while connected' }]] },
    { text: 'Release it.' },
  );
  await app.run('assistant.send', { text: 'How do I flash?' });
  expect(lastSent(provider)).toContain('Release port');
  await app.button('Help').click();
  await expect(app.getByRole('dialog')).toContainText('Release port');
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
