import type { ScriptHost, ScriptSession } from './host';
import { ScriptFailure } from './host';
import type { PaintReply, PaintRequest } from './messages';
import { painterProgram } from './painterRuntime';

/** A user's `paint`, with its state. If it goes down with another script, it starts again. */
export class Painter {
  private session: ScriptSession;
  private isClosed = false;

  constructor(
    private readonly host: ScriptHost,
    private readonly code: string,
  ) {
    this.session = host.open(code, painterProgram(code));
  }

  async paint(request: PaintRequest): Promise<PaintReply<unknown>> {
    try {
      // A script can change what its runtime replies.
      const { picture, problem, line } = (await this.session.run(request)) as Record<string, unknown>;
      return typeof problem === 'string' ? { problem, line: Number(line) || undefined, isStopped: false } : { picture };
    } catch (error) {
      if (!(error instanceof ScriptFailure)) throw error;
      if (!error.isInnocent || this.isClosed) return { problem: error.message, line: error.line, isStopped: true };
      this.session = this.host.open(this.code, painterProgram(this.code));
      return this.paint(request);
    }
  }

  close(): void {
    this.isClosed = true;
    this.session.close();
  }
}
