import { expect, test } from 'vitest';
import { run as call } from '../../agent/testing/replies';
import { columns, projectWith, PUMP_STATION } from './testing/projects';
import { imported, notesOf, running } from './testing/running';

test('a password in an action is reported, and not quoted', () => {
  const actions = [
    { title: 'Sign in', txData: 'login password=hunter2x' },
    { title: 'Go', txData: 'go' },
  ];
  const notes = notesOf(imported(projectWith({}, columns(1), { actions })));
  expect(notes).toMatch(/^Widget "Sign in": It seems to hold a password/m);
  expect(notes).not.toContain('hunter');
});

test('the report is not sent to the assistant, which can find it, and is saved with its secrets masked', async () => {
  const controlScriptCode = 'function setup() { system.exec("x"); }\nconst password = "correct-horse-42";';
  const { run, replies, requests } = await running({ ...PUMP_STATION, controlScriptCode });
  replies.push({ text: 'Done.' });
  await run('assistant.send', { text: 'Hello' });
  expect(JSON.stringify(requests)).toContain('Hello');
  expect(JSON.stringify(requests)).not.toContain('system.exec');
  const { base64 } = await run('import.saveReport', { into: 'result' });
  expect(atob(base64)).toMatch(/system\.exec[^]*password = "\[masked\]"/);
  expect(JSON.stringify(await run('help.commands', { query: 'serial studio import' }))).toContain('import.report');
});

test('a password in an imported script, action or table reaches no model or shared file', async () => {
  const { run, replies, requests, exported } = await running(
    projectWith({ frameParserCode: 'const password = "hunter2a";\nconst parse = (frame) => [frame];' }, columns(1), {
      controlScriptCode: 'function setup() { deviceWrite(\'AT+CWJAP="lab","hunter2b"\\r\\n\'); }',
      actions: [{ title: 'Sign in', txData: 'grüß password=hunter2c' }],
      tables: [{ name: 'Access', registers: [{ name: 'password', value: 'hunter2d' }] }],
    }),
    '1\n',
  );
  expect(
    JSON.stringify(await run('project.get'))
      .match(/hunter2./g)
      .toSorted(),
  ).toEqual(['hunter2a', 'hunter2b', 'hunter2c']);
  const reads = ['project.get', 'widget.list', 'sender.list', 'import.report'];
  replies.push(...reads.map((name) => call(name, {})), { text: 'Done.' });
  await run('assistant.send', { text: 'Look' });
  expect(JSON.stringify(requests)).toContain('CWJAP');
  expect(JSON.stringify(requests)).not.toContain('hunter2');
  await run('template.save', { source: 'dev', name: 'Rig' });
  await expect(exported('template.export', { name: 'Rig' })).rejects.toThrow('source "Dev" seems to hold a secret');
  await expect(exported('project.export')).rejects.toThrow('source "Dev" seems to hold a secret');
  expect(String(await exported('project.export', { secrets: 'keep' }))).toContain('hunter2a');
  await expect(exported('bundle.export')).rejects.toThrow('may be secret');
  expect(String(await exported('bundle.export', { secrets: 'keep' }))).toContain('hunter2a');
  expect(String(await exported('bundle.export', { secrets: 'blank' }))).not.toContain('hunter2');
  await expect(run('pack.make', { name: 'Mine', version: '1', decoders: ['dev'] })).rejects.toThrow('hold a secret');
});
