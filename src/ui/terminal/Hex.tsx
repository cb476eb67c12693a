import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { FieldSpan } from '../../core/decode/decoder';
import type { HexRow } from '../../core/engine/api';
import { grouped, hexOf, textOf, visible } from '../../core/text';
import { useApp } from '../app';
import { Check } from '../kit/Check';
import './hex.css';

const ROWS_SHOWN = 40;
const TINTS = ['blue', 'orange', 'green', 'pink', 'sky', 'yellow'];

interface Part {
  start: number;
  end: number;
  /** Bit fields share their bytes. */
  fields: FieldSpan[];
}

/** The newest frames first, coloured by field. It holds still while the pointer or the focus is in it. */
export default function Hex({ source }: { source: string }): ReactNode {
  const { hex } = useApp();
  const [isHeld, setIsHeld] = useState(false);
  const [isPointed, setIsPointed] = useState(false);
  const [detail, setDetail] = useState('');
  const { data: rows } = useQuery({
    queryKey: ['hex', source],
    queryFn: () => hex(source, ROWS_SHOWN),
    refetchInterval: isHeld || isPointed ? false : 400,
    refetchOnWindowFocus: false,
    placeholderData: keepPreviousData,
    structuralSharing: false,
  });
  const leave = (): void => {
    setIsPointed(false);
    setDetail('');
  };

  return (
    <>
      <div className="frames-options">
        <Check label="Hold" checked={isHeld} onChange={setIsHeld} />
        <output className="hex-detail">
          {detail || <span className="hint">Point at some bytes to see their value.</span>}
        </output>
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it only notes where the user is */}
      <section
        className="hex"
        tabIndex={0}
        aria-label="Newest bytes"
        onPointerEnter={() => setIsPointed(true)}
        onPointerLeave={leave}
        onFocus={() => setIsPointed(true)}
        onBlur={leave}
      >
        {rows?.toReversed().map((row, i) => (
          // oxlint-disable-next-line react/no-array-index-key -- rows are rewritten in place, which is cheaper in a flood
          <Row key={i} row={row} onDetail={setDetail} />
        ))}
        {rows?.length === 0 && <p className="empty">Nothing has arrived yet.</p>}
      </section>
    </>
  );
}

function Row({ row, onDetail }: { row: HexRow; onDetail: (detail: string) => void }): ReactNode {
  const { offset, bytes, length, fate, reason, fields } = row;
  const describe = (spans: FieldSpan[]): string =>
    visible(spans.map(({ name, value }) => `${name} = ${value}`).join(' · '));
  const parts = partsOf(row);
  const tinted = parts.filter((part) => part.fields.length > 0).map(({ start }) => start);
  return (
    <div
      className="hex-row"
      data-fate={fate}
      tabIndex={fields.length > 0 ? 0 : undefined}
      onFocus={() => onDetail(describe(fields))}
    >
      <span className="offset">{grouped(offset)}</span>
      <code>
        {parts.map(({ start, end, fields: own }) => {
          const part = bytes.subarray(start, end);
          const detail = own.length > 0 ? describe(own) : visible(textOf(part));
          const style =
            own.length > 0
              ? {
                  background: `color-mix(in srgb, var(--${TINTS[tinted.indexOf(start) % TINTS.length]}) 26%, transparent)`,
                }
              : undefined;
          return (
            <span key={start}>
              <span style={style} title={detail} onPointerEnter={() => onDetail(detail)}>
                {hexOf(part)}
              </span>{' '}
            </span>
          );
        })}
        {length > bytes.length && '…'}
      </code>
      <span className="reason">{reason}</span>
    </div>
  );
}

function partsOf({ bytes, fields }: HexRow): Part[] {
  const cuts = [...new Set([0, bytes.length, ...fields.flatMap(({ start, end }) => [start, end])])]
    .filter((cut) => cut <= bytes.length)
    .toSorted((a, b) => a - b);
  return cuts.slice(1).map((end, i) => ({
    start: cuts[i]!,
    end,
    fields: fields.filter((field) => field.start < end && field.end > cuts[i]!),
  }));
}
