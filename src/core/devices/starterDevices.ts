// Simulated devices that speak something other than plain text.
import { crcOf } from '../decode/binary/checksum';
import type { SimulatedDevice } from './device';
import { noiseSource, wave } from './device';

/** It sails around a point in the open Atlantic. */
export function gps(): SimulatedDevice {
  const noise = noiseSource(5);
  const sentence = (body: string): string => {
    const sum = Array.from(body).reduce((xor, letter) => xor ^ letter.charCodeAt(0), 0);
    return `$${body}*${sum.toString(16).toUpperCase().padStart(2, '0')}`;
  };
  const minutes = (degrees: number, digits: number): string =>
    String(Math.floor(degrees)).padStart(digits, '0') + ((degrees % 1) * 60).toFixed(5).padStart(8, '0');
  return {
    rateHz: 5,
    banner: [],
    line(timeS) {
      const time = new Date(43_200_000 + timeS * 1000).toISOString().slice(11, 22).replaceAll(':', '');
      const place = `${minutes(30.5 + 0.0004 * wave(timeS, 0.02), 2)},N,${minutes(40.5 + 0.0005 * wave(timeS + 12.5, 0.02), 3)},W`;
      const [knots, course] = [(11 + 0.4 * noise()).toFixed(2), ((timeS * 7.2) % 360).toFixed(1)];
      const fix = `1,${String(9 + Math.round(2 * wave(timeS, 0.03))).padStart(2, '0')},0.9,${(2 + wave(timeS, 0.2) + 0.1 * noise()).toFixed(1)},M,30.0,M,,`;
      return `${sentence(`GNRMC,${time},A,${place},${knots},${course},010125,,,A`)}\r\n${sentence(`GNGGA,${time},${place},${fix}`)}`;
    },
  };
}

/** AA 55, a counter, three 16-bit numbers, a float, and CRC-16/MODBUS. One frame in 200 is damaged. */
export function packet(): SimulatedDevice {
  const noise = noiseSource(6);
  const crc = crcOf({ width: 16, poly: 0x8005, init: 0xff_ff, refin: true, refout: true, xorout: 0 });
  return {
    rateHz: 100,
    banner: [],
    line(timeS, index) {
      const frame = new Uint8Array(15);
      const view = new DataView(frame.buffer);
      frame.set([0xaa, 0x55, index & 0xff]);
      view.setInt16(3, 1500 * wave(timeS, 0.5) + 20 * noise(), true);
      view.setInt16(5, 900 * wave(timeS, 0.23) + 20 * noise(), true);
      view.setUint16(7, 3900 + 150 * wave(timeS, 0.05) + 3 * noise(), true);
      view.setFloat32(9, 24 + 2 * wave(timeS, 0.1) + 0.05 * noise(), true);
      view.setUint16(13, crc(frame, 0, 13), true);
      if (index % 200 === 199) frame[6]! ^= 0x10;
      return frame;
    },
  };
}

/** A position loop around the plant 1 / (s² + 10 s). With kp 100 alone, its damping is 0.5 at 10 rad/s. */
export function pid(): SimulatedDevice {
  const rateHz = 1000;
  const substeps = 10;
  const stepS = 1 / rateHz / substeps;
  const gains = { kp: 100, ki: 0, kd: 0 };
  let chosen: number | undefined;
  let [setpoint, output, speed, integral] = [0, 0, 0, 0];
  return {
    rateHz,
    banner: [
      'PID loop. Send "kp 150", "ki 20", "kd 2", "set 0.5", "step" or "auto".',
      'time (ms),setpoint,output,drive,kp,ki,kd',
    ],
    line(timeS, index) {
      setpoint = chosen ?? Math.floor((timeS + 2) / 3) % 2;
      const driveNow = (): number => gains.kp * (setpoint - output) + gains.ki * integral - gains.kd * speed;
      const printed = `${index},${setpoint},${output.toFixed(5)},${driveNow().toFixed(3)},${gains.kp},${gains.ki},${gains.kd}`;
      for (let i = 0; i < substeps; i++) {
        speed += (driveNow() - 10 * speed) * stepS;
        output = Math.min(1e6, Math.max(-1e6, output + speed * stepS));
        integral += (setpoint - output) * stepS;
      }
      return printed;
    },
    answer(command) {
      const [, name, value] = /^(kp|ki|kd|set) (-?\d{1,4}(?:\.\d+)?)$/.exec(command) ?? [];
      if (name === 'set') chosen = Number(value);
      else if (name) gains[name as keyof typeof gains] = Number(value);
      else if (command === 'step') chosen = setpoint === 0 ? 1 : 0;
      else if (command === 'auto') chosen = undefined;
      else return 'Unknown command.';
      return 'OK.';
    },
  };
}
