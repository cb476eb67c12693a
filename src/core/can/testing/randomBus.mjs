// Seeded DBC files and frames for them. They are written from the format's description, with none of Sonde's code.

export function randomSource(seed) {
  let state = seed;
  return (count) => Math.floor(((state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32) * count);
}

const SCALES = [1, 1, 0.1, 0.001, 0.25, 2, -0.5, 0.00390625, 1e-7, 3.7];

/** Signals that do not overlap, in the bytes [from, to). */
function randomSignals(below, from, to, nameOf) {
  const signals = [];
  const isBig = below(2) === 0;
  for (let at = 8 * from + (below(2) ? 0 : below(4)); at < 8 * to;) {
    const wanted = [1 + below(8), 1 + below(16), 8, 16, 32, 1 + below(64), 64][below(7)];
    const bits = Math.min(wanted, 8 * to - at);
    const isFloat = (bits === 32 || bits === 64) && below(3) === 0;
    const start = isBig ? 8 * Math.floor(at / 8) + 7 - (at % 8) : at;
    const sign = isFloat || below(2) ? '-' : '+';
    const hasLabels = bits > 1 && bits < 4;
    const scaling = hasLabels ? '1,0' : `${SCALES[below(SCALES.length)]},${[0, 0, -40, 0.5][below(4)]}`;
    const layout = `${start}|${bits}@${isBig ? 0 : 1}${sign} (${scaling})`;
    signals.push({ name: nameOf(), layout, floatType: isFloat && bits / 32, hasLabels });
    at += bits + (below(3) ? 0 : below(5));
  }
  return signals;
}

export function randomBus(seed, messageCount, lengths = [1, 2, 3, 5, 8, 8, 8, 8]) {
  const below = randomSource(seed);
  const head = ['VERSION ""', '', 'NS_ :', '\tCM_', '\tVAL_', '', 'BS_:', '', 'BU_: Node', ''];
  const tail = [];
  let count = 0;
  const nameOf = () => `Signal${count++}`;
  const messages = Array.from({ length: messageCount }, (_, i) => {
    const isExtended = i > 2000 || below(2) === 0;
    const id = isExtended ? below(2 ** 16) * 2 ** 13 + i : i;
    const written = id + (isExtended ? 2 ** 31 : 0);
    const length = lengths[below(lengths.length)];
    const pages = length > 1 && below(4) === 0 ? 3 : 0;
    const signals = pages
      ? [
          { name: nameOf(), mark: ' M', layout: '0|8@1+ (1,0)' },
          ...[0, 1, 2].flatMap((page) =>
            randomSignals(below, 1, length, nameOf).map((signal) => ({ ...signal, mark: ` m${page}` })),
          ),
        ]
      : randomSignals(below, 0, length, nameOf);
    head.push(`BO_ ${written} Message${i}: ${length} Node`);
    for (const { name, mark = '', layout, floatType, hasLabels } of signals) {
      head.push(` SG_ ${name}${mark} : ${layout} [0|0] "u" Node`);
      tail.push(`CM_ SG_ ${written} ${name} "What ${name} means,\nat some length";`);
      if (floatType) tail.push(`SIG_VALTYPE_ ${written} ${name} : ${floatType};`);
      if (hasLabels) tail.push(`VAL_ ${written} ${name} 0 "Off" 1 "On" ;`);
    }
    head.push('');
    return { id, isExtended, length, pages };
  });
  const hex = (number, digits) => number.toString(16).toUpperCase().padStart(digits, '0');
  const frame = (among = messageCount) => {
    const { id, isExtended, length, pages } = messages[below(among)];
    const fill = [undefined, undefined, undefined, 0xff, 0][below(5)];
    const bytes = Array.from({ length }, (_, i) => (pages && i === 0 ? below(pages) : (fill ?? below(256))));
    return { id: hex(id, isExtended ? 8 : 3), data: bytes.map((byte) => hex(byte, 2)).join('') };
  };
  return { dbc: `${[...head, ...tail].join('\n')}\n`, frame };
}

export const slcanLine = ({ id, data }) => `${id.length > 3 ? 'T' : 't'}${id}${data.length / 2}${data}\r`;
export const logLine = ({ id, data }, timeS) =>
  `(${timeS.toFixed(6)}) can0 ${id}#${data.length > 16 ? '#0' : ''}${data}\n`;
