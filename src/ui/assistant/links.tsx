import type { ReactNode } from 'react';
import { channelsOf } from '../../core/project/references';
import { messageOf } from '../../core/text';
import type { App } from '../app';
import { useApp, useStatus } from '../app';
import { revealSoon } from '../dashboard/useRevealing';
import { cssColor } from '../kit/colors';
import { openResult } from './analysisCards';

async function reveal({ run, status }: App, id: string): Promise<void> {
  await run('view.show', { workspace: status.getState().widgets[id]!.workspace });
  revealSoon(id, (tile) =>
    tile.animate(
      { outline: ['3px solid var(--focus)', '3px solid transparent'] },
      { duration: 1600, easing: 'ease-in' },
    ),
  );
}

/** A plot if there is one, and otherwise a new one. */
async function revealChannel(app: App, channel: string): Promise<void> {
  const showing = Object.entries(app.status.getState().widgets).filter(([, widget]) =>
    channelsOf(widget).includes(channel),
  );
  const [id] = showing.find(([, { kind }]) => kind === 'plot') ?? showing[0] ?? [];
  await reveal(app, id ?? (await app.run('widget.add', { kind: 'plot', channels: [channel] })).id);
}

function Link({
  title,
  follow,
  children,
}: {
  title: string;
  follow: (app: App) => Promise<void>;
  children: ReactNode;
}): ReactNode {
  const app = useApp();
  return (
    <button
      type="button"
      className="mention"
      title={title}
      onClick={() => void follow(app).catch((error: unknown) => app.alerts.show(messageOf(error)))}
    >
      {children}
    </button>
  );
}

/** Inline code, which is a link if it is the id of a channel or a widget. */
export function Mention({ text }: { text: string }): ReactNode {
  const color = useStatus(({ labels }) => (Object.hasOwn(labels, text) ? labels[text]!.color : undefined));
  const isWidget = useStatus(({ widgets }) => Object.hasOwn(widgets, text));
  if (!color && !isWidget) return <code>{text}</code>;
  return (
    <Link title="Show it on the dashboard" follow={(app) => (color ? revealChannel(app, text) : reveal(app, text))}>
      {color && <span className="swatch" style={{ background: cssColor(color) }} />}
      {text}
    </Link>
  );
}

export function RangeLink({ query, children }: { query: string; children: ReactNode }): ReactNode {
  const fields = new URLSearchParams(query);
  const from = Number(fields.get('from'));
  const to = Number(fields.get('to') ?? from);
  if (!(Number.isFinite(from) && Number.isFinite(to) && from <= to)) return children;
  const follow = async (app: App): Promise<void> => {
    const channel = app.status.getState().labels[fields.get('channel') ?? ''];
    if (channel?.id) await revealChannel(app, channel.id);
    const marginS = from === to ? 0.5 : 0;
    await app.run('view.range', { from: from - marginS, to: to + marginS, axis: channel?.axis });
  };
  return (
    <Link title={`Show ${from} s to ${to} s`} follow={follow}>
      {children}
    </Link>
  );
}

export function ResultLink({ query, children }: { query: string; children: ReactNode }): ReactNode {
  const fields = new URLSearchParams(query);
  const follow = (app: App): Promise<void> => openResult(app, fields.get('result')!, fields.get('q') ?? undefined);
  return (
    <Link title="Show its range and operation on the Analysis page" follow={follow}>
      {children}
    </Link>
  );
}
