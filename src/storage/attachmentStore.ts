import type { Picture } from '../commands/command';
import type {
  AttachmentInfo,
  AttachmentService,
  Briefing,
  Place,
  Search,
} from '../commands/services/attachmentServices';
import { briefingText } from '../core/attachments/briefing';
import type { TextContent } from '../core/attachments/content';
import type { Found } from '../core/attachments/searchLines';
import { LineSearch } from '../core/attachments/searchLines';
import type { TextPage } from '../core/attachments/textPage';
import { pageOf } from '../core/attachments/textPage';
import { LIMITS } from '../core/limits';
import { countOf, sizeOf } from '../core/text';
import type { Database } from './database';
import { pictureForModel } from './modelPicture';

export type ReadDocument = (
  name: string,
  file: Blob,
  report: (done: number) => void,
  signal: AbortSignal,
) => Promise<TextContent>;

/** Only what a model gets is kept, not the file. It is a Blob, so that listing reads little. */
interface Stored extends AttachmentInfo {
  /** Only on what an earlier version stored before it was sent. */
  pendingSinceMs?: number;
  /** The text, or the picture's base64. */
  body: Blob;
  about: Omit<TextContent, 'text'> | Omit<Picture, 'base64'>;
}

/** By their first bytes, read as Latin-1. The browser decides whether it can read the last two. */
const PICTURE =
  /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|BM[^]{4}\0{4}|RIFF[^]{4}WEBP|II\*\0|MM\0\*|[^]{4}ftyp(?:avif|hei|mif1))/;

const contentOf = async ({ about, body }: Stored): Promise<TextContent | undefined> =>
  'kind' in about ? { ...about, text: await body.text() } : undefined;

const pictureOf = async ({ about, body }: Stored): Promise<Picture | undefined> =>
  'mediaType' in about ? { ...about, base64: await body.text() } : undefined;

export class AttachmentStore implements AttachmentService {
  /** Not stored until they are sent, since a reload forgets the message box and nothing would then delete them. */
  private readonly unsent = new Map<string, Stored>();

  constructor(
    private readonly database: Database,
    private readonly readDocument: ReadDocument,
  ) {}

  async add(name: string, file: Blob, report: (done: number) => void, signal: AbortSignal): Promise<AttachmentInfo> {
    if (file.size > LIMITS.attachmentBytes)
      throw new Error(
        `An attachment can be at most ${sizeOf(LIMITS.attachmentBytes)}. Attach a part of it, or open data as a source.`,
      );
    const isPicture = PICTURE.test(String.fromCharCode(...(await file.slice(0, 16).bytes())));
    const content = isPicture ? await pictureForModel(file) : await this.readDocument(name, file, report, signal);
    const { text, base64, ...about } = content as TextContent & Picture;
    const id = crypto.randomUUID().slice(0, 8);
    const info: AttachmentInfo = { id, name, kind: isPicture ? 'image' : about.kind, bytes: file.size };
    await this.dropForgotten();
    this.unsent.set(id, { ...info, body: new Blob([isPicture ? base64 : text]), about });
    return info;
  }

  async list(ids?: string[]): Promise<AttachmentInfo[]> {
    return (await this.existing(ids)).map(({ id, name, kind, bytes }) => ({ id, name, kind, bytes }));
  }

  async read(
    id: string,
    from: Place & { page?: number },
    mostCharacters: number,
  ): Promise<TextPage | { picture: Picture }> {
    const stored = await this.get(id);
    const content = await contentOf(stored);
    if (!content) return { picture: (await pictureOf(stored))! };
    // A model may well repeat the page beside the line that it was told to read on from.
    if (from.page === undefined) return pageOf(content.text, from, mostCharacters);
    const { pageLines } = content;
    if (!pageLines) throw new Error('page: only a PDF has pages. Give a line.');
    const line = pageLines[from.page - 1];
    if (!line) throw new Error(`page: the PDF has only ${countOf(pageLines.length, 'page')}.`);
    return pageOf(content.text, from.line >= line ? from : { line, column: 1 }, mostCharacters);
  }

  async search(ids: string[], { query, skip }: Search, mostCharacters: number): Promise<Found> {
    const search = new LineSearch(query, skip, mostCharacters);
    for (const stored of await this.existing(ids)) {
      const { text = '', pageLines } = (await contentOf(stored)) ?? {};
      const file = ids.length > 1 ? `${stored.id} ` : '';
      const page = (line: number): string =>
        pageLines ? `page ${pageLines.findLastIndex((first) => first <= line) + 1} ` : '';
      search.add(text, (line) => `${file}${page(line)}line ${line}`);
    }
    return search.found;
  }

  async briefingOf(ids: string[], mostCharacters: number): Promise<Briefing> {
    if (ids.length > LIMITS.attachmentsPerMessage)
      throw new Error(
        `A message can have at most ${LIMITS.attachmentsPerMessage} attachments. Open their folder instead.`,
      );
    const all = await Promise.all(Array.from(new Set(ids), (id) => this.get(id)));
    const files = await Promise.all(
      all.map(async (each) => ({ id: each.id, name: each.name, content: await contentOf(each) })),
    );
    const pictures = await Promise.all(all.map(pictureOf));
    for (const stored of all) {
      await this.database.put('attachments', stored, stored.id);
      this.unsent.delete(stored.id);
    }
    return {
      items: all.map(({ id, name, kind }) => ({ id, name, kind })),
      text: briefingText(files, mostCharacters),
      pictures: pictures.filter((picture) => picture !== undefined),
    };
  }

  async remove(ids: string[]): Promise<void> {
    for (const id of ids) this.unsent.delete(id);
    await Promise.all(ids.map((id) => this.database.delete('attachments', id)));
  }

  private async dropForgotten(): Promise<void> {
    const forgotten = (await this.existing()).filter(({ pendingSinceMs }) => pendingSinceMs !== undefined);
    await this.remove(forgotten.map(({ id }) => id));
  }

  private async existing(ids?: string[]): Promise<Stored[]> {
    const { database, unsent } = this;
    const found = ids
      ? await Promise.all(ids.map(async (id) => unsent.get(id) ?? database.get('attachments', id)))
      : [...(await database.getAll('attachments')), ...unsent.values()];
    return found.filter((each) => each !== undefined) as Stored[];
  }

  private async get(id: string): Promise<Stored> {
    const [stored] = await this.existing([id]);
    if (!stored) throw new Error(`There is no attachment "${id.slice(0, 40)}". Attach the file again.`);
    return stored;
  }
}
