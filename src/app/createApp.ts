import * as z from 'zod';
import { createStore } from 'zustand';
import { Assistant } from '../agent/assistant';
import { contextFor } from '../agent/context';
import { Profiles } from '../agent/profiles';
import type { Conversation } from '../agent/transcript';
import type { Run } from '../commands/all';
import { ALL_COMMANDS } from '../commands/all';
import { Registry } from '../commands/registry';
import type { HelpService, Services, ViewState } from '../commands/services';
import { checkProject } from '../core/project/project';
import { messageOf } from '../core/text';
import { parseOrExplain } from '../core/validation';
import { openDatabase } from '../storage/database';
import { DeviceMemory } from '../storage/deviceMemory';
import { ProfileStorage } from '../storage/profileStorage';
import { Shelf } from '../storage/shelf';
import type { App } from '../ui/app';
import { LiveFeed } from '../ui/live/liveFeed';
import { StatusMonitor } from '../ui/live/statusMonitor';
import { Alerts } from '../ui/shell/alerts';
import { createPreferences, createScratch } from '../ui/shell/preferences';
import { pickPort } from '../webserial/portPicker';
import { UNSUPPORTED } from '../webserial/ports';
import { startEngine } from '../workers/engineClient';
import { ProjectSession } from './projectSession';
import { watchForUpdates } from './updates';

const storedConversation = z.object({
  entries: z.array(z.looseObject({ kind: z.string(), text: z.string() })),
  consent: z.array(z.string()),
});

const help: HelpService = {
  pages: async () => (await import('./help')).HELP_PAGES,
  search: async (query) => (await import('./help')).searchHelp(query),
};

/** Builds every object and joins them up. */
export async function createApp(): Promise<App> {
  const preferences = createPreferences();
  const alerts = new Alerts();
  const warn = (message: string): void => alerts.show(message);
  const serial = navigator.serial as Serial | undefined;
  const { engine, assignLink, failure } = startEngine();
  failure.catch((error: unknown) => warn(messageOf(error)));

  const database = await openDatabase();
  const devices = await DeviceMemory.load(database);
  const project = new ProjectSession(new Shelf(database, 'projects', checkProject, warn), engine, (link) =>
    devices.remember(link),
  );
  const shelf = new Shelf(
    database,
    'conversations',
    (stored) => parseOrExplain(storedConversation, stored) as unknown as Conversation,
    warn,
  );
  const profiles = new Profiles(new ProfileStorage(database));
  const [conversation] = await Promise.race([
    Promise.all([shelf.reopen(), project.reopen(), profiles.load()]),
    failure,
  ]);

  const view = createStore<ViewState>(() => ({ windowS: 'auto', range: undefined, hidden: [] }));
  const registry = new Registry(ALL_COMMANDS, () => services);
  const assistant = new Assistant(
    {
      registry,
      shelf,
      profiles,
      context: async (entries) => contextFor(project.history.project, await engine.snapshot(), entries),
    },
    conversation,
  );
  const services: Services = {
    project,
    engine,
    view,
    assistant,
    help,
    providers: profiles,
    devices: { pickPort: () => pickPort(serial, assignLink), recall: (ids) => devices.recall(ids) },
  };

  const monitor = new StatusMonitor(engine, project.store);
  await monitor.start();
  const run = (async (name, input) => {
    try {
      return await registry.run(name, input);
    } finally {
      // The screen follows a command at once, not at the next poll.
      if (registry.get(name).effects.some((effect) => !['read', 'view', 'data'].includes(effect)))
        await monitor.refresh();
    }
  }) as Run;
  const report = (error: unknown): void => {
    const isOnScreen = monitor.store
      .getState()
      .sources.some(({ notices }) => notices.some(({ message }) => message === messageOf(error)));
    if (!isOnScreen) alerts.show(messageOf(error), 'until the next action');
  };

  return {
    run,
    act(name, input) {
      alerts.actionStarted();
      run(name, input).catch(report);
    },
    project: project.store,
    view,
    status: monitor.store,
    assistant: assistant.store,
    profiles: profiles.store,
    update: watchForUpdates(monitor.store),
    preferences,
    scratch: createScratch(),
    alerts,
    feed: new LiveFeed(engine, view, monitor.store),
    rawTail: (id, offset, most) => engine.rawTail(id, offset, most),
    help,
    noSerialReason: serial ? undefined : UNSUPPORTED.message,
  };
}
