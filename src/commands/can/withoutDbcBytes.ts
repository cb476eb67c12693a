import type { Project } from '../../core/project/project';

/** For a model, which reads a DBC a few messages at a time with can.messages. */
export const withoutDbcBytes = (project: Project): Project => ({
  ...project,
  sources: Object.fromEntries(
    Object.entries(project.sources).map(([id, source]) => {
      const { decoder } = source;
      const dbc = decoder.kind === 'can' && decoder.dbc;
      return [id, dbc ? { ...source, decoder: { ...decoder, dbc: { ...dbc, base64: '' } } } : source];
    }),
  ),
});
