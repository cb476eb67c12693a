import { useMemo } from 'react';
import { useStore } from 'zustand';
import type { Bench } from '../../commands/services/analysisService';
import type { Results } from '../../core/project/analysis';
import type { App } from '../app';
import { useApp, useProject } from '../app';

export const useBench = <Part>(select: (bench: Bench) => Part): Part => useStore(useApp().bench, select);

export const resultsNow = ({ bench, project }: App): Results => ({
  ...bench.getState().transient,
  ...project.getState().project.results,
});

/** Every object, kept or not. */
export function useResults(): Results {
  const transient = useBench((bench) => bench.transient);
  const kept = useProject(({ project }) => project.results);
  return useMemo(() => ({ ...transient, ...kept }), [transient, kept]);
}
