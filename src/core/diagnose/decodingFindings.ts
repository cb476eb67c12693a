// Why bytes that arrive give no samples, or not all that they should.
import { countOf, grouped } from '../text';
import { hasSerialLine } from '../lineSpeed';
import type { Case, Finding } from './case';
import { durationOf, hides, newestS, setPort, someOf, stops } from './case';
import { patienceS } from './linkFindings';

/** Shares of the recent frames. */
const UNPLOTTED = { nearlyAll: 0.98, many: 0.05 };
const FEWEST_DAMAGED = 3;
const MANY_GAPS = 0.1;
/** The engine's own advice that the findings here do not cover. */
const PASSED_ON = new Set(['limit', 'clock', 'capture', 'script']);

export function decodingFindings(facts: Case): Finding[] {
  const { status, connection, reasons, recentFrames } = facts;
  if (status.decoding)
    return [
      hides(`It is being decoded, and ${Math.floor(100 * status.decoding.done)}% is done.`, 'Wait for it to finish.'),
    ];
  const unplotted = reasons.reduce((sum, { count }) => sum + count, 0);
  const hasBytes = (connection ?? status).bytes > 0;
  const isStopped =
    hasBytes &&
    ((connection ?? status).frames === 0 ||
      (unplotted >= UNPLOTTED.nearlyAll * recentFrames && recentFrames > 0 && status.state !== 'stored'));
  const passedOn = status.notices
    .filter(({ code }) => PASSED_ON.has(code))
    .map(({ code, message }): Finding => ({
      severity: isStopped ? 'stops' : 'harms',
      // A script can put what the device sent into its error.
      cause: code === 'script' ? 'The script has failed, or is slower than the device.' : message,
      fix: code === 'script' ? "The source's Decoder shows the error by line, as does decoder.try." : '',
    }));
  return [...passedOn, ...(isStopped ? [whyUndecoded(facts)] : losses(facts)), ...channelFindings(facts, isStopped)];
}

function whyUndecoded({
  config: { link, decoder },
  status: { id },
  looks,
  reasons,
  lineErrors,
  recentFrames,
}: Case): Finding {
  const serial = hasSerialLine(link) ? link : undefined;
  const workItOut = { label: 'Work it out', command: 'decoder.workOut', args: { id } };
  const [commonest] = reasons;
  const why = commonest
    ? ` For ${grouped(commonest.count)} of the last ${grouped(recentFrames)}: ${commonest.reason}`
    : '';

  if (serial?.dataBits === 8 && looks?.parity)
    return stops(
      `The bytes are text with a parity bit on top, so the device sends 7 data bits with ${looks.parity} parity.`,
      'Set the port to that.',
      setPort(id, `Use 7${looks.parity[0]!.toUpperCase()}1`, { dataBits: 7, parity: looks.parity }),
    );
  const isGarbled = looks?.looksLike === 'garbage';
  const hasLineErrors =
    Object.keys(lineErrors).some((error) => /framing|parity/i.test(error)) && looks?.looksLike !== 'text';
  if (serial && (isGarbled || hasLineErrors))
    return stops(
      `The bytes are garbled${hasLineErrors ? ', with framing or parity errors' : ''}, so the baud rate is probably not ${serial.baudRate}.`,
      "Set the rate of the firmware's Serial.begin(), or let Sonde find it. If the rate is right, check parity, ground and voltage levels, or work out the stream as binary.",
      { label: 'Find the baud rate', command: 'source.findBaud', args: { id } },
    );
  if (decoder.kind !== 'auto')
    return stops(
      `Bytes arrive${looks ? ` that look like ${looks.looksLike}` : ''}, but its ${decoder.kind} decoder plots none.${why}`,
      looks?.looksLike === 'text'
        ? 'Correct the decoder, or go back to the automatic one.'
        : 'Check its sync bytes, length, byte order and checksum against the Hex tab.',
      looks?.looksLike === 'text'
        ? { label: 'Use the automatic decoder', command: 'source.update', args: { id, decoder: { kind: 'auto' } } }
        : workItOut,
    );
  if (looks && looks.looksLike !== 'text')
    return stops(
      isGarbled
        ? 'The bytes are neither text nor a known protocol.'
        : `The bytes look like ${looks.looksLike}, of no known protocol.`,
      "It needs a binary layout. Let Sonde work it out, or paste the firmware's struct.",
      workItOut,
    );
  if (recentFrames === 0)
    return stops('Bytes arrive, but no line has ended.', 'End each reading with a new line, as println does.');
  return stops(
    `Text arrives, but it does not read as data.${why}`,
    'Print numbers as 1,2,3 or as name:value, one reading to a line, or write a pattern or script decoder. The Frames tab shows each line.',
  );
}

