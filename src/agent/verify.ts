import type { Proposal } from '../commands/policy';
import type { Services } from '../commands/services';
import type { Project } from '../core/project/project';

/** What an applied change came to, so that the model need not ask. It holds counts and names, and no device data. */
export async function verify(
  { diff, trial, disarms }: Proposal & { kind: 'change' },
  _before: Project,
  results: unknown,
  _services: Services,
): Promise<object> {
  const redecoded = trial?.sources.filter(({ channels }) => channels) ?? [];
  // The most telling come first, since a long result is cut.
  return {
    ...(redecoded.length > 0 && { redecoded }),
    ...(disarms.length > 0 && { disarmed: disarms }),
    results,
    applied: diff.map(
      ({ kind, subject, details }) =>
        `${kind} ${subject}${details.length > 0 ? `: ${details.join('; ').slice(0, 200)}` : ''}`,
    ),
  };
}
