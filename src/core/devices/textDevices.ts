// Simulated devices that print plain lines of text.
import type { SimulatedDevice } from './device';
import { noiseSource, wave } from './device';

export function greenhouse(): SimulatedDevice {
  const noise = noiseSource(1);
  return {
    rateHz: 20,
    banner: ['Greenhouse monitor 1.4.0', 'Sensors found: 4', 'Ready.'],
    line(timeS, index) {
      const air = 22.5 + 1.6 * wave(timeS, 0.07) + 0.18 * noise();
      const soil = 19.4 + 0.5 * wave(timeS - 2, 0.07) + 0.04 * noise();
      const humidity = index % 131 === 130 ? 'nan' : (58 - 6 * wave(timeS - 0.5, 0.07) + 0.5 * noise()).toFixed(1);
      const light = 8200 + 2100 * wave(timeS, 0.045) + 700 * wave(timeS, 0.31) + 60 * noise();
      return `Air temp: ${air.toFixed(2)}°C  Soil temp: ${soil.toFixed(2)}°C  Humidity: ${humidity}%  Light: ${light.toFixed(0)} lx`;
    },
  };
}

export function motor(): SimulatedDevice {
  const noise = noiseSource(2);
  const rateHz = 200;
  let chosenRpm: number | undefined;
  let rpm = 0;
  let slope = 0;
  return {
    rateHz,
    banner: ['Motor controller. Send "speed 1500" or "auto".', 'target (rpm),speed (rpm),current (A)'],
    line(timeS) {
      const target = chosenRpm ?? [1200, 2400, 1800, 600][Math.floor(timeS / 2.5) % 4]!;
      slope += (100 * (target - rpm) - 10 * slope) / rateHz;
      rpm += slope / rateHz;
      return `${target},${(rpm + 14 * noise()).toFixed(0)},${(0.4 + rpm / 2000 + slope / 5000 + 0.05 * noise()).toFixed(2)}`;
    },
    answer(command) {
      const speed = /^speed (\d{1,4})$/.exec(command)?.[1];
      if (!speed && command !== 'auto') return 'Unknown command.';
      chosenRpm = speed ? Number(speed) : undefined;
      return 'OK.';
    },
  };
}

export function imu(): SimulatedDevice {
  const noise = noiseSource(3);
  const axes = (values: number[], spread: number): string =>
    values.map((value, i) => `"${'xyz'[i]}":${(value + spread * noise()).toFixed(3)}`).join(',');
  return {
    rateHz: 100,
    banner: ['\u001B[0;32mI (310) imu: self-test passed\u001B[0m'],
    line(timeS) {
      const [roll, pitch] = [0.5 * wave(timeS, 0.3), 0.35 * wave(timeS, 0.19)];
      const gravity = [-Math.sin(pitch), Math.sin(roll) * Math.cos(pitch), Math.cos(roll) * Math.cos(pitch)];
      const turning = [54 * wave(timeS + 1 / 1.2, 0.3), 24 * wave(timeS + 1 / 0.76, 0.19), 8 * wave(timeS, 0.11)];
      return `{"accel":{${axes(gravity, 0.015)}},"gyro":{${axes(turning, 0.8)}}}`;
    },
  };
}

export function scope(): SimulatedDevice {
  const noise = noiseSource(4);
  return {
    rateHz: 10_000,
    banner: ['mains (V),ripple (V),supply (V)'],
    line(timeS, index) {
      const mains = (1.1 + 0.4 * wave(timeS, 0.2)) * wave(timeS, 50);
      const supply = index % 23_000 === 11_000 ? 2.1 : 3.3 + 0.01 * noise();
      return `${mains.toFixed(3)},${(-2.4 + 0.5 * ((timeS * 1.5) % 1) + 0.02 * noise()).toFixed(3)},${supply.toFixed(3)}`;
    },
  };
}