function losses({ status, reasons, recentFrames, lineErrors, outages, restarts }: Case): Finding[] {
  const findings: Finding[] = [];
  const harms = (cause: string, fix: string): number => findings.push({ severity: 'harms', cause, fix });
  const damaged = reasons.filter(({ isDamage }) => isDamage);
  const count = damaged.reduce((sum, each) => sum + each.count, 0);
  if (count >= FEWEST_DAMAGED && count >= UNPLOTTED.many * recentFrames)
    harms(
      `${grouped(count)} of the last ${countOf(recentFrames, 'frame')} were rejected. Most often: ${damaged[0]!.reason}`,
      'The Frames tab shows each. If they are damaged at random, check the ground and the cable, or lower the baud rate.',
    );
  if (status.dropped > 0)
    harms(
      `The port lost bytes ${countOf(status.dropped, 'time')}.`,
      'Send less, use hardware flow control, or plug the device in without a hub.',
    );
  if (Object.entries(lineErrors).some(([error, seconds]) => /framing|parity/i.test(error) && seconds > 1))
    harms(
      'The port keeps reporting framing or parity errors.',
      "Check the parity and stop bits, the ground, and that the device's clock gives this baud rate closely.",
    );
  if (outages > 1)
    harms(
      `The device was unplugged ${countOf(outages, 'time')}.`,
      'If nobody did that, suspect the cable, the hub or its power.',
    );
  if (restarts > 1)
    harms(
      `The device's clock began again ${countOf(restarts, 'time')}.`,
      'If nobody reset it, suspect a watchdog, a crash or its power.',
    );
  return findings;
}

function channelFindings({ channels, infos, connection }: Case, isStopped: boolean): Finding[] {
  if (isStopped) return [];
  const findings: Finding[] = [];
  const report = (some: { id: string }[], severity: Finding['severity'], cause: string, fix: string): void => {
    if (some.length > 0) findings.push({ severity, cause: `${someOf(some.map(({ id }) => id))}: ${cause}`, fix });
  };
  report(
    infos.filter(({ problem }) => problem),
    'harms',
    'it cannot be computed.',
    'Its settings say why, as does channel.list.',
  );
  const numeric = channels.filter(({ id, recent }) => recent > 0 && !infos.find((info) => info.id === id)?.isText);
  report(
    numeric.filter(({ gaps, recent }) => gaps === recent),
    'harms',
    'its newest samples are all gaps.',
    'A gap is nan, inf or an empty field. Check the sensor, and any division by zero.',
  );
  report(
    numeric.filter(({ gaps, recent }) => gaps < recent && gaps > MANY_GAPS * recent),
    'note',
    'many of its newest samples are gaps.',
    'A gap is nan, inf or an empty field. Check the sensor.',
  );
  const lastS = newestS(channels);
  const behind = numeric.filter(
    ({ extent, intervalS, count }) => connection && count > 1 && lastS - extent.toS > patienceS(intervalS),
  );
  const leastS = Math.min(...behind.map(({ extent }) => lastS - extent.toS));
  report(
    behind,
    'harms',
    `no sample for ${durationOf(leastS)} or more, while other channels go on.`,
    'The firmware has stopped printing it, or has changed its label.',
  );
  return findings;
}
