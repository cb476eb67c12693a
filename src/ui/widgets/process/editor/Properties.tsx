import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { sizeOf } from '../../../../core/process/geometry';
import type { Screen } from '../../../../core/process/screen';
import { pipe as pipeSchema, SYMBOL_OPTIONS } from '../../../../core/process/screen';
import { countOf } from '../../../../core/text';
import { Button } from '../../../kit/Button';
import { ImageField } from '../../image/ImageField';
import { kindName, pipeName } from '../parts';
import { KEY_HELP } from './keys';
import { PartForm } from './PartForm';
import type { Editing } from './useEditing';

const USUAL = { min: '0', max: '100', above: '0', decimals: 'auto', rotation: 'none' };

export function Properties({ screen: { symbols, pipes }, editing }: { screen: Screen; editing: Editing }): ReactNode {
  const { ids, pipe: pipeId } = editing.selection;
  const pipe = pipes[pipeId ?? ''];
  if (pipe) {
    const { from, to, fromSide = null, toSide = null } = pipe;
    const reversed = { id: pipeId, from: to, to: from, fromSide: toSide, toSide: fromSide };
    return (
      <>
        <h3>{pipeName(pipe, symbols)}</h3>
        <PartForm
          key={`pipe ${pipeId}`}
          schema={pipeSchema}
          values={pipe}
          placeholders={USUAL}
          onCommit={(patch) => editing.apply(['pipe.set', { id: pipeId, ...patch }])}
        />
        <Button icon={ArrowLeftRight} onPress={() => void editing.apply(['pipe.set', reversed])}>
          Reverse
        </Button>
      </>
    );
  }
  const [id = ''] = ids;
  const symbol = ids.length === 1 && symbols[id];
  if (!symbol)
    return (
      <>
        <h3>{ids.length > 1 ? countOf(ids.length, 'symbol') : 'Nothing chosen'}</h3>
        <p className="hint">
          Add symbols from the palette, and click one to give it a channel. To lay a pipe, drag its ⊕ onto another.
        </p>
        <dl className="hint">
          {Object.entries(KEY_HELP).map(([keys, effect]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      </>
    );
  const { w, h } = sizeOf({ kind: symbol.kind });
  return (
    <>
      <h3>{kindName(symbol.kind)}</h3>
      {symbol.kind === 'image' && (
        <ImageField
          value={symbol.image}
          onChange={(image) => void editing.apply(['symbol.set', { id, image: image ?? null }])}
        />
      )}
      <PartForm
        key={id}
        schema={SYMBOL_OPTIONS[symbol.kind]}
        values={symbol}
        placeholders={{ ...USUAL, w: String(w), h: String(h) }}
        onCommit={(patch) => editing.apply(['symbol.set', { id, ...patch }])}
      />
    </>
  );
}
