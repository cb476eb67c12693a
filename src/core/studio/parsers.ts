// A source's framing, parser, transforms and tables.
import type { ScriptConfig, StudioSettings } from '../project/script';
import { bytesOf, hexOf, messageOf } from '../text';
import { LIMITS } from '../limits';
import { CHECKSUM_FUNCTIONS, CHECKSUMS } from './checksums';
import { brokenLine, callsIn, callsLacking, hexPairs, unescaped, withoutComments } from './code';
import type { Fields } from './fields';
import { formulaScript } from './formula';
import type { Dataset } from './groups';
import type { Notes } from './notes';
import { IDLE_FUNCTIONS, NOTIFYING_FUNCTIONS } from './run/scriptLibrary';
import { BINARY_TEMPLATES } from './templates/binary';
import { TEXT_TEMPLATES } from './templates/text';

/** The numbers of the languages. */
export const [JAVASCRIPT, LUA, TEMPLATE, FORMULA] = [0, 1, 2, 3];

const splitting = (separator: string): string =>
  `function parse(frame) {\n  return frame.split(${JSON.stringify(separator)});\n}\n`;

/** A legacy file has these at its root. */
export function readFraming(
  source: Fields,
  isLegacy: boolean,
  notes: Notes,
): Pick<StudioSettings, 'start' | 'end' | 'checksum' | 'input'> {
  const isHex = source.flag('hexadecimalDelimiters');
  // The versions that had a separator took an empty delimiter for the usual one.
  const isOld = isLegacy && (source.has('separator') || !(source.text('frameStart') || source.text('frameEnd')));
  const delimiter = (key: string, usual: string): string | undefined => {
    const text = isOld ? source.text(key) || undefined : source.text(key);
    const hex = isHex && text !== undefined ? hexPairs(text) : undefined;
    return (hex ?? hexOf(bytesOf(unescaped(text ?? usual)))) || undefined;
  };
  const [start, end] = [delimiter('frameStart', isOld ? '/*' : ''), delimiter('frameEnd', isOld ? '*/' : '\n')];
  const mode = source.choice('frameDetection', ['end', 'both', 'none', 'start']) ?? (isLegacy ? 'both' : 'end');
  const checksum = [source.text('checksumAlgorithm'), source.text('checksum')].find(Boolean);
  const inputs = ['text', 'hex', 'base64', 'bytes'] as const;
  const [input = 'text'] = ['decoderMethod', 'decoder'].flatMap((key) => source.choice(key, inputs) ?? []);
  if (checksum && !CHECKSUMS.has(checksum))
    notes.add(
      'missing',
      `The checksum of ${source.subject}`,
      'Serial Studio has none of this name either, so frames are not checked.',
    );
  return {
    ...((mode === 'both' || mode === 'start') && { start }),
    ...(mode !== 'none' && !(mode === 'start' && start) && { end }),
    ...(checksum && CHECKSUMS.has(checksum) && { checksum }),
    input,
  };
}

