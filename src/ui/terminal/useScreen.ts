import type { Terminal as Xterm } from '@xterm/xterm';
import type { RefObject } from 'react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { hasTopics } from '../../core/network/address';
import { messageOf } from '../../core/text';
import { useApp, useProject } from '../app';
import { useColorResolver } from '../kit/colors';
import type { Handlers } from './emulator';
import { createEmulator, mount, textIn } from './emulator';
import { Follower } from './follow';
import { useSession, useSettings } from './settings';

export interface Screen {
  focus: () => void;
  /** Something was sent, so its echo is due. */
  showNewest: () => void;
  copy: () => void;
  save: () => void;
  clear: () => void;
}

/** Keeps an emulator in `host`. One whose looks change is made anew, and reads the source's bytes again. */
export function useScreen(
  source: string,
  host: RefObject<HTMLElement | null>,
  onPaste: (text: string) => void,
): Screen {
  const { act, run, alerts, terminals } = useApp();
  const resolveColor = useColorResolver();
  const [settings] = useSettings(source);
  const [session, changeSession] = useSession(source);
  const shown = useRef<{ xterm: Xterm; follower: Follower }>(undefined);
  const { mode, newline, timestamps, localEcho, fontSize } = settings;
  const showsTopics = useProject(({ project }) => {
    const link = project.sources[source]?.link;
    return !!link && hasTopics(link) && (link.kind !== 'mqtt' || link.content === 'topics');
  });

  const screen: Screen = {
    focus: () => shown.current!.xterm.focus(),
    showNewest() {
      shown.current!.xterm.scrollToBottom();
      shown.current!.follower.hurry();
    },
    copy() {
      const { xterm } = shown.current!;
      navigator.clipboard.writeText(textIn(xterm, 'selection or all')).catch((error) => alerts.show(messageOf(error)));
      xterm.clearSelection();
    },
    save: () => act('terminal.save', { id: source, text: textIn(shown.current!.xterm, 'all') }),
    clear() {
      const { xterm, follower } = shown.current!;
      changeSession({ clearedAt: follower.place });
      xterm.write(follower.screenText.restart(), () => xterm.clear());
    },
  };
  const latest = useEffectEvent(() => ({ settings, session, screen, onPaste }));

  useEffect(() => {
    const handlers: Handlers = {
      settings: () => latest().settings,
      onKeys(text) {
        act('terminal.type', { id: source, text });
        follower.hurry();
      },
      onPaste: (text) => latest().onPaste(text),
      // During a transfer, or once the port has closed, there is nobody to answer.
      onReport: (report) => void run('terminal.answer', { id: source, report }).catch(() => undefined),
      onCopy: () => latest().screen.copy(),
    };
    const xterm = createEmulator(resolveColor, fontSize, handlers);
    const follower = new Follower(
      xterm,
      (place, most) => terminals.tail(source, place, most),
      { newline, timestamps, localEcho, showsTopics },
      latest().session.clearedAt,
    );
    const stop = new AbortController();
    shown.current = { xterm, follower };
    void mount(xterm, host.current!, handlers, stop.signal).then(() => follower.run(stop.signal));
    return () => {
      stop.abort();
      xterm.dispose();
    };
  }, [act, run, terminals, host, source, resolveColor, newline, timestamps, localEcho, showsTopics, fontSize]);

  useEffect(() => {
    shown.current!.xterm.options.cursorInactiveStyle = mode === 'interactive' ? 'outline' : 'none';
  });

  return screen;
}
