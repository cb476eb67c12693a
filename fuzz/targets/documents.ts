// What the assistant is given to read, and the files that it edits.
import { readFileSync } from 'node:fs';
import { briefingText } from '../../src/core/attachments/briefing';
import { layOut } from '../../src/core/attachments/pdfLayout';
import { readContent } from '../../src/core/attachments/readContent';
import { pageOf } from '../../src/core/attachments/textPage';
import { namesIn } from '../../src/core/folder/paths';
import { edited } from '../../src/core/folder/rewriting';
import { checkPicture } from '../../src/core/pictures/header';
import { PNG, WITH_THUMBNAIL } from '../../src/core/pictures/testing/pictures';
import { maskedJson } from '../../src/core/secrets/maskedJson';
import { textOf } from '../../src/core/text';
import { DBC, SKILL, TABLES } from './samples';

// PDF.js extends this class, for which Node 20 has no name.
globalThis.Iterator ??= { prototype: Object.getPrototypeOf(Object.getPrototypeOf([].values())) };
// It also adds to the shared prototypes as it loads, which must not count as a finding.
await import('unpdf/pdfjs');

const attached = (name) => async (bytes) => {
  const content = await readContent(name, bytes, () => {});
  briefingText([{ id: 'a', name, content }], 500);
  for (const line of content.pageLines ?? [1]) pageOf(content.text, { line, column: 1 }, 500);
};

const PAGE = `BT /F 12 Tf 72 700 Td (The counter wraps at 2) Tj /F 8 Tf 4 Ts (16) Tj 0 Ts
0 -30 Td [(Byte) -4000 (Field) -4000 (Unit)] TJ 0 1 -1 0 300 300 Tm (Turned) Tj ET`;
/** Nothing in it is compressed, so changes reach the text. A reader finds its objects without a table of them. */
const pdfOf = (page) => `%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R /Outlines 5 0 R /Dests << /frame [3 0 R /Fit] >> >> endobj
2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj
3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R
/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >> endobj
4 0 obj << /Length ${page.length} >> stream
${page}
endstream endobj
5 0 obj << /Type /Outlines /First 6 0 R >> endobj
6 0 obj << /Title (Frames) /Parent 5 0 R /Dest [3 0 R /Fit] /First 7 0 R >> endobj
7 0 obj << /Title (Fields) /Parent 6 0 R /Dest /frame >> endobj
trailer << /Root 1 0 R >>
`;
const DATASHEET = readFileSync(new URL('../../src/core/attachments/testing/datasheet.pdf', import.meta.url));
const CODE =
  '#define WIFI_PASSWORD "sample-only"\r\nchar auth[] = "sample-only";\r\nclient.connect("a", "b", "c");\r\n';
const JSON_TEXT =
  '{"rows":[{"name":"password","value":"a"},{"text":"pwd=\\u00e9\\n"}],"hex":"70 77 64 3d 61 62 63 0a"}';

export const DOCUMENTS = {
  attachment: { samples: [SKILL, DBC, CODE, JSON_TEXT], read: attached('a.md') },
  'attached-table': { samples: TABLES, read: attached('a.csv') },
  pdf: { samples: [DATASHEET, pdfOf(PAGE)], read: attached('a.pdf') },
  'pdf-page': { samples: [PAGE], seal: (page) => Buffer.from(pdfOf(textOf(page))), read: attached('a.pdf') },
  'pdf-layout': {
    samples: ['Byte 12 0 0 12 72 700 24\n2 12 0 0 12 99 700 6\n16 8 0 0 8 105 704 9\nTurned 0 12 -12 0 30 30 36'],
    read(bytes) {
      const rows = textOf(bytes)
        .split('\n')
        .map((line) => line.split(' '));
      return layOut(rows.map(([str, ...rest]) => ({ str, transform: rest.map(Number), width: Number(rest[6]) })));
    },
  },
  'picture-header': { samples: [PNG, WITH_THUMBNAIL], read: checkPicture },
  'folder-path': { samples: ['./src/app\\main.c', 'app/.env.example'], read: (bytes) => namesIn(textOf(bytes)) },
  'folder-edit': { samples: [CODE], read: (bytes) => edited(textOf(bytes), { old: ';\n', new: ';\n\n', all: true }) },
  'masked-result': { samples: [CODE, JSON_TEXT], read: (bytes) => maskedJson([{ text: textOf(bytes) }]) },
};
