import type { LinkOf } from '../../core/project/source';
import { nowMs } from '../../links/link';
import { marked } from '../packets';
import { refusal } from '../refusal';
import type { Setting } from './interfaces';
import { endpointsOf, rawSettings } from './interfaces';
import type { UsbSession } from './session';
import { UsbLink } from './usbLink';

type Config = LinkOf<'usb'>;

const listed = (numbers: number[]): string => [...new Set(numbers)].join(', ') || 'none';

/** The one that is named, or else the only one. */
function endpointFor(setting: Setting, direction: USBDirection, wanted: number | undefined): USBEndpoint | undefined {
  const all = endpointsOf(setting, direction);
  const fitting = all.filter(({ endpointNumber }) => endpointNumber === (wanted ?? endpointNumber));
  if (fitting.length === 1) return fitting[0];
  if (wanted === undefined && (direction === 'out' || all.length === 0)) return undefined;
  throw refusal(
    'pick',
    `The ${direction.toUpperCase()} endpoints of USB interface ${setting.number} are: ${listed(all.map(({ endpointNumber }) => endpointNumber))}. Name one in the source's settings.`,
  );
}

/** A bulk or interrupt endpoint in each direction, with no protocol on top. */
export class EndpointLink extends UsbLink<Config> {
  private out: USBEndpoint | undefined;

  async adjust(): Promise<boolean> {
    return false;
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (!this.out)
      throw new Error("No OUT endpoint is chosen, so nothing was sent. Name one in the source's settings.");
    await this.openSession().write(this.out, bytes);
  }

  protected async start(session: UsbSession, config: Config): Promise<void> {
    const usable = rawSettings(session.device);
    const fitting = usable.filter(
      ({ number, alternate: { alternateSetting } }) =>
        number === (config.interface ?? number) && alternateSetting === (config.alternate ?? alternateSetting),
    );
    const [setting] = fitting;
    if (!setting || fitting.some(({ number }) => number !== setting.number))
      throw refusal(
        'pick',
        `The USB interfaces that a page may read on this device are: ${listed(usable.map(({ number }) => number))}. Name one in the source's settings.`,
      );
    const source = endpointFor(setting, 'in', config.inEndpoint);
    this.out = endpointFor(setting, 'out', config.outEndpoint);
    await session.claim([setting], false);
    if (source)
      session
        .read(source, (packet) => session.listener.data(marked(packet, config.packets), nowMs()), {
          readPackets: config.readPackets,
        })
        .catch(() => session.lose());
  }
}
