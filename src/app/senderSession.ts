import type { StoreApi } from 'zustand/vanilla';
import { createStore } from 'zustand/vanilla';
import type { Described, SenderService, SendState } from '../commands/services/senderService';
import { hashOf } from '../commands/services/senderService';
import { isSame } from '../core/isSame';
import type { Change, History } from '../core/project/history';
import type { Project } from '../core/project/project';
import type { SenderApi, SenderStatus } from '../core/send/api';
import { isArmed } from '../core/send/api';
import { senderFingerprint } from '../core/send/fingerprint';
import { Turns } from '../core/turns';
import type { ControlTrust } from '../storage/controlTrust';
import type { Database } from '../storage/database';

const INTERVAL_MS = 250;
const UNUSED: SenderStatus = { state: 'disarmed', sent: 0, answered: 0, missed: 0, printed: [] };
const PAUSED: SenderStatus = { ...UNUSED, state: 'paused', reason: 'It was armed when this project was last open.' };

const keyOf = ({ senders, sources }: Project, id: string): string =>
  `sender ${sources[senders[id]!.source]?.instance} ${id}`;

/**
 * The page's side of controls and senders. Only the engine knows what is armed. The database remembers what was, so that after
 * a reload it can be offered again, but nothing in it ever arms a sender.
 */
export class SenderSession implements SenderService {
  readonly store = createStore<SendState>(() => ({ senders: {}, values: {} }));
  readonly described = new WeakMap<object, Described>();
  private readonly controls: () => Promise<ControlTrust>;
  private readonly turns = new Turns();
  /** The engine's worker is not started just to hear that nothing is armed. */
  private isInUse = false;
  private stops = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly desk: SenderApi,
    private readonly history: StoreApi<History>,
    private readonly database: Database,
  ) {
    let controls: ControlTrust | undefined;
    this.controls = () =>
      import('../storage/controlTrust').then(({ ControlTrust: Trust }) => (controls ??= new Trust(database)));
    history.subscribe(({ project, past, future }, { project: before }) => {
      if (past.length + future.length === 0) this.leave();
      else this.forget(before, (id) => senderFingerprint(before, id) !== senderFingerprint(project, id));
      const { values } = this.store.getState();
      const kept = Object.entries(values).filter(([id]) => project.widgets[id]?.kind === before.widgets[id]?.kind);
      if (kept.length < Object.keys(values).length) this.store.setState({ values: Object.fromEntries(kept) });
      void this.state();
    });
  }

  private get project(): Project {
    return this.history.getState().project;
  }

  state(): Promise<SendState> {
    return this.turns.take(async () => {
      const { project, database } = this;
      const known = this.isInUse ? await this.desk.status() : {};
      const senders: SendState['senders'] = {};
      for (const id of Object.keys(project.senders)) {
        const key = keyOf(project, id);
        const wasArmed =
          !known[id] && (await database.get('arming', key)) === (await hashOf(senderFingerprint(project, id)!));
        senders[id] = known[id] ?? (wasArmed ? PAUSED : UNUSED);
        // A script ends by itself.
        if (known[id]?.state === 'disarmed' && this.store.getState().senders[id]?.state !== 'disarmed')
          await database.delete('arming', key);
      }
      if (!isSame(senders, this.store.getState().senders)) this.store.setState({ senders });
      clearTimeout(this.timer);
      if (Object.values(senders).some(isArmed)) this.timer = setTimeout(() => void this.state(), INTERVAL_MS);
      return this.store.getState();
    });
  }

  async disarmedBy(after: Project): Promise<string[]> {
    const { senders } = await this.state();
    const { project } = this;
    return Object.entries(project.senders)
      .filter(
        ([id]) => isArmed(senders[id] ?? UNUSED) && senderFingerprint(project, id) !== senderFingerprint(after, id),
      )
      .map(([, { name }]) => name);
  }

  async arm(id: string, hash: string): Promise<void> {
    const { project, stops } = this;
    const fingerprint = senderFingerprint(project, id)!;
    if (hash !== (await hashOf(fingerprint)))
      throw new Error('The sender has changed since it was shown, so it was not armed. Look at it again.');
    if (stops !== this.stops) throw new Error('It was stopped while it was being armed.');
    this.isInUse = true;
    await this.desk.arm(id, fingerprint);
    // A full disk costs only the offer to resume.
    await this.turns.take(() => this.database.put('arming', hash, keyOf(project, id))).catch(() => undefined);
    await this.state();
  }

  async disarm(id: string | undefined): Promise<void> {
    this.stops++;
    // The engine hears first, and waits for no storage.
    const done = this.isInUse && this.desk.disarm(id, 'It was stopped.');
    this.forget(this.project, (each) => each === (id ?? each));
    await done;
    await this.state();
  }

  noteEdit(change: Change, author: 'the user' | 'someone else'): Promise<void> {
    return this.controls().then((controls) => controls.noteEdit(change, author === 'the user'));
  }

  isTrusted(project: Project, id: string): Promise<boolean> {
    return this.controls().then((controls) => controls.isTrusted(project, id));
  }

  trust(project: Project, id: string): Promise<void> {
    return this.controls().then((controls) => controls.trust(project, id));
  }

  async sendControl(
    ...[value, send, sender]: Parameters<SenderService['sendControl']>
  ): ReturnType<SenderApi['sendControl']> {
    this.isInUse = true;
    const written = await this.desk.sendControl(send, sender);
    if (written && !written.isWithheld)
      this.store.setState(({ values }) => ({
        values: { ...values, [send.control]: { value, connection: written.connection } },
      }));
    return written;
  }

  /** Another project has been opened, which may be the very same document. */
  private leave(): void {
    this.stops++;
    if (this.isInUse) void this.desk.reset();
    this.store.setState({ values: {} });
  }

  private forget(project: Project, isChosen: (id: string) => boolean): void {
    for (const id of Object.keys(project.senders).filter(isChosen))
      void this.turns.take(() => this.database.delete('arming', keyOf(project, id)));
  }
}
