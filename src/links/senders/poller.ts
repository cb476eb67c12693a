import type { SenderOf } from '../../core/project/sender';
import { DIALECTS } from '../../core/send/replies/dialects';
import { LINE_ENDINGS } from '../../core/send/template';
import { bytesOf, countOf, grouped } from '../../core/text';
import type { ArmedSender } from './armedSender';
import { problemOf } from './armedSender';
import type { Asking, Inquiry } from './inquiry';
import { isOver, onGrid } from './timing';

/**
 * Asks a poll's queries in rounds. Each query that is due is either answered or missed. `inquiryNow` gives nothing while the
 * device is not ready.
 */
export function poll(armed: ArmedSender<SenderOf<'poll'>>, inquiryNow: () => Inquiry | undefined): Promise<void> {
  const { config, connection, tally, signal } = armed;
  const dialect = DIALECTS[config.protocol];
  const { timeoutMs = dialect.timeoutMs, ending = dialect.ending } = config;
  const queries = [...new Set(config.queries.map(({ send }) => send))];
  let isBusy = false;
  let reported = 0;

  const miss = (count: number, message: string): void => {
    tally.missed += count;
    tally.problem = { message, line: undefined };
  };

  /** Resolves to whether the round can go on. */
  const ask = async (query: string, inquiry: Inquiry, asking: Asking): Promise<boolean> => {
    if (isOver(asking.signals)) return false;
    if (!inquiry.isInStep && !(await inquiry.regainStep(asking))) {
      if (!isOver(asking.signals))
        miss(0, `The device does not answer ${dialect.probe}. Check its power, the baud rate and the line ending.`);
      return false;
    }
    if (isOver(asking.signals)) return false;
    const numbers = await inquiry.ask(query, asking);
    if (signal.aborted) return false;
    if (!numbers) miss(1, `${query} got no reading within ${grouped(timeoutMs)} ms.`);
    else if (numbers.length === 0) miss(1, `The device has no reading for ${query}`);
    else tally.answered++;
    // Only between queries, because an error in the capture spoils a reply that is under way.
    if (numbers?.length && tally.missed > reported && inquiry.isInStep) {
      armed.note('error', `missed ${countOf(tally.missed - reported, 'poll')}, and ${grouped(tally.missed)} in all`);
      reported = tally.missed;
    }
    return true;
  };

  const round = async (inquiry: Inquiry): Promise<void> => {
    const { opening } = connection;
    const write = async (line: string): Promise<void> => {
      await armed.write(bytesOf(line + LINE_ENDINGS[ending]), opening);
      tally.sent++;
    };
    const asking = { write, timeoutMs, signals: [signal, opening] };
    const missedBefore = tally.missed;
    let left = queries.length;
    try {
      for (const query of queries) {
        if (!(await inquiry.turns.take(() => ask(query, inquiry, asking)))) break;
        left--;
      }
    } catch (error) {
      tally.problem = problemOf(error);
    }
    if (!signal.aborted) tally.missed += left;
    if (tally.missed === missedBefore) tally.problem = undefined;
  };

  return onGrid(config.everyMs, signal, (skipped) => {
    if (connection.state === 'unplugged') return miss((skipped + 1) * queries.length, 'The device is unplugged.');
    const inquiry = inquiryNow();
    if (!inquiry) return;
    tally.missed += (skipped + Number(isBusy)) * queries.length;
    if (isBusy)
      return void (tally.problem ??= { message: 'The last round had not ended. Poll less often.', line: undefined });
    isBusy = true;
    void round(inquiry).finally(() => (isBusy = false));
  });
}
