import type { CellSpan } from './cells';
import { separatorOf, splitCells } from './cells';
import type { Cell, DecimalMark, ParsedLine, RowLine, Value } from './line';
import { blanks, other, skip } from './line';
import { STAMP_MASK } from './stamps';
import { AMBIGUOUS_COMMA, MISSING, readBoolean, readCommaNumber, readKnownUnit, readValue } from './values';

/** Stable, unstable, gross, net and the like, which scales and meters print before a reading. */
const READOUT_FLAGS =
  /^ *(?:(?:ST|US|OL(?=,)|QT|GS|NT|TR|GR|GW|NW|WT|SD|SI|S +[SD]|DC|AC|DCV|ACV|RES|HOLD|AUTO|NET|GROSS|TARE|N|G|T)(?: *, *| +|(?=[+-]))|w[nw])+/;
/** A scale's ticket prints all three, which must not share a channel. */
const WEIGHTS: Record<string, string> = { G: 'Gross', GROSS: 'Gross', N: 'Net', NET: 'Net', T: 'Tare', TARE: 'Tare' };
const READOUT_ENDS = /^(?: +(?:[?*]|DC|AC|NET|GROSS|HOLD|AUTO|[GNT]))* *$/;
/** Brackets and the marks that other plotters want around a row. */
const WRAPPING = /^ *(?:\/\*|[$<#>](?= *[-+.\d]))|(?:\*\/|>) *$|\(ind\)|[[\](){}']/g;
const HEX_DUMP = /^ *(?:[\dA-Fa-f]{2} +){2,}[\dA-Fa-f]{2} *$/;

/** Reads values that are known by their position: a scale's readout, a CSV row, a bracketed list. */
export function parseRow(line: string, scope: string, chosenMark: DecimalMark | undefined): ParsedLine | undefined {
  if (HEX_DUMP.test(line) && /[A-Fa-f]/.test(line)) return other('text', 'A hex dump.');
  const text = line.replace(WRAPPING, blanks);
  const readout = parseReadout(text, chosenMark);
  if (readout === 'ambiguous') return other('rejected', AMBIGUOUS_COMMA);
  if (readout) {
    const templateMark = /,/.test(text.slice(readout.start, readout.end)) ? undefined : (chosenMark ?? '.');
    return {
      kind: 'row',
      cells: [{ kind: 'number', ...readout }],
      separator: ' ',
      endsInSeparator: false,
      scope: scope || (WEIGHTS[/^ *([A-Z]+) /.exec(text)?.[1] ?? ''] ?? ''),
      templateMark,
    };
  }

  // A lone semicolon at the end closes the row, whatever parts its cells.
  const body = text.indexOf(';') === text.trimEnd().length - 1 ? text.replace(';', ' ') : text;
  const separator = separatorOf(body, chosenMark);
  const mark = chosenMark ?? (separator !== ',' && /\d,\d/.test(body) ? ',' : '.');
  // Most lines that get this far are sentences, so they are turned away before they are split.
  if (separator === ' ' && /^ *(?!nan|inf|ovf|true|false|null|none|over|o\.?l|n\/?a)\p{L}/iu.test(body))
    return undefined;
  let row = readRow(body, separator, mark, scope);
  if (row?.cells.some((cell) => cell.kind === 'text' && /^[-+\d., ;|\t\uE000]+$/.test(cell.text)) ?? true) {
    // Groups of columns may have a separator of their own: `1,2,3 | 4,5,6`.
    const ungrouped = readRow(
      body.replace(mark === chosenMark && mark === ',' ? /[;|]/g : /[,;|]/g, ' '),
      ' ',
      chosenMark ?? '.',
      scope,
    );
    if (ungrouped) row = { ...ungrouped, templateMark: undefined };
  }
  if (row?.cells.length === 2 && separator === ',' && row.cells.some((cell) => 'unit' in cell && cell.unit))
    row.templateMark = undefined;
  return row;
}

function parseReadout(text: string, chosenMark: DecimalMark | undefined): Value | 'ambiguous' | undefined {
  const flags = READOUT_FLAGS.exec(text)?.[0] ?? '';
  const start = skip(/ */y, text, flags.length);
  const commaNumber = readCommaNumber(text, start, chosenMark);
  if (commaNumber === 'ambiguous') return /^[^,]*,[^,;\t]*$/.test(text.slice(start)) ? commaNumber : undefined;
  const value = commaNumber ?? readValue(text, start, chosenMark ?? '.');
  if (!value) return undefined;
  // Some scales print the minus after the digits.
  if (/^- ?\p{L}/u.test(text.slice(value.end))) Object.assign(value, { value: -value.value, end: value.end + 1 });
  if (!READOUT_ENDS.test(text.slice(readKnownUnit(text, value)))) return undefined;
  // One letter is a flag before a weight, but a name before a bare number.
  if (!value.unit && /^ *[NGT]\b/.test(flags)) return undefined;
  // An overloaded scale still prints digits.
  return /\bOL\b/.test(flags) ? { ...value, value: NaN } : value;
}

function readRow(text: string, separator: string, mark: DecimalMark, scope: string): RowLine | undefined {
  const spans = splitCells(text, separator);
  const isEmpty = (span: CellSpan | undefined): boolean => span !== undefined && span.start === span.end;
  if (separator === '|' && isEmpty(spans[0])) spans.shift();
  const endsInSeparator = isEmpty(spans.at(-1));
  if (endsInSeparator) spans.pop();

  const cells: Cell[] = [];
  let readTo = 0;
  for (const span of spans) {
    // Between spaces, a unit is a cell of its own, already read with its number.
    if (span.start < readTo) continue;
    const cell = readCell(text, span, mark, separator === ' ');
    if (cell.kind === 'number') readTo = cell.unit ? readKnownUnit(text, cell) : 0;
    cells.push(cell);
  }
  const count = (kind: Cell['kind']): number => cells.filter((cell) => cell.kind === kind).length;
  if (count('number') === 0) return undefined;
  // Words between spaces are a sentence, unless they trail a row of numbers, as a state does.
  if (separator === ' ' && count('text') > 0 && (cells[0]!.kind === 'text' || count('text') * 2 > count('number')))
    return undefined;
  return { kind: 'row', cells, separator, endsInSeparator, scope, templateMark: mark };
}

function readCell(text: string, { start, end }: CellSpan, mark: DecimalMark, unitMayFollow: boolean): Cell {
  if (text[start] === STAMP_MASK && text[end - 1] === STAMP_MASK) return { kind: 'stamp' };
  const value = start < end ? (readValue(text, start, mark) ?? readBoolean(text, start)) : undefined;
  if (value && value.end <= end) {
    const unitEnd = value.end < end || unitMayFollow ? readKnownUnit(text, value) : end;
    if (unitEnd >= end) return { kind: 'number', ...value };
  }
  // A line that starts with `Error` is a message, not a row with a gap.
  if (skip(MISSING, text, start) >= end && skip(/ *err/iy, text, 0) <= start)
    return { kind: 'empty', value: NaN, unit: '', start, end };
  return { kind: 'text', text: text.slice(start, end) };
}
