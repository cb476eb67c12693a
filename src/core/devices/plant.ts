import type { SimulatedDevice } from './device';
import { noiseSource, settingAnswer, wave, within } from './device';

const RATE_HZ = 20;
const STEP_S = 1 / RATE_HZ;
const TANK_LITRES = 20;
const PIPEWORK_LITRES = 2;
const LITRES_PER_MIN = { supply: 110, pump: 42, outletWhenFull: 90 };
const FEED = { celsius: 50, fillsBelow: 55, fillsTo: 75 };
const HEATER_KW = 66;
const KJ_PER_LITRE_KELVIN = 4.18;
/** An interlock keeps the batch tank from overflowing. */
const BATCH_PERCENT = { stopsPump: 97, restartsPump: 92 };

const percentOf = (litresPerMin: number): number => (litresPerMin / 60 / TANK_LITRES) * 100 * STEP_S;

/** A feed tank that refills itself, pumped through a heater into a batch tank, which drains through a valve by Torricelli's law. */
export function plant(): SimulatedDevice {
  const noise = noiseSource(9);
  const settings = { pump: 1, outlet: 60, setpoint: 60 };
  let [feed, batch, celsius, flow, heatKw] = [58, 48, 59, LITRES_PER_MIN.pump, HEATER_KW];
  let [isFilling, isHeating, isFull] = [true, true, false];
  return {
    rateHz: RATE_HZ,
    banner: [
      'Tank plant. Send "pump 0", "outlet 80" or "setpoint 65".',
      'feed (%),batch (%),temperature (°C),setpoint (°C),inflow (L/min),outflow (L/min),outlet (%),inlet,pump,heater',
    ],
    line(timeS) {
      isFilling = feed < (isFilling ? FEED.fillsTo : FEED.fillsBelow);
      isFull = batch > (isFull ? BATCH_PERCENT.restartsPump : BATCH_PERCENT.stopsPump);
      const isPumping = settings.pump > 0 && !isFull;
      isHeating = isPumping && celsius < settings.setpoint + (isHeating ? 0.4 : -0.4);

      flow += ((isPumping ? LITRES_PER_MIN.pump * (1 + 0.04 * wave(timeS, 0.13)) : 0) - flow) * 2 * STEP_S;
      const outflow = LITRES_PER_MIN.outletWhenFull * (settings.outlet / 100) * Math.sqrt(batch / 100);
      feed += percentOf((isFilling ? LITRES_PER_MIN.supply : 0) - flow);
      batch = within(batch + percentOf(flow - outflow), 0, 100);
      heatKw += ((isHeating ? HEATER_KW : 0) - heatKw) * 1.5 * STEP_S;
      const litres = PIPEWORK_LITRES + (batch / 100) * TANK_LITRES;
      celsius += ((heatKw / KJ_PER_LITRE_KELVIN + (flow / 60) * (FEED.celsius - celsius)) / litres) * STEP_S;

      const metered = (value: number): string => (value * (1 + 0.004 * noise())).toFixed(1);
      return [
        feed.toFixed(1),
        batch.toFixed(1),
        (celsius + 0.015 * noise()).toFixed(2),
        settings.setpoint,
        metered(flow),
        metered(outflow),
        settings.outlet,
        ...[isFilling, isPumping, isHeating].map(Number),
      ].join(',');
    },
    answer: settingAnswer(settings, { pump: [0, 1], outlet: [0, 100], setpoint: [50, 72] }),
  };
}
