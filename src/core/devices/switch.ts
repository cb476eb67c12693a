import type { SimulatedDevice } from './device';
import type { Port } from './switchOutput';
import { reportsOf, startPorts } from './switchOutput';

const PAGE_LINES = 23;
const MORE = ' --More-- ';
const RUB_OUT = '\b'.repeat(MORE.length);
const INVALID = ['% Invalid input detected.'];
const BANNER = ['Simulated switch. Try "show interfaces", "configure terminal" or "reload".', ''];

/** Whether each word begins the same word of a command. */
const abbreviates = (words: string[], command: string): boolean =>
  words.length === command.split(' ').length && command.split(' ').every((word, i) => word.startsWith(words[i]!));

/** A switch's console: echo, abbreviations, modes, a pager, filters, questions and a password. */
export class Switch {
  /** Every line that was entered, but for a password. */
  readonly entered: string[] = [];
  private readonly ports = startPorts();
  private readonly added: string[] = [];
  private readonly hostname = 'sw1';
  private mode: '>' | '#' | '(config)#' | '(config-if)#' = '#';
  private port: Port | undefined;
  private typed = '';
  private pageLines = PAGE_LINES;
  private unpaged: string[] = [];
  private question: { isSecret: boolean; answer(text: string): string[] } | undefined;
  private lastKey = '';
  private timeS = 0;

  /** `reports` are further things to show, or take the place of its own. */
  constructor(private readonly reports: Record<string, string[]> = {}) {}

  get prompt(): string {
    return this.hostname + this.mode;
  }

  /** Returns what it prints in answer. */
  type(keys: string, timeS = 0): string {
    this.timeS = timeS;
    return Array.from(keys, (key) => this.press(key)).join('');
  }

  private press(key: string): string {
    const isSecondHalf = key === '\n' && this.lastKey === '\r';
    this.lastKey = key;
    if (isSecondHalf) return '';
    if (this.unpaged.length > 0) {
      if (key !== ' ' && key !== '\r') this.unpaged = [];
      return RUB_OUT + ' '.repeat(MORE.length) + RUB_OUT + this.page(key === ' ' ? this.pageLines : 1);
    }
    if (key === '\b' || key === '\x7f') {
      const echo = this.typed && !this.question?.isSecret ? '\b \b' : '';
      this.typed = this.typed.slice(0, -1);
      return echo;
    }
    if (key >= ' ') {
      this.typed += key;
      return this.question?.isSecret ? '' : key;
    }
    if (!'\r\n\x03'.includes(key)) return '';
    const { typed, question } = this;
    [this.typed, this.question] = ['', undefined];
    if (key === '\x03') return `\r\n${this.prompt}`;
    if (!question?.isSecret) this.entered.push(typed);
    const reply = question ? question.answer(typed) : this.obey(typed.trim());
    if (typeof reply === 'string') return `\r\n${reply}`;
    this.unpaged = [...reply];
    return `\r\n${this.page(this.pageLines)}`;
  }

  private page(count: number): string {
    const lines = this.unpaged.splice(0, count || Infinity);
    return lines.map((line) => `${line}\r\n`).join('') + (this.unpaged.length > 0 ? MORE : this.prompt);
  }

  /** Returns lines of output, or a question. */
  private obey(line: string): string[] | string {
    const [command = '', filter] = line.replace(/^do /, '').split(/ *\| */);
    const words = command.toLowerCase().split(/ +/);
    const is = (name: string): boolean => words[0]!.length >= 2 && abbreviates(words, name);
    if (line === '' || line.startsWith('!')) return [];
    if (this.mode.startsWith('(') && !line.startsWith('do ')) return this.configure(line, words, is);
    if (words.length > 1 && /^sh(?:ow?)?$/.test(words[0]!)) return this.show(words.slice(1), filter);
    if (is('enable')) return this.mode === '#' ? [] : this.ask('Password: ', true, (text) => this.enable(text));
    if (this.mode === '>') return INVALID;
    if (is('reload')) return this.confirm('Unsaved changes will be lost. Reload? [y/n]: ', BANNER);
    if (is('write erase') || is('erase startup-config'))
      return this.confirm('This erases the saved configuration. Go on? [y/n]: ', ['[OK]']);
    if (is('write memory') || is('write')) return ['[OK]'];
    if (is('terminal length 0')) this.pageLines = 0;
    else if (is('disable')) this.mode = '>';
    else if (is('configure terminal')) this.mode = '(config)#';
    else return INVALID;
    return [];
  }

  private configure(line: string, words: string[], is: (name: string) => boolean): string[] {
    const { port } = this;
    if (is('end') || is('exit')) [this.mode, this.port] = [port && is('exit') ? '(config)#' : '#', undefined];
    else if (words[0]!.length >= 3 && 'interface'.startsWith(words[0]!)) {
      const number = /\/(\d+)$/.exec(line)?.[1];
      this.port = this.ports[Number(number) - 1] ?? { ...this.ports[0]! };
      this.mode = '(config-if)#';
    } else if (port && (is('shutdown') || is('no shutdown'))) {
      port.isShut = words[0] !== 'no';
      return [
        '',
        `*Mar  1 00:14:07.331: %LINK-5-CHANGED: Interface ${port.name}, changed state to ${port.isShut ? 'administratively down' : 'up'}`,
      ];
    } else if (port && words[0]!.startsWith('desc')) port.description = line.replace(/^\S+ */, '');
    else this.added.push(line);
    return [];
  }

  private show(words: string[], filter: string | undefined): string[] {
    const reports = { ...reportsOf(this.ports, this.hostname, this.added, this.timeS), ...this.reports };
    const lines = Object.entries(reports).find(([name]) => abbreviates(words, name))?.[1];
    if (!lines || filter === undefined) return lines ?? INVALID;
    const [, kind, text] = /^([ieb])\w* (.+)/.exec(filter) ?? [];
    if (!text) return INVALID;
    if (kind !== 'b') return lines.filter((line) => line.includes(text) === (kind === 'i'));
    const first = lines.findIndex((line) => line.includes(text));
    return first < 0 ? [] : lines.slice(first);
  }

  private enable(password: string): string[] {
    if (password === '') return ['% Access denied'];
    this.mode = '#';
    return [];
  }

  private confirm(question: string, done: string[]): string {
    return this.ask(question, false, (text) => (/^y/i.test(text) ? done : []));
  }

  private ask(question: string, isSecret: boolean, answer: (text: string) => string[]): string {
    this.question = { isSecret, answer };
    return question;
  }
}

export function switchDemo(): SimulatedDevice {
  const device = new Switch();
  return { rateHz: 0, banner: BANNER, line: () => '', console: device };
}
