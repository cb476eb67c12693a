import { isHardwareLink } from '../core/hardware/offer';
import type { Connection } from '../links/connection';
import { pause } from '../core/pause';

/** It lets a twin on the same hub appear, too. */
const RETRY_MS = 1000;

/** Keeps trying the USB, Bluetooth, HID and microphone sources that were lost. Their links refuse a possible twin. */
export class ReturnWatcher {
  private readonly trying = new WeakSet<Connection>();

  tick(connections: Iterable<Connection>): void {
    for (const connection of connections) {
      if (connection.state !== 'unplugged' || !isHardwareLink(connection.data.config.link)) continue;
      if (!this.trying.has(connection)) void this.retry(connection);
    }
  }

  private async retry(connection: Connection): Promise<void> {
    this.trying.add(connection);
    await pause(RETRY_MS);
    if (connection.state === 'unplugged') await connection.resume(await connection.obstacle());
    this.trying.delete(connection);
  }
}
