import type { Remote } from 'comlink';
import { proxy, wrap } from 'comlink';
import type { AlarmApi } from '../core/alarms/api';
import type { EngineApi, EngineConfig, Snapshot } from '../core/engine/api';
import type { CaptureApi } from '../core/engine/captureApi';
import type { InstrumentApi } from '../core/engine/instrumentApi';
import type { SenderApi } from '../core/send/api';
import type { Link } from '../links/link';

type FrameOpener = (control: MessagePort) => Promise<void>;

type WorkerApi = EngineApi & {
  captures: unknown;
  alarms: unknown;
  instruments: unknown;
  senders: unknown;
  setOrigin(originMs: number): void;
  setFrameOpener(opener: FrameOpener): void;
  assignPageLink(id: string, link: Link | undefined): Promise<void>;
};

export interface EngineClient {
  engine: EngineApi;
  captures: CaptureApi<Blob>;
  alarms: AlarmApi;
  instruments: () => InstrumentApi<ImageBitmap>;
  senders: SenderApi;
  /** Rejects at the worker's first uncaught error, after which its answers may never come. */
  failure: Promise<never>;
  /** Makes the engine read a source through a link on the page, or through its own again. */
  assignLink: (id: string, link: Link | undefined) => Promise<void>;
}

const NOTHING: Snapshot = { axes: {}, disk: undefined, sources: [], channels: [] };

/** The worker starts when there is first something for it to do, so the welcome screen does not wait for it. */
export function connectEngine(openScriptFrame: FrameOpener): EngineClient {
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
    return remote;
  };
  const idle: Partial<EngineApi> = {
    snapshot: async () => NOTHING,
    configure: async (config: EngineConfig) =>
      Object.keys({ ...config.sources, ...config.alarms }).length > 0 ? started().configure(config) : undefined,
  };
  return {
    engine: new Proxy({} as EngineApi, {
      get: (_, name: keyof EngineApi) => (!remote && idle[name]) || started()[name],
    }),
    captures: new Proxy({} as CaptureApi<Blob>, {
      get: (_, name: keyof CaptureApi<Blob>) => (started().captures as unknown as CaptureApi<Blob>)[name],
    }),
    alarms: new Proxy({} as AlarmApi, {
      get(_, name: keyof AlarmApi) {
        const desk = started().alarms as unknown as AlarmApi;
        const open: AlarmApi['open'] = (project, listener) => desk.open(project, proxy(listener));
        return name === 'open' ? open : desk[name];
      },
    }),
    instruments: () => started().instruments as unknown as InstrumentApi<ImageBitmap>,
    senders: new Proxy({} as SenderApi, {
      get: (_, name: keyof SenderApi) => (started().senders as unknown as SenderApi)[name],
    }),
    failure,
    assignLink: (id, link) => started().assignPageLink(id, link && proxy(link)),
  };
}
