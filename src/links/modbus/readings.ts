import type { RegisterReading } from '../../core/modbus/api';
import { ModbusDecoder } from '../../core/modbus/modbusDecoder';
import type { Connection } from '../connection';
import type { ArmedSender } from '../senders/armedSender';

/** A good value is `Old` unless a poll keeps it fresh. */
export function readingsOf(connection: Connection, senders: ArmedSender[]): RegisterReading[] {
  const { decoder } = connection.data.decoding;
  const isOpen = !connection.opening.aborted;
  if (!(decoder instanceof ModbusDecoder)) return [];
  const polls = senders.flatMap(({ config, signal, connection: own }) =>
    config.kind === 'modbus' && own === connection && !signal.aborted ? config : [],
  );
  const isPolled = (name: string): boolean => polls.some(({ only }) => only?.includes(name) ?? true);
  return decoder
    .readings(isOpen ? connection.nowS() : undefined)
    .map((reading) =>
      reading.quality === 'Good' && !(isOpen && isPolled(reading.name))
        ? { ...reading, quality: 'Old', reason: 'It is not being polled now.' }
        : reading,
    );
}
