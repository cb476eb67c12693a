import type { ToolCall, Usage } from '../transcript';
import { newCallId } from '../transcript';
import { ProviderError } from './provider';

const MOST_CHARACTERS = 1_000_000;
const MOST_CALLS = 64;
const OPENING = '<think>';
const CLOSING = '</think>';

/** What the three protocols' streams add up to. */
export class ReplyBuilder {
  text = '';
  reasoning = '';
  readonly calls: ToolCall[] = [];
  usage: Usage | undefined;
  /** Unset until the provider says that the reply is whole. */
  end: 'done' | 'limit' | undefined;
  private place: 'start' | 'thought' | 'after thought' | 'text' = 'start';
  /** Text that may turn out to be part of a tag. */
  private held = '';
  private characters = 0;

  /** Some servers leave the model's own think tags at the start of the text. */
  addText(piece: string): void {
    this.held += this.counted(piece);
    if (this.place === 'start') {
      const opening = this.held.trimStart();
      if (opening.startsWith(OPENING)) [this.place, this.held] = ['thought', opening.slice(OPENING.length)];
      else if (!OPENING.startsWith(opening)) this.place = 'text';
    }
    if (this.place === 'thought') {
      const closingAt = this.held.indexOf(CLOSING);
      const sure = closingAt >= 0 ? closingAt : Math.max(0, this.held.length - CLOSING.length);
      this.reasoning += this.held.slice(0, sure);
      this.held = this.held.slice(closingAt >= 0 ? sure + CLOSING.length : sure);
      if (closingAt >= 0) this.place = 'after thought';
    }
    if (this.place === 'after thought' && (this.held = this.held.trimStart())) this.place = 'text';
    if (this.place === 'text') this.flush();
  }

  addReasoning(piece: string): void {
    this.reasoning += this.counted(piece);
  }

  startCall(providerId: string, name: string): ToolCall {
    const call = { id: newCallId(), providerId, name, arguments: '' };
    if (this.calls.push(call) > MOST_CALLS)
      throw new ProviderError(
        `The model made more than ${MOST_CALLS} tool calls in one reply. Ask for less at once.`,
        'lasting',
      );
    return call;
  }

  /** Everything that is kept passes through here, so that a runaway stream cannot fill the memory. */
  counted(piece: string): string {
    this.characters += piece.length;
    if (this.characters > MOST_CHARACTERS)
      throw new ProviderError(
        'The reply ran past a million characters, so it was cut off. Set an output limit.',
        'lasting',
      );
    return piece;
  }

  flush(): void {
    if (this.place === 'thought') this.reasoning += this.held;
    else this.text += this.held;
    this.held = '';
  }
}

export const declined = (why?: string | null): ProviderError =>
  new ProviderError(
    `The provider declined to answer. Reword the request, or choose another model.${why ? ` It said: ${why}` : ''}`,
    'lasting',
  );
