import type { Pacing } from '../../core/project/terminal';
import type { TailPlace } from '../../core/terminal/api';
import type { Display } from '../../core/terminal/screenText';
import type { Ending, Syntax } from '../../core/terminal/typing';
import type { ReceiveProtocol, SendProtocol } from '../../core/transfer/files';

/** How this browser's user has a source's terminal. It is no part of a project, so that none can switch on answers. */
export interface TerminalSettings extends Display {
  mode: 'line' | 'interactive';
  syntax: Syntax;
  enter: Exclude<Ending, 'none'>;
  backspace: 'del' | 'bs';
  answersQueries: boolean;
  fontSize: number;
  pacing: Partial<Pacing>;
  sendProtocol: SendProtocol;
  receiveProtocol: ReceiveProtocol;
}

/** What outlasts a closed panel, but not the page. */
export interface TerminalSession {
  draft: string;
  topic?: string;
  /** The newest first. */
  sent: string[];
  /** The rest of a paste that stopped. */
  unsent: string;
  clearedAt: TailPlace | undefined;
}
