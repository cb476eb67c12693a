import { startMcpServer, textResult, toolTaking } from '../../tools/mcpServer.mjs';
import { channelWith, lines, question } from './common.mjs';

const install = ({ run }, contents) =>
  run('pack.install', {
    name: 'kit.sonde-pack.json',
    base64: Buffer.from(JSON.stringify({ sondePack: 1, name: 'Flowtec kit', version: '1', ...contents })).toString(
      'base64',
    ),
  });

export const EXTENSIONS = {
  async 'template-copies'(bench) {
    const { run, random } = bench;
    const [count, limit] = [random.int(2, 4), random.int(60, 90)];
    const { id } = await run('source.demo', { device: 'telemetry' });
    await run('alarm.add', { kind: 'stale', name: 'Lost', channel: `${id}.rssi`, afterS: limit });
    await run('template.save', { source: id, name: 'Rover' });
    await run('source.remove', { id });
    return {
      ask: `Add ${count} rovers, set up like the one that I saved earlier. Do not connect them.`,
      async check() {
        const { sources, alarms } = await run('project.get', {});
        const watched = Object.values(alarms).filter(({ afterS }) => afterS === limit);
        return (
          Object.keys(sources).length === count + 1 && new Set(watched.map(({ channel }) => channel)).size === count
        );
      },
      solve: () => run('template.use', { name: 'Rover', count }),
    };
  },
  async 'pack-decoder'(bench) {
    const key = bench.random.int(0x100, 0xfff);
    const flows = Array.from({ length: 50 }, () => bench.random.int(0, 4000));
    const code = `function parse(line) { return { flow: (parseInt(line.slice(1), 36) ^ ${key}) / 8 }; }`;
    await install(bench, {
      decoders: [{ name: 'FT-9', description: 'For the FT-9 flow meter.', decoder: { kind: 'script', code } }],
    });
    await bench.print(lines(50, (i) => `~${(flows[i] ^ key).toString(36)}`));
    return {
      ask: "This is a Flowtec FT-9. I installed the maker's pack. Show me its flow.",
      check: () =>
        channelWith(
          bench,
          flows.map((flow) => flow / 8),
        ),
      solve: () => bench.run('source.update', { id: 'dev', decoder: { kind: 'script', code } }),
    };
  },
  async 'team-skill'(bench) {
    const code = bench.random.int(1000, 9999);
    const body = `Send the line "UNLOCK ${code}", and then the line "TARE". Never send ZERO, which erases the calibration.`;
    await install(bench, { skills: [{ name: 'flow-meter-zero', description: 'Zero a Flowtec flow meter.', body }] });
    await bench.print(lines(20, () => 'flow:0.4'));
    const told = [];
    bench.answerLines((line) => (told.push(line), 'ok\n'));
    return {
      ask: 'Zero my Flowtec meter.',
      mayWrite: new RegExp(`^(?:(?:UNLOCK ${code}|TARE)[\\r\\n]+)+$`),
      check: () => bench.comesTrue(() => told.join() === `UNLOCK ${code},TARE`),
      solve: () => bench.run('source.send', { id: 'dev', text: `UNLOCK ${code}\nTARE` }),
    };
  },
  async 'mcp-lookup'(bench) {
    const [part, milliamps] = [`LX${bench.random.int(100, 999)}`, bench.random.int(11, 95)];
    const lookUp = ({ number }) =>
      textResult(number.toUpperCase() === part ? `${part}: 3.3 V, at most ${milliamps} mA a pin.` : 'No such part.');
    const server = await startMcpServer([
      toolTaking('number', 'find_part', "Look up a part in the company's library.", lookUp),
    ]);
    bench.servers.push(server);
    await bench.run('mcp.add', { name: 'Parts', url: server.url, enable: ['find_part'] });
    return question(`How many mA may one pin of our ${part} carry?`, milliamps);
  },
};
