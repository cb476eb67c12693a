import { masked } from '../secrets/masking';
import { countOf, textOf } from '../text';
import type { TextContent } from './content';
import { lineCount, plainLines } from './lines';
import { outlineOfJson, outlineOfTable } from './outlines';
import { decodeFile } from './textFile';

const PDF_HEADER = /^%PDF-|\n%PDF-\d\.\d[\r\n]+%/;
const OFFICE_NAME = /\.(?:docx?|xlsx?|pptx?|od[tsp])$/i;

/**
 * Reads anything but a picture. Throws, with the way out, if a model could make nothing of it.
 * The text is masked whole, because a page could begin within a key, and a search could spell one out.
 */
export async function readContent(
  name: string,
  bytes: Uint8Array,
  report: (done: number) => void,
): Promise<TextContent> {
  if (PDF_HEADER.test(textOf(bytes.subarray(0, 1024)))) {
    const pdf = await (await import('./pdf')).readPdf(bytes, report);
    return { ...pdf, text: masked(pdf.text) };
  }
  if (/\.pdf$/i.test(name))
    throw new Error(
      'It does not begin as a PDF does. It may be a web page that was saved in its place; download it again.',
    );
  const file = decodeFile(bytes);
  if (!file)
    throw new Error(
      OFFICE_NAME.test(name)
        ? 'Office documents cannot be attached. Save it as PDF or CSV, and attach that.'
        : 'This is not text, a PDF, or a PNG, JPEG, GIF, WebP or BMP picture. If it holds bytes from a device, open it as a source instead. If it is an archive, unpack it.',
    );
  const text = masked(plainLines(file.text));
  if (text.trim() === '') throw new Error('This file is empty. Check that it was saved or copied completely.');
  const table = /\.(?:[ct]sv|tab)$/i.test(name) ? outlineOfTable(text) : undefined;
  if (table) return { kind: 'csv', text, ...table };
  const json = outlineOfJson(text);
  if (json) return { kind: 'json', text, ...json };
  return { kind: 'text', text, summary: `Text of ${countOf(lineCount(text), 'line')}.`, outline: [] };
}
