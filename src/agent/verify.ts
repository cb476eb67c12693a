import { checkLayout } from '../commands/dashboard/layoutCheck';
import type { Proposal } from '../commands/policy';
import type { Services } from '../commands/services';
import { widgetsOf } from '../core/project/autoDashboard';
import { sourceOf } from '../core/project/keys';
import type { Project } from '../core/project/project';
import { channelsOf } from '../core/project/references';
import { shortened } from './budget';

const DETAIL_CHARACTERS = 200;

async function widgetsShowing(ids: string[], { project, engine }: Services): Promise<string[]> {
  const shown = widgetsOf(project.history.project, (await engine.snapshot()).channels);
  return Object.keys(shown).filter((id) => channelsOf(shown[id]!).some((each) => ids.includes(each)));
}

/** What an applied change came to, so that the model need not ask. It holds counts and names, and no device data. */
export async function verify(
  { diff, trial, disarms }: Proposal & { kind: 'change' },
  before: Project,
  results: unknown,
  services: Services,
): Promise<object> {
  const redecoded = (trial?.sources ?? []).flatMap(({ id, decoded, rejected, channels }) =>
    channels ? { source: id, framesDecoded: decoded, framesRejected: rejected, channels } : [],
  );
  const { sources, widgets, channels, computed } = services.project.history.project;
  const problems = await checkLayout(
    services,
    (id, widget) =>
      widgets[id] !== before.widgets[id] ||
      channelsOf(widget).some(
        (channel) =>
          channels[channel] !== before.channels[channel] ||
          sources[sourceOf(channel)] !== before.sources[sourceOf(channel)],
      ),
  );
  const computedIds = Object.keys(computed).filter((id) => !(id in before.computed));
  // The most telling come first, since a long result is cut.
  return {
    layoutProblems: problems.map(({ widget, message }) => `${widget}: ${message}`),
    ...(redecoded.length > 0 && { redecoded }),
    ...(disarms.length > 0 && { disarmed: `${disarms.join(', ')}. They send nothing until the user arms them again.` }),
    results,
    ...(computedIds.length > 0 && { plottedIn: await widgetsShowing(computedIds, services) }),
    applied: diff.map(
      ({ kind, subject, details }) =>
        `${kind} ${subject}${details.length > 0 ? `: ${shortened(details.join('; '), DETAIL_CHARACTERS, 'all was applied')}` : ''}`,
    ),
  };
}
