import { FitAddon } from '@xterm/addon-fit';
import { Terminal as Xterm } from '@xterm/xterm';
import { LIMITS } from '../../core/limits';
import { LINE_ENDINGS } from '../../core/send/template';
import type { ColorResolver } from '../kit/colors';
import type { TerminalSettings } from './state';
import '@xterm/xterm/css/xterm.css';

const FONT = '"JetBrains Mono Variable", monospace';
const [DEL, BS] = ['\u007F', '\b'];

export interface Handlers {
  settings(): TerminalSettings;
  onKeys(text: string): void;
  onPaste(text: string): void;
  onReport(report: string): void;
  onCopy(): void;
}

export function createEmulator(color: ColorResolver, fontSize: number, handlers: Handlers): Xterm {
  const xterm = new Xterm({
    altClickMovesCursor: false,
    fontFamily: FONT,
    fontSize,
    lineHeight: 1.15,
    scrollback: LIMITS.terminalLines,
    minimumContrastRatio: 4.5,
    logLevel: 'off',
    theme: {
      background: color('surface'),
      foreground: color('text'),
      cursor: color('text'),
      cursorAccent: color('surface'),
      selectionBackground: color('selection'),
      brightBlack: color('text-soft'),
      red: color('danger'),
      green: color('good'),
      yellow: color('warning'),
      blue: color('blue'),
      magenta: color('pink'),
    },
  });
  answerQueries(xterm, handlers);
  xterm.attachCustomKeyEventHandler((event) => isForEmulator(event, xterm, handlers));
  // No query reaches xterm.js itself, so whatever it sends is a key.
  xterm.onData((keys) => {
    const { mode, enter, backspace } = handlers.settings();
    const swapped: Record<string, string> = backspace === 'bs' ? { [DEL]: BS, [BS]: DEL } : {};
    if (mode === 'interactive') handlers.onKeys(keys === '\r' ? LINE_ENDINGS[enter] : (swapped[keys] ?? keys));
  });
  return xterm;
}

/** Resolves once it is on the page. It measures its font once, so the font has to be there first. */
export async function mount(xterm: Xterm, host: HTMLElement, handlers: Handlers, signal: AbortSignal): Promise<void> {
  await document.fonts.load(`12px ${FONT}`).catch(() => undefined);
  if (signal.aborted) return;
  const fit = new FitAddon();
  xterm.loadAddon(fit);
  xterm.open(host);
  fit.fit();
  const observer = new ResizeObserver(() => fit.fit());
  observer.observe(host);
  signal.addEventListener('abort', () => observer.disconnect());
  const onPaste = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    handlers.onPaste(event.clipboardData!.getData('text/plain'));
  };
  host.addEventListener('paste', onPaste, { capture: true, signal });
}

/** The selection, or else all of the scrollback, with wrapped lines whole. */
export function textIn(xterm: Xterm, part: 'selection or all' | 'all'): string {
  if (part !== 'all' && xterm.hasSelection()) return xterm.getSelection();
  const { active } = xterm.buffer;
  const rows = Array.from({ length: active.length }, (_, y) => {
    const isContinued = active.getLine(y + 1)?.isWrapped ?? false;
    return active.getLine(y)!.translateToString(!isContinued) + (isContinued ? '' : '\n');
  });
  return `${rows.join('').trimEnd()}\n`;
}

function answerQueries(xterm: Xterm, handlers: Handlers): void {
  const answer = (report: string): true => {
    const { mode, answersQueries } = handlers.settings();
    if (mode === 'interactive' && answersQueries) handlers.onReport(`\u001B[${report}`);
    return true;
  };
  xterm.parser.registerCsiHandler({ final: 'c' }, () => answer('?1;2c'));
  xterm.parser.registerCsiHandler({ final: 'n' }, ([what]) => {
    const { cursorX, cursorY } = xterm.buffer.active;
    return answer(what === 5 ? '0n' : `${cursorY + 1};${Math.min(cursorX + 1, xterm.cols)}R`);
  });
}

/** Shift+Tab always leaves the terminal. Ctrl+C copies if something is selected, and Ctrl+V pastes. */
function isForEmulator(event: KeyboardEvent, xterm: Xterm, handlers: Handlers): boolean {
  const { key, ctrlKey, shiftKey, altKey, type } = event;
  const letter = ctrlKey && !altKey ? key.toLowerCase() : '';
  if (letter === 'c' && (shiftKey || xterm.hasSelection())) {
    event.preventDefault();
    if (type === 'keydown' && xterm.hasSelection()) handlers.onCopy();
    return false;
  }
  const isPaging = key === 'PageUp' || key === 'PageDown';
  if (handlers.settings().mode === 'interactive')
    return letter !== 'v' && !(shiftKey && (key === 'Tab' || letter === 'f'));
  if (isPaging && type === 'keydown') xterm.scrollPages(key === 'PageUp' ? -1 : 1);
  return false;
}
