import { Maximize2, Minimize2, Search } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { useRef, useState } from 'react';
import { hasSerialLine, onlyReads } from '../../core/lineSpeed';
import type { LinkConfig } from '../../core/project/source';
import { useApp, useProject } from '../app';
import { IconButton } from '../kit/Button';
import { Choice } from '../kit/Choice';
import { bringToFront } from '../shell/pages';
import { DeviceTools } from './DeviceTools';
import { PasteDialog } from './PasteDialog';
import { holdsRecords } from './records';
import { SearchPanel } from './SearchPanel';
import { SendLine } from './SendLine';
import { useIsConnected, useSession, useSettings } from './settings';
import { TerminalMenu } from './TerminalMenu';
import { useScreen } from './useScreen';
import './terminal.css';

const MODES = { line: 'Line', interactive: 'Interactive' };
/** A paste that is longer, or could enter or interrupt a command, is shown first. */
const HARMLESS_PASTE = /^[^\p{Cc}\p{Cf}]{0,256}$/u;

const keysHint = (link: LinkConfig): string =>
  link.kind === 'websocket' && link.mode === 'text'
    ? "Each echo is a line: a shell needs the link's binary mode. Shift+Tab leaves the screen."
    : 'Click the screen and type: each key is sent at once. Shift+Tab leaves it.';

/** A source's terminal. `children` stand above its screen. */
export default function Terminal({ source, children }: { source: string; children?: ReactNode }): ReactNode {
  const app = useApp();
  const config = useProject(({ project }) => project.sources[source]);
  const isConnected = useIsConnected(source);
  const [{ mode, takesKeys }, changeSettings] = useSettings(source);
  const [{ unsent }, changeSession] = useSession(source);
  const [isSearching, setIsSearching] = useState(false);
  const [isWhole, setIsWhole] = useState(false);
  const [pasted, setPasted] = useState<string>();
  const isRecording = config?.link.kind === 'capture';
  const takesInput = !!config && !isRecording && !onlyReads(config.link);
  const hasNoText = !!config && holdsRecords(config.decoder);
  const host = useRef<HTMLDivElement>(null);
  const screen = useScreen(source, host, (text) => {
    if (!takesInput || !text) return;
    if (!HARMLESS_PASTE.test(text)) setPasted(text);
    else if (mode === 'interactive') app.act('terminal.type', { id: source, text });
    else changeSession(({ draft }) => ({ draft: draft + text }));
  });

  // A bootloader gives a second or two to press a key, so the keyboard goes straight back to the screen.
  const onToolUsed = (): void => {
    screen.showNewest();
    if (mode === 'interactive') requestAnimationFrame(() => screen.focus());
  };
  // In interactive mode the emulator keeps Ctrl+F for the device.
  const onKeyDown = (event: KeyboardEvent): void => {
    // In line mode the screen takes no keys, so what is typed at it goes to the line below.
    const isTyping = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
    if (mode === 'line' && isTyping && host.current!.contains(event.target as Node))
      event.currentTarget.querySelector<HTMLElement>('[aria-label="Line to send"]')?.focus();
    if (event.key.toLowerCase() !== 'f' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    setIsSearching(true);
  };

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- it only hears a shortcut from the fields in it
    <div className="terminal-pane" data-whole={isWhole || undefined} data-mode={mode} onKeyDown={onKeyDown}>
      {children}
      <div className="terminal-screen">
        <div ref={host} className="terminal-host" data-covered={isSearching || hasNoText || undefined} />
        {hasNoText && !isSearching && (
          <p className="empty">This source sends records, not text. Frames lists them, and Hex shows their bytes.</p>
        )}
        {isSearching && (
          <SearchPanel
            source={source}
            onJump={() => {
              setIsWhole(false);
              bringToFront(app, 'Dashboard');
            }}
            onClose={() => {
              setIsSearching(false);
              requestAnimationFrame(() => screen.focus());
            }}
          />
        )}
      </div>
      <div className="terminal-bar">
        {takesKeys && (
          <Choice
            aria-label="Typing mode"
            names={MODES}
            value={mode}
            onChange={(chosen) => changeSettings({ mode: chosen })}
          />
        )}
        {takesInput && mode === 'line' ? (
          <SendLine source={source} name={config?.name ?? source} onSent={screen.showNewest} onPasteLines={setPasted} />
        ) : (
          <p className="hint terminal-hint">
            {!takesInput
              ? `${isRecording ? 'A recording' : 'This source'} takes no input.`
              : isConnected
                ? keysHint(config.link)
                : 'Connect to type.'}
          </p>
        )}
        <div className="terminal-tools">
          {takesInput && (
            <DeviceTools source={source} isSerial={!!config && hasSerialLine(config.link)} onSent={onToolUsed} />
          )}
          <IconButton
            icon={Search}
            label="Search the capture"
            aria-pressed={isSearching}
            onPress={() => setIsSearching(!isSearching)}
          />
          <TerminalMenu source={source} screen={screen} isDevice={takesInput} onPaste={() => setPasted(unsent)} />
          <IconButton
            icon={isWhole ? Minimize2 : Maximize2}
            label={isWhole ? 'Back to the dashboard' : 'Fill the window'}
            onPress={() => setIsWhole(!isWhole)}
          />
        </div>
      </div>
      {pasted !== undefined && <PasteDialog source={source} pasted={pasted} onClose={() => setPasted(undefined)} />}
    </div>
  );
}
