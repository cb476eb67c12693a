import { expose, transfer, wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { LinkConfig } from '../core/project/source';
import { DemoLink } from '../links/demoLink';
import type { Link } from '../links/link';
import { EventsLink, PollingLink } from '../links/network/httpLinks';
import { MqttLink } from '../links/network/mqttLink';
import { WebSocketLink } from '../links/network/webSocketLink';
import { DiskRoom } from '../storage/captures/diskRoom';
import { DiskWatch } from '../storage/captures/diskWatch';
import type { Importer } from '../storage/captures/importer';
import { OpfsStorage } from '../storage/captures/opfsStorage';
import { openDatabase } from '../storage/database';
import { onlyPortLike } from '../webserial/ports';
import { ReplugWatcher } from '../webserial/replugWatcher';
import { ReturnWatcher } from '../webserial/returnWatcher';
import { SerialLink } from '../webserial/serialLink';
import type { WithImporter } from './captureDesk';
import { Engine } from './engine';
import type { LinkMaker, RemoteLink } from './pageLink';
import { hardwareLinks, pageLink } from './pageLink';
import { FrameScriptHost } from './scriptHost';
import { whileRunning } from './shortWorker';

const TICK_MS = 250;
/** The slowest decoders take some 10 ms over this much. */
const SLICE_BYTES = 2 ** 15;
const frameOpener = Promise.withResolvers<{ opener: (control: MessagePort) => Promise<void> }>();
const linkMaker = Promise.withResolvers<{ make: LinkMaker }>();

class WorkerEngine extends Engine {
  /** Only the page can make a frame. */
  setFrameOpener(opener: Remote<(control: MessagePort) => Promise<void>>): void {
    frameOpener.resolve({ opener });
  }

  setLinkMaker(make: LinkMaker): void {
    linkMaker.resolve({ make });
  }

  async assignPageLink(id: string, remote: RemoteLink | undefined): Promise<void> {
    await this.assignLink(id, remote && pageLink(async () => remote, this.connections.get(id)!.data.config.link));
  }
}

const withImporter: WithImporter = (work, signal) => {
  const worker = new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module', name: 'import' });
  return whileRunning(worker, work(wrap<Importer>(worker)), signal);
};

const serial = navigator.serial as Serial | undefined;
const watcher = serial && new ReplugWatcher(serial, () => engine.connections.values());
const serialLink = (): Link => new SerialLink((ids) => onlyPortLike(serial, ids));
/** What opens each kind of link. A recording's is never opened. */
const LINKS: Partial<Record<LinkConfig['kind'], (config: LinkConfig) => Link>> = {
  ...hardwareLinks(linkMaker.promise),
  demo: () => new DemoLink(),
  websocket: () => new WebSocketLink(),
  mqtt: () => new MqttLink(),
  http: () => new PollingLink(),
  sse: () => new EventsLink(),
};
const returns = new ReturnWatcher();
const room = new DiskRoom();
const engine: WorkerEngine = new WorkerEngine({
  createLink: (config) => (LINKS[config.kind] ?? serialLink)(config),
  beforeConnect: async (config) => (config.kind === 'serial' ? watcher?.noteTwins(config) : undefined),
  storage: new OpfsStorage(openDatabase(), room),
  room,
  withImporter,
  sliceBytes: SLICE_BYTES,
  scripts: new FrameScriptHost(async (control) => (await frameOpener.promise).opener(transfer(control, [control]))),
});
const diskWatch = new DiskWatch(room, engine.pages.spill, engine.library);
// Only errors reach the page, which tells the user.
addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
setInterval(() => {
  engine.tick();
  diskWatch.tick();
  returns.tick(engine.connections.values());
}, TICK_MS);
expose(engine);
