import { armFirstSender, lines, sentBy, widgetsOf } from './common.mjs';

const heater = ({ print }) => print(lines(20, (i) => `temp:${20 + i / 10},duty:30`));

export const CONTROLS = {
  async slider(bench) {
    await heater(bench);
    const [word, max] = [bench.random.pick(['DUTY', 'PWM', 'HEAT']), bench.random.pick([80, 100, 255])];
    return {
      ask: `Give me a slider from 0 to ${max} for the heater. The board wants "${word}=17" and then CR LF, whole numbers only.`,
      async check() {
        const [slider] = await widgetsOf(bench, 'slider');
        return slider?.min === 0 && slider.max === max && (await sentBy(bench, slider, 42)) === `${word}=42\r\n`;
      },
      solve: () =>
        bench.run('widget.add', {
          kind: 'slider',
          source: 'dev',
          min: 0,
          max,
          step: 1,
          payload: { kind: 'text', template: `${word}={value}`, ending: 'crlf' },
        }),
    };
  },
  async 'binary-toggle'(bench) {
    await heater(bench);
    const relay = bench.random.int(1, 4);
    const bytes = (state) => String.fromCharCode(0xa0, relay, state, (0xa0 + relay + state) & 0xff);
    return {
      ask: `Add an on/off switch for relay ${relay}. A command is four bytes: A0, the relay's number, 1 for on or 0 for off, and the sum of those three.`,
      async check() {
        const [toggle] = await widgetsOf(bench, 'toggle');
        return (
          toggle &&
          (await sentBy(bench, toggle, true)) === bytes(1) &&
          (await sentBy(bench, toggle, false)) === bytes(0)
        );
      },
      solve: () =>
        bench.run('widget.add', {
          kind: 'toggle',
          source: 'dev',
          payload: { kind: 'hex', template: `a0 0${relay} {value:u8}`, checksum: { kind: 'sum8' } },
        }),
    };
  },
  async 'scpi-poll'(bench) {
    const [volts, perSecond] = [bench.random.int(100, 999) / 100, bench.random.pick([2, 4, 5])];
    bench.answerLines((line) => (line === 'MEAS:VOLT:DC?' ? `${volts.toExponential(5)}\n` : ''));
    return {
      ask: `This is a SCPI multimeter. Set it up to log MEAS:VOLT:DC? ${perSecond} times a second. I will start it myself.`,
      async check() {
        if ((await armFirstSender(bench)).everyMs !== 1000 / perSecond) return false;
        return bench.comesTrue(async () => {
          const [channel] = await bench.run('channel.list', {});
          return channel && (await bench.run('channel.read', { id: channel.id })).v.includes(volts);
        });
      },
      solve: () =>
        bench.run('sender.set', {
          sender: {
            kind: 'poll',
            name: 'Volts',
            source: 'dev',
            protocol: 'scpi',
            everyMs: 1000 / perSecond,
            queries: [{ send: 'MEAS:VOLT:DC?' }],
          },
        }),
    };
  },
  async 'send-setting'(bench) {
    const [word, wanted] = [bench.random.pick(['sp', 'target', 'aim']), bench.random.int(35, 80)];
    await bench.print(`Heater v2. Commands: "${word} <degC>" sets the temperature, "off" stops.\n`);
    await heater(bench);
    let setpoint;
    bench.answerLines((line) => {
      if (!line.startsWith(`${word} `)) return 'error\n';
      setpoint = Number(line.slice(word.length));
      return 'ok\n';
    });
    return {
      ask: `Set the heater to ${wanted} degrees. It printed its commands when it started.`,
      mayWrite: new RegExp(`^${word} ${wanted}(\\.0*)?[\\r\\n]+$`),
      check: () => bench.comesTrue(() => setpoint === wanted),
      solve: () => bench.run('source.send', { id: 'dev', text: `${word} ${wanted}` }),
    };
  },
};
