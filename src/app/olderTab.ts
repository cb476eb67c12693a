import type { Alerts } from '../ui/shell/alerts';

const WAITING = 'A newer Sonde is waiting in another tab. Disconnect your devices when you are ready, then reload.';
const CLOSED = 'A newer Sonde has opened in another tab. Your work is saved. Reload this tab to go on.';

/** A tab whose database a newer version has taken over could save nothing, so it does nothing. */
export class OlderTab {
  private isClosed = false;

  constructor(private readonly alerts: Alerts) {}

  readonly outdated = (closed: Promise<void>): void => {
    this.alerts.show(WAITING);
    void closed.then(() => {
      this.isClosed = true;
      this.alerts.dismiss(WAITING);
      return this.alerts.show(CLOSED);
    });
  };

  refuseIfClosed(): void {
    if (this.isClosed) throw new Error(CLOSED);
  }
}
