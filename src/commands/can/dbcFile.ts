// A DBC that is dropped or picked.
import { carriesCan } from '../../core/can/carriesCan';
import { DBC_TOO_LARGE, packDbc } from '../../core/can/packedDbc';
import { parseDbc } from '../../core/can/parseDbc';
import { encodingOf } from '../../core/files/encoding';
import { LIMITS } from '../../core/limits';
import type { PackedDbc } from '../../core/project/can';
import type { SourceConfig } from '../../core/project/source';
import { textOf, uniqueName } from '../../core/text';
import type { Context } from '../command';

const DBC_START = /^\uFEFF?\s*VERSION\s+"[^"]*"\s+NS_\s*:/;

export const isDbc = (name: string, head: Uint8Array): boolean => /\.dbc$/i.test(name) || DBC_START.test(textOf(head));

/** Throws, naming the line, unless it is a DBC. */
export async function readDbcFile(file: Blob, name: string): Promise<PackedDbc> {
  if (file.size > LIMITS.dbcBytes) throw new Error(DBC_TOO_LARGE);
  const bytes = await file.bytes();
  // The first degree sign may come after a megabyte of plain ASCII.
  const firstSign = bytes.findIndex((byte) => byte > 0x7f);
  const text = new TextDecoder(firstSign < 0 ? undefined : encodingOf(bytes.subarray(firstSign))).decode(bytes);
  parseDbc(text);
  return packDbc(name, text);
}

const dbcOf = ({ decoder }: SourceConfig): PackedDbc | undefined => (decoder.kind === 'can' ? decoder.dbc : undefined);

const giving = (id: string, { decoder }: SourceConfig, dbc: PackedDbc): object => ({
  command: 'source.update',
  args: { id, decoder: { ...(decoder.kind === 'can' && decoder), kind: 'can', dbc } },
});

/**
 * It goes to the CAN sources that have none, or else replaces the one of that name or the only one. With no CAN source,
 * it goes to a port that has been silent, as an adapter is until it is opened, or to a new source that waits for one.
 */
export async function openDbc(file: Blob, name: string, context: Context): Promise<{ sources: string[] }> {
  const { engine, project, change } = context;
  const dbc = await readDbcFile(file, name);
  const statuses = (await engine.snapshot()).sources;
  const { sources } = project.history.project;
  const onCan = statuses.filter(({ id, format }) => carriesCan(sources[id]!.decoder, format));
  const silent = statuses.filter(
    ({ id, bytes }) => bytes === 0 && sources[id]!.link.kind === 'serial' && sources[id]!.decoder.kind === 'auto',
  );
  const chosen = [
    onCan.filter(({ id }) => !dbcOf(sources[id]!)),
    onCan.filter(({ id }) => onCan.length === 1 || dbcOf(sources[id]!)?.name === dbc.name),
    onCan.length === 0 && silent.length === 1 ? silent : [],
  ].find(({ length }) => length > 0);
  if (!chosen && onCan.length > 0)
    throw new Error("Each CAN source has another DBC already. Choose this one in the right source's decoder.");
  const ids = chosen?.map(({ id }) => id) ?? [uniqueName('can', (id) => id in sources)];
  const added = { id: ids[0], name: 'CAN bus', link: { kind: 'serial' }, decoder: { kind: 'can', dbc } };
  await change({
    steps: chosen ? ids.map((id) => giving(id, sources[id]!, dbc)) : [{ command: 'source.add', args: added }],
  });
  await engine.settled();
  return { sources: ids };
}

/** A log that is opened after its DBC takes it over from the source that was made to hold it. */
export async function takeWaitingDbc(id: string, { engine, project, change }: Context): Promise<void> {
  const statuses = (await engine.snapshot()).sources;
  const { sources, senders, widgets } = project.history.project;
  if (!statuses.some((status) => status.id === id && carriesCan(sources[id]!.decoder, status.format))) return;
  const holders = statuses.filter((status) => dbcOf(sources[status.id]!));
  if (new Set(holders.map((status) => dbcOf(sources[status.id]!)!.base64)).size !== 1) return;
  const { id: holder, capture } = holders[0]!;
  const { link } = sources[holder]!;
  const isUnused =
    !capture &&
    link.kind === 'serial' &&
    link.usbVendorId === undefined &&
    Object.keys({ ...senders, ...widgets }).length === 0 &&
    Object.keys(sources).length === 2;
  await change({
    steps: [
      giving(id, sources[id]!, dbcOf(sources[holder]!)!),
      ...(isUnused ? [{ command: 'source.remove', args: { id: holder } }] : []),
    ],
  });
  await engine.settled();
}
