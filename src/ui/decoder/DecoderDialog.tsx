import type { ReactNode } from 'react';
import { useState } from 'react';
import type { InputOf } from '../../commands/all';
import { isSame } from '../../core/isSame';
import { CLOCK_KINDS, DECODER_KINDS } from '../../core/project/decoding';
import type { SourceConfig } from '../../core/project/source';
import { useApp, useStatus } from '../app';
import { Choice } from '../kit/Choice';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { PackMenu } from '../packs/PackMenu';
import { DecoderFields } from './DecoderFields';
import { DryRunPanel } from './DryRunPanel';
import { useDryRun } from './useDryRun';
import { WorkItOut } from './WorkItOut';
import './decoder.css';

interface Props {
  id: string;
  config: SourceConfig;
  worksItOut?: boolean;
  /** Starts the form with this column as the clock. */
  timeColumn?: string;
  onClose: () => void;
}

const FILE_CLOCKS = { ...CLOCK_KINDS, arrival: 'None: count the samples' };

const withoutBlanks = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));

/** A source's decoder and clock, beside what they make of the bytes at hand. */
export default function DecoderDialog({ id, config, worksItOut = false, timeColumn, onClose }: Props): ReactNode {
  const { run } = useApp();
  const captureKind = useStatus(({ sources }) => sources.find((source) => source.id === id)?.capture?.kind);
  const [decoder, setDecoder] = useState<Values>(config.decoder);
  const [clock, setClock] = useState<Values>(timeColumn ? { kind: 'column', column: timeColumn } : config.clock);
  const [from, setFrom] = useState('');
  const settings = { decoder: withoutBlanks(decoder), clock: withoutBlanks(clock) };
  const dryRun = useDryRun(id, settings);
  const isChanged = !isSame([settings.decoder, settings.clock], [config.decoder, config.clock]);
  const hasChoiceOfStart = isChanged && (captureKind === 'recording' || captureKind === 'unkept');
  const clockKind = clock.kind as keyof typeof CLOCK_KINDS;
  const labels = useStatus((status) => status.labels);
  const columns = [...Object.values(labels).filter(({ source }) => source === id), ...(dryRun.data?.latest ?? [])].map(
    ({ name }) => name,
  );
  const save = (): Promise<unknown> =>
    run('source.update', { id, ...settings, ...(hasChoiceOfStart && from && { from }) } as InputOf<'source.update'>);

  return (
    <FormDialog title={`Decoder of ${config.name}`} isWide hasUnsavedWork={isChanged} onClose={onClose} onSubmit={save}>
      <div className="decoder">
        <div className="fields">
          {((decoder.kind === 'auto' && !timeColumn) || decoder.kind === 'binary' || worksItOut) && (
            <WorkItOut id={id} startsAtOnce={worksItOut} onChoose={setDecoder} />
          )}
          <PackMenu
            part="decoders"
            onChoose={(item) => {
              setDecoder(item.decoder);
              setClock(item.clock ?? clock);
            }}
          />
          <DecoderFields values={decoder} problem={dryRun.data?.problem} onChange={setDecoder} />
          {decoder.kind === 'auto' && !timeColumn && (
            <p className="hint">To paste a C struct, choose the decoder “{DECODER_KINDS.binary.label}”.</p>
          )}
          <Field label="Clock">
            {(control) => (
              <Choice
                {...control}
                names={captureKind === 'file' ? FILE_CLOCKS : CLOCK_KINDS}
                value={clockKind}
                onChange={(kind) => setClock({ kind })}
              />
            )}
          </Field>
          <SchemaFields
            key={clockKind}
            schema={CLOCK_KINDS[clockKind].schema}
            values={clock}
            suggestions={columns}
            onChange={setClock}
          />
          {hasChoiceOfStart && (
            <Field label="Apply to" hint="After new firmware, leave the earlier data as it was read.">
              {(control) => (
                <select {...control} value={from} onChange={({ target }) => setFrom(target.value)}>
                  <option value="">{config.period ? 'All that the present settings read' : 'The whole capture'}</option>
                  {config.period && <option value="start">The whole capture</option>}
                  <option value="connection">This connection</option>
                  <option value="now">New data only</option>
                </select>
              )}
            </Field>
          )}
        </div>
        <DryRunPanel id={id} isChanged={isChanged} dryRun={dryRun} />
      </div>
    </FormDialog>
  );
}
