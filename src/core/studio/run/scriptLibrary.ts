// The functions that Serial Studio gives its parsers and transforms. This travels as text, so it may use only its arguments.
import type { StudioSettings } from '../../project/script';
import type { Console } from '../../scripts/runtime';

/** Those that would act on the program or the device. A decoder only turns bytes into values, so here they do nothing. */
export const IDLE_FUNCTIONS = [
  'deviceWrite',
  'actionFire',
  'clearPlots',
  'setPlotPoints',
  'setActiveWorkspace',
  'setTerminalVisible',
  'setClockVisible',
  'setStopwatchVisible',
  'setNotificationLogVisible',
  'mqttPublish',
  'apiCall',
  'refreshDashboard',
  'dashboardTick',
];
/** They print to the console. */
export const NOTIFYING_FUNCTIONS = ['notify', 'notifyInfo', 'notifyWarning', 'notifyCritical', 'notifyClear'];

export interface LibraryFacts {
  studio: StudioSettings;
  idle: string[];
  notifying: string[];
}

/** `raw` and `final` hold each dataset's value before and after its transform. */
export function scriptLibrary(
  { studio, idle, notifying }: LibraryFacts,
  { raw, final }: Record<'raw' | 'final', unknown[]>,
  console: Console,
): Record<string, unknown> {
  const cells: { list: unknown[]; at: number; isConstant: boolean }[] = [];
  const handles = new Map<unknown, Map<unknown, number>>();
  const places = new Map<unknown, number>();
  const add = (table: string, name: string, cell: (typeof cells)[number]): void =>
    void handles.set(table, (handles.get(table) ?? new Map<unknown, number>()).set(name, cells.push(cell) - 1));
  for (const [table, registers] of Object.entries(studio.tables ?? {}))
    for (const [name, { value, isConstant }] of Object.entries(registers))
      add(table, name, { list: [value], at: 0, isConstant });
  for (const [at, { known = [] }] of studio.datasets.entries())
    for (const name of known) {
      places.set(name, at).set(String(name), at);
      add('__datasets__', `raw:${name}`, { list: raw, at, isConstant: true });
      add('__datasets__', `final:${name}`, { list: final, at, isConstant: true });
    }

  const tableHandle = (table: unknown, name: unknown): number => handles.get(table)?.get(name) ?? -1;
  const tableGetH = (handle: number): unknown => cells[handle]?.list[cells[handle].at];
  const tableSetH = (handle: number, value: unknown): void => {
    if (cells[handle]?.isConstant === false && value !== undefined && value !== null)
      cells[handle].list[0] = typeof value === 'boolean' ? Number(value) : value;
  };
  const refuse = (): object => ({ ok: false, error: 'A decoder can only turn bytes into values.' });
  return {
    ...Object.fromEntries(idle.map((name) => [name, refuse])),
    ...Object.fromEntries(notifying.map((name) => [name, console.log])),
    Info: 0,
    Warning: 1,
    Critical: 2,
    tableHandle,
    tableGetH,
    tableSetH,
    tableHandleMany: (table: unknown, names: unknown[]) => Array.from(names, (name) => tableHandle(table, name)),
    tableGet: (table: unknown, name: unknown) => tableGetH(tableHandle(table, name)),
    tableSet: (table: unknown, name: unknown, value: unknown) => tableSetH(tableHandle(table, name), value),
    datasetGetRaw: (name: unknown) => raw[places.get(name) ?? -1],
    datasetGetFinal: (name: unknown) => final[places.get(name) ?? -1],
  };
}
