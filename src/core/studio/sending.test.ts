import { expect, test } from 'vitest';
import { startHarness } from '../../app/testing/harness';
import { hex } from '../decode/binary/testing/frames';
import { columns, dataset, projectWith } from './testing/projects';
import { imported, running } from './testing/running';

test('Modbus reads and writes have the bytes of the specification', async () => {
  const connection = { slaveAddress: 17, registerGroups: [{ type: 0, start: 0x6b, count: 3 }] };
  const document = projectWith({ busType: 4, connection }, []);
  document.groups[0].outputWidgets = [
    { title: 'Set', outputType: 1, transmitFunction: 'function transmit(v) { return modbusWriteRegister(1, v); }' },
  ];
  expect(imported(document).senders.read_the_modbus_registers.code).toContain(
    [...hex('11 03 006b 0003 7687')].join(', '),
  );
  const { confirm, written } = await running(document);
  await confirm('slider_set', 3);
  expect(Buffer.from(written)).toEqual(hex('11 06 0001 0003 9a9b'));
});

test('Modbus reads and writes go to the unit that they name, and controls keep their kind and state', async () => {
  const control = (title, made, more = {}) => ({
    title,
    transmitFunction: `function transmit(value) { return ${made}; }`,
    ...more,
  });
  const registerGroups = [{ type: 0, start: 0, count: 1, slave: 9 }];
  const document = projectWith({ busType: 4, connection: { protocolIndex: 1, slaveAddress: 1, registerGroups } }, [
    dataset('Running', 1, { uniqueId: 4 }),
  ]);
  document.groups[0].outputWidgets = [
    control('Run', 'modbusWriteRegister(16, value, 7)', { checkable: true, stateSource: 1, stateDatasetId: 4 }),
    control('Level', 'modbusWriteRegisters(2, [1, 2 * value])', { outputType: 3, inputKind: 1 }),
    control('Signed', 'checksum("XOR-8", "a")'),
  ];
  const { run, open } = await startHarness(null);
  const { report } = await open('bench.ssproj', JSON.stringify(document));
  const { senders, widgets } = await run('project.get');
  expect(senders.read_the_modbus_registers.code).toContain('[0, 0, 0, 0, 0, 6, 9, 3, 0, 0, 0, 1]');
  expect(widgets.toggle_run.stateChannel).toBe('dev.Running');
  const bytesFor = async (id, value) => (await run('control.preview', { id, value })).hex;
  expect(await bytesFor('toggle_run', false)).toBe('00 00 00 00 00 06 07 06 00 10 00 00');
  expect(await bytesFor('number_level', 2.5)).toBe('00 00 00 00 00 0b 01 10 00 02 00 02 04 00 01 00 05');
  expect(report.notes).toContainEqual(expect.objectContaining({ reason: "A control's script cannot call checksum." }));
});

test('an armed Modbus project keeps asking, and takes replies that come late over TCP', async () => {
  const connection = { protocolIndex: 1, registerGroups: [0, 1].map((start) => ({ type: 0, start, count: 1 })) };
  const frameParserCode = 'let turn = 0; function parse(frame) { turn = (turn + 1) % 2; return [frame[4]]; }';
  const { run, open, written, print, values, engine } = await startHarness(null);
  const source = { busType: 4, connection, frameDetection: 2, decoderMethod: 3, frameParserCode };
  await open('plc.ssproj', JSON.stringify(projectWith(source, columns(1))));
  await run('source.setLink', { id: 'dev', link: { kind: 'serial' } });
  await run('source.connect', { id: 'dev' });
  const id = 'read_the_modbus_registers';
  await run('sender.arm', { id, hash: (await run('sender.preview', { id })).hash });
  await expect.poll(() => written.length, { interval: 10, timeout: 10_000 }).toBeGreaterThanOrEqual(36);
  await run('sender.stop', {});
  print(hex('0000 0000 0005 01 03 02 0008 0001 0000 0005 01 03 02 0009'));
  await engine.settled();
  expect(await values('dev.c1')).toEqual([8, 9]);
});

test('a control script that blocks becomes a sender that awaits', async () => {
  const controlScriptCode = `function ask(text) { return deviceWriteAndWait(text, 5000, ">").data.trim(); }
function setup() { delay(1); io.writeData("41 42", SerialStudio.Hex); deviceWrite(ask("?")); }`;
  const AsyncFunction = (async () => {}).constructor;
  const sent = [];
  const { code } = imported(projectWith({}, columns(1), { controlScriptCode })).senders.control_script;
  await AsyncFunction(
    'send',
    'expect',
    'sleep',
    code,
  )(
    async (data) => sent.push(data),
    async () => ' ok',
    async () => sent.push('slept'),
  );
  expect(sent).toEqual(['slept', [0x41, 0x42], '?', 'ok>']);
});

test('a control script that polls and fills a table gives its values, live and from a bundle', async () => {
  const controlScriptCode = `const PROMPT = '>'; let turn = 0
    function ask(text) { return deviceWriteAndWait(text + '\\r', 30, PROMPT).data }
    function setup() { ask('RESET') }
    function loop() {
      const name = ['a', 'b'][turn++ % 2], value = parseFloat(ask(name))
      if (!isNaN(value)) tableSet('T', name, value)
      dashboardTick()
    }`;
  const datasets = ['a', 'b'].map((name, i) =>
    dataset(name, i + 1, { virtual: true, transformCode: `function transform() { return tableGet('T', '${name}'); }` }),
  );
  const tables = [{ name: 'T', registers: ['a', 'b'].map((name) => ({ name, type: 'computed' })) }];
  const { run, print, written, engine, values, exported } = await running(
    projectWith({}, datasets, { controlScriptCode, tables }),
  );
  const id = 'control_script';
  await run('sender.arm', { id, hash: (await run('sender.preview', { id })).hash });
  await expect
    .poll(() => Buffer.from(written).toString(), { interval: 10, timeout: 10_000 })
    .toMatch(/^RESET\ra\rb\ra\r/);
  await run('sender.stop', {});
  await run('source.clear', { id: 'dev' });
  // One question gets no reply, one is the user's own, and the script starts again.
  for (const turn of 'RESET:OK a:1 b:2 a b:3 other:9 a:4 RESET:OK a:5'.split(' ')) {
    const [text, reply] = turn.split(':');
    await run('source.send', { id: 'dev', text, ending: 'cr' });
    if (reply) print(`${reply}\r>`);
  }
  await engine.settled();
  const expected = [
    [1, 1, 1, 1, 4, 5],
    [0, 2, 2, 3, 3, 3],
  ];
  expect([await values('dev.a'), await values('dev.b')]).toEqual(expected);
  const friend = await startHarness(null);
  await friend.open('car.sonde', await exported('bundle.export'));
  expect([await friend.values('dev.a'), await friend.values('dev.b')]).toEqual(expected);
});

test('a control that puts a token in its command gets a number', async () => {
  const document = projectWith({}, columns(1));
  const transmitFunction = 'function transmit(value, token) { return `go#${token};`; }';
  document.groups[0].outputWidgets = [{ title: 'Go', transmitFunction }];
  const { confirm, written } = await running(document);
  await confirm('button_go');
  expect(Buffer.from(written).toString()).toBe('go#1;');
});
