import { createStore } from 'zustand';
import { Assistant } from '../agent/assistant';
import { Profiles } from '../agent/profiles';
import type { Entry } from '../agent/transcript';
import type { Run } from '../commands/all';
import { withPackTemplates } from '../commands/packs/packTemplates';
import { onlyLooks } from '../commands/policy';
import { Registry } from '../commands/registry';
import type { HelpService, Services } from '../commands/services';
import type { BackupService } from '../commands/services/backupService';
import { startView } from '../commands/viewState';
import { messageOf } from '../core/text';
import { ScriptFrame } from '../sandbox/scriptFrame';
import { AlarmLog } from '../storage/alarmLog';
import { AllowedAddresses } from '../storage/allowedAddresses';
import { lazyAttachments } from '../storage/attachments';
import { conversationLocks, ConversationStorage } from '../storage/conversations';
import { openDatabase } from '../storage/database';
import { DeviceMemory } from '../storage/deviceMemory';
import { createFile } from '../storage/fileSinks';
import { PickedFolder } from '../storage/folder/pickedFolder';
import { ProfileStorage } from '../storage/profileStorage';
import { ProjectVersions } from '../storage/projectVersions';
import { RequestLog } from '../storage/requestLog';
import { Shelf } from '../storage/shelf';
import { templateStore } from '../storage/templateStore';
import type { App } from '../ui/app';
import { createEditor } from '../ui/dashboard/editorState';
import { FrameLoop } from '../ui/live/frameLoop';
import { StatusMonitor } from '../ui/live/statusMonitor';
import { Alerts } from '../ui/shell/alerts';
import { hasAssistant } from '../ui/shell/pages';
import { createPreferences, createScratch } from '../ui/shell/preferences';
import { Tasks } from '../ui/shell/tasks';
import { pickPort } from '../webserial/portPicker';
import { UNSUPPORTED } from '../webserial/ports';
import { compute } from '../workers/computeClient';
import { readDocument } from '../workers/documentClient';
import { connectEngine } from '../workers/engineClient';
import { AdminSession } from './adminSession';
import { AlarmCentre } from './alarmCentre';
import { startAnalysis } from './analysisSession';
import { AuditSession } from './auditSession';
import { followAxes } from './axisFocus';
import { startExtensions } from './extensionSession';
import { guardCaptures } from './guards';
import { HardwareSession } from './hardwareSession';
import { MacroSession } from './macroSession';
import { OlderTab } from './olderTab';
import { followOutsideAgents, modelContext } from './outsideAgents';
import { explainLoadFailures, plainError } from './plainErrors';
import { ProjectSession } from './projectSession';
import { SenderSession } from './senderSession';
import { startClean } from './startClean';
import { lazyToolServers } from './toolServers';
import { UnsavedWork } from './unsavedWork';
import { watchForUpdates } from './updates';

const help: HelpService = {
  pages: async () => (await import('./help')).HELP_PAGES,
  search: async (...request) => (await import('./help')).searchHelp(...request),
};

