import { joinBytes } from '../../core/bytes';
import { bytesOf } from '../../core/text';
import type { LinkListener } from '../link';
import { nowMs } from '../link';

const GATHER_MS = 4;
const MOST_READ_BYTES = 2 ** 20;

/** Hands on a lone message at once. A flood is gathered for a moment, since each read costs as much as many lines. */
export class Inbox {
  private parts: Uint8Array[] = [];
  private text = '';
  private dueMs = 0;
  private latestMs = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly listener: LinkListener) {}

  add(message: Uint8Array | string, atMs = nowMs()): void {
    if (typeof message === 'string') this.text += message;
    else this.parts.push(...this.takeText(), message);
    this.latestMs = atMs;
    if (this.latestMs >= this.dueMs || this.listener.wantsMessagesApart?.()) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), GATHER_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const parts = [...this.parts, ...this.takeText()];
    const bytes = parts.length === 1 ? parts[0]! : joinBytes(parts);
    this.parts = [];
    for (let at = 0; at < bytes.length; at += MOST_READ_BYTES)
      void this.listener.data(bytes.subarray(at, at + MOST_READ_BYTES), this.latestMs);
    this.dueMs = nowMs() + GATHER_MS;
  }

  private takeText(): Uint8Array[] {
    const { text } = this;
    this.text = '';
    return text ? [bytesOf(text)] : [];
  }
}
