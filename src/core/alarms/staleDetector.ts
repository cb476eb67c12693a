import { Reader } from '../computed/reader';
import { isOutage } from '../engine/intake';
import { isAhead } from '../engine/liveRange';
import type { AlarmOf } from '../project/alarm';
import type { Detector, Wiring } from './detector';

/** No good value for a time. A device that was unplugged is still expected to speak; one that the user disconnected is not. */
export function staleDetector(
  { afterS }: AlarmOf<'stale'>,
  { followers: [follower], latch }: Wiring,
  addedS: number,
): Detector {
  /** When the silence began, by arrival and on the axis. A device's clock can set the two apart. */
  let heardS = addedS;
  let sampledS = follower!.source?.recorder ? follower!.source.toAxis(addedS) : addedS;
  let raisedS = -Infinity;
  const raise = (): void => latch.take((raisedS = sampledS + afterS), NaN, true);
  return {
    read(nowS) {
      const { input, source, isBehind } = follower!;
      if (!source?.recorder) return;
      const { open, ended } = source.intake;
      const wasUnplugged = isOutage(ended?.why) && ended!.atS >= addedS;
      if (open && !wasUnplugged && open.sinceS > heardS) [heardS, sampledS] = [open.sinceS, source.toAxis(open.sinceS)];
      if (input) {
        // A clock that was set forward is no silence.
        const hasTrueTimes = !isAhead(input.series, nowS);
        const reader = new Reader(input, Infinity);
        for (let block; (block = reader.next());) {
          const values = block.columns[0]!;
          for (let i = 0; i < values.length; i++) {
            if (Number.isNaN(values[i])) continue;
            const timeS = block.times[i]!;
            if (hasTrueTimes && timeS - sampledS > afterS) raise();
            // By a device's clock, no time need have passed in a silence.
            latch.take(latch.isOn ? Math.max(timeS, raisedS) : timeS, NaN, false);
            sampledS = Math.max(sampledS, timeS);
            heardS = source.decoding.latestArrivalS;
          }
        }
        follower!.advance(reader.index);
      }
      // While values are on their way, only a port that is silent too is a sure sign.
      const quietSinceS = isBehind ? Math.max(heardS, source.decoding.latestArrivalS) : heardS;
      const isExpected = open ?? isOutage(ended?.why);
      const knownUntilS = source.intake.isMidRead ? source.decoding.latestArrivalS : nowS;
      if (isExpected && knownUntilS - quietSinceS > afterS) raise();
    },
  };
}