/** Builds every object and joins them up. `onBlocked` is called if it has to wait for an older version's tab. */
export async function createApp(onBlocked: () => void): Promise<App> {
  explainLoadFailures();
  await startClean();
  const preferences = createPreferences();
  const scratch = createScratch();
  const alerts = new Alerts();
  const unsaved = new UnsavedWork(alerts);
  const { warn } = unsaved;
  const olderTab = new OlderTab(alerts);
  const serial = navigator.serial as Serial | undefined;
  const scriptFrame = new ScriptFrame(true);
  const { engine, desks, assignLink } = connectEngine(
    (control) => scriptFrame.open(control),
    (kind) => hardware.createLink(kind),
    {
      lost: warn,
      failed: warn,
      recovered(message) {
        alerts.dismiss(message);
        void senders.state();
      },
    },
  );
  const hardware: HardwareSession = new HardwareSession(assignLink);

  const database = await openDatabase({ blocked: onBlocked, outdated: olderTab.outdated });
  const devices = await DeviceMemory.load(database);
  const project = new ProjectSession(new Shelf(database, warn), new ProjectVersions(database), engine, (link) =>
    devices.remember(link),
  );
  const admin = new AdminSession(database, new BroadcastChannel('sonde.admin'), () => services);
  const audit = new AuditSession(database, desks.journal, project.store, () => admin.loaded?.person ?? 'User', warn);
  const senders = new SenderSession(desks.senders, project.store, database);
  const profiles = new Profiles(new ProfileStorage(database));
  await Promise.all([project.reopen(), profiles.load(), admin.refresh()]);
  addEventListener('focus', () => void profiles.refresh().catch(() => undefined));

  const alarms = new AlarmCentre(desks.alarms, new AlarmLog(database), project, warn);
  const view = createStore(startView);
  const tasks = new Tasks();
  const addresses = new AllowedAddresses(database);
  const pictures: App['pictures'] = new Map();
  const registry = new Registry(
    async () => (await import('../commands/all')).ALL_COMMANDS,
    () => services,
    admin.gate,
  );
  const assistant = new Assistant({
    registry,
    profiles,
    storage: new ConversationStorage<Entry>(database),
    locks: conversationLocks,
    requests: new RequestLog(database),
    limits: () => admin.loaded,
    warn,
  });
  let backups: BackupService | undefined;
  const extensions = startExtensions(database);
  const services: Services = {
    project,
    engine,
    captures: desks.captures,
    consoles: desks.consoles,
    terminals: desks.terminals,
    alarms,
    audit,
    admin,
    backups: async () =>
      (backups ??= new (await import('./backups')).Backups(database, preferences, audit, () =>
        Promise.all([profiles.load(), assistant.configure()]),
      )),
    analysis: startAnalysis(database, project, compute.apply, desks.instruments),
    senders,
    compute,
    addresses,
    linkAccess: async () => new (await import('../storage/linkAccess')).LinkAccess(database),
    tasks,
    files: {
      create: createFile,
      async picture(widget) {
        const take = pictures.get(widget);
        if (!take) throw new Error(`${widget} is not a plot that is on screen.`);
        return take();
      },
      usage: async () => ({
        usedBytes: (await navigator.storage.estimate()).usage ?? 0,
        isPersistent: await navigator.storage.persisted(),
      }),
    },
    view,
    assistant,
    help,
    attachments: lazyAttachments(database, readDocument),
    folder: new PickedFolder(),
    macros: new MacroSession(database),
    toolServers: lazyToolServers(database),
    extensions,
    templates: withPackTemplates(templateStore(database), extensions),
    screen: {
      picture: async (subject) => (await import('./screenPicture')).pictureOfScreen(subject, { editor, feed }),
    },
    hardware,
    providers: profiles,
    devices: { pickPort: () => pickPort(serial, assignLink), recall: (ids) => devices.recall(ids) },
  };

  const monitor = new StatusMonitor(engine, project.store);
  followAxes(monitor.store, view);
  guardCaptures(monitor.store, tasks.store, unsaved);
  await monitor.start();
  const runAs = (who?: string): Run =>
    (async (name, input) => {
      olderTab.refuseIfClosed();
      await registry.load();
      try {
        return await registry.run(name, input, undefined, who);
      } catch (error) {
        throw plainError(error);
      } finally {
        // The screen follows a command at once, not at the next poll.
        if (!onlyLooks(registry.get(name).effects)) await monitor.refresh();
      }
    }) as Run;
  const run = runAs();
  const editor = createEditor();
  const feed: App['feed'] = new FrameLoop(
    engine,
    view,
    monitor.store,
    (axis) => void run('view.pause', { axis }),
  ).feed();
  // A turn that a script started, or a card that waits, must not go unseen.
  assistant.store.subscribe(({ phase }, previous) => {
    if (phase.kind === previous.phase.kind || phase.kind === 'idle') return;
    preferences.setState({ showsAssistant: true });
    if (phase.kind === 'waiting' && !scratch.getState().chatWindow && !hasAssistant(view.getState().page))
      view.setState({ page: 'dashboard' });
  });
  await assistant.load();
  followOutsideAgents(registry, assistant, warn);
  const report = (error: unknown): void => {
    const isOnScreen = monitor.store
      .getState()
      .sources.some(({ notices }) => notices.some(({ message }) => message === messageOf(error)));
    if (!isOnScreen) alerts.show(messageOf(error), 'until the next action');
  };

  return {
    run,
    runForScript: runAs('Script'),
    act(name, input) {
      alerts.actionStarted();
      run(name, input).catch(report);
    },
    project: project.store,
    projectId: () => project.id,
    admin: admin.store,
    view,
    status: monitor.store,
    alarms: alarms.store,
    bench: services.analysis.store,
    senders: senders.store,
    macros: services.macros.store,
    extensions: extensions.store,
    assistant: assistant.store,
    profiles: profiles.store,
    update: watchForUpdates(monitor.store),
    preferences,
    scratch,
    editor,
    alerts,
    tasks: tasks.store,
    pictures,
    instruments: desks.instruments,
    feed,
    addresses,
    hex: (id, limit) => engine.hex(id, limit),
    overview: (axis, channel, pixels) => engine.overview(axis, channel, pixels),
    tryOut: (draft, sources, channels) => engine.tryOut(draft, sources, channels),
    terminals: desks.terminals,
    help,
    folder: services.folder.store,
    hasWebMcp: modelContext() !== undefined,
    noSerialReason: serial || hardware.hasOnlyUsb ? undefined : UNSUPPORTED.message,
  };
}
