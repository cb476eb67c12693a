import type { Notice } from '../core/engine/api';
import { messageOf } from '../core/text';

/** Why a link does not open, thrown from wherever that shows. */
export class Refusal extends Error {
  constructor(readonly notice: Notice) {
    super(notice.message);
  }
}

export const refusal = (code: Notice['code'], message: string): Refusal => new Refusal({ code, message });

export const nameOf = (error: unknown): string => (error instanceof Error ? error.name : '');

export const noticeOf = (error: unknown): Notice =>
  error instanceof Refusal
    ? error.notice
    : { code: 'busy', message: `The device could not be opened. Replug or restart it, and retry. ${messageOf(error)}` };

export const lacking = (api: string, where: string): Refusal =>
  refusal('unsupported', `This browser has no ${api}. Use ${where}, on https or localhost.`);

export const CLOSED = 'The device is not connected, so nothing was sent.';
