import type { Field, ParsedLine } from './line';
import { other } from './line';
import { countedStamp } from './stamps';
import { readValue } from './values';

/** `>name[,widget]:[ms:]value[;ms:value…][§unit][|flags]` */
const TELEPLOT = /^( *>([^:|§]{1,64}):)([^§|]+)(?:§([^|]{0,16}))?(?:\|([a-z,]*))?$/;

export function parseTeleplot(text: string): ParsedLine | undefined {
  if (/^ *>(?:\d*:|3D\|)/.test(text)) return other('text', 'A Teleplot log or 3D message.');
  const [, head, name, body, unit = '', flagList = ''] = TELEPLOT.exec(text.trimEnd()) ?? [];
  if (!head || !name || !body) return undefined;
  const flags = flagList.split(',');
  if (flags.includes('t')) return other('text', 'A Teleplot text value.');
  const label = name.split(',')[0]!.trim();
  const labels = flags.includes('xy') ? [`${label} x`, `${label} y`] : [label];

  const fields: Field[] = [];
  let at = head.length;
  for (const point of body.replace(/; *$/, '').split(';')) {
    const values = [];
    for (const part of point.split(':')) {
      const value = readValue(text, at + part.length - part.trimStart().length, '.');
      if (value?.end !== at + part.trimEnd().length) return undefined;
      values.push(value);
      at += part.length + 1;
    }
    // The time comes before a value, but after an x and y.
    const time = values.length > labels.length ? (labels.length === 1 ? values.shift() : values.pop()) : undefined;
    if (values.length !== labels.length || Number.isNaN(time?.value)) return undefined;
    const stamp = time && countedStamp(time, 0.001);
    fields.push(...values.map((value, i) => ({ ...value, unit: unit.trim(), label: labels[i]!, scope: '', stamp })));
  }
  const isOneSample = fields.length === 1 || (fields.length === labels.length && !fields[0]!.stamp);
  return {
    kind: 'labelled',
    style: 'teleplot',
    fields,
    templateMark: isOneSample ? '.' : undefined,
  };
}
