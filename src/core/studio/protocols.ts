// The built-in parsers for which Sonde has a decoder of its own.
import { KNOT_M_S } from '../decode/protocols/nmeaSentences';
import type { DecoderConfig } from '../project/decoding';

export interface Protocol {
  decoder: DecoderConfig;
  /** Sonde's channel for each place in the parser's row, and what to multiply it by. */
  places: (string | [slug: string, scale: number] | undefined)[];
}

export const microphoneOf = (isStereo = false): Protocol => ({
  decoder: { kind: 'audio' },
  places: isStereo ? ['Left', 'Right'] : ['Sound'],
});

export const PROTOCOLS: Record<string, Protocol> = {
  nmea_0183: {
    decoder: { kind: 'gnss', acceptUnchecked: true },
    places: ['lat', 'lon', 'altitude', 'fix_quality', 'satellites', 'hdop', ['speed', 1 / KNOT_M_S], 'course'],
  },
  ubx_ublox: {
    decoder: { kind: 'gnss' },
    places: [
      ...'lat lon altitude ellipsoid_height speed course velocity_north velocity_east velocity_down satellites'.split(
        ' ',
      ),
      ...Array.from({ length: 4 }, () => undefined),
      'ECEF_x',
      'ECEF_y',
      'ECEF_z',
      undefined,
      'satellites',
    ],
  },
  mavlink: {
    decoder: { kind: 'mavlink' },
    places: [
      ...['roll', 'pitch', 'yaw'].map((field) => `ATTITUDE_${field}`),
      ...['airspeed', 'groundspeed', 'heading', 'throttle'].map((field) => `VFR_HUD_${field}`),
      'GLOBAL_POSITION_INT_lat',
      'GLOBAL_POSITION_INT_lon',
      ['GLOBAL_POSITION_INT_alt', 0.001],
    ],
  },
};
