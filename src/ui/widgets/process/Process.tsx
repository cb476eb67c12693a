import type { ReactNode } from 'react';
import { useMemo } from 'react';
import { layOut } from '../../../core/process/layout';
import { useIsNarrow } from '../../kit/useMedia';
import type { WidgetProps } from '../view';
import { Drawing } from './Drawing';
import { boxOf, screenOf, viewBoxOf } from './parts';

/** A screen with one pump on it should not be all pump. */
const LARGEST_SCALE = 1.8;
/** Any smaller could not be read, so it scrolls sideways instead. */
const LEAST_SCALE_ON_PHONE = 0.65;

export default function Process({ widget: { symbols, pipes } }: WidgetProps<'process'>): ReactNode {
  const screen = useMemo(() => screenOf({ symbols, pipes }), [symbols, pipes]);
  const layout = useMemo(() => layOut(screen), [screen]);
  const isNarrow = useIsNarrow();
  if (!layout.bounds) return <p className="empty">Choose “Edit screen” to draw tanks, pumps and pipes.</p>;
  const { width, height } = boxOf(layout.bounds);
  return (
    <div className="process-screen" tabIndex={isNarrow ? 0 : undefined}>
      <svg
        viewBox={viewBoxOf(layout.bounds)}
        style={{
          maxWidth: width * LARGEST_SCALE,
          maxHeight: height * LARGEST_SCALE,
          minWidth: isNarrow ? width * LEAST_SCALE_ON_PHONE : undefined,
        }}
      >
        <Drawing screen={screen} layout={layout} />
      </svg>
    </div>
  );
}
