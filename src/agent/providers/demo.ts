import { pause } from '../../core/pause';
import type { Measurement } from '../../core/analysis/measure';
import type { ProjectSummary } from '../context';
import { summaryIn } from '../context';
import type { Entry, Reply, ToolCall } from '../transcript';
import { newCallId } from '../transcript';
import type { Provider } from './provider';

const WORD_INTERVAL_MS = 12;
const SMOOTHING_SAMPLES = 20;
const REPERTOIRE =
  'I am a **script**, not a model, so I know only a few requests:\n\n- add a **gauge** or a **value** for a channel\n- **smooth** a channel\n- **measure** a channel\n\nAdd a model in the settings to ask for anything else.';

/** Drives the real tools, cards and undo from a few keywords, so that all of it can be tried with no key. */
export const demoProvider: Provider = {
  async complete({ entries, signal, onProgress }) {
    const reply = { ...scriptedReply(entries), reasoning: '' };
    let text = '';
    for (const word of reply.text.split(/(?<= )/)) {
      await pause(WORD_INTERVAL_MS);
      signal.throwIfAborted();
      onProgress({ text: (text += word), reasoning: '' });
    }
    return { ...reply, hitLimit: false };
  },
};

const call = (name: string, args: object): ToolCall => ({
  id: newCallId(),
  providerId: '',
  name,
  arguments: JSON.stringify(args),
});

function scriptedReply(entries: Entry[]): Omit<Reply, 'reasoning'> {
  const last = entries.findLast(({ kind }) => kind === 'user' || kind === 'result');
  if (last?.kind === 'result') return { text: describeResult(last), calls: [] };
  const request = last?.kind === 'user' ? last.text.toLowerCase() : '';
  const summary = summaryIn(entries);
  const [first] = Object.keys(summary.channels ?? {});
  if (!first)
    return { text: `There are no channels yet. Connect a device or try a demo first.\n\n${REPERTOIRE}`, calls: [] };
  const plotted = Object.values(summary.widgets ?? {}).flatMap((widget) => widget.channels ?? []);
  const channel = channelNamedIn(request, summary) ?? plotted[0] ?? first;

  const steps = request.split(/,|\band\b/).flatMap((clause) => {
    const id = channelNamedIn(clause, summary) ?? channel;
    return [
      /smooth|average|filter/.test(clause) && { command: 'channel.smooth', args: { id, samples: SMOOTHING_SAMPLES } },
      /gauge|dial/.test(clause) && { command: 'widget.add', args: { kind: 'gauge', channel: id } },
      /value|readout/.test(clause.replace(/(?:of|for|smooth|the) value/, '')) && {
        command: 'widget.add',
        args: { kind: 'value', channel: id },
      },
    ].filter(Boolean);
  });
  if (steps.length > 0) return { text: 'Here is a change for that.', calls: [call('change', { steps })] };
  if (/measure|range|mean|frequency|max|min|nois/.test(request))
    return { text: '', calls: [call('channel_measure', { id: channel })] };
  return { text: REPERTOIRE, calls: [] };
}

function channelNamedIn(request: string, { channels = {} }: ProjectSummary): string | undefined {
  const words = ` ${request.replace(/[^\p{L}\p{N}]+/gu, ' ')} `;
  const isNamed = (name: string): boolean =>
    words.includes(
      ` ${name
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, ' ')
        .trim()} `,
    );
  const named = Object.entries(channels)
    .map(([id, { name = id.slice(id.indexOf('.') + 1) }]) => ({ id, name }))
    .filter(({ name }) => isNamed(name))
    .toSorted((a, b) => b.name.length - a.name.length);
  return named[0]?.id;
}

function describeResult({ status, text, hasDeviceData }: Entry & { kind: 'result' }): string {
  if (status !== 'ok') return status === 'failed' ? `That did not work: ${text}` : 'All right, I left it.';
  if (!hasDeviceData) return 'Done. Undo is just below if you want it back as it was.';
  const { count, min, max, mean, std, frequency } = JSON.parse(text) as Measurement;
  const rows = Object.entries({ Minimum: min, Maximum: max, Mean: mean, Deviation: std, 'Frequency (Hz)': frequency });
  const table = rows
    .map(([name, value]) => `| ${name} | ${value === null ? 'none' : Number(value.toPrecision(5))} |`)
    .join('\n');
  return `Measured over ${count} samples:\n\n| Quantity | Value |\n|---|--:|\n${table}`;
}
