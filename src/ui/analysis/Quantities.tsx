import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Quantity } from '../../core/analysis/data';
import { quantityText } from '../../core/results/wording';
import './figure.css';

interface Props {
  quantities: Quantity[];
  pointed?: string | undefined;
  /** Shows where one was found. */
  onPoint?: (name: string | undefined) => void;
}

export function Quantities({ quantities, pointed, onPoint }: Props): ReactNode {
  return (
    quantities.length > 0 && (
      <ul className="quantities" aria-label="Quantities">
        {quantities.map((quantity) => {
          const { name, label, value, reason, at } = quantity;
          return (
            <li key={name} aria-label={label} aria-current={name === pointed}>
              <span className="hint">
                {label}
                {onPoint && at !== undefined && (
                  <button
                    type="button"
                    aria-label={`Show where: ${label}`}
                    title="Show where"
                    aria-pressed={name === pointed}
                    onClick={() => onPoint(name === pointed ? undefined : name)}
                  >
                    <Crosshair size={12} aria-hidden />
                  </button>
                )}
              </span>
              {value === null ? (
                <small>{reason}</small>
              ) : (
                <data value={value} title={String(value)}>
                  {quantityText(quantity)}
                </data>
              )}
            </li>
          );
        })}
      </ul>
    )
  );
}
