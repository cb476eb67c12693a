import type { Notice } from '../core/engine/api';
import type { PortIds } from '../core/project/source';
import { deviceKey } from '../core/project/keys';
import type { Connection } from '../links/connection';
import { pause } from '../core/pause';
import { idsOf, portsLike, TWINS } from './ports';

/** The first wait lets a twin on the same hub appear. The later ones outlast the system's probing of a new port. */
const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 4000];

/** Resumes unplugged sources when their device comes back, unless it might be another of the same kind. */
export class ReplugWatcher {
  /** Once two devices with the same ids have been seen, one that returns alone may still be the other. */
  private readonly twinKeys = new Set<string>();

  constructor(
    private readonly serial: Serial,
    private readonly connections: () => Iterable<Connection>,
  ) {
    serial.addEventListener('connect', ({ target }) => void this.resumeLike(idsOf(target as SerialPort)));
  }

  async noteTwins(ids: PortIds): Promise<void> {
    if ((await portsLike(this.serial, ids)).length > 1) this.twinKeys.add(deviceKey(ids));
  }

  private async resumeLike(ids: PortIds): Promise<void> {
    await this.noteTwins(ids);
    for (const delayMs of RETRY_DELAYS_MS) {
      await pause(delayMs);
      const waiting = [...this.connections()].filter(
        ({
          state,
          data: {
            config: { link },
          },
        }) => state === 'unplugged' && link.kind === 'serial' && deviceKey(link) === deviceKey(ids),
      );
      const obstacle: Notice | undefined = this.twinKeys.has(deviceKey(ids)) || waiting.length > 1 ? TWINS : undefined;
      await Promise.all(waiting.map((connection) => connection.resume(obstacle)));
    }
  }
}
