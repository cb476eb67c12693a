import { expose, proxy } from 'comlink';
import type { Remote } from 'comlink';
import { DemoLink } from '../links/demoLink';
import type { Link } from '../links/link';
import { onlyPortLike } from '../webserial/ports';
import { ReplugWatcher } from '../webserial/replugWatcher';
import { SerialLink } from '../webserial/serialLink';
import { Engine } from './engine';

const TICK_MS = 250;

class WorkerEngine extends Engine {
  /** A listener cannot be copied to the page, so the page's link calls it through a proxy. */
  async assignPageLink(id: string, remote: Remote<Link> | undefined): Promise<void> {
    await this.assignLink(
      id,
      remote && {
        open: (config, listener) => remote.open(config, proxy(listener)),
        close: () => remote.close(),
        adjust: (config) => remote.adjust(config),
        write: (bytes) => remote.write(bytes),
        sendBreak: (durationMs) => remote.sendBreak(durationMs),
        signals: () => remote.signals(),
      },
    );
  }
}

const serial = navigator.serial as Serial | undefined;
const watcher = serial && new ReplugWatcher(serial, () => engine.connections.values());
const engine: WorkerEngine = new WorkerEngine(
  ({ kind }) => (kind === 'demo' ? new DemoLink() : new SerialLink((ids) => onlyPortLike(serial, ids))),
  async (config) => (config.kind === 'serial' ? watcher?.noteTwins(config) : undefined),
);
// Only errors reach the page, which tells the user.
addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
setInterval(() => engine.tick(), TICK_MS);
expose(engine);
