import { shortened } from './budget';
import type { Compaction, Entry, EntryOf } from './transcript';

const TRIMMED_CHARACTERS = 200;

export const latestCompaction = (entries: Entry[]): EntryOf<'compaction'> | undefined =>
  entries.findLast((entry) => entry.kind === 'compaction');

const isSent = ({ kind }: Entry): boolean => kind === 'user' || kind === 'assistant' || kind === 'result';

/** What the model is sent: the entries as they are, or as the last compaction left them and whatever came since. */
export function modelView(entries: Entry[]): Entry[] {
  const compaction = latestCompaction(entries);
  const index = compaction ? entries.lastIndexOf(compaction) : 0;
  const earlier = compaction ? compacted(entries.slice(0, index), compaction) : [];
  return [...earlier, ...entries.slice(index).filter(isSent)].map(withAttachments);
}

function withAttachments(entry: Entry): Entry {
  if (entry.kind !== 'user' || !entry.attached) return entry;
  return { ...entry, text: `${entry.attached.text}\n\n${entry.text}`, attached: undefined };
}

function compacted(entries: Entry[], { text, keptFrom, wholeFrom, context }: Compaction): Entry[] {
  // A turn that was cut in the middle keeps its request.
  const request = entries.slice(0, keptFrom + 1).findLast((entry) => entry.kind === 'user');
  const kept = entries
    .map((entry, i) => (i >= keptFrom || entry === request ? rewritten(entry, i < wholeFrom) : undefined))
    .filter((entry) => entry !== undefined)
    .filter(isSent);
  const users = kept.filter((entry) => entry.kind === 'user');
  users.at(-1)!.context = context;
  if (text) {
    const summary = `<summary of="the earlier conversation">${text.replaceAll('</summary', '< /summary')}</summary>`;
    users[0]!.context = [summary, users[0]!.context].filter(Boolean).join('\n');
  }
  return kept;
}

/** Signed reasoning is bound to the history before it, so it goes. So do old summaries of the project. */
function rewritten(entry: Entry, isTrimmed: boolean): Entry {
  if (entry.kind === 'assistant') {
    const calls = entry.calls.map((call) =>
      isTrimmed && call.arguments.length > 4 * TRIMMED_CHARACTERS ? { ...call, arguments: '{"trimmed":true}' } : call,
    );
    return { ...entry, native: undefined, calls, reasoning: isTrimmed ? '' : entry.reasoning };
  }
  if (entry.kind === 'result' && isTrimmed)
    return { ...entry, pictures: undefined, text: shortened(entry.text, TRIMMED_CHARACTERS, 'run it again if needed') };
  if (entry.kind !== 'user') return entry;
  if (!isTrimmed || !entry.attached) return { ...entry, context: '' };
  const text = `Attached, for attachment.search and attachment.read: ${JSON.stringify(entry.attached.items)}`;
  return { ...entry, context: '', pictures: undefined, attached: { ...entry.attached, text } };
}
