import type { Remote } from 'comlink';
import { proxy, wrap } from 'comlink';
import type { AlarmApi } from '../core/alarms/api';
import type { JournalApi } from '../core/audit/journal';
import type { ConsoleApi } from '../core/console/api';
import type { EngineApi, EngineConfig, Snapshot } from '../core/engine/api';
import type { CaptureApi } from '../core/engine/captureApi';
import type { InstrumentApi } from '../core/engine/instrumentApi';
import type { HardwareKind } from '../core/project/hardwareLinks';
import type { SenderApi } from '../core/send/api';
import type { TerminalApi } from '../core/terminal/api';
import type { Link } from '../links/link';

type FrameOpener = (control: MessagePort) => Promise<void>;
type LinkMaker = (kind: HardwareKind) => Promise<Link>;

/** The engine's parts, each with an interface of its own. */
interface Desks {
  captures: CaptureApi<Blob>;
  alarms: AlarmApi;
  journal: JournalApi;
  instruments: InstrumentApi<ImageBitmap>;
  senders: SenderApi;
  terminals: TerminalApi;
  consoles: ConsoleApi;
}

type WorkerApi = EngineApi & {
  setOrigin(originMs: number): void;
  setFrameOpener(opener: FrameOpener): void;
  setLinkMaker(make: LinkMaker): void;
  assignPageLink(id: string, link: Link | undefined): Promise<void>;
};

export interface EngineClient {
  engine: EngineApi;
  desks: Desks;
  /** Rejects at the worker's first uncaught error, after which its answers may never come. */
  failure: Promise<never>;
  /** Makes the engine read a source through a link on the page, or through its own again. */
  assignLink: (id: string, link: Link | undefined) => Promise<void>;
}

const NOTHING: Snapshot = { axes: {}, disk: undefined, sources: [], channels: [] };

/** The worker starts when there is first something for it to do, so the welcome screen does not wait for it. */
export function connectEngine(openScriptFrame: FrameOpener, makeLink: LinkMaker): EngineClient {
  const { promise: failure, reject } = Promise.withResolvers<never>();
  let remote: Remote<WorkerApi> | undefined;
  const started = (): Remote<WorkerApi> => {
    if (remote) return remote;
    const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module', name: 'engine' });
    worker.addEventListener('error', ({ message }) =>
      reject(new Error(`The engine that reads devices failed. Reload the page. ${message ?? ''}`)),
    );
    remote = wrap<WorkerApi>(worker);
    void remote.setOrigin(performance.timeOrigin);
    void remote.setFrameOpener(proxy(openScriptFrame));
    void remote.setLinkMaker(proxy(async (kind) => proxy(await makeLink(kind))));
    return remote;
  };
  const idle: Partial<EngineApi> = {
    snapshot: async () => NOTHING,
    configure: async (config: EngineConfig) =>
      Object.keys({ ...config.sources, ...config.alarms }).length > 0 ? started().configure(config) : undefined,
  };
  // A listener cannot be copied to the worker, so it goes as a proxy.
  const deskOf = (desk: string): object =>
    new Proxy(
      {},
      {
        get:
          (_, method: string) =>
          (...args: unknown[]) =>
            (started() as unknown as Record<string, Record<string, (...all: unknown[]) => unknown>>)[desk]![method]!(
              ...args.map((arg) => (typeof arg === 'function' ? proxy(arg) : arg)),
            ),
      },
    );
  return {
    engine: new Proxy({} as EngineApi, {
      get: (_, name: keyof EngineApi) => (!remote && idle[name]) || started()[name],
    }),
    desks: new Proxy({} as Desks, { get: (_, name: string) => deskOf(name) }),
    failure,
    assignLink: (id, link) => started().assignPageLink(id, link && proxy(link)),
  };
}
