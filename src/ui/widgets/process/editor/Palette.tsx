import type { ReactNode } from 'react';
import { grown, rectOf } from '../../../../core/process/geometry';
import type { SymbolKind } from '../../../../core/process/screen';
import { SYMBOL_KINDS } from '../../../../core/process/screen';
import { kindName, viewBoxOf } from '../parts';
import { Shape } from '../Shape';
import { SYMBOL_DRAG_TYPE } from './Canvas';

export function Palette({ onAdd }: { onAdd: (kind: SymbolKind) => void }): ReactNode {
  return (
    <div role="group" aria-label="Palette" className="symbol-palette">
      {SYMBOL_KINDS.map((kind) => {
        const symbol = { kind, x: 0, y: 0, ...(kind === 'label' && { w: 20, h: 20 }) };
        return (
          <button
            key={kind}
            type="button"
            aria-label={`Add ${kind}`}
            draggable
            onDragStart={({ dataTransfer }) => dataTransfer.setData(SYMBOL_DRAG_TYPE, kind)}
            onClick={() => onAdd(kind)}
          >
            <svg className="drawing" viewBox={viewBoxOf(grown(rectOf(symbol), 3))} aria-hidden>
              <Shape symbol={symbol} />
              {kind === 'label' && <path className="detail" d="M-7-5v-3H7v3M0-8V8M-3 8h6" />}
            </svg>
            {kindName(kind)}
          </button>
        );
      })}
    </div>
  );
}
