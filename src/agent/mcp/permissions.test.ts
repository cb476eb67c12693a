import { describe, expect, test } from 'vitest';
import { answer as answerMacro } from '../../commands/macros/requests';
import { holdsAddress } from '../../commands/network/addresses';
import { APPROVE, DENY, questionOf, run as viaRun, together } from '../testing/replies';
import { callTool, FETCH, SEARCH, startWithTools } from '../testing/toolServer';

const READ_DATA = viaRun('channel.measure', { id: 'dev.temp' });

describe('the network row of the permission table', () => {
  test.each([
    ['readOnly', 'waiting'],
    ['ask', 'waiting'],
    ['smart', 'waiting'],
    ['full', 'done'],
  ])('in %s mode a call is %s, and waits in any once the model has seen device data', async (mode, state) => {
    const { run, turn, server } = await startWithTools();
    await run('assistant.mode', { mode, confirm: true });
    const requestCount = server.requests.length;
    expect(await turn(SEARCH)).toBe(state);
    expect(server.requests.length > requestCount).toBe(state === 'done');
    if (state === 'waiting') await run(...APPROVE);
    expect(await turn(together(READ_DATA, SEARCH))).toBe('waiting');
    await run(...DENY);
    expect(server.calls).toEqual([['search', { query: 'bme280 supply' }]]);
  });

  test.each(['conversation', 'always'])(
    'a rule for %s covers a tool, but no address after device data',
    async (scope) => {
      const { run, turn, assistant, server } = await startWithTools();
      for (const call of [SEARCH, FETCH]) {
        expect(await turn(call)).toBe('waiting');
        await run('assistant.answer', { approve: true, scope });
      }
      expect(await turn(FETCH, READ_DATA, SEARCH)).toBe('done');
      for (const call of [FETCH, callTool('search', { query: 'see other.example/24' })]) {
        expect(await turn(call)).toBe('waiting');
        expect(questionOf(assistant)).toMatchObject({
          canMakeRule: false,
          request: { args: call.calls[0][1].args.args },
        });
        await expect(run('assistant.answer', { approve: true, scope })).rejects.toThrow('No rule');
        await run(...DENY);
      }
      expect(server.calls).toHaveLength(4);
      await run('conversation.new');
      expect(await turn(FETCH)).toBe(scope === 'always' ? 'done' : 'waiting');
    },
  );

  test('asking every time beats Full mode and a rule, and a block beats that', async () => {
    const { run, turn, lastResult, server } = await startWithTools();
    await turn(SEARCH);
    await run('assistant.answer', { approve: true, scope: 'conversation' });
    await run('assistant.mode', { mode: 'full', confirm: true });
    await run('mcp.enable', { id: 'web', tools: ['search'], use: 'ask' });
    expect(await turn(SEARCH)).toBe('waiting');
    await run('assistant.answer', { approve: false, scope: 'always' });
    await run('mcp.remove', { id: 'web' });
    await run('mcp.add', { name: 'Web', url: server.url, enable: ['search'] });
    expect([await turn(SEARCH), lastResult().status, server.calls.length]).toEqual(['done', 'refused', 1]);
  });

  test('approving all does not cover an address once device data has come in between', async () => {
    const { run, turn, server } = await startWithTools();
    await turn(together(SEARCH, SEARCH, READ_DATA, FETCH));
    expect((await run('assistant.answer', { approve: true, scope: 'all' })).state).toBe('waiting');
    expect(server.calls.map(([name]) => name)).toEqual(['search', 'search']);
  });

  test('a macro cannot call a tool, and what it has read counts as device data', async () => {
    const { run, turn, server, assistant } = await startWithTools();
    await expect(answerMacro('mcp.call', { tool: 'web/search', args: { query: 'q' } }, { run })).rejects.toThrow(
      'no request',
    );
    await run('assistant.mode', { mode: 'full', confirm: true });
    await run('assistant.macros', { on: true });
    await turn(together(viaRun('macro.run', { language: 'javascript', code: 'print(1)' }), SEARCH));
    await run(...APPROVE);
    expect([questionOf(assistant).request.followsDeviceData, server.calls]).toEqual([true, []]);
  });

  test('a tool that is turned off while its card waits is not called', async () => {
    const { run, turn, server, lastResult } = await startWithTools();
    await turn(SEARCH);
    await run('mcp.update', { id: 'web', on: false });
    await run(...APPROVE);
    expect([lastResult().text, server.calls]).toEqual([expect.stringContaining('Only the user'), []]);
  });

  test.each([
    [
      true,
      ['HTTPS://a.example', 'read https:a.example', 'a.example', '//a.example', 'go to 10.0.0.1:80', 'ht\ttps:/\n/a'],
    ],
    [
      true,
      [{ page: { startUrls: [] } }, { list: [['www.a.example b']] }, 'ａ．ｅｘａｍｐｌｅ／x', { 'a.example/x': 1 }],
    ],
    [
      false,
      ['bme280 3.3/5 V supply', 'i2c: NACK after 0x76', { libraryId: '/vercel/next.js/v14' }, 'use node.js streams'],
    ],
  ])('holding an address is %s of %j', (expected, values) => {
    expect(values.map((value) => holdsAddress({ q: value }))).toEqual(values.map(() => expected));
  });
});
