import type { ReactNode } from 'react';
import type { ChecksumSpec } from '../../../core/decode/binary/checksum';
import { crcNamed, CRCS } from '../../../core/decode/binary/checksum';
import type { Crc } from '../../../core/project/binaryLayout';
import { Check } from '../../kit/Check';
import { changed } from './edits';
import { Choice, IntegerInput, OwnByteOrder, Section } from './inputs';

const KINDS: Record<ChecksumSpec['kind'] | 'none', string> = {
  none: 'None',
  crc: 'CRC',
  xor8: 'XOR',
  sum8: 'Sum, 8 bits',
  sum8neg: 'Sum, 8 bits, negated',
  sum8not: 'Sum, 8 bits, inverted',
  sum16: 'Sum, 16 bits',
  sum32: 'Sum, 32 bits',
  fletcher8: 'Fletcher, modulo 256 (UBX)',
  fletcher16: 'Fletcher-16',
  fletcher32: 'Fletcher-32',
  adler32: 'Adler-32',
};
const USUAL_CRC = 'CRC-16/MODBUS';
const CUSTOM = 'Custom…';
const CRC_NAMES = Object.keys(CRCS).toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }));
const NUMBERS = { poly: 'Polynomial', init: 'Initial value', xorout: 'Final XOR' };
const REFLECTIONS = { refin: 'Reflect input', refout: 'Reflect output' };

interface Props {
  checksum: ChecksumSpec | undefined;
  onChange: (checksum: ChecksumSpec | undefined) => void;
}

export function ChecksumFields({ checksum, onChange }: Props): ReactNode {
  const choose = (kind: keyof typeof KINDS): void =>
    onChange(
      kind === 'none'
        ? undefined
        : changed<ChecksumSpec>({ ...checksum, kind }, { crc: kind === 'crc' ? USUAL_CRC : undefined }),
    );
  return (
    <Section title="Checksum">
      <Choice label="Checksum" value={checksum?.kind ?? 'none'} choices={KINDS} onChange={choose} />
      {checksum?.kind === 'crc' && (
        <CrcFields crc={checksum.crc ?? ''} onChange={(crc) => onChange({ ...checksum, crc })} />
      )}
      {checksum && (
        <>
          <IntegerInput
            caption="From byte"
            label="Checksum from byte"
            placeholder="0"
            value={checksum.from}
            onChange={(from) => onChange(changed(checksum, { from }))}
          />
          <IntegerInput
            caption="Skip last bytes"
            placeholder="0"
            value={checksum.skipLast}
            onChange={(skipLast) => onChange(changed(checksum, { skipLast }))}
          />
          <OwnByteOrder
            caption="Byte order"
            label="Checksum byte order"
            value={checksum.byteOrder}
            onChange={(byteOrder) => onChange(changed(checksum, { byteOrder }))}
          />
        </>
      )}
    </Section>
  );
}

function CrcFields({ crc, onChange }: { crc: string | Crc; onChange: (crc: string | Crc) => void }): ReactNode {
  const name = typeof crc === 'string' ? crc : CUSTOM;
  const choices = Object.fromEntries([CUSTOM, ...CRC_NAMES, name].map((each) => [each, each]));
  const choose = (chosen: string): void =>
    onChange(chosen === CUSTOM ? { ...(crcNamed(name) ?? CRCS[USUAL_CRC]!) } : chosen);
  return (
    <>
      <Choice label="CRC" value={name} choices={choices} onChange={choose} />
      {typeof crc !== 'string' && (
        <>
          <IntegerInput
            caption="Width in bits"
            isRequired
            min={1}
            max={32}
            value={crc.width}
            onChange={(width) => onChange(changed(crc, { width }))}
          />
          {(['poly', 'init', 'xorout'] as const).map((key) => (
            <IntegerInput
              key={key}
              caption={NUMBERS[key]}
              isRequired
              isHex
              max={2 ** 32 - 1}
              value={crc[key]}
              onChange={(value) => onChange(changed(crc, { [key]: value }))}
            />
          ))}
          {(['refin', 'refout'] as const).map((key) => (
            <Check
              key={key}
              label={REFLECTIONS[key]}
              checked={crc[key]}
              onChange={(isTicked) => onChange({ ...crc, [key]: isTicked })}
            />
          ))}
        </>
      )}
    </>
  );
}
