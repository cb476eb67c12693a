import { expose, transfer } from 'comlink';
import { applyOperation } from '../core/analysis/catalogue/apply';
import type { Data, Outcome } from '../core/analysis/data';
import { workOut } from '../core/discover/workOut';
import { arraysOf } from '../core/results/contents';

const PERCENT = 100;

function apply(operation: string, inputs: Data[], params: unknown, report: (done: number) => void): Outcome {
  let told = 0;
  const outcome = applyOperation(operation, inputs, params, (done) => {
    if (Math.floor(done * PERCENT) > told) report((told = Math.floor(done * PERCENT)) / PERCENT);
  });
  return transfer(outcome, [...new Set(arraysOf(outcome.outputs).map(({ buffer }) => buffer as ArrayBuffer))]);
}

const api = { workOut, apply };
export type ComputeApi = typeof api;

expose(api);
