import { createStore } from 'zustand/vanilla';
import type { AnalysisService, Bench } from '../commands/services/analysisService';
import { StoredContents } from '../storage/contentStore';
import type { Database } from '../storage/database';
import type { ProjectSession } from './projectSession';

const emptyBench = (): Bench => ({ transient: {}, shown: [] });

export function startAnalysis(
  database: Database,
  project: ProjectSession,
  apply: AnalysisService['apply'],
  instruments: { picture: AnalysisService['frame'] },
): AnalysisService {
  const store = createStore(emptyBench);
  let projectId = project.id;
  project.store.subscribe(() => {
    if (project.id !== projectId) store.setState(emptyBench(), true);
    projectId = project.id;
  });
  return {
    store,
    contents: new StoredContents(database),
    apply,
    frame: (query) => instruments.picture(query),
    decode: async (file) => (await import('../ui/analysis/pictures')).brightnessOf(file),
    draw: async (figure) => (await import('../ui/analysis/pictures')).pictureOf(figure),
  };
}
