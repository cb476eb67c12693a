import type { PickedPort } from '../core/project/source';
import type { Link } from '../links/link';
import { explainOpenError, idsOf, onlyPortLike, portsLike, UNSUPPORTED } from './ports';
import { SerialLink } from './serialLink';

/** Shows the browser's port chooser, and resolves to nothing if the user closes it. */
export async function pickPort(
  serial: Serial | undefined,
  assignLink: (sourceId: string, link: Link | undefined) => Promise<void>,
): Promise<PickedPort | undefined> {
  if (!serial) throw new Error(UNSUPPORTED.message);
  let port: SerialPort;
  try {
    port = await serial.requestPort();
  } catch (cause) {
    if ((cause as Error).name === 'NotFoundError') return undefined;
    throw new Error(explainOpenError(cause).message, { cause });
  }
  const ids = idsOf(port);
  const hasTwin = (await portsLike(serial, ids)).length > 1;
  // A port cannot be posted to a worker, which sees only USB ids. So the page keeps a twin and forwards its bytes.
  const link = hasTwin ? new SerialLink((wanted) => onlyPortLike(serial, wanted), port) : undefined;
  return { ids, hasTwin, assignTo: (sourceId) => assignLink(sourceId, link) };
}
