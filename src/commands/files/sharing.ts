// A script or a payload may need its password, so stars would break the file. The user decides instead.
import * as z from 'zod';
import type { Project } from '../../core/project/project';
import { findSecrets } from '../../core/secrets/findSecrets';

export const keepSecrets = z
  .literal('keep')
  .optional()
  .meta({ description: 'Export it even if it seems to hold one.' });

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];

const nameOf = ({ title, name }: { title?: string; name?: string }): string | undefined => title ?? name;

export function refuseSecretIn(item: unknown, noun: string, name: string): void {
  const [secret] = findSecrets([JSON.stringify(item), ...textsIn(item)].join('\n'));
  if (secret)
    throw new Error(
      `The ${noun} "${name}" seems to hold a secret (${secret.kind}). Take it out, or choose to keep secrets.`,
    );
}

export function refuseSecretsInProject({ sources, computed, widgets, senders, snippets, macros }: Project): void {
  const parts = {
    source: sources,
    channel: computed,
    widget: widgets,
    sender: senders,
    snippet: snippets,
    macro: macros,
  };
  for (const [noun, entries] of Object.entries(parts))
    for (const [id, entry] of Object.entries(entries)) refuseSecretIn(entry, noun, nameOf(entry) || id);
}
