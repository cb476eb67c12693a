import { SlidersHorizontal, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { referenceOf, TABLES } from '../../core/modbus/frames';
import { readAddress } from '../../core/modbus/map/addresses';
import type { ModbusRegister } from '../../core/project/modbus';
import { changed, parseBits, showBits } from '../decoder/layout/edits';
import { Choice, IntegerInput, NumberInput, ParsedInput, TextInput } from '../decoder/layout/inputs';
import { IconButton } from '../kit/Button';
import { ORDER_LABELS, TABLE_LABELS, TYPE_LABELS } from './choices';

type Place = Pick<ModbusRegister, 'table' | 'address'>;

const LAST_ADDRESS = 0xff_ff;
const ACCESS_LABELS = { any: 'As its table', r: 'Read only', rw: 'Read and write', w: 'Write only' };

function parseReference(text: string): Place | undefined {
  const place = readAddress(text)?.reference;
  return place && place.address >= 0 && place.address <= LAST_ADDRESS ? place : undefined;
}

/** Folded settings that change what is read. Without them, two units' registers would look like duplicates. */
const foldedOf = ({ unitId, order, bits, add }: ModbusRegister): string =>
  [
    unitId !== undefined && `Unit ID ${unitId}`,
    order,
    bits && `${bits.count > 1 ? 'Bits' : 'Bit'} ${showBits(bits)}`,
    add && `Add ${add}`,
  ]
    .filter(Boolean)
    .join(' · ');

interface Props {
  register: ModbusRegister;
  /** From 1, for the names of its inputs. */
  number: number;
  onChange: (register: ModbusRegister) => void;
  onRemove: () => void;
}

/** The manual's number and the address are two views of one thing, so whichever is typed fills in the other. */
export function RegisterRow({ register, number, onChange, onRemove }: Props): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const set = (changes: Parameters<typeof changed<ModbusRegister>>[1]): void => onChange(changed(register, changes));
  const move = (place: Place): void =>
    set({ ...place, ...(TABLES[place.table].isBits && { type: undefined, bits: undefined, order: undefined }) });
  const named = (caption: string): { caption: string; label: string } => ({
    caption,
    label: `${caption} of register ${number}`,
  });
  const { name, table, address, type = 'u16' } = register;
  const { isBits } = TABLES[table];
  return (
    <li>
      <div className="register-main">
        <TextInput {...named('Name')} isRequired value={name} onChange={(next) => set({ name: next })} />
        <ParsedInput<Place>
          {...named('Number')}
          isRequired
          value={register}
          show={referenceOf}
          parse={parseReference}
          onChange={(place) => move(place!)}
        />
        <Choice
          {...named('Table')}
          value={table}
          choices={TABLE_LABELS}
          onChange={(next) => move({ table: next, address })}
        />
        <IntegerInput
          {...named('Address')}
          isRequired
          max={LAST_ADDRESS}
          value={address}
          onChange={(next) => set({ address: next })}
        />
        {isBits ? (
          <TextInput {...named('Type')} disabled value="Bit" onChange={() => undefined} />
        ) : (
          <Choice {...named('Type')} value={type} choices={TYPE_LABELS} onChange={(next) => set({ type: next })} />
        )}
        <NumberInput
          {...named('Scale')}
          placeholder="1"
          isValid={(scale) => scale !== 0}
          value={register.scale}
          onChange={(scale) => set({ scale })}
        />
        <TextInput {...named('Unit')} maxLength={24} value={register.unit} onChange={(unit) => set({ unit })} />
        <div className="row">
          <IconButton
            icon={SlidersHorizontal}
            label={`More of register ${number}`}
            hint="Order, bits, what to add, unit ID and writing"
            aria-expanded={isOpen}
            onPress={() => setIsOpen(!isOpen)}
          />
          <IconButton icon={X} label={`Remove register ${number}`} hint="Remove" onPress={onRemove} />
        </div>
      </div>
      {!isOpen && foldedOf(register) && <p className="hint register-folded">{foldedOf(register)}</p>}
      {isOpen && (
        <div className="modbus-grid register-more">
          {!isBits && (
            <>
              <Choice
                {...named('Order')}
                value={register.order ?? 'same'}
                choices={{ same: 'As the device', ...ORDER_LABELS }}
                onChange={(order) => set({ order: order === 'same' ? undefined : order })}
              />
              <ParsedInput
                {...named('Bits')}
                placeholder="3, or 4-7"
                value={register.bits}
                show={showBits}
                parse={parseBits}
                onChange={(bits) => set({ bits })}
              />
            </>
          )}
          <NumberInput {...named('Add')} placeholder="0" value={register.add} onChange={(add) => set({ add })} />
          <IntegerInput
            {...named('Unit ID')}
            placeholder="As above"
            max={255}
            value={register.unitId}
            onChange={(unitId) => set({ unitId })}
          />
          <Choice
            {...named('Access')}
            value={register.access ?? 'any'}
            choices={ACCESS_LABELS}
            onChange={(access) => set({ access: access === 'any' ? undefined : access })}
          />
          <NumberInput {...named('Least to write')} value={register.min} onChange={(min) => set({ min })} />
          <NumberInput {...named('Most to write')} value={register.max} onChange={(max) => set({ max })} />
        </div>
      )}
    </li>
  );
}
