import { getDocumentProxy } from 'unpdf';
import { LIMITS } from '../limits';
import { countOf, grouped, messageOf } from '../text';
import type { TextContent } from './content';
import { lineCount, plainLines } from './lines';
import { layOut } from './pdfLayout';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Bookmark = NonNullable<Awaited<ReturnType<Pdf['getOutline']>>>[number];

const MOST_BOOKMARKS = 150;
/** A scan may still have a page number or a stamp as text. */
const FEWEST_LETTERS = 12;
const AS_PICTURES = 'Attach pictures of the pages that matter, or run it through OCR first.';

export async function readPdf(bytes: Uint8Array, report: (done: number) => void): Promise<TextContent> {
  const pdf = await getDocumentProxy(bytes, { verbosity: 0, useWasm: false }).catch((cause: unknown) => {
    const { name } = cause as Error;
    if (!name.endsWith('Exception')) throw cause;
    throw new Error(
      name === 'PasswordException'
        ? 'This PDF is locked with a password. Open it, print it to a new PDF, and attach that.'
        : `This PDF is damaged or cut short. Get it again. ${messageOf(cause)}`,
      { cause },
    );
  });
  if (pdf.numPages > LIMITS.pdfPages)
    throw new Error(
      `A PDF can have at most ${grouped(LIMITS.pdfPages)} pages. Print the chapters that matter to another.`,
    );

  const pages: string[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    // One damaged page should not cost the others.
    pages.push(await textOfPage(pdf, number).catch(() => ''));
    report(number / pdf.numPages);
  }
  const empty = pages.filter((page) => (page.match(/[\p{L}\p{N}]/gu)?.length ?? 0) < FEWEST_LETTERS).length;
  if (empty === pages.length) throw new Error(`This PDF has no text that can be read, as with a scan. ${AS_PICTURES}`);

  const marked = pages.map((page, i) => `--- page ${i + 1} ---\n${page || '(no text that can be read)'}\n`);
  let line = 1;
  const pageLines = marked.map((page) => (line += lineCount(page)) - lineCount(page));
  const unread = empty > 0 ? `, ${grouped(empty)} with next to no text` : '';
  return {
    kind: 'pdf',
    text: marked.join(''),
    summary: `The text of a PDF of ${countOf(pages.length, 'page')}${unread}. Drawings are left out.`,
    outline: await bookmarksOf(pdf),
    pageLines,
  };
}

async function textOfPage(pdf: Pdf, number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();
  return plainLines(layOut(items.filter((item) => 'str' in item)));
}

/** The chapters, with their sections if those are few enough. */
async function bookmarksOf(pdf: Pdf): Promise<string[]> {
  const chapters = (await pdf.getOutline().catch(() => undefined)) ?? [];
  const withSections = chapters.flatMap((chapter) => [chapter].concat(chapter.items as Bookmark[]));
  const bookmarks = withSections.length <= MOST_BOOKMARKS ? withSections : chapters.slice(0, MOST_BOOKMARKS);
  const describe = async ({ title, dest }: Bookmark): Promise<string> => {
    const [target] = (typeof dest === 'string' ? await pdf.getDestination(dest) : dest)!;
    return `${title}: page ${(await pdf.getPageIndex(target as Parameters<Pdf['getPageIndex']>[0])) + 1}`;
  };
  return Promise.all(bookmarks.map((bookmark) => describe(bookmark).catch(() => bookmark.title)));
}
