import { isOver } from '../../core/pause';
import type { SenderOf } from '../../core/project/sender';
import { DIALECTS } from '../../core/send/replies/dialects';
import { LINE_ENDINGS } from '../../core/send/template';
import { bytesOf, countOf, grouped, messageOf } from '../../core/text';
import type { ArmedSender } from './armedSender';
import { problemOf } from './armedSender';
import type { Asking, Inquiry } from './inquiry';
import { onGrid } from './timing';

/** A query that always fails must not fill the capture's events. */
const REPORT_INTERVAL_S = 10;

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
  let nextReportS = 0;

  const complain = (message: string): void => {
    if (!signal.aborted) tally.problem = problemOf(message);
  };

  /** Resolves to whether a query can be asked. */
  const getInStep = async (inquiry: Inquiry, asking: Asking): Promise<boolean> => {
    if (!inquiry.isInStep && !isOver(asking.signals)) await inquiry.regainStep(asking);
    if (isOver(asking.signals)) return false;
    if (!inquiry.isInStep)
      complain(
        `The device does not answer ${dialect.probe || 'Enter'}. Check its power, the baud rate and the line ending.`,
      );
    return inquiry.isInStep;
  };

  const ask = async (query: string, inquiry: Inquiry, asking: Asking): Promise<'answered' | 'missed' | 'not asked'> => {
    if (dialect.isPrompt) connection.seat.admitPoll(inquiry.isInStep ? query : dialect.probe);
    // Something else may be sent during the await.
    if (!(await getInStep(inquiry, asking)) || !inquiry.isInStep) return 'not asked';
    const numbers = await inquiry.ask(query, asking);
    if (!numbers?.length) {
      complain(
        numbers ? `The device has no reading for ${query}` : `${query} got no reading within ${grouped(timeoutMs)} ms.`,
      );
      // At once, because the probe is also what tells the decoder that the query has been given up.
      await getInStep(inquiry, asking);
      return 'missed';
    }
    tally.answered++;
    // Only between queries, because an error in the capture spoils a reply that is under way.
    if (tally.missed > reported && inquiry.isInStep && connection.nowS() >= nextReportS) {
      armed.note('error', `missed ${countOf(tally.missed - reported, 'poll')}, and ${grouped(tally.missed)} in all`);
      [reported, nextReportS] = [tally.missed, connection.nowS() + REPORT_INTERVAL_S];
    }
    return 'answered';
  };

  const round = async (inquiry: Inquiry): Promise<void> => {
    const { opening } = connection;
    const write = async (line: string): Promise<void> => {
      if (dialect.isPrompt) connection.seat.admitPoll(line);
      await armed.write(bytesOf(line + LINE_ENDINGS[ending]), opening);
      tally.sent++;
    };
    const asking = { write, timeoutMs, signals: [signal, opening] };
    const missedBefore = tally.missed;
    let left = queries.length;
    try {
      for (const query of queries) {
        const outcome = await inquiry.turns.take(() => ask(query, inquiry, asking));
        if (outcome === 'not asked') break;
        if (outcome === 'answered') left--;
      }
    } catch (error) {
      complain(messageOf(error));
    }
    if (!signal.aborted) tally.missed += left;
    if (tally.missed === missedBefore) tally.problem = undefined;
  };

  return onGrid(config.everyMs, signal, (skipped) => {
    const inquiry = inquiryNow();
    const isUnplugged = connection.state === 'unplugged';
    if (!inquiry && !isUnplugged) return;
    tally.missed += (skipped + Number(isBusy || isUnplugged)) * queries.length;
    if (!inquiry) return complain('The device is unplugged.');
    if (isBusy) return void (tally.problem ??= problemOf('The last round had not ended. Poll less often.'));
    isBusy = true;
    void round(inquiry).finally(() => (isBusy = false));
  });
}
