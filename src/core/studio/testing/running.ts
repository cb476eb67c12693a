import { startHarness } from '../../../app/testing/harness';
import { importProject } from '../importProject';

export const imported = (document) => importProject(structuredClone(document), 'x.ssproj', () => 'instance');

export const notesOf = (project) =>
  project.imports.studio.notes.map(({ subject, reason }) => `${subject}: ${reason}`).join('\n');

/** Imports a project, and has its first source receive the reads. */
export async function running(document, ...reads) {
  const harness = await startHarness(null);
  const { sources, report } = await harness.open('bench.ssproj', JSON.stringify(document));
  await harness.run('source.connect', { id: sources[0] });
  for (const read of reads) harness.print(read);
  await harness.engine.settled();
  const channels = await harness.run('channel.list', {});
  const data = {};
  for (const { id, name } of channels) data[name] = await harness.values(id);
  const confirm = async (id, value?) => {
    const { hash, hex: bytes } = await harness.run('control.preview', { id, value });
    await harness.run('control.confirm', { id, value, hash, hex: bytes });
  };
  return { ...harness, report, channels, data, confirm };
}
