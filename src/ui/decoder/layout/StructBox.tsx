import type { ReactNode } from 'react';
import { useState } from 'react';
import { layoutFromStruct } from '../../../core/decode/binary/structs/layoutFromStruct';
import type { Target } from '../../../core/decode/binary/structs/record';
import { TARGETS } from '../../../core/decode/binary/structs/record';
import type { BinaryLayout } from '../../../core/project/binaryLayout';
import { messageOf } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Field } from '../../kit/Field';
import { Choice } from './inputs';

const CHIPS = {
  auto: 'Any chip',
  ...Object.fromEntries(Object.entries(TARGETS).map(([target, { label }]) => [target, label])),
} as Record<Target | 'auto', string>;
const PACKINGS = { auto: 'Any packing', natural: 'As written', packed: 'Packed' };

interface Props {
  /** The layout whose framing is kept. */
  base: BinaryLayout | undefined;
  message: number;
  onFill: (layout: BinaryLayout) => void;
}

export function StructBox({ base, message, onFill }: Props): ReactNode {
  const [text, setText] = useState('');
  const [target, setTarget] = useState<keyof typeof CHIPS>('auto');
  const [align, setAlign] = useState<keyof typeof PACKINGS>('auto');
  const [outcome, setOutcome] = useState<{ notes: string[] } | { error: string }>({ notes: [] });
  const fill = (): void => {
    try {
      const options = {
        message,
        target: target === 'auto' ? undefined : target,
        align: align === 'auto' ? undefined : align,
      };
      const { layout, notes } = layoutFromStruct(text, base, options);
      setOutcome({ notes: ['Filled in.', ...new Set(notes)] });
      onFill(layout);
    } catch (error) {
      setOutcome({ error: messageOf(error) });
    }
  };
  return (
    <Field label="Paste a struct">
      {(control) => (
        <div className="layout-struct">
          <textarea
            {...control}
            spellCheck={false}
            placeholder="C, or a Python format such as <BHhf"
            value={text}
            onChange={({ target: box }) => setText(box.value)}
          />
          {text.trim() && (
            <div className="row">
              <Choice label="Chip" value={target} choices={CHIPS} onChange={setTarget} />
              <Choice label="Packing" value={align} choices={PACKINGS} onChange={setAlign} />
              <Button look="primary" onPress={fill}>
                Fill in
              </Button>
            </div>
          )}
          <div aria-live="polite">
            {'error' in outcome ? (
              <p className="error-text">{outcome.error}</p>
            ) : (
              outcome.notes.map((note) => (
                <p key={note} className="hint">
                  {note}
                </p>
              ))
            )}
          </div>
        </div>
      )}
    </Field>
  );
}
