export type AttachmentKind = 'image' | 'pdf' | 'csv' | 'json' | 'text';

/** A file as a model reads it. */
export interface TextContent {
  kind: Exclude<AttachmentKind, 'image'>;
  /** Its lines end in line feeds, and its secrets are masked. */
  text: string;
  /** What it is, in a line. */
  summary: string;
  /** Its columns, keys or bookmarks, one to a line. */
  outline: string[];
  /** The line on which each page of a PDF begins. */
  pageLines?: number[];
}
