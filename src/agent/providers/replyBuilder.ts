import { webLinksOf } from '../../core/webLinks';
import type { Reply, ToolCall, Usage } from '../transcript';
import { newCallId } from '../transcript';
import { ProviderError } from './provider';

const MOST_CHARACTERS = 1_000_000;
const MOST_CALLS = 64;
/** What a provider's search has read, which for a PDF is the whole file. */
const MOST_FOUND_CHARACTERS = 32_000_000;
const MOST_SEARCH_CHARACTERS = 2000;
const OPENING = '<think>';
const CLOSING = '</think>';

/** What the three protocols' streams add up to. */
export class ReplyBuilder {
  text = '';
  reasoning = '';
  readonly calls: ToolCall[] = [];
  usage: Usage | undefined;
  /** Unset until the provider says that the reply is whole. */
  end: 'done' | 'limit' | 'paused' | undefined;
  private readonly searches: string[] = [];
  private readonly cited = new Map<string, string>();
  private foundCharacters = 0;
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

  /** A query, or the address of a page that was opened. */
  addSearch(subject: string | null | undefined): void {
    if (subject) this.searches.push(this.counted(subject.slice(0, MOST_SEARCH_CHARACTERS)));
  }

  cite(url: string | null | undefined, title?: string | null): void {
    if (url && !this.cited.has(url)) this.cited.set(this.counted(url), this.counted(title ?? ''));
  }

  countFound(block: object): void {
    this.foundCharacters += JSON.stringify(block).length;
    if (this.foundCharacters > MOST_FOUND_CHARACTERS)
      throw new ProviderError("The provider's search read more than can be kept. Ask for less at once.", 'lasting');
  }

  get research(): Pick<Reply, 'searches' | 'webLinks'> {
    const webLinks = webLinksOf(Array.from(this.cited, ([url, title]) => ({ url, title })));
    return { ...(this.searches.length > 0 && { searches: this.searches }), ...(webLinks.length > 0 && { webLinks }) };
  }

  /** Everything else that is kept passes through here, so that a runaway stream cannot fill the memory. */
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
