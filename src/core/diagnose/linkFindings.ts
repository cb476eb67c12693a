// Why no bytes arrive.
import { isNetworkLink } from '../network/address';
import { lullAdvice, silenceAdvice } from '../network/silence';
import type { Case, Finding } from './case';
import { SILENCE_ADVICE } from '../hardware/silence';
import { hasSerialLine } from '../lineSpeed';
import { durationOf, setPort, stops } from './case';

const PATIENCE = { seconds: 3, intervals: 5 };

export const patienceS = (intervalS: number): number => Math.max(PATIENCE.seconds, PATIENCE.intervals * intervalS);

export function linkFindings(facts: Case): Finding[] {
  const { status, connection, channels } = facts;
  if (status.state === 'stored') return [];
  const { link } = facts.config;
  if (!connection) return [isNetworkLink(link) ? whyUnreached(facts) : whyClosed(facts)];
  if (connection.bytes === 0 && isNetworkLink(link))
    return [
      stops(`Nothing has arrived in the ${durationOf(connection.openS)} since it connected.`, silenceAdvice(link)),
    ];
  if (connection.bytes === 0) return whySilent(facts, connection.openS);
  const intervals = channels.map(({ intervalS }) => intervalS).filter((intervalS) => intervalS > 0);
  if (intervals.length === 0 && link.kind === 'http') intervals.push(link.everyMs / 1000);
  if (connection.quietS < patienceS(intervals.length > 0 ? Math.min(...intervals) : 0)) return [];
  return [
    stops(
      `The device has sent nothing for ${durationOf(connection.quietS)}, though it did before.`,
      isNetworkLink(link)
        ? lullAdvice(link)
        : 'It may have hung, gone to sleep, printed only in setup, or be waiting for a command. See its last lines in the terminal, and press its reset button.',
    ),
  ];
}

function whyUnreached({ status: { id, state, notices } }: Case): Finding {
  const action = { label: 'Connect', command: 'source.connect', args: { id } };
  if (state === 'connecting') return stops('It is still connecting.', 'Wait a few seconds.');
  if (state === 'disconnected' || !notices[0])
    return stops('It is not connected.', 'Connect it. Sonde contacts no address by itself.', action);
  const cause = state === 'unplugged' ? 'The connection was lost.' : 'It could not connect.';
  return stops(cause, notices[0].message, { ...action, label: 'Retry' });
}

function whyClosed({ status: { id, state, notices } }: Case): Finding {
  const connect = { label: 'Connect', command: 'source.connect', args: { id } };
  const pick = { label: 'Choose port…', command: 'source.pick', args: { id } };
  const [notice] = notices;
  if (state === 'connecting')
    return stops('The port is still opening.', 'Wait a moment. If it stays so, replug the device.');
  if (state === 'released')
    return stops('The port was released for flashing.', 'Resume once the upload is done.', {
      ...connect,
      label: 'Resume',
    });
  if (state === 'unplugged')
    return stops(
      'The device is unplugged.',
      'Plug it in again. If it is, try another cable, or choose the port again.',
      pick,
    );
  if (state === 'failed' && notice)
    return stops(
      'The port could not be opened.',
      notice.message,
      notice.code === 'pick' ? pick : { ...connect, label: 'Retry' },
    );
  return stops(
    'It is not connected.',
    'Connect it. Sonde never does so by itself, because opening a port resets many boards.',
    connect,
  );
}

/** The settings that can silence a device come before the advice that fits any. */
function whySilent({ config: { link }, status: { id }, signals }: Case, openS: number): Finding[] {
  const silence = `Nothing has arrived in the ${durationOf(openS)} since the port opened`;
  const findings: Finding[] = [];
  const suggest = (cause: string, fix: string, label: string, change: object): number =>
    findings.push(stops(cause, fix, setPort(id, label, change)));
  const serial = hasSerialLine(link) ? link : undefined;
  if (serial && !serial.dtr)
    suggest(
      `${silence}, and DTR is off.`,
      'Boards with native USB, such as a Pico or a Leonardo, print nothing until it is on.',
      'Turn DTR on',
      { dtr: true },
    );
  if (serial?.flowControl === 'hardware' && !signals?.clearToSend)
    suggest(
      `${silence}. Hardware flow control is on, but the device does not raise CTS.`,
      'Turn flow control off, unless RTS and CTS are wired.',
      'Turn flow control off',
      { flowControl: 'none' },
    );
  if (serial?.rts && !serial.dtr)
    suggest('RTS is on while DTR is off.', 'That holds most ESP boards in reset.', 'Turn RTS off', { rts: false });
  findings.push({
    severity: 'stops',
    cause: `${silence}.`,
    fix:
      openS < PATIENCE.seconds
        ? 'Wait a moment: many boards restart when the port opens.'
        : (SILENCE_ADVICE[link.kind] ??
          "Press the reset button. Check that the firmware prints to this port and, with an adapter, that the device's TX goes to its RX and that they share a ground. An instrument may wait for a command. Some ESP boards need DTR and RTS off."),
  });
  return findings;
}
