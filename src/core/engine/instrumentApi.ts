import type { LogLevel } from '../log/levels';
import type { PaintReply, PaintRequest } from '../scripts/messages';
import type { Extent } from '../series/series';
import type { TimeRange } from '../series/trace';

/** A source at a time on its axis. Without one, it is now. */
export interface Moment {
  source: string;
  atS: number | undefined;
}

export interface StreamPicture {
  /** Tells it from every other picture. */
  key: string;
  /** Left out if it is the one already seen. */
  bytes: Uint8Array<ArrayBuffer> | undefined;
  /** From 1. */
  number: number;
  timeS: number | undefined;
  isStale: boolean;
}

export interface PictureAnswer {
  picture: StreamPicture | undefined;
  /** In the whole capture. */
  count: number;
  damaged: number;
}

export interface LogLine {
  /** Where it ends among the received bytes. */
  end: number;
  timeS: number | undefined;
  text: string;
  level: LogLevel | undefined;
}

/** How far an answer read. */
export interface Bookmark {
  stream: number;
  end: number;
}

export interface LogQuery extends Moment {
  filter: string;
  /** The lowest that is shown. A line without a level counts as info. */
  level: LogLevel;
  /** Of the last answer with this filter and level, so that only new lines need be read. */
  after?: Bookmark | undefined;
}

export interface LogAnswer {
  lines: LogLine[];
  /** They follow the last answer's, and do not replace them. */
  isContinued: boolean;
  /** The search stopped at its limit, before it had all the lines that it could show. */
  isCutShort: boolean;
  bookmark: Bookmark;
}

/** What instruments ask of the engine, beyond the readings of each frame. `Picture` is the platform's bitmap. */
export interface InstrumentApi<Picture> {
  /** The exact extremes of each channel in the range of its axis. Infinite where there is no sample. */
  extents(channels: string[], ranges: Record<string, TimeRange>): Promise<Extent[]>;
  /** The last whole picture that the source had sent. */
  picture(query: Moment & { seen?: string | undefined }): Promise<PictureAnswer>;
  /** The last lines that the source had sent, the oldest first. */
  lines(query: LogQuery): Promise<LogAnswer>;
  /** The first call with a key starts its painter. */
  paint(key: string, code: string, request: PaintRequest): Promise<PaintReply<Picture>>;
  endPainter(key: string): Promise<void>;
}
