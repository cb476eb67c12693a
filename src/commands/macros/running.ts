import { digestOf } from '../../core/digest';
import { LIMITS } from '../../core/limits';
import type { Macro } from '../../core/project/macro';
import { countOf, messageOf } from '../../core/text';
import type { Context } from '../command';
import type { MacroRun } from '../services/macroService';
import type { MacroMessage } from './messages';
import { macroMessage } from './messages';
import { answer } from './requests';
import { Gallery } from './results';

/** Time is counted in ticks, so that a computer that slept does not blame a macro for it. */
const TICK_MS = 100;
/** To fetch and start Python. */
const START_SECONDS = 300;

/** One run of a macro: it answers its requests, gathers its output, and holds it to its limits. */
export class Running {
  private readonly abort = new AbortController();
  private readonly run: MacroRun;
  private readonly gallery: Gallery;
  private reply: ((reply: object) => void) | undefined;
  private queue: Promise<void> = Promise.resolve();
  private requests = 0;
  private ticks = 0;
  private isChanged = false;
  /** It may be waiting for the user's approval, which is not the macro's time. */
  private keeping: Promise<unknown> | undefined;

  constructor(
    private readonly context: Context,
    macro: Macro,
    private readonly limitS: number,
  ) {
    this.gallery = new Gallery(context);
    const isAssistants = context.caller !== undefined;
    this.run = { ...macro, id: crypto.randomUUID(), isAssistants, state: 'starting', printed: '', results: [] };
  }

  /** Resolves however it ends. */
  async toEnd(): Promise<MacroRun> {
    const { macros, caller, audit, who } = this.context;
    const { signal } = this.abort;
    const ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
    const stop = (why: string): void => this.end('stopped', why);
    macros.current = { caller, signal, stop };
    this.publish();
    const ticking = setInterval(() => this.tick(), TICK_MS);
    caller?.signal.addEventListener('abort', () => stop('The turn was stopped.'), { signal });
    if (caller?.signal.aborted) stop('The turn was stopped.');
    const detail = `${this.run.language}, SHA-256 ${await digestOf(this.run.code)}`;
    audit.record({ kind: 'macro', who, what: this.run.name, detail });
    macros
      .launch(this.run, (message) => this.hear(message), signal)
      .then(
        (reply) => (this.reply = reply),
        (error: unknown) => this.end('failed', messageOf(error)),
      );
    await ended;
    clearInterval(ticking);
    // A card must not outlive the call that it belongs to.
    await this.keeping?.catch(() => undefined);
    return this.run;
  }

  private hear(unchecked: unknown): void {
    if (this.abort.signal.aborted) return;
    const message = macroMessage.safeParse(unchecked).data;
    if (!message) return this.end('failed', 'It sent something that is no part of the API.');
    try {
      this.follow(message);
      this.isChanged = true;
    } catch (error) {
      this.end('failed', messageOf(error), 'line' in message ? message.line : undefined);
    }
  }

  private follow(message: MacroMessage): void {
    const { run } = this;
    switch (message.kind) {
      case 'begun':
        if (run.state !== 'starting') throw new Error('It began twice.');
        run.state = 'running';
        this.ticks = 0;
        return;
      case 'print': {
        const room = LIMITS.macroPrintedCharacters - run.printed.length;
        run.printed += message.text.slice(0, room);
        if (message.text.length <= room) return;
        const most = countOf(LIMITS.macroPrintedCharacters, 'character');
        throw new Error(`It printed more than ${most}, and was stopped. Show long results as a table.`);
      }
      case 'show':
        run.results = [...run.results, this.gallery.add(message)];
        return;
      case 'ask':
        if (++this.requests > LIMITS.macroRequests)
          throw new Error(`It made more than ${countOf(LIMITS.macroRequests, 'request')}, and was stopped.`);
        this.queue = this.queue.then(() => this.serve(message));
        return;
      case 'ended':
        this.end(message.failure === undefined ? 'done' : 'failed', message.failure, message.line);
    }
  }

  private async serve({ id, name, input }: MacroMessage & { kind: 'ask' }): Promise<void> {
    if (this.abort.signal.aborted) return;
    const answering = answer(name, input, this.context);
    if (name === 'keep') this.keeping = answering;
    try {
      const result = await answering;
      this.reply!({ id, result });
    } catch (error) {
      this.reply!({ id, error: messageOf(error) || 'It was cancelled.' });
    }
    this.keeping = undefined;
  }

  private tick(): void {
    if (this.isChanged) this.publish();
    if (!(this.keeping && this.context.caller)) this.ticks++;
    const seconds = (this.ticks * TICK_MS) / 1000;
    if (this.run.state === 'starting' && seconds > START_SECONDS) this.end('failed', 'It could not be started.');
    if (this.run.state === 'running' && seconds > this.limitS)
      this.end('failed', `It had not ended after ${this.limitS} s, and was stopped. Look for a loop that never ends.`);
    void this.context.macros.isLocked().then((isLocked) => isLocked && this.end('stopped', 'Emergency stop.'));
  }

  private end(state: MacroRun['state'], message?: string, line?: number): void {
    if (this.abort.signal.aborted) return;
    this.abort.abort();
    Object.assign(this.run, { state, problem: message === undefined ? undefined : { message, line } });
    this.context.macros.current = undefined;
    this.publish();
  }

  private publish(): void {
    this.isChanged = false;
    this.context.macros.store.setState({ run: { ...this.run } });
  }
}
