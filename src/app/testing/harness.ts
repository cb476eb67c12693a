import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { createStore } from 'zustand/vanilla';
import { Assistant } from '../../agent/assistant';
import { Profiles } from '../../agent/profiles';
import { ALL_COMMANDS } from '../../commands/all';
import { withPackTemplates } from '../../commands/packs/packTemplates';
import { Registry } from '../../commands/registry';
import { startView } from '../../commands/viewState';
import { applyOperation } from '../../core/analysis/catalogue/apply';
import { readContent } from '../../core/attachments/readContent';
import { memoryStorage } from '../../core/capture/testing/memoryStorage';
import { workOut } from '../../core/discover/workOut';
import { launchInThread } from '../../core/macros/testing/threadLauncher';
import { localScriptHost } from '../../core/scripts/testing/localHost';
import { AlarmLog } from '../../storage/alarmLog';
import { lazyAttachments } from '../../storage/attachments';
import { Importer } from '../../storage/captures/importer';
import { ConversationStorage } from '../../storage/conversations';
import { openDatabase } from '../../storage/database';
import { createFile } from '../../storage/fileSinks';
import { LinkAccess } from '../../storage/linkAccess';
import { ProfileStorage } from '../../storage/profileStorage';
import { PickedFolder } from '../../storage/folder/pickedFolder';
import { ProjectVersions } from '../../storage/projectVersions';
import { RequestLog } from '../../storage/requestLog';
import { templateStore } from '../../storage/templateStore';
import { Shelf } from '../../storage/shelf';
import { Tasks } from '../../ui/shell/tasks';
import { Engine } from '../../workers/engine';
import { AdminSession } from '../adminSession';
import { AlarmCentre } from '../alarmCentre';
import { startAnalysis } from '../analysisSession';
import { AuditSession } from '../auditSession';
import { startExtensions } from '../extensionSession';
import { MacroSession } from '../macroSession';
import { ProjectSession } from '../projectSession';
import { SenderSession } from '../senderSession';
import { lazyToolServers } from '../toolServers';

// Node 20 lacks these two.
Object.assign(Uint8Array, { fromBase64: (text) => new Uint8Array(Buffer.from(text, 'base64')) });
Object.assign(Uint8Array.prototype, {
  toBase64() {
    return Buffer.from(this).toString('base64');
  },
});

export function freshDatabase() {
  globalThis.indexedDB = new IDBFactory();
  return openDatabase();
}

const fail = (message) => {
  throw new Error(message);
};

/**
 * The real registry, engine and assistant in one thread, with a source `dev` that has printed `text`, unless that is null.
 * `replies` are the model's, in order; the last one repeats. A function gets the request and makes the reply.
 */
