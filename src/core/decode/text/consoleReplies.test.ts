import { expect, test } from 'vitest';
import { startHarness } from '../../../app/testing/harness';

const COUNTERS = '  12 packets input, 3400 bytes\r\n  errors: 7\r\n'.repeat(20);

test.each([
  ['sw1#show interfaces', 'sw1#'],
  ['sw1(config)#do sh int', 'sw1(config)#'],
  ['ops@mx> show interfaces', 'ops@mx> '],
  ['<core-1>display interface', '<core-1>'],
])('the reply to %s is not plotted, and what follows its prompt is', async (command, prompt) => {
  const { run, values } = await startHarness(
    `temp:1\r\ntemp:2\r\n${command}\r\ntemp:9\r\n${COUNTERS}${prompt}\r\ntemp:3\r\n`,
  );
  expect((await run('channel.list')).map(({ id }) => id)).toEqual(['dev.temp']);
  expect(await values('dev.temp')).toEqual([1, 2, 3]);
});

test("a firmware's own shell is plotted as ever", async () => {
  const { values } = await startHarness(
    'uart:~$ show temp\r\ntemp:1\r\n> show all\r\ntemp:2\r\ncli> show x\r\ntemp:3\r\n',
  );
  expect(await values('dev.temp')).toEqual([1, 2, 3]);
});
