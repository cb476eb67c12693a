import type { StoreApi } from 'zustand/vanilla';
import type { Data, Image, Outcome } from '../../core/analysis/data';
import type { InstrumentApi } from '../../core/engine/instrumentApi';
import type { Results } from '../../core/project/analysis';
import type { Outputs } from '../../core/results/contents';
import type { Figure } from '../../core/results/figure';
import type { Picture } from '../command';

/** The Analysis page's state that is no part of the project. */
export interface Bench {
  /** The open project's objects that nobody has kept, the oldest first. */
  transient: Results;
  /** The objects on show, in the order of an operation's inputs. */
  shown: string[];
  /** The name of a quantity to point out. */
  quantity?: string | undefined;
}

/** The arrays of objects, by their digest. */
export interface ContentStore {
  /** From memory, or else from storage. */
  get(content: string): Promise<Outputs | undefined>;
  /** In memory only, for as long as there is room. */
  hold(content: string, outputs: Outputs): void;
  save(content: string, outputs: Outputs): Promise<void>;
  /** Deletes from storage all but those that `wanted` names. */
  sweep(wanted: () => Promise<string[]>): Promise<void>;
}

export interface AnalysisService {
  readonly store: StoreApi<Bench>;
  readonly contents: ContentStore;
  /** Runs an operation of the catalogue away from the page's thread. */
  apply(
    job: { operation: string; inputs: Data[]; params: unknown },
    report: (done: number) => void,
    signal: AbortSignal,
  ): Promise<Outcome>;
  frame: InstrumentApi<never>['picture'];
  /** The brightness of a picture file's pixels. */
  decode(file: Blob): Promise<Image>;
  /** A PNG, in the light theme. */
  draw(figure: Exclude<Figure, { kind: 'table' }>): Promise<Picture>;
}
