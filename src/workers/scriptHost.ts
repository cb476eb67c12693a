import { LIMITS } from '../core/limits';
import type { DecodeSession, ScriptHost, ScriptSession, TransformSession } from '../core/scripts/host';
import { ScriptFailure } from '../core/scripts/host';
import type { FailureReply } from '../core/scripts/messages';
import type { Program } from '../core/scripts/program';
import { userLineOf } from '../core/scripts/program';
import { workerSource } from '../core/scripts/runtime';

/** Time is counted in checks, so that a computer that slept does not blame a script for it. */
const CHECK_MS = 250;
const PATIENCE = (LIMITS.scriptSeconds * 1000) / CHECK_MS;
const FRAME_PATIENCE = 8;

const LOOP = `It did not answer for ${LIMITS.scriptSeconds} s, and was stopped. Look for a loop that never ends, or memory that keeps growing.`;
const HOG = 'It ran out of memory, and was stopped. Look for a list that keeps growing.';

interface Session {
  id: number;
  port: MessagePort;
  /** Of the user's code, in the worker's source. */
  firstLine: number;
  waiting: PromiseWithResolvers<unknown>[];
  /** Checks since it was last heard from, while it owed an answer. */
  silence: number;
  /** The frame still answered when this had been silent for a while, so it was at work and not merely cut off. */
  wasBusy: boolean;
  code: string;
  failure: ScriptFailure | undefined;
}

/** Starts scripts in the script frame, and tells which of them is to blame when one goes silent. */
export class FrameScriptHost implements ScriptHost {
  private readonly sessions = new Map<number, Session>();
  private count = 0;
  private lastSuspect: string | undefined;
  private frame: { control: MessagePort; isReady: boolean; silence: number } | undefined;

  /** `openFrame` has the page make a new frame that listens on the port. */
  constructor(private readonly openFrame: (control: MessagePort) => Promise<void>) {
    setInterval(() => this.check(), CHECK_MS);
  }

  open(code: string, program: Program): ScriptSession {
    const session = this.start(code, program);
    return { run: (request) => this.ask(session, request), close: () => this.close(session) };
  }

  decode(code: string, program = workerSource(code)): DecodeSession {
    return this.open(code, program) as DecodeSession;
  }

  transform(code: string, program = workerSource(code)): TransformSession {
    const session = this.start(code, program);
    return {
      run: async (times, values) => {
        const reply = (await this.ask(session, { times: times.slice(), values: values.slice() })) as {
          values?: unknown;
        };
        if (!(reply.values instanceof Float64Array) || reply.values.length !== times.length)
          throw new ScriptFailure('It did not give one value for each sample.', false);
        return reply.values.map((value) => (Number.isFinite(value) ? value : NaN));
      },
      close: () => this.close(session),
    };
  }

  private start(code: string, { source, firstLine }: Program): Session {
    const { port1: port, port2 } = new MessageChannel();
    const session: Session = {
      id: ++this.count,
      port,
      firstLine,
      waiting: [],
      silence: 0,
      wasBusy: false,
      code,
      failure: undefined,
    };
    this.sessions.set(session.id, session);
    port.addEventListener('message', ({ data }: MessageEvent<Partial<Record<keyof FailureReply, unknown>> | null>) => {
      session.silence = 0;
      session.wasBusy = false;
      if (typeof data?.failure !== 'string') session.waiting.shift()?.resolve(data ?? {});
      else this.end(session, new ScriptFailure(data.failure, false, Number(data.line) || undefined));
    });
    port.start();
    this.control().postMessage({ id: session.id, source }, [port2]);
    return session;
  }

  private ask(session: Session, request: object): Promise<unknown> {
    if (session.failure) return Promise.reject(session.failure);
    const answer = Promise.withResolvers();
    session.waiting.push(answer);
    session.port.postMessage(request, []);
    return answer.promise;
  }

  private control(): MessagePort {
    if (this.frame) return this.frame.control;
    const { port1: control, port2 } = new MessageChannel();
    const frame = (this.frame = { control, isReady: false, silence: 0 });
    control.addEventListener('message', ({ data }: MessageEvent<{ id: number; error?: string; line?: number }>) => {
      frame.silence = 0;
      for (const each of this.sessions.values()) each.wasBusy = each.silence > 0;
      const session = this.sessions.get(data.id);
      if (!session || !('error' in data)) return;
      const line = userLineOf(data.line, session.firstLine, session.code);
      this.end(
        session,
        new ScriptFailure((data.error ?? 'It could not be started.').replace(/^Uncaught /, ''), false, line),
      );
    });
    control.start();
    void this.openFrame(port2).then(() => Object.assign(frame, { isReady: true }));
    return control;
  }

  private check(): void {
    const { frame } = this;
    if (!frame?.isReady) return;
    const owing = [...this.sessions.values()].filter(({ waiting }) => waiting.length > 0);
    for (const session of owing) session.silence++;
    if (frame.silence === 0 && !owing.some(({ silence }) => silence > 1)) return;
    if (frame.silence > FRAME_PATIENCE) return this.replaceFrame(owing);
    // Only a frame that still answers can have a script that is merely looping.
    if (frame.silence === 0) {
      for (const session of owing) if (session.silence > PATIENCE) this.end(session, new ScriptFailure(LOOP, false));
      frame.control.postMessage({ id: 0 }, []);
    }
    frame.silence++;
  }

  /**
   * Running out of memory ends every script. Filling it takes a while, so the suspect is the one that has been silent
   * longest. It is blamed if it was seen at work, or was the suspect last time too.
   */
  private replaceFrame(owing: Session[]): void {
    const [suspect] = owing.toSorted((a, b) => b.silence - a.silence);
    const culprit = suspect?.wasBusy || suspect?.code === this.lastSuspect ? suspect : undefined;
    this.lastSuspect = suspect?.code;
    this.frame?.control.close();
    this.frame = undefined;
    for (const session of this.sessions.values())
      this.end(
        session,
        session === culprit ? new ScriptFailure(HOG, false) : new ScriptFailure('Another script crashed.', true),
      );
  }

  private close(session: Session): void {
    this.end(session, new ScriptFailure('It was closed.', true));
  }

  private end(session: Session, failure: ScriptFailure): void {
    if (!this.sessions.delete(session.id)) return;
    session.failure = failure;
    session.port.close();
    this.frame?.control.postMessage({ id: session.id }, []);
    for (const { reject } of session.waiting.splice(0)) reject(failure);
  }
}
