import type { PickedPort } from '../core/project/source';
import type { Link } from '../links/link';
import { explainOpenError, idsOf, onlyPortLike, portsLike, UNSUPPORTED } from './ports';
import { SerialLink } from './serialLink';

/** A browser gives the same answer when the user closes the chooser and when the site is blocked from showing it. */
const NOTHING_CHOSEN =
  "No port was chosen. If your device was not listed, check its cable and driver. If no list appeared, permission is denied: allow serial ports in this site's settings.";

/** Shows the browser's port chooser. */
export async function pickPort(
  serial: Serial | undefined,
  assignLink: (sourceId: string, link: Link | undefined) => Promise<void>,
): Promise<PickedPort> {
  if (!serial) throw new Error(UNSUPPORTED.message);
  let port: SerialPort;
  try {
    port = await serial.requestPort();
  } catch (cause) {
    throw new Error((cause as Error).name === 'NotFoundError' ? NOTHING_CHOSEN : explainOpenError(cause).message, {
      cause,
    });
  }
  const ids = idsOf(port);
  const hasTwin = (await portsLike(serial, ids)).length > 1;
  // A port cannot be posted to a worker, which sees only USB ids. So the page keeps a twin and forwards its bytes.
  const link = hasTwin ? new SerialLink((wanted) => onlyPortLike(serial, wanted), port) : undefined;
  return { ids, hasTwin, assignTo: (sourceId) => assignLink(sourceId, link) };
}
