import type { ReactNode } from 'react';
import { useState } from 'react';
import { useApp, useAxis, useProject, useStatus } from '../app';
import { CheckField } from '../kit/Check';
import { cssColor } from '../kit/colors';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { destinationFor } from './destination';
import { ChecklistField } from './fields';
import type { ChosenRange } from './RangeField';
import { RangeField } from './RangeField';

const FORMATS = {
  csv: { label: 'CSV', hint: 'For spreadsheets. It opens in Sonde with the same values.' },
  parquet: { label: 'Parquet', hint: 'For pandas, Polars, DuckDB and MATLAB.' },
  mcap: { label: 'MCAP', hint: 'For robotics tools.' },
  raw: { label: 'Raw bytes', hint: 'Exactly what was received.' },
  log: { label: 'Timestamped log', hint: 'Each line received and sent, with its time, and the events.' },
};
type Format = keyof typeof FORMATS;

const BYTES_PER_SAMPLE = 10;

export default function ExportDialog({ axis, onClose }: { axis: string; onClose: () => void }): ReactNode {
  const { act, status } = useApp();
  const configs = useProject(({ project }) => project.sources);
  const labels = Object.values(useStatus((state) => state.labels)).filter((label) => label.axis === axis);
  const [sources] = useState(() =>
    status.getState().sources.filter((source) => source.axis === axis && source.capture),
  );
  const hasDates = useAxis(axis).kind === 'clock';
  const [format, setFormat] = useState<Format>(labels.length > 0 ? 'csv' : 'log');
  const [left, setLeft] = useState<string[]>([]);
  const [source, setSource] = useState(sources[0]);
  const [range, setRange] = useState<ChosenRange>();
  const [withDates, setWithDates] = useState(true);
  const isBytes = format === 'raw' || format === 'log';
  const hasRange = !isBytes || source?.capture?.kind !== 'file';
  const channels = labels.map(({ id }) => id).filter((id) => !left.includes(id));

  const start = async (): Promise<void> => {
    const part = hasRange ? range : undefined;
    if (part && !(part.from < part.to)) throw new Error('The range must end after it begins.');
    if (isBytes && !source) throw new Error('Nothing has been received yet.');
    if (isBytes)
      return act('export.bytes', { format, source: source!.id, ...part, into: destinationFor(source!.bytes) });
    if (channels.length === 0) throw new Error('Choose at least one channel.');
    const samples = status
      .getState()
      .channels.reduce((sum, { id, count }) => sum + (channels.includes(id) ? count : 0), 0);
    const into = destinationFor(samples * BYTES_PER_SAMPLE);
    return act('export.samples', { format, channels, ...part, withDates: withDates && hasDates, into });
  };

  return (
    <FormDialog title="Export data" submitLabel="Export" onClose={onClose} onSubmit={start}>
      <Field label="Format" hint={FORMATS[format].hint}>
        {(control) => (
          <select {...control} value={format} onChange={({ target }) => setFormat(target.value as Format)}>
            {Object.entries(FORMATS).map(([value, { label }]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      {isBytes ? (
        <Field label="Source">
          {(control) => (
            <select {...control} value={source?.id} onChange={({ target }) => setSource(sources[target.selectedIndex])}>
              {sources.map(({ id }) => (
                <option key={id} value={id}>
                  {configs[id]?.name}
                </option>
              ))}
            </select>
          )}
        </Field>
      ) : (
        <ChecklistField
          label="Channels"
          items={labels.map(({ id, title, color }) => ({
            id,
            content: (
              <>
                <span className="swatch" style={{ background: cssColor(color) }} />
                {title}
              </>
            ),
          }))}
          leftOut={left}
          onChange={setLeft}
        />
      )}
      {hasRange && <RangeField axis={axis} range={range} onChange={setRange} />}
      {format === 'csv' && hasDates && (
        <CheckField
          label="Dates"
          hint="A column of dates beside the seconds."
          checked={withDates}
          onChange={setWithDates}
        />
      )}
    </FormDialog>
  );
}
