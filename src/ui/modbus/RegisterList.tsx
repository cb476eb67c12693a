import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { referenceOf } from '../../core/modbus/frames';
import { wordsOf } from '../../core/modbus/registers';
import type { ModbusRegister } from '../../core/project/modbus';
import { grouped } from '../../core/text';
import { Button } from '../kit/Button';
import { SearchInput } from '../kit/SearchInput';
import { MapImport } from './MapImport';
import { RegisterRow } from './RegisterRow';

/** A row is a dozen inputs, so a long map is shown in part. */
const MOST_SHOWN = 40;

function following(registers: ModbusRegister[]): ModbusRegister {
  const last = registers.at(-1);
  const { table = 'holding', type, order, unitId } = last ?? {};
  const address = last ? Math.min(0xff_ff, last.address + wordsOf(type)) : 0;
  const like = { ...(type && { type }), ...(order && { order }), ...(unitId !== undefined && { unitId }) };
  let number = registers.length + 1;
  while (registers.some(({ name }) => name === `Value ${number}`)) number++;
  return { name: `Value ${number}`, table, address, ...like };
}

interface Props {
  registers: ModbusRegister[];
  onChange: (registers: ModbusRegister[]) => void;
}

export function RegisterList({ registers, onChange }: Props): ReactNode {
  /** The rows are chosen as the search is typed, so that one does not vanish while it is renamed. */
  const [search, setSearch] = useState<{ text: string; found: number[] }>();
  const indexes = search?.found ?? [...registers.keys()];
  const find = (text: string): void => {
    const matches = (each: ModbusRegister): boolean =>
      `${each.name} ${referenceOf(each)}`.toLowerCase().includes(text.toLowerCase());
    setSearch(text ? { text, found: [...registers.keys()].filter((i) => matches(registers[i]!)) } : undefined);
  };
  const replace = (next: ModbusRegister[]): void => {
    setSearch(undefined);
    onChange(next);
  };
  const add = (): void => {
    const next = following(registers);
    replace([...registers, next]);
    if (registers.length >= MOST_SHOWN) setSearch({ text: next.name, found: [registers.length] });
  };
  return (
    <section className="modbus-section" aria-label="Registers">
      <h3>Registers</h3>
      <p className="hint">
        {registers.length === 0
          ? "Copy them from the device's manual, or import its register list."
          : 'Type either the number, if the manual has 40001 or 30001, or the table and the address from 0.'}
      </p>
      {(registers.length > MOST_SHOWN || search) && (
        <SearchInput
          label="Find a register"
          placeholder={`Find among ${grouped(registers.length)}; ${MOST_SHOWN} are shown`}
          value={search?.text ?? ''}
          onChange={find}
        />
      )}
      <ul className="register-rows">
        {indexes.slice(0, MOST_SHOWN).map((i) => (
          <RegisterRow
            key={i}
            number={i + 1}
            register={registers[i]!}
            onChange={(register) => onChange(registers.with(i, register))}
            onRemove={() => replace(registers.toSpliced(i, 1))}
          />
        ))}
      </ul>
      <MapImport registers={registers} onChange={replace}>
        <Button icon={Plus} onPress={add}>
          Add register
        </Button>
      </MapImport>
    </section>
  );
}
