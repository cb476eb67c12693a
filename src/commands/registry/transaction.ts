import { plottedWith, variablesOf } from '../../core/computed/kinds';
import type { EngineApi, Trial } from '../../core/engine/api';
import { isSame } from '../../core/isSame';
import type { Change } from '../../core/project/history';
import { channelsOf } from '../../core/project/references';
import { messageOf } from '../../core/text';
import type { Edit, Facts } from '../command';

/** With fewer, there may not be a whole frame yet. */
const BYTES_TO_JUDGE = 256;

export interface Step {
  edit: Edit;
  input: unknown;
}

export interface Transaction {
  change: Change;
  results: unknown[];
  facts: Facts;
}

export function inStep<Result>(index: number, count: number, name: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw count === 1 ? cause : new Error(`Step ${index + 1} (${name}): ${messageOf(cause)}`, { cause });
  }
}

export const changedDecoders = ({ before, after }: Pick<Change, 'before' | 'after'>): string[] =>
  Object.keys(after.sources).filter(
    (id) => !isSame(after.sources[id]!.decoder, before.sources[id]?.decoder ?? { kind: 'auto' }),
  );

/** Such a decoder can put what the device said into its errors and its channels' names. */
export const bringsProgrammableDecoder = ({ change }: Transaction): boolean =>
  changedDecoders(change).some((id) => ['script', 'regex'].includes(change.after.sources[id]!.decoder.kind));

/** Throws if a decoder that the change brings cannot work. Resolves to whether it brings any. */
export async function checkDecoders({ change }: Transaction, engine: EngineApi): Promise<boolean> {
  const ids = changedDecoders(change);
  for (const id of ids) {
    const problem = await engine.problemWith(change.after.sources[id]!.decoder);
    if (problem) throw new Error(`decoder: ${problem}`);
  }
  return ids.length > 0;
}

/** What a transaction would make of the data at hand. */
export async function trialOf({ change }: Transaction, engine: EngineApi): Promise<Trial> {
  const { before, after, shown } = change;
  const changedIn = (collection: 'sources' | 'channels'): string[] =>
    Object.keys(after[collection]).filter((id) => after[collection][id] !== before[collection][id]);
  const newlyShown = Object.entries(after.widgets).flatMap(([id, widget]) =>
    channelsOf(widget).filter((channel) => !shown[id] || !channelsOf(shown[id]).includes(channel)),
  );
  const computed = Object.entries(after.computed)
    .filter(
      ([id, definition]) =>
        definition !== before.computed[id] ||
        variablesOf(definition).some((name) => after.variables[name] !== before.variables[name]),
    )
    .flatMap(([id, definition]) => plottedWith(id, definition));
  // Signals of another scale would flatten a new average, which is what most needs a look.
  const channels = computed.length > 0 ? computed : [...changedIn('channels'), ...newlyShown];
  const { sources, channels: settings } = after;
  const trial = await engine.tryOut(
    { sources, channels: settings, computed: after.computed, variables: after.variables },
    changedIn('sources'),
    channels,
  );
  for (const id of changedDecoders(change)) {
    const { decoded, rejected } = trial.sources.find((source) => source.id === id) ?? {};
    const { bytes = 0, notices = [], problem } = trial.details[id] ?? {};
    // A poll that is not armed yet has had no replies, and a CAN adapter that is not open no frames.
    const { kind } = after.sources[id]!.decoder;
    if (kind === 'replies' || kind === 'modbus' || (kind === 'can' && !isSame(after.senders, before.senders))) continue;
    if (decoded === 0 && (bytes >= BYTES_TO_JUDGE || problem)) {
      throw new Error(
        `That decoder finds no frame in the ${bytes} bytes at hand (${rejected} not plotted), so the user was not asked. ${notices.join(' ')} decoder.try shows why.`,
      );
    }
  }
  return trial;
}
