import type { StoreApi } from 'zustand';
import { useStore } from 'zustand';
import { onlyReads } from '../../core/lineSpeed';
import { hasTopics } from '../../core/network/address';
import type { Ending, Syntax } from '../../core/terminal/typing';
import { useApp, usePreference, useProject, useStatus } from '../app';
import { holdsRecords } from './records';
import type { TerminalSession, TerminalSettings } from './state';

const DEFAULT_SETTINGS: TerminalSettings = {
  mode: 'line',
  syntax: 'text',
  enter: 'cr',
  backspace: 'del',
  newline: 'lf',
  timestamps: false,
  localEcho: false,
  answersQueries: true,
  fontSize: 12,
  pacing: {},
  sendProtocol: 'ymodem',
  receiveProtocol: 'ymodem',
};
const NEW_SESSION: TerminalSession = { draft: '', sent: [], unsent: '', clearedAt: undefined };

export const ENDING_NAMES: Record<Ending, string> = { lf: 'LF', crlf: 'CR LF', cr: 'CR', none: 'No ending' };
export const SYNTAX_NAMES: Record<Syntax, string> = { text: 'Text', escapes: String.raw`Text + \x`, hex: 'Hex' };

type Change<State> = (patch: Partial<State> | ((now: State) => Partial<State>)) => void;
type BySource<State> = { terminals: Record<string, Partial<State>> };

function usePart<State extends object>(
  store: Pick<StoreApi<BySource<State>>, 'getState' | 'getInitialState' | 'subscribe'> & {
    setState(next: BySource<State>): void;
  },
  source: string,
  defaults: State,
): [State, Change<State>] {
  const own = useStore(store, ({ terminals }) => terminals[source]);
  const change: Change<State> = (patch) => {
    const { terminals } = store.getState();
    const changed = typeof patch === 'function' ? patch({ ...defaults, ...terminals[source] }) : patch;
    store.setState({ terminals: { ...terminals, [source]: { ...terminals[source], ...changed } } });
  };
  return [{ ...defaults, ...own }, change];
}

/** Single keys mean nothing to a broker, which would publish each, or to a device that sends records. */
export function useSettings(source: string): [TerminalSettings & { takesKeys: boolean }, Change<TerminalSettings>] {
  const [settings, change] = usePart(useApp().preferences, source, DEFAULT_SETTINGS);
  const takesKeys = useProject(({ project }) => {
    const { link, decoder } = project.sources[source] ?? {};
    return !!link && link.kind !== 'capture' && !onlyReads(link) && !hasTopics(link) && !holdsRecords(decoder!);
  });
  return [{ ...settings, mode: takesKeys ? settings.mode : 'line', takesKeys }, change];
}

export const useSession = (source: string): [TerminalSession, Change<TerminalSession>] =>
  usePart(useApp().scratch, source, NEW_SESSION);

/** What follows a line that is typed. A broker's messages need nothing. */
export function useLineEnding(source: string): Ending {
  const link = useProject(({ project }) => project.sources[source]?.link);
  return usePreference(({ lineEndings }) => lineEndings[source]) ?? (link && hasTopics(link) ? 'none' : 'lf');
}

export const useIsConnected = (source: string): boolean =>
  useStatus(({ sources }) => sources.some(({ id, state }) => id === source && state === 'connected'));
