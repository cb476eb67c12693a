import type { Remote } from 'comlink';
import { proxy, wrap } from 'comlink';
import type { AlarmApi } from '../core/alarms/api';
import type { JournalApi } from '../core/audit/journal';
import type { ConsoleApi } from '../core/console/api';
import type { EngineApi, Snapshot } from '../core/engine/api';
import type { CaptureApi } from '../core/engine/captureApi';
import type { InstrumentApi } from '../core/engine/instrumentApi';
import type { HardwareKind } from '../core/project/hardwareLinks';
import type { SenderApi } from '../core/send/api';
import type { TerminalApi } from '../core/terminal/api';
import type { Link } from '../links/link';
import type { EngineListener } from './engineWatch';
import { EngineWatch } from './engineWatch';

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
  /** Makes the engine read a source through a link on the page, or through its own again. */
  assignLink: (id: string, link: Link | undefined) => Promise<void>;
}

const NOTHING: Snapshot = { axes: {}, disk: undefined, sources: [], channels: [] };

/** These stop things or follow the project, so they are sent even to a silent engine, which may yet wake up. */
const ALWAYS_POSTED = ['configure', 'disconnect', 'disarm', 'reset'];
/** The screen's loops have one of these in flight. They wait it out, and so resume with the engine. */
const PATIENT = ['view', 'tail', 'hex'];

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** The worker starts when there is first something for it to do, so the welcome screen does not wait for it. */
export function connectEngine(
  openScriptFrame: FrameOpener,
  makeLink: LinkMaker,
  listener: EngineListener,
): EngineClient {
  let running: { remote: Remote<WorkerApi>; watch: EngineWatch } | undefined;
  let latest = NOTHING;

  function start(): NonNullable<typeof running> {
    const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module', name: 'engine' });
    const watch = new EngineWatch(worker, listener);
    const remote = wrap<WorkerApi>(worker);
    void remote.setOrigin(performance.timeOrigin);
    void remote.setFrameOpener(proxy(openScriptFrame));
    void remote.setLinkMaker(proxy(async (kind) => proxy(await makeLink(kind))));
    return { remote, watch };
  }

  function call(desk: string | undefined, method: string, args: unknown[]): Promise<unknown> {
    const { remote, watch } = (running ??= start());
    const isPatient = PATIENT.includes(method);
    if (watch.problem && !isPatient && !ALWAYS_POSTED.includes(method)) return Promise.reject(new Error(watch.problem));
    const methods = (desk ? remote[desk as keyof WorkerApi] : remote) as unknown as Methods;
    // A listener cannot be copied to the worker, so it goes as a proxy.
    const answer = methods[method]!(...args.map((arg) => (typeof arg === 'function' ? proxy(arg) : arg)));
    return isPatient ? answer : watch.answerTo(answer);
  }

  const deskOf = (desk: string | undefined, own: object = {}): object =>
    new Proxy(own as Methods, {
      get: (methods, method: string) => methods[method] ?? ((...args: unknown[]) => call(desk, method, args)),
    });
  const unlessSilent = async (method: string, ...args: unknown[]): Promise<unknown> =>
    call(undefined, method, args).catch((error: unknown) =>
      running!.watch.problem ? undefined : Promise.reject(error),
    );

  const own: Partial<EngineApi> = {
    async snapshot() {
      if (!running) return NOTHING;
      const fresh = (await unlessSilent('snapshot')) as Snapshot | undefined;
      return fresh ? (latest = fresh) : withoutConnections(latest);
    },
    async configure(config) {
      // The project opens, and can be edited and exported, even if the engine does not answer.
      if (running || Object.keys({ ...config.sources, ...config.alarms }).length > 0)
        await unlessSilent('configure', config);
    },
  };
  return {
    engine: deskOf(undefined, own) as EngineApi,
    desks: new Proxy({} as Desks, { get: (_, name: string) => deskOf(name) }),
    assignLink: async (id, link) => void (await call(undefined, 'assignPageLink', [id, link && proxy(link)])),
  };
}

const withoutConnections = (snapshot: Snapshot): Snapshot => ({
  ...snapshot,
  sources: snapshot.sources.map((source) =>
    source.state === 'stored' ? source : { ...source, state: 'failed', framesPerS: 0, notices: [] },
  ),
});
