import { deviceKey } from '../core/project/keys';
import type { SerialSettings } from '../core/project/serialSettings';
import type { PortIds, SerialLinkConfig } from '../core/project/source';
import type { Database } from './database';

/** The port settings last used with each kind of device, across projects. */
export class DeviceMemory {
  private constructor(
    private readonly database: Database,
    private readonly links: Map<string, SerialLinkConfig>,
  ) {}

  static async load(database: Database): Promise<DeviceMemory> {
    const all = await database.getAll('devices');
    if (all.length === 0) return new DeviceMemory(database, new Map());
    const { serialLink } = await import('../core/project/source');
    const links = all.flatMap((stored) => serialLink.safeParse(stored).data ?? []);
    return new DeviceMemory(database, new Map(links.map((link) => [deviceKey(link), link])));
  }

  recall(ids: PortIds): SerialSettings | undefined {
    return this.links.get(deviceKey(ids));
  }

  async remember(link: SerialLinkConfig): Promise<void> {
    this.links.set(deviceKey(link), link);
    await this.database.put('devices', link, deviceKey(link));
  }
}
