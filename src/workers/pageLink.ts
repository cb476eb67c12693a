import type { Remote } from 'comlink';
import { proxy } from 'comlink';
import { hasSerialLine } from '../core/lineSpeed';
import type { HardwareKind } from '../core/project/hardwareLinks';
import type { LinkConfig } from '../core/project/source';
import type { Link } from '../links/link';
import { AcmLink } from '../webserial/usb/acmLink';
import { EndpointLink } from '../webserial/usb/endpointLink';
import { usbFinder } from '../webserial/usb/usbLink';

export type RemoteLink = Remote<Required<Link>>;
export type LinkMaker = (kind: LinkConfig['kind']) => Promise<RemoteLink>;

/** A link that lives on the page, as the engine sees it. A proxy seems to have every method, so the kind says which it has. */
export function pageLink(reach: () => Promise<RemoteLink>, settings: LinkConfig): Link {
  let remote: RemoteLink;
  return {
    async open(config, listener) {
      remote ??= await reach();
      // A listener cannot be copied to the page, so the page's link calls it through a proxy.
      return remote.open(config, proxy(listener));
    },
    close: () => remote.close(),
    adjust: (config) => remote.adjust(config),
    write: (bytes) => remote.write(bytes),
    ...(hasSerialLine(settings) && {
      sendBreak: (durationMs) => remote.sendBreak(durationMs),
      signals: () => remote.signals(),
    }),
    ...(['bluetooth', 'microphone'].includes(settings.kind) && { obstacle: () => remote.obstacle() }),
  };
}

/** A worker has WebUSB. For the others it asks the page for a link, when one is first opened. */
export function hardwareLinks(maker: Promise<{ make: LinkMaker }>): Record<HardwareKind, (config: LinkConfig) => Link> {
  const usb = usbFinder(navigator.usb);
  const onPage = (config: LinkConfig): Link => pageLink(async () => (await maker).make(config.kind), config);
  return {
    usbSerial: () => new AcmLink(usb),
    usb: () => new EndpointLink(usb),
    bluetooth: onPage,
    hid: onPage,
    microphone: onPage,
  };
}
