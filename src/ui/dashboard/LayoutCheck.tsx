import { useQuery } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { countOf } from '../../core/text';
import { useApp, useStatus } from '../app';
import { Button } from '../kit/Button';
import type { Status } from '../live/statusMonitor';
import { applyFix, inspect } from './actions';
import { tileName } from './tileName';

/** Live data can leave a range at any time. */
const LIVE_INTERVAL_MS = 5000;

const statesOf = ({ sources }: Status): string =>
  sources.map(({ state, decoding }) => (decoding ? 'decoding' : state)).join();

/** The workspace's problems, with their fixes. With none, it shows nothing. */
export function LayoutCheck({ workspace }: { workspace: string }): ReactNode {
  const app = useApp();
  const widgets = useStatus((status) => status.widgets);
  const labels = useStatus((status) => status.labels);
  const isLive = useStatus(({ sources }) => sources.some(({ state }) => state === 'connected'));
  const { data = [], refetch } = useQuery({
    queryKey: ['layout', workspace],
    queryFn: () => app.run('dashboard.check', { workspace }),
    refetchInterval: isLive && LIVE_INTERVAL_MS,
  });
  useEffect(
    () =>
      app.status.subscribe((next, previous) => {
        if (
          next.widgets !== previous.widgets ||
          next.labels !== previous.labels ||
          statesOf(next) !== statesOf(previous)
        )
          void refetch();
      }),
    [app, refetch],
  );
  const problems = data.filter(({ widget }) => widgets[widget]);
  const [isOpen, setIsOpen] = useState(false);
  if (problems.length === 0 && !isOpen) return undefined;

  const showSettings = (id: string): void => {
    setIsOpen(false);
    inspect(app, id);
  };
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setIsOpen}>
      <Button icon={TriangleAlert} look="quiet" aria-label={`Layout check: ${countOf(problems.length, 'problem')}`}>
        {problems.length}
      </Button>
      <Popover className="popover" offset={4} placement="bottom end">
        <Dialog aria-label="Layout check" className="problems">
          {problems.length === 0 && <p className="hint">Nothing is wrong with this workspace.</p>}
          <ul>
            {problems.map(({ widget: id, message, fix }) => (
              <li key={`${id} ${message}`}>
                <strong>{tileName(widgets[id]!, labels)}</strong>
                <p>{message}</p>
                <div className="row">
                  {fix && (
                    <Button
                      onPress={({ target }) => {
                        // The button is about to go, and would take the keyboard with it.
                        target.closest<HTMLElement>('.problems')!.focus();
                        applyFix(app, fix);
                      }}
                    >
                      {fix.label}
                    </Button>
                  )}
                  <Button look="quiet" onPress={() => showSettings(id)}>
                    Settings…
                  </Button>
                </div>
              </li>
            ))}
          </ul>
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
