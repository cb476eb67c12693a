import { unescaped } from '../code';
import type { Template } from './parts';
import { integers, json, keyed, latching, listIn, parser, SENSORS } from './parts';

const pairs = (between: string, within: string, use: string): string =>
  `for (const pair of frame.split(${between})) {
  const at = pair.indexOf(${json(within)});
  if (at < 0) continue;
  const [key, value] = [pair.slice(0, at).trim(), pair.slice(at + ${within.length}).trim()];
  ${use}
}`;

/** For the parsers of JSON with several rows. An object in place of a value is a gap. */
const JSON_HEAD = `const cell = (value) => (typeof value === 'object' ? NaN : value);
function field(record, key) {
  if (Object(record) !== record) throw new Error('It has something else where a JSON object should be.');
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

`;

export const TEXT_TEMPLATES: Record<string, Template> = {
  delimited(params) {
    const [separator, quote] = [unescaped(params.text('separator') || ','), params.text('quoteChar')?.[0]];
    const tidy = `${params.flag('trimFields') ? '.map((field) => field.trim())' : ''}${params.flag('skipEmpty') ? '.filter(Boolean)' : ''}`;
    if (!quote) return parser(`return frame.split(${json(separator)})${tidy};`);
    return parser(`const [fields, parts] = [[''], frame.split(${json(quote)})];
for (const [i, part] of parts.entries()) {
  // Every second part is inside quotes, and an empty one between two of those is a doubled quote.
  const [first, ...rest] = i % 2 ? [part] : part.split(${json(separator)});
  fields.push(fields.pop() + (i % 2 && i > 1 && !parts[i - 1] ? ${json(quote)} : '') + first);
  for (const field of rest) fields.push(field);
}
return fields${tidy};`);
  },
  fixed_width(params) {
    const widths = listIn(params, 'widths', '').map(Number);
    const trim = params.flag('trimFields') === false ? '' : '.trim()';
    return parser(
      widths.length === 0
        ? 'return frame.trim().split(/\\s+/);'
        : `let at = 0;\nreturn ${json(widths)}.map((width) => frame.slice(at, (at += width))${trim});`,
    );
  },
  key_value: (params) =>
    keyed(
      listIn(params, 'keys', SENSORS),
      pairs(
        json(unescaped(params.text('pairSeparator') || ',')),
        unescaped(params.text('kvSeparator') || '='),
        `${params.flag('numericOnly') === false ? '' : "if (value !== '' && !isNaN(value)) "}put(key, value);`,
      ),
    ),
  ini_config: (params) =>
    keyed(listIn(params, 'keys', `${SENSORS},battery,signal`), pairs('/[\\r\\n]/', '=', 'put(key, value);')),
  url_encoded: (params) =>
    keyed(
      listIn(params, 'keys', `${SENSORS},voltage,current,power`),
      pairs('/[&?]/', '=', "put(...[key, value].map((text) => decodeURIComponent(text.replaceAll('+', ' '))));"),
    ),
  json_data: (params) =>
    keyed(
      listIn(params, 'fields', 'time,speed,angle,distance'),
      "for (const [key, value] of Object.entries(JSON.parse(frame) ?? {})) if (typeof value !== 'object') put(key, value);",
    ),
  xml_data: (params) =>
    keyed(
      listIn(params, 'tags', `${SENSORS},voltage,current,altitude,speed`),
      'for (const [, key, value] of [...frame.matchAll(/<([^\\s<>]+)>([^<]*)<\\/\\1>/g)].reverse()) put(key, value.trim());',
    ),
  yaml_data: (params) =>
    keyed(
      listIn(params, 'keys', `${SENSORS},voltage,current,altitude,speed`),
      pairs(
        '/[\\r\\n]/',
        ':',
        `const text = /^(["'])(.*?)\\1/.exec(value)?.[2] ?? value.split('#')[0].trimEnd();
  if (!/^(null|~|)$/.test(text)) put(key, text.replace(/^(yes|on)$/i, 'true').replace(/^(no|off)$/i, 'false'));`,
      ),
    ),
  at_commands(params) {
    const places = (params.text('commands') ?? 'CSQ:0,1;CREG:2,3;CGATT:4;COPS:5,6,7')
      .split(';')
      .map((entry) => entry.split(':'));
    const table = Object.fromEntries(places.map(([name, list = '']) => [name!.trim(), list.split(',').map(Number)]));
    return latching(
      Math.max(0, ...Object.values(table).flat().filter(Number.isInteger)) + 1,
      `for (const [, name, list] of frame.matchAll(/\\+(\\w+):(.*)/g))
  for (const [i, value] of list.split(',').entries())
    if (places[name]?.[i] !== undefined) row[places[name][i]] = value.trim().replace(/^"|"$/g, '');`,
      `const places = ${json(table)};\n`,
    );
  },
  hexadecimal_bytes: integers('(frame.match(/[\\da-f]{2}/gi) ?? []).map((pair) => parseInt(pair, 16))'),
  base64_encoded: () => parser('return Array.from(atob(frame.trim()), (byte) => byte.charCodeAt(0));'),
  batched_sensor_data: (params) =>
    parser(
      `const data = JSON.parse(frame);
const scalars = ${json(listIn(params, 'scalarFields', 'device_id,battery,temperature'))}.map((key) => field(data, key) ?? 0);
const vector = field(data, ${json(params.text('vectorField') ?? 'samples')}) ?? [];
return [...scalars, vector].map((value) => (Array.isArray(value) ? value.map(cell) : cell(value)));`,
      JSON_HEAD,
    ),
  time_series_2d: (params) =>
    parser(
      `const records = field(JSON.parse(frame), ${json(params.text('recordsField') ?? 'records')}) ?? [];
if (!Array.isArray(records)) throw new Error('Its records are not a list.');
return records.map((record) => ${json(listIn(params, 'fields', 'timestamp,temp,humidity'))}.map((key) => cell(field(record, key) ?? 0)));`,
      JSON_HEAD,
    ),
};
