import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Query, RepliesConfig } from '../../core/project/decoding';
import { labelOf, OBD_PIDS } from '../../core/send/replies/obdPids';
import { changed } from '../decoder/layout/edits';
import { Button, IconButton } from '../kit/Button';
import { CodeInput } from '../kit/CodeInput';
import { Item, Menu, MenuSeparator } from '../kit/Menu';

export const USUAL_QUERIES: Record<RepliesConfig['protocol'], Query[]> = {
  scpi: [
    { send: 'MEAS:VOLT?', name: 'Voltage', unit: 'V' },
    { send: 'MEAS:CURR?', name: 'Current', unit: 'A' },
    { send: 'MEAS:RES?', name: 'Resistance', unit: 'Ω' },
    { send: 'MEAS:FREQ?', name: 'Frequency', unit: 'Hz' },
    { send: 'MEAS:TEMP?', name: 'Temperature', unit: '°C' },
    { send: 'READ?', name: 'Reading' },
  ],
  at: [
    { send: 'AT+CSQ', name: 'Signal quality' },
    { send: 'AT+CREG?', name: 'Registration', item: 2 },
    { send: 'AT+CBC', name: 'Battery', unit: '%', item: 2 },
  ],
  obd: [
    ...[...new Set(['010C', ...Object.keys(OBD_PIDS).toSorted()])].map((send) => ({ send })),
    { send: 'ATRV', name: 'Battery', unit: 'V' },
  ],
  console: [
    { send: 'cat /proc/loadavg', name: 'Load' },
    { send: 'show processes cpu | include CPU', name: 'CPU', unit: '%', after: 'five seconds:' },
  ],
};

interface Props {
  protocol: RepliesConfig['protocol'];
  queries: Query[];
  onChange: (queries: Query[]) => void;
}

export function QueryRows({ protocol, queries, onChange }: Props): ReactNode {
  return (
    <fieldset className="send-rows query-rows">
      <legend>Each query’s reply becomes a channel</legend>
      <div className="hint" aria-hidden>
        <span>Query</span>
        <span>Channel name</span>
        <span>Unit</span>
        <span title="Which number of the reply, if it has several">Item</span>
      </div>
      {queries.map((query, i) => {
        const set = (changes: Partial<Query>): void => onChange(queries.with(i, changed(query, changes)));
        const usual = labelOf({ send: query.send, item: query.item });
        return (
          // oxlint-disable-next-line react/no-array-index-key -- a row has nothing else that lasts while it is typed in
          <div key={i}>
            <CodeInput
              aria-label={`Query ${i + 1}`}
              required
              value={query.send}
              onChange={({ target }) => set({ send: target.value })}
            />
            <input
              aria-label={`Channel name ${i + 1}`}
              placeholder={usual.name}
              value={query.name ?? ''}
              onChange={({ target }) => set({ name: target.value || undefined })}
            />
            <input
              aria-label={`Unit ${i + 1}`}
              placeholder={usual.unit}
              value={query.unit ?? ''}
              onChange={({ target }) => set({ unit: target.value || undefined })}
            />
            <input
              aria-label={`Item of reply ${i + 1}`}
              inputMode="numeric"
              placeholder="1"
              value={query.item ?? ''}
              onChange={({ target }) => set({ item: Number(target.value) || undefined })}
            />
            <IconButton
              icon={X}
              label={`Remove query ${i + 1}`}
              isDisabled={queries.length === 1}
              onPress={() => onChange(queries.toSpliced(i, 1))}
            />
            {protocol === 'console' && (
              <CodeInput
                aria-label={`Text before the number ${i + 1}`}
                style={{ gridColumn: '1 / -2' }}
                placeholder="Text before the number, if it is not the first"
                value={query.after ?? ''}
                onChange={({ target }) => set({ after: target.value || undefined })}
              />
            )}
          </div>
        );
      })}
      <Menu
        trigger={
          <Button icon={Plus} look="quiet">
            Add query
          </Button>
        }
      >
        <Item label="Another query" onAction={() => onChange([...queries, { send: '' }])} />
        <MenuSeparator />
        {USUAL_QUERIES[protocol].map((query) => (
          <Item
            key={query.send}
            label={labelOf(query).name}
            description={query.send}
            isDisabled={queries.some(({ send }) => send === query.send)}
            onAction={() => onChange([...queries, query])}
          />
        ))}
      </Menu>
    </fieldset>
  );
}
