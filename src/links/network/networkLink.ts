import type { Notice } from '../../core/engine/api';
import { NETWORK_LIMITS } from '../../core/network/limits';
import { pause } from '../../core/pause';
import type { NetworkLinkConfig } from '../../core/project/networkLinks';
import type { Attempt, Link, LinkListener } from '../link';
import { nowMs } from '../link';
import { Inbox } from './inbox';

/** What went wrong, in our own words. A browser's message may hold the address with its token, so none is passed on. */
export class LinkProblem extends Error {
  constructor(
    message: string,
    readonly code: Notice['code'] = 'network',
  ) {
    super(message);
  }
}

export const NO_ANSWER = `The server did not answer within ${NETWORK_LIMITS.patienceMs / 1000} s. Check the address, and that the device is on and on this network.`;

const noticeOf = (problem: unknown): Notice =>
  problem instanceof LinkProblem
    ? { code: problem.code, message: problem.message }
    : { code: 'network', message: 'The connection broke.' };

/** One opening of a link. */
export interface Session {
  /** The address, with the token if it goes there. */
  url: string;
  /** The password or token, unless it went into the address. */
  secret: string | undefined;
  /** Aborts when the opening ends, for whatever reason. */
  signal: AbortSignal;
  receive: (message: Uint8Array | string) => void;
  /** Ends it as a loss. */
  fail: (problem: unknown) => void;
}

/** What the links to an address share: a time limit and a way to cancel, gathering, and one report of a loss. */
export abstract class NetworkLink<Config extends NetworkLinkConfig> implements Link {
  private end: (() => void) | undefined;

  async open(config: Config, listener: LinkListener, attempt?: Attempt): Promise<Notice | undefined> {
    const ending = new AbortController();
    const { signal } = ending;
    const inbox = new Inbox(listener);
    const opened = Promise.withResolvers<Notice | undefined>();
    let isOpen = false;
    let heardMs = 0;
    const end = (this.end = (): void => {
      if (isOpen) inbox.flush();
      ending.abort();
    });
    const fail = (problem: unknown): void => {
      if (signal.aborted) return;
      end();
      if (isOpen) void listener.lost(nowMs(), noticeOf(problem));
      opened.resolve(noticeOf(problem));
    };
    const watchSilence = async (silenceS: number): Promise<void> => {
      heardMs = nowMs();
      for (let leftMs; !signal.aborted && (leftMs = heardMs + 1000 * silenceS - nowMs()) > 0;)
        await pause(leftMs, signal);
      fail(new LinkProblem(`Nothing came for ${silenceS} s.`));
    };
    // A message shows that it is open, and may come before `start` can say so.
    const succeed = (): void => {
      if (!isOpen && 'silenceS' in config && config.silenceS) void watchSilence(config.silenceS);
      isOpen = true;
      opened.resolve(undefined);
    };
    const receive = (message: Uint8Array | string): void => {
      if (signal.aborted) return;
      if (!isOpen) succeed();
      heardMs = nowMs();
      inbox.add(message, heardMs);
    };
    const cancel = (): void => fail(new LinkProblem('Connecting was cancelled.'));
    const timer = setTimeout(() => fail(new LinkProblem(NO_ANSWER)), NETWORK_LIMITS.patienceMs);
    attempt?.signal.addEventListener('abort', cancel);
    void this.start(config, { ...credentialsOf(config, attempt?.secret), signal, receive, fail }).then(succeed, fail);
    const problem = await opened.promise;
    clearTimeout(timer);
    attempt?.signal.removeEventListener('abort', cancel);
    return problem;
  }

  async close(): Promise<void> {
    this.end?.();
  }

  async adjust(): Promise<boolean> {
    return false;
  }

  abstract write(bytes: Uint8Array): Promise<void>;

  /** Resolves once it is open. */
  protected abstract start(config: Config, session: Session): Promise<void>;
}

function credentialsOf({ url, tokenParameter }: NetworkLinkConfig, secret?: string): Pick<Session, 'url' | 'secret'> {
  if (!tokenParameter || secret === undefined) return { url, secret };
  const pair = [tokenParameter, secret].map(encodeURIComponent).join('=');
  return { url: `${url}${url.includes('?') ? '&' : '?'}${pair}`, secret: undefined };
}
