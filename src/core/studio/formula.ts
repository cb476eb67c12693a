// Serial Studio's one-line transforms, as JavaScript.
import { LIMITS } from '../limits';

const TOKEN = /#.*|\{\s*\d+\s*\}|0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\w+|"[^"]*"|'[^']*'|[<>=!]=|&&|\|\||\S/gi;
/** From the loosest to the tightest. */
const LEVELS = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const LAST_LOGICAL_LEVEL = 3;
const MATH =
  'abs floor ceil sqrt cbrt exp log log10 log2 sin cos tan asin acos atan sinh cosh tanh min max pow atan2 hypot';
const INPUTS = new Map(
  Object.entries({ v: 'v', t: 't', dt: 'dt', n: 'n', pi: 'Math.PI', e: 'Math.E', nan: 'NaN', inf: 'Infinity' }),
);
const OWN = new Map(
  Object.entries({
    round: '(x) => Math.sign(x) * Math.round(Math.abs(x))',
    deg: '(x) => (x * 180) / Math.PI',
    rad: '(x) => (x * Math.PI) / 180',
    clamp: '(x, low, high) => Math.min(Math.max(x, low), high)',
    lerp: '(a, b, share) => a + (b - a) * share',
  }),
);

/** Throws if the formula is not one. */
export function formulaScript(formula: string): string {
  const tokens = (formula.match(TOKEN) ?? []).filter((token) => !token.startsWith('#'));
  if (tokens.length > LIMITS.expressionLength) throw new Error('It is too long.');
  const helpers = new Set<string>();
  const sampled: string[] = [];
  let next = 0;
  const take = (...wanted: string[]): string | undefined =>
    wanted.includes(tokens[next]!) ? tokens[next++] : undefined;
  const fail = (): never => {
    throw new Error(next < tokens.length ? `"${tokens[next]!.slice(0, 20)}" is out of place.` : 'It ends too early.');
  };
  const need = (symbol: string): string => take(symbol) ?? fail();
  const name = (): string => JSON.stringify((tokens[next++] ?? fail()).replace(/^["'{]\s*|\s*["'}]$/g, ''));

  const choice = (): string => {
    const test = binary(0);
    return take('?') ? `(${test} ? ${choice()} ${need(':')} ${choice()})` : test;
  };
  const binary = (level: number): string => {
    if (level === LEVELS.length) return unary();
    let left = binary(level + 1);
    for (let symbol; (symbol = take(...LEVELS[level]!));)
      left = `${level <= LAST_LOGICAL_LEVEL ? '+!!' : ''}(${left} ${symbol} ${binary(level + 1)})`;
    return left;
  };
  const unary = (): string => {
    const sign = take('-', '+', '!');
    if (sign) return `(${sign === '!' ? '+!' : sign} ${unary()})`;
    const base = operand();
    return take('^') ? `Math.pow(${base}, ${unary()})` : base;
  };
  const reading = (): string =>
    INPUTS.get(tokens[next]!) ? INPUTS.get(tokens[next++]!)! : `Number(datasetGetFinal(${name()}))`;
  const operand = (): string => {
    if (take('(')) return `(${choice()}${need(')')}`;
    const word = tokens[next] ?? fail();
    if (/^\.?\d/.test(word)) return String(Number(tokens[next++]));
    if (!/^[\w{]/.test(word)) fail();
    if (tokens[next + 1] !== '(') return reading();
    next += 2;
    if (word === 'table') return `Number(tableGet(${name()}${need(',')} ${name()}${need(')')})`;
    if (word === 'sample') return `sample(${sampled.push(reading()) - 1}${need(',')} ${choice()}${need(')')}`;
    if (OWN.has(word)) helpers.add(`const ${word} = ${OWN.get(word)};`);
    else if (!MATH.split(' ').includes(word)) throw new Error(`There is no function ${word.slice(0, 20)}.`);
    const args = [choice()];
    while (take(',')) args.push(choice());
    return `${OWN.has(word) ? '' : 'Math.'}${word}(${args.join(', ')}${need(')')}`;
  };

  const result = choice();
  if (next < tokens.length) fail();
  if (sampled.length > 0)
    helpers.add(
      'const past = [];\nconst sample = (which, back) => past[Math.min(Math.round(back), past.length - 1)][which];',
    );
  return [
    ...helpers,
    'let [n, firstMs, lastMs] = [-1];',
    'function transform(v, { timestampMs }) {',
    '  const [t, dt] = [(timestampMs - (firstMs ??= timestampMs)) / 1000, (timestampMs - (lastMs ?? timestampMs)) / 1000];',
    '  [n, lastMs] = [n + 1, timestampMs];',
    ...(sampled.length > 0 ? [`  if (past.unshift([${sampled.join(', ')}]) > 257) past.pop();`] : []),
    `  return ${result};`,
    '}\n',
  ].join('\n');
}