function noteSideEffects(subject: string, code: string, notes: Notes): void {
  const [idle, notifying] = [callsIn(code, IDLE_FUNCTIONS), callsIn(code, NOTIFYING_FUNCTIONS)];
  if (/(?<![\w.])(?:io|system|os)\.\w+(?:\.\w+)*\(/.test(withoutComments(code)))
    notes.add(
      'missing',
      subject,
      "It calls on the system or on Serial Studio's own commands, which fails here. Take those calls out.",
    );
  if (callsLacking(code, CHECKSUM_FUNCTIONS).length > 0)
    notes.add(
      'missing',
      subject,
      "It calls Serial Studio's checksum functions, which Sonde lacks. Write the checksum out in the script.",
    );
  if (idle.length > 0)
    notes.add(
      'changed',
      subject,
      `A decoder only turns bytes into values, so ${idle.join(', ')} does nothing. Use a sender or a control to send.`,
    );
  if (notifying.length > 0)
    notes.add('changed', subject, "Its notifications go to the script's console. Add an alarm to be told.");
}

/** `rootCode` is the parser of a legacy file. */
export function readParser(
  source: Fields,
  rootCode: string | undefined,
  separator: string | undefined,
  notes: Notes,
): ScriptConfig & { input?: 'text' | 'bytes' } {
  const subject = `The parser of ${source.subject}`;
  const language = source.number('frameParserLanguage') ?? JAVASCRIPT;
  const [own, name = 'delimited'] = [source.text('frameParserCode'), source.text('frameParserTemplate') || undefined];
  const commas = { code: splitting(unescaped(separator || ',')), input: 'text' } as const;
  if (language === TEMPLATE) {
    const params = source.object('frameParserParams', 'Parser setting');
    if (name === 'sirf_binary')
      notes.add('changed', subject, 'Of SiRF it reads message 41 only, which fills the first nine places.');
    if (Object.hasOwn(TEXT_TEMPLATES, name))
      return { code: TEXT_TEMPLATES[name]!(params), ...(!/^(?:hexadecimal|base64)/.test(name) && { input: 'text' }) };
    if (Object.hasOwn(BINARY_TEMPLATES, name)) return { code: BINARY_TEMPLATES[name]!(params), input: 'bytes' };
    notes.add(
      'missing',
      subject,
      `Sonde does not know the built-in parser "${name.slice(0, 40)}". It splits on commas instead.`,
    );
    return commas;
  }
  source.skip('frameParserParams');
  const code = own?.trim() ? own : rootCode?.trim() && rootCode;
  if (!code) return commas;
  if (code.length > LIMITS.scriptLength) {
    notes.add(
      'missing',
      subject,
      `It is longer than ${LIMITS.scriptLength} characters. The decoder splits on commas instead.`,
      { code },
    );
    return commas;
  }
  noteSideEffects(subject, code, notes);
  if (language === LUA && (own?.trim() || brokenLine(code))) return { code, language: 'lua' };
  const line = brokenLine(code);
  if (line)
    notes.add('todo', subject, `It seems to have a syntax error at line ${line}. Open the source's Decoder to see.`);
  if (!/function\s+parse\s*\(\s*\w+\s*,/.test(withoutComments(code))) return { code };
  // Older versions passed the separator too.
  return {
    code: `${code}\n\nparse = ((own) => (frame) => own(frame, ${JSON.stringify(unescaped(separator || ','))}))(parse);\n`,
  };
}

/** `parserLanguage` is what a transform is in unless it says. */
export function readTransform(
  { fields, transform }: Dataset,
  parserLanguage: number,
  notes: Notes,
): ScriptConfig | undefined {
  if (!transform) return undefined;
  const { code } = transform;
  const subject = `The transform of ${fields.subject}`;
  const refuse = (reason: string): undefined =>
    void notes.add('missing', subject, `${reason} The channel has the raw values.`, { code });
  const language = transform.language >= 0 ? transform.language : parserLanguage === JAVASCRIPT ? JAVASCRIPT : LUA;
  const whole = withShared(transform, language === LUA);
  if (whole.length > LIMITS.scriptLength) return refuse('It is too long.');
  if (language === FORMULA) {
    try {
      return { code: formulaScript(code) };
    } catch (error) {
      return refuse(`Its formula cannot be read. ${messageOf(error)}`);
    }
  }
  if (!/\btransform\b/.test(withoutComments(code)))
    return withoutComments(code).trim() ? refuse('It has no function transform(value).') : undefined;
  noteSideEffects(subject, whole, notes);
  if (language === LUA) return { code: whole, language: 'lua' };
  // One broken script would stop all the others of its source.
  const line = brokenLine(code);
  if (line) return refuse(`It has a syntax error at line ${line}.`);
  if (whole !== code && brokenLine(whole)) return refuse("The project's JavaScript library has a syntax error.");
  return { code: whole };
}

/** A transform's code after the project's library and its own parameters, which it may use. */
function withShared({ code, params, libraries }: NonNullable<Dataset['transform']>, isLua: boolean): string {
  const library = (isLua ? libraries.lua : libraries.javascript).trim();
  if (!library && !/\bparams\b/.test(code)) return code;
  const pairs = Object.entries(params)
    .filter(([, value]) => typeof value !== 'object')
    .map(([name, value]) => `[${JSON.stringify(name)}]${isLua ? ' =' : ':'} ${JSON.stringify(value)}`);
  const table = `{ ${pairs.join(', ')} }`;
  return isLua
    ? `${library}\n\nlocal params = ${table}\n${code}`.trimStart()
    : `${library}\n\nvar transform = ((params) => {\n${code}\nreturn transform;\n})(${table});\n`.trimStart();
}
