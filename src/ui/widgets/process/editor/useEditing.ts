import { useState } from 'react';
import type { InputOf } from '../../../../commands/all';
import type { Point } from '../../../../core/process/geometry';
import { GRID, isSideways, LARGEST, sizeOf, SMALLEST } from '../../../../core/process/geometry';
import type { ProcessSymbol, Screen, SymbolKind } from '../../../../core/process/screen';
import { messageOf, uniqueName } from '../../../../core/text';
import { useApp } from '../../../app';
import { clamp } from '../../../kit/clamp';

/** Some symbols, or one pipe. */
export interface Selection {
  ids: string[];
  pipe?: string | undefined;
}

type Name = 'symbol.set' | 'symbol.move' | 'symbol.remove' | 'pipe.set' | 'pipe.remove';
export type Step = { [Each in Name]: [Each, Omit<InputOf<Each>, 'widget'>] }[Name];

/** All that the editor can do. Each is one step of undo. */
export interface Editing {
  selection: Selection;
  /** The symbol from which a pipe is being laid. */
  pipeStart: string | undefined;
  problem: string;
  select(selection: Selection): void;
  startPipe(from: string | undefined): void;
  /** Resolves to the ids of what was set, or to nothing if it was refused. */
  apply(...steps: Step[]): Promise<string[] | undefined>;
  add(kind: SymbolKind, at?: Point): Promise<void>;
  connect(from: string, to: string): Promise<void>;
  rotate(ids: string[]): void;
  /** By so many steps of the grid on each side. */
  grow(ids: string[], by: Point): void;
  duplicate(ids: string[]): Promise<void>;
  remove(selection: Selection): void;
}

const COPY_OFFSET = 4 * GRID;

/** The options that give a symbol this size on screen. */
export function sized(symbol: ProcessSymbol, across: number, down: number): { w: number; h: number } {
  const [w, h] = (isSideways(symbol) ? [down, across] : [across, down]).map((length) =>
    clamp(length, SMALLEST, LARGEST),
  );
  return { w: w!, h: h! };
}

export function useEditing(widget: string, { symbols, pipes }: Screen): Editing {
  const { run } = useApp();
  const [chosen, select] = useState<Selection>({ ids: [] });
  const [pipeStart, startPipe] = useState<string>();
  const [problem, setProblem] = useState('');

  const apply: Editing['apply'] = async (...steps) => {
    const batch = steps.map(([command, args]) => ({ command, args: { widget, ...args } }));
    try {
      const results = batch.length > 0 ? await run('project.change', { steps: batch }) : [];
      setProblem('');
      return results.flatMap((result) => (result as { id: string } | undefined)?.id ?? []);
    } catch (error) {
      return void setProblem(messageOf(error).replace(/^widgets\.\S+: /, ''));
    }
  };
  const setEach = (ids: string[], patch: (symbol: ProcessSymbol) => Partial<ProcessSymbol>): void =>
    void apply(...ids.map((id): Step => ['symbol.set', { id, ...patch(symbols[id]!) }]));

  return {
    // Undo may have taken away what was chosen.
    selection: { ids: chosen.ids.filter((id) => id in symbols), pipe: pipes[chosen.pipe ?? ''] && chosen.pipe },
    pipeStart: symbols[pipeStart ?? ''] && pipeStart,
    problem,
    select,
    startPipe,
    apply,
    async add(kind, at) {
      select({ ids: (await apply(['symbol.set', { kind, ...at }])) ?? [] });
    },
    async connect(from, to) {
      startPipe(undefined);
      if (from !== to) select({ ids: [], pipe: (await apply(['pipe.set', { from, to }]))?.[0] });
    },
    rotate: (ids) => setEach(ids, ({ rotation = 0 }) => ({ rotation: ((rotation + 90) % 360) as 0 })),
    grow: (ids, by) =>
      setEach(ids, (symbol) => {
        const { w, h } = sizeOf(symbol);
        const [across, down] = isSideways(symbol) ? [h, w] : [w, h];
        return sized(symbol, across + 2 * GRID * by.x, down + 2 * GRID * by.y);
      }),
    async duplicate(ids) {
      const copies = new Map<string, string>();
      for (const id of ids) {
        const stem = id.replace(/_\d+$/, '').slice(0, 56);
        copies.set(
          id,
          uniqueName(stem, (each) => each in symbols || [...copies.values()].includes(each)),
        );
      }
      const copyOfSymbol = (id: string): Step => {
        const { x, y, ...rest } = symbols[id]!;
        return ['symbol.set', { ...rest, id: copies.get(id), x: x + COPY_OFFSET, y: y + COPY_OFFSET }];
      };
      const copiesOfPipes = Object.values(pipes)
        .filter(({ from, to }) => copies.has(from) && copies.has(to))
        .map((pipe): Step => ['pipe.set', { ...pipe, from: copies.get(pipe.from), to: copies.get(pipe.to) }]);
      if (await apply(...ids.map(copyOfSymbol), ...copiesOfPipes)) select({ ids: [...copies.values()] });
    },
    remove({ ids, pipe }) {
      if (pipe !== undefined) void apply(['pipe.remove', { id: pipe }]);
      else if (ids.length > 0) void apply(['symbol.remove', { ids }]);
    },
  };
}
