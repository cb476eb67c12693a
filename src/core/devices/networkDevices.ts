// Simulated devices that give the bytes of a network link, so that a project made around one fits the real thing.
import { readRecord, recordOf } from '../network/topicRecord';
import { bytesOf } from '../text';
import type { SimulatedDevice } from './device';
import { noiseSource, settingAnswer, wave } from './device';

const message = (topic: string, payload: string, isRetained = false): string =>
  recordOf(topic, bytesOf(payload), isRetained).trimEnd();

/** A broker with a thermostat, a smart plug and a weather station on it. */
export function broker(): SimulatedDevice {
  const rateHz = 5;
  const noise = noiseSource(21);
  const settings = { target: 21, lamp: 1 };
  const obey = settingAnswer(settings, { target: [10, 28], lamp: [0, 1] });
  let [room, isHeating] = [20.4, true];
  return {
    rateHz,
    banner: [message('home/status', 'online', true)],
    line(timeS) {
      if (Math.abs(room - settings.target) > 0.4) isHeating = room < settings.target;
      room += (isHeating ? 0.2 : -0.12) / rateHz;
      const watts = 85 + 900 * Number(isHeating) + 60 * settings.lamp + 8 * noise();
      const outside = `temp:${(8 + 2 * wave(timeS, 0.01)).toFixed(1)}°C wind:${(4 + 2 * wave(timeS, 0.07) + 0.3 * noise()).toFixed(1)}m/s`;
      return [
        message('home/room/temperature', (room + 0.02 * noise()).toFixed(2)),
        message('home/room/target', String(settings.target)),
        message('home/heater', isHeating ? 'ON' : 'OFF'),
        message('home/lamp', settings.lamp ? 'ON' : 'OFF'),
        message('home/meter', `{"power":${watts.toFixed(0)},"voltage":${(230 + noise()).toFixed(1)}}`),
        message('home/outside', outside),
      ].join('\r\n');
    },
    answer(command) {
      const { topic = '', text = '' } = readRecord(command) ?? {};
      const name = /^home\/(?:room\/)?(\w+)\/set$/.exec(topic)?.[1];
      return message('home/result', obey(`${name} ${text.replace(/^ON$/, '1').replace(/^OFF$/, '0')}`));
    },
  };
}

/** A rover that sends one JSON object in each WebSocket message. */
export function telemetry(): SimulatedDevice {
  const rateHz = 20;
  const noise = noiseSource(22);
  const settings = { throttle: 60 };
  let speed = 1.5;
  const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));
  return {
    rateHz,
    banner: [],
    line(timeS) {
      const slope = wave(timeS, 0.08);
      speed += (settings.throttle * (0.04 - 0.008 * slope) - speed) / rateHz;
      const current = 0.3 + settings.throttle * (0.06 + 0.02 * slope) + 0.1 * noise();
      return JSON.stringify({
        throttle: settings.throttle,
        speed: rounded(speed + 0.02 * noise(), 2),
        heading: rounded((40 + 6 * timeS + 15 * wave(timeS, 0.11)) % 360, 1),
        battery: { voltage: rounded(12.5 - 0.09 * current, 2), current: rounded(current, 2) },
        rssi: Math.round(-61 + 7 * wave(timeS, 0.03) + noise()),
      });
    },
    answer: settingAnswer(settings, { throttle: [0, 100] }),
  };
}
