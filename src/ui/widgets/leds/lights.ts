import type { Reading } from '../../../core/engine/api';
import { saysOn } from '../../../core/process/state';
import type { WidgetOptions } from '../../../core/project/widget';
import { valueOf } from '../instrument/dom';

export interface Light {
  key: string;
  /** The index of its channel. */
  reading: number;
  label: string;
  color: string;
  bit: number | undefined;
  threshold: number | undefined;
  inverted: boolean;
}

export function lightsOf(widget: WidgetOptions<'leds'>, titleOf: (channel: string) => string): Light[] {
  const { channels, bits, threshold, lights = [] } = widget;
  return channels
    .flatMap((channel, reading) =>
      Array.from({ length: bits ?? 1 }, (_, bit) => ({
        key: `${reading} ${bit}`,
        reading,
        bit: bits === undefined ? undefined : bit,
        label:
          bits === undefined ? titleOf(channel) : `${channels.length > 1 ? `${titleOf(channel)} bit` : 'Bit'} ${bit}`,
      })),
    )
    .map((light, i) => ({
      ...light,
      label: lights[i]?.label ?? light.label,
      color: lights[i]?.color ?? 'green',
      threshold: lights[i]?.threshold ?? threshold,
      inverted: lights[i]?.inverted ?? false,
    }));
}

/** Nothing, without a reading. A negative number has the bits of its two's complement. */
export function isLit({ bit, threshold, inverted }: Light, reading: Reading | undefined): boolean | undefined {
  const value = valueOf(reading);
  if (Number.isNaN(value)) return undefined;
  if (reading?.text !== undefined) return saysOn(reading.text) !== inverted;
  if (bit !== undefined) return (Math.floor(Math.round(value) / 2 ** bit) % 2 !== 0) !== inverted;
  return (threshold === undefined ? value !== 0 : value >= threshold) !== inverted;
}
