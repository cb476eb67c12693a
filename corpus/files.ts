import { readFileSync } from 'node:fs';
import path from 'node:path';

/** Public captures are read where they lie, and are never copied into the project. */
export function corpusPath(...parts) {
  if (!process.env.CORPUS) throw new Error('Set CORPUS to the folder that holds devices/ and provider-streams/.');
  return path.join(process.env.CORPUS, ...parts);
}

export const readCorpus = (...parts) => readFileSync(corpusPath(...parts));

/** The events of a provider's recorded stream. */
export const eventsOf = (name) =>
  readCorpus('provider-streams', `${name}.chunks.txt`)
    .toString()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