export async function startHarness(
  text = 'temp:20,hum:40\ntemp:22,hum:41\ntemp:24,hum:42\n',
  {
    storage = memoryStorage(),
    hasRealProviders = false,
    links = {},
    channel = new EventTarget(),
    connect = freshDatabase,
  } = {},
) {
  const written = [];
  let listener;
  const link = {
    open: async (_config, opened) => void (listener = opened),
    close: async () => {},
    adjust: async () => true,
    write: async (bytes) => void written.push(...bytes),
    sendBreak: async () => void written.push('break'),
    signals: async () => ({}),
  };
  const scripts = localScriptHost();
  const engine = new Engine({
    createLink: ({ kind }) => links[kind]?.() ?? link,
    beforeConnect: async () => {},
    storage,
    scripts,
    room: { isLow: false },
    withImporter: (work) => work(new Importer(storage)),
  });
  const database = await connect();
  const project = new ProjectSession(new Shelf(database, fail), new ProjectVersions(database), engine, async () => {});
  const admin = new AdminSession(database, channel, () => services);
  const registry = new Registry(
    async () => ALL_COMMANDS,
    () => services,
    admin.gate,
  );
  const replies = [];
  const requests = [];
  let callCount = 0;
  const provider = {
    async complete({ entries, tools, system, sampling, onSent }) {
      const request = structuredClone({ system, entries, tools, sampling });
      requests.push(request);
      onSent({ url: profile.baseUrl, headers: {}, body: JSON.stringify(request) });
      const next = replies.length > 1 ? replies.shift() : replies[0];
      const { calls = [], ...reply } = typeof next === 'function' ? await next(request) : next;
      const spell = (args) => (typeof args === 'string' ? args : JSON.stringify(args));
      return {
        text: '',
        reasoning: '',
        ...reply,
        calls: calls.map(([name, args]) => ({ id: `c${callCount++}`, name, arguments: spell(args) })),
      };
    },
  };
  const profile = { id: 'p', name: 'Test', model: 'm', baseUrl: 'https://model.test/v1', isLocal: false, consentMs: 1 };
  const facts = {};
  const providers = new Profiles(new ProfileStorage(database));
  const startAssistant = () =>
    new Assistant({
      registry,
      storage: new ConversationStorage(database),
      requests: new RequestLog(database),
      profiles: hasRealProviders
        ? providers
        : {
            current: profile,
            list: () => ({ profiles: [profile] }),
            refresh: async () => {},
            providerFor: async () => provider,
            factsOf: async () => facts,
            setConsent: async () => void (profile.consentMs = 1),
          },
      limits: () => admin.loaded,
      warn: (message) => warnings.push(message),
      locks: { hold: (_id, work) => work(), isHeld: async () => false },
      backOffMs: 1,
    });
  const warnings = [];
  const assistant = startAssistant();
  /** Another assistant on the same storage, as after a reload. */
  const reload = async () => {
    services.assistant = startAssistant();
    await services.assistant.load();
    return services.assistant;
  };
  const extensions = startExtensions(database);
  const services = {
    project,
    engine,
    assistant,
    admin,
    providers,
    view: createStore(startView),
    captures: engine.captures,
    consoles: engine.consoles,
    terminals: engine.terminals,
    alarms: new AlarmCentre(engine.alarms, new AlarmLog(database), project, fail),
    audit: new AuditSession(database, engine.journal, project.store, () => 'User', fail),
    senders: new SenderSession(engine.senders, project.store, database),
    analysis: startAnalysis(
      database,
      project,
      async ({ operation, inputs, params }, report) => applyOperation(operation, inputs, params, report),
      engine.instruments,
    ),
    compute: { workOut: async (bytes) => workOut(bytes) },
    linkAccess: async () => new LinkAccess(database),
    tasks: new Tasks(),
    files: { create: createFile },
    attachments: lazyAttachments(database, async (name, file, report) => readContent(name, await file.bytes(), report)),
    folder: new PickedFolder(),
    macros: new MacroSession(database, launchInThread),
    toolServers: lazyToolServers(database),
    extensions,
    templates: withPackTemplates(templateStore(database), extensions),
    devices: { recall: () => undefined },
  };
  const run = (name, args?) => registry.run(name, args);
  const print = (more) =>
    listener.data(
      typeof more === 'string' ? new TextEncoder().encode(more) : more,
      performance.timeOrigin + performance.now(),
    );

  const values = async (id) => (await run('channel.read', { id })).v;
  const arm = async (id) => run('sender.arm', { id, hash: (await run('sender.preview', { id })).hash });
  const open = (name, content) => run('file.open', { name, base64: Buffer.from(content).toString('base64') });
  const exported = async (name, args = {}) =>
    Buffer.from((await run(name, { ...args, into: 'result' })).base64, 'base64');

  if (text !== null) {
    await run('source.add', { id: 'dev', link: { kind: 'serial' } });
    await run('source.connect', { id: 'dev' });
    print(text);
  }
  return {
    registry,
    run,
    print,
    values,
    arm,
    open,
    exported,
    written,
    replies,
    requests,
    assistant,
    reload,
    profile,
    facts,
    warnings,
    services,
    engine,
    storage,
    scripts,
    database,
  };
}
