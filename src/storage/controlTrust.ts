import { hashOf } from '../commands/services/senderService';
import type { Change } from '../core/project/history';
import type { Project } from '../core/project/project';
import { isControl } from '../core/project/widgets/controls';
import { controlFingerprint } from '../core/send/fingerprint';
import { Turns } from '../core/turns';
import type { Database } from './database';

/** Earlier forms of a control stay trusted, so that undoing one's own edit does not ask. */
const FORMS_KEPT = 16;

interface Form {
  key: string;
  fingerprint: string;
}

function formOf(project: Project, id: string): Form | undefined {
  const widget = project.widgets[id];
  if (!widget || !isControl(widget)) return undefined;
  // A copy or an import gives each source a new instance, and so finds nothing here.
  const key = `control ${project.sources[widget.source]?.instance} ${id}`;
  return { key, fingerprint: controlFingerprint(project, widget) };
}

/** Which controls the user has written, or has seen the bytes of. It is kept outside the project. */
export class ControlTrust {
  private readonly turns = new Turns();

  constructor(private readonly database: Database) {}

  async isTrusted(project: Project, id: string): Promise<boolean> {
    // A simulated device can harm nothing. This is never stored, so it cannot carry over to a port.
    const widget = project.widgets[id];
    if (widget && isControl(widget) && project.sources[widget.source]?.link.kind === 'demo') return true;
    return this.turns.take(() => this.has(formOf(project, id)));
  }

  trust(project: Project, id: string): Promise<void> {
    return this.turns.take(() => this.set(formOf(project, id)!, true));
  }

  noteEdit({ before, after }: Change, isByUser: boolean): Promise<void> {
    return this.turns.take(async () => {
      for (const [id, widget] of Object.entries(after.widgets)) {
        const [old, form] = [formOf(before, id), formOf(after, id)];
        if (!isControl(widget) || old?.fingerprint === form!.fingerprint) continue;
        // Changing a part of someone else's control does not show the user the rest of it.
        const isOwn = isByUser && (old ? await this.has(old) : await this.isWrittenAnew(before, widget.source, form!));
        if (isOwn || !isByUser) await this.set(form!, isOwn);
      }
    });
  }

  /** One that comes along with its source is a starter's, and a copy is as trusted as its original. */
  private async isWrittenAnew(before: Project, source: string, { fingerprint }: Form): Promise<boolean> {
    const original = Object.keys(before.widgets)
      .map((id) => formOf(before, id))
      .find((form) => form?.fingerprint === fingerprint);
    return original ? this.has(original) : source in before.sources;
  }

  private async has(form: Form | undefined): Promise<boolean> {
    return form !== undefined && (await this.hashesOf(form)).includes(await hashOf(form.fingerprint));
  }

  private async set(form: Form, isTrusted: boolean): Promise<void> {
    const hash = await hashOf(form.fingerprint);
    const others = (await this.hashesOf(form)).filter((each) => each !== hash);
    await this.database.put('arming', [...others, ...(isTrusted ? [hash] : [])].slice(-FORMS_KEPT), form.key);
  }

  private async hashesOf({ key }: Form): Promise<string[]> {
    return ((await this.database.get('arming', key)) as string[] | undefined) ?? [];
  }
}
