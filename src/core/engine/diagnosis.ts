import { dialectOfPrompt } from '../console/prompts';
import { isNetworkLink } from '../network/address';
import { silenceAdvice } from '../network/silence';
import { SILENCE_ADVICE } from '../hardware/silence';
import { hasSerialLine } from '../lineSpeed';
import { plainText } from '../terminal/plainText';
import { textOf } from '../text';
import type { SourceConfig } from '../project/source';
import type { Notice } from './api';
import type { SourceData } from './sourceData';

const PATIENCE_S = 3;
const RECOGNITION_S = 1;
const SAMPLE_BYTES = 256;
const FEWEST_BYTES = 16;
/** Text has next to none. At a wrong baud rate, and in binary data, well over a third of the bytes are unreadable. */
const UNREADABLE_SHARE = 0.25;
const FRAMING_ERRORS = 3;
// oxlint-disable-next-line no-control-regex -- it counts control characters
const UNREADABLE = /[\0\x01\x04-\x06\x0e-\x1a\x1c-\x1f\x7f\uFFFD]/g;

const NO_FRAME = 'Bytes are arriving, but its decoder finds no frame in them. The Hex tab shows why.';

/** Whether this connection has shown the prompt of a console that Sonde knows, where having nothing to plot is no fault. */
export function hasPrompted({ intake: { open }, decoding: { raw } }: SourceData): boolean {
  if (!open) return false;
  const lines = plainText(textOf(raw.read(Math.max(open.offset, raw.end - SAMPLE_BYTES), raw.end))).split(/[\r\n]/);
  return (open.hasPrompted ||= (dialectOfPrompt(lines.at(-1)!) ?? 'other') !== 'other');
}

/** Says why an open connection shows nothing, if it does not. `framesPerS` is its recent rate. */
export function diagnose(source: SourceData, nowS: number, framesPerS: number): Notice | undefined {
  const { config, decoding } = source;
  const { open } = source.intake;
  const { raw } = decoding;
  // A Modbus device is silent until it is asked, and each register says what went wrong.
  if (!open || decoding.decoder.script || config.decoder.kind === 'modbus') return undefined;
  const hasPlotted = decoding.connectionFrames > 0 && !decoding.decoder.isGuessing;
  const sample = raw.read(Math.max(open.offset, raw.end - SAMPLE_BYTES), raw.end);
  const unreadable = textOf(sample).match(UNREADABLE)?.length ?? 0;
  const isGarbled = sample.length >= FEWEST_BYTES && unreadable > sample.length * UNREADABLE_SHARE;
  const hasTurnedBad = (): boolean => framesPerS === 0 && decoding.frames.recent(1, 'all')[0]?.fate === 'rejected';
  if (hasPlotted ? isGarbled && hasTurnedBad() : isGarbled || open.framingErrors >= FRAMING_ERRORS) {
    // A binary protocol needs a few frames to be recognised, and they come at once if they come at all.
    if (open.framingErrors < FRAMING_ERRORS && nowS - open.sinceS < RECOGNITION_S) return undefined;
    return { code: 'garbled', message: whyGarbled(config) };
  }
  if (nowS - open.sinceS < PATIENCE_S) return undefined;
  const advice = SILENCE_ADVICE[config.link.kind];
  // A HID link begins with its descriptor, which the device did not send.
  if (advice && (sample.length === 0 || (config.decoder.kind === 'hid' && !hasPlotted && !hasTurnedBad())))
    return { code: 'silent', message: `It is connected, but nothing has arrived. ${advice}` };
  if (sample.length === 0) {
    if (isNetworkLink(config.link))
      return { code: 'silent', message: `It is connected, but nothing has arrived. ${silenceAdvice(config.link)}` };
    return {
      code: 'silent',
      message:
        'The port is open, but nothing has arrived. Press the reset button, or try DTR and RTS: some boards need them on, and some stay in reset with them. An instrument may wait for a command.',
    };
  }
  if (decoding.channels.size > 0 || hasPlotted) return undefined;
  if (config.decoder.kind !== 'auto') return { code: 'undecoded', message: NO_FRAME };
  if (hasPrompted(source)) return undefined;
  return {
    code: 'undecoded',
    message:
      decoding.frames.total === 0
        ? 'Bytes are arriving, but no line has ended. End each reading with a new line, as println does.'
        : 'Text is arriving, but none of it reads as data. The Frames tab gives the reason for each line.',
  };
}

function whyGarbled({ link, decoder }: SourceConfig): string {
  if (decoder.kind !== 'auto') return NO_FRAME;
  return hasSerialLine(link)
    ? `The bytes are not readable text. Either the baud rate is not ${link.baudRate}, or the device sends binary frames, which Sonde can work out.`
    : 'The bytes are neither readable text nor a known protocol.';
}
