import { messageOf } from '../../core/text';
import type { App } from '../app';

/** Like `act`, for work that is more than one command. */
export function attempt({ alerts }: Pick<App, 'alerts'>, work: () => Promise<unknown>): void {
  alerts.actionStarted();
  work().catch((error: unknown) => alerts.show(messageOf(error), 'until the next action'));
}
