import { messageOf } from '../../core/text';
import type { App } from '../app';

/** One after another, so that a file that is refused does not stop the rest. */
export async function openFiles({ run, alerts, scratch }: App, files: Iterable<File>): Promise<void> {
  alerts.actionStarted();
  for (const file of Array.from(files)) {
    try {
      const { project, isBackup, report } = await run('file.open', { name: file.name, file });
      if (isBackup) {
        scratch.setState({ offeredBackup: { id: crypto.randomUUID(), file } });
        await run('view.show', { page: 'settings', section: 'storage' });
      }
      if (report && project?.isOpen) scratch.setState({ showsImportReport: true });
      if (project?.isOpen === false)
        alerts.show(
          `${file.name} is now among your projects. Opening it disconnects your devices, so that is up to you.`,
        );
    } catch (error) {
      alerts.show(messageOf(error), 'until the next action');
    }
  }
}

export function pickFiles(app: App): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => void openFiles(app, input.files!));
  input.click();
}
