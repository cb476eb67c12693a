import { spellChannel } from '../computed/expression';
import { LIMITS } from '../limits';
import type { Alarm } from '../project/alarm';
import type { AlarmBand, Dataset } from './groups';
import { nameOf } from './groups';
import type { Job } from './sources';
import { freeId } from './sources';

const WARNING = 2;

/** A band that leads on through others to an end of the scale is a limit. Any other is a stretch of values. */
function conditionOf(band: AlarmBand, { bands, ranges, has, channel = '' }: Dataset): object {
  const { min, max } = ranges.widget ?? { min: -Infinity, max: Infinity };
  const alarming = bands.filter(({ severity }) => severity >= WARNING);
  const top = alarming
    .toSorted((a, b) => a.min - b.min)
    .reduce((reach, each) => (each.min <= reach ? Math.max(reach, each.max) : reach), band.max);
  const bottom = alarming
    .toSorted((a, b) => b.max - a.max)
    .reduce((reach, each) => (each.max >= reach ? Math.min(reach, each.min) : reach), band.min);
  const [isHigh, isLow] = [top >= max, bottom <= min];
  // A flag sits exactly on its band's end, where a limit is not yet passed.
  if (isHigh && !isLow && !has.led && band.min < max) return { kind: 'high', channel, limit: band.min };
  if (isLow && !isHigh && !has.led && band.max > min) return { kind: 'low', channel, limit: band.max };
  return {
    kind: 'expression',
    expression: `${spellChannel(channel)} >= ${band.min} && ${spellChannel(channel)} <= ${band.max}`,
  };
}

export function addAlarms({ groups, project, notes }: Job): void {
  const made = new Set<string>();
  for (const dataset of groups.flatMap(({ datasets }) => datasets))
    for (const band of dataset.bands.filter(({ severity }) => dataset.channel && severity >= WARNING)) {
      if (made.size >= LIMITS.alarms) {
        notes.add('missing', `An alarm of ${dataset.fields.subject}`, `A project can have ${LIMITS.alarms} alarms.`);
        continue;
      }
      const condition = conditionOf(band, dataset);
      if (made.has(JSON.stringify(condition))) continue;
      made.add(JSON.stringify(condition));
      const isCritical = band.severity > WARNING;
      const name = nameOf(`${dataset.title}: ${band.label ?? (isCritical ? 'critical' : 'warning')}`, 'Alarm');
      project.alarms[freeId(name, 'alarm', project.alarms)] = {
        ...condition,
        name,
        priority: isCritical ? 'critical' : 'medium',
      } as Alarm;
    }
}
