// Finds the start and increment with which an instrument describes evenly spaced rows.
import { readEitherWay } from './cellValues';
import type { Layout } from './layout';
import { textsOf } from './sample';

export interface Steps {
  startS: number;
  stepS: number;
  /** The column that numbers the rows, if there is one. */
  column: number | undefined;
}

const START = /^(?:start|t0|x0|x ?(?:org|origin|start|zero)|h ?offset)$/;
const STEP =
  /^(?:(?:x ?|time ?)?inc(?:rement)?|tinc|dt|delta ?[tx]|(?:sampl(?:e|ing)|time) ?(?:interval|period|step)|interval|h ?resolution|signal ?resolution)$/;
const RATE = /^(?:sampl(?:e|ing) ?(?:rate|freq(?:uency)?)|fs)$/;
const NUMBERING = /^(?:x|n|#|no\.?|index|sequence|sample)$/i;
const SETTING =
  /^[#%;!/ ]*([a-z][\w ]*?) *(?:[([](.*?)[)\]])? *[:=,;\n][:=,;\s]*(?:CH\d:)?([-+]?(?!,)[\d.,]*\d(?:e[-+]?\d+)?)\s*(\S*)/i;
/** The pattern backtracks, so it gets no padding and no long text. */
const LONGEST_SETTING = 200;
const PREFIXES: Record<string, number> = {
  p: 1e-12,
  n: 1e-9,
  u: 1e-6,
  µ: 1e-6,
  μ: 1e-6,
  m: 1e-3,
  k: 1e3,
  K: 1e3,
  M: 1e6,
  G: 1e9,
};

function scaleOf(unit: string): number {
  const [isKnown, prefix = ''] = /^([pnuµμmkKMG]?)(?:s|[sS]ec\w*|H[zZ]|Sa?\/s|SPS|sps)$/.exec(unit) ?? [];
  if (isKnown) return PREFIXES[prefix] ?? 1;
  return /^min/i.test(unit) ? 60 : /^h(?:ours?|rs?)?$/i.test(unit) ? 3600 : unit === '' ? 1 : NaN;
}

export function findSteps({ preamble, header, subheaders, columns, data, lead }: Layout): Steps | undefined {
  const names = textsOf(header);
  const entries = [
    // Rigol puts the values under their names, or in the header itself.
    ...names.map((name, i) => `${name}\n${textsOf(subheaders[0])[i] ?? ''}`),
    ...preamble.flatMap((cells) => [cells.filter(Boolean).slice(0, 3).join('\n'), ...cells]),
  ];
  const settings = entries.flatMap((entry) => {
    const [, key, keyUnit, number, unit = ''] = SETTING.exec(entry.replace(/ +/g, ' ').slice(0, LONGEST_SETTING)) ?? [];
    if (!key || !number) return [];
    const value =
      (readEitherWay(number, columns[lead]!.mark)?.value ?? NaN) *
      scaleOf(keyUnit ?? (/^[-+\d]/.test(unit) ? '' : unit));
    return Number.isNaN(value) ? [] : { key: key.toLowerCase().replaceAll('_', ' '), value };
  });
  const setting = (pattern: RegExp): number | undefined => settings.find(({ key }) => pattern.test(key))?.value;
  const stepS = setting(STEP) ?? 1 / (setting(RATE) ?? NaN);
  if (!(stepS > 0 && stepS < Infinity)) return undefined;
  const valuesOf = (column: number): number[] =>
    data.slice(0, 3).map(({ cells }) => readEitherWay(cells[column]?.text ?? '', columns[column]!.mark)?.value ?? NaN);
  const numbering = columns.findIndex(
    ({ name }, column) => NUMBERING.test(name) && valuesOf(column).every((value, i, [first]) => value === first! + i),
  );
  const startS = setting(START);
  if (numbering >= 0) return { startS: startS ?? 0 - valuesOf(numbering)[0]! * stepS, stepS, column: numbering };
  // Numbers that rise by the increment are the times themselves.
  const [first = NaN, second = NaN] = valuesOf(lead);
  const hasOthers = columns.some(({ kind }, i) => i > lead && kind === 'number');
  const hasTimes =
    !columns[lead]!.isNamed && hasOthers && !Number.isInteger(stepS) && Math.abs((second - first) / stepS - 1) < 0.01;
  return hasTimes ? undefined : { startS: startS ?? 0, stepS, column: undefined };
}
