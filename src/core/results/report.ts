import type { Quantity } from '../analysis/data';
import { grouped } from '../text';
import { numberText, quantityText } from './wording';

type Cell = number | string;

export interface Section {
  heading: string;
  /** Under the heading. */
  caption?: string | undefined;
  text?: string | undefined;
  picture?: { mediaType: string; base64: string } | undefined;
  quantities?: Quantity[];
  table?: { headings: string[]; rows: Cell[][]; total?: number } | undefined;
  notes?: string[];
}

const STYLE = `
@page { margin: 16mm; }
body { max-width: 180mm; margin: 24px auto; padding: 0 12px; background: #fff; color: #1a1d23; font: 10pt/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 20pt; }
h2 { margin: 0; padding-top: 8pt; border-top: 1px solid #b9bec7; font-size: 12pt; }
h2, h2 + .caption, img:not(:last-child) { break-after: avoid; }
section { margin-top: 16pt; }
.quantities, tr { break-inside: avoid; }
p, ul { margin: 3pt 0; }
.caption, li { color: #596170; font-size: 9pt; }
ul { padding-left: 14pt; }
.text { white-space: pre-wrap; }
img { display: block; max-width: 100%; max-height: 85mm; margin: 6pt 0; }
table { width: 100%; margin: 6pt 0; border-collapse: collapse; font-size: 9pt; font-variant-numeric: tabular-nums; }
th, td { padding: 2pt 8pt 2pt 0; border-bottom: 1px solid #dcdfe4; text-align: left; overflow-wrap: break-word; }
.quantities { columns: 2; column-gap: 10mm; margin: 6pt 0; font-size: 9pt; }
.quantities div { display: flex; justify-content: space-between; gap: 8pt; padding: 2pt 0; border-bottom: 1px solid #dcdfe4; break-inside: avoid; }
dd { margin: 0; text-align: right; }
@media print { body { max-width: none; margin: 0; padding: 0; } }`;

/** A second guard, after the escaping. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

const escaped = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const tag = (name: string, text: string | undefined, className?: string): string =>
  text ? `<${name}${className ? ` class="${className}"` : ''}>${escaped(text)}</${name}>` : '';

function tableOf({ headings, rows, total = rows.length }: NonNullable<Section['table']>): string {
  const rowOf = (name: string, cells: Cell[]): string =>
    `<tr>${cells.map((cell) => `<${name}>${escaped(typeof cell === 'number' ? numberText(cell) : cell)}</${name}>`).join('')}</tr>`;
  const rest = total > rows.length ? tag('p', `${grouped(rows.length)} of ${grouped(total)} rows.`, 'caption') : '';
  return `<table><thead>${rowOf('th', headings)}</thead><tbody>${rows.map((row) => rowOf('td', row)).join('\n')}</tbody></table>${rest}`;
}

function sectionOf({ heading, caption, text, picture, quantities = [], table, notes = [] }: Section): string {
  const pairs = quantities.map(
    (quantity) => `<div>${tag('dt', quantity.label)}${tag('dd', quantity.reason ?? quantityText(quantity))}</div>`,
  );
  const parts = [
    tag('h2', heading),
    tag('p', caption, 'caption'),
    tag('p', text, 'text'),
    picture && `<img alt="${escaped(heading)}" src="${escaped(`data:${picture.mediaType};base64,${picture.base64}`)}">`,
    pairs.length > 0 && `<dl class="quantities">${pairs.join('')}</dl>`,
    table && tableOf(table),
    notes.length > 0 && `<ul>${notes.map((note) => tag('li', note)).join('')}</ul>`,
  ];
  return `<section>${parts.filter(Boolean).join('\n')}</section>`;
}

/** One file with no script, which loads nothing. */
export const reportHtml = (title: string, caption: string, sections: Section[]): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${tag('title', title)}
<style>${STYLE}</style>
</head>
<body><main>
${tag('h1', title)}
${tag('p', caption, 'caption')}
${sections.map(sectionOf).join('\n')}
</main></body>
</html>
`;
