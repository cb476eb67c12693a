import type { ReactNode } from 'react';
import { useCallback, useEffect, useRef } from 'react';
import { LIVE_AXIS } from '../../../core/engine/api';
import { usePermitted } from '../../admin/useAdmin';
import { useApp, useView } from '../../app';
import { Button } from '../../kit/Button';
import type { Chart } from '../figure/chart';
import { plainChart } from '../figure/chart';
import { Figure } from '../figure/Figure';
import type { Stage } from '../figure/stage';
import { useLines } from '../figure/useLines';
import type { WidgetProps } from '../view';
import { attachKnobs } from './knobs';
import type { Sweep } from './showScope';
import { showScope } from './showScope';

export default function Scope({ id, widget }: WidgetProps<'scope'>): ReactNode {
  const { act } = useApp();
  const lines = useLines(id, widget);
  const sweep = useRef<Sweep>(undefined);
  const isOperating = usePermitted() !== undefined;
  const isSingle = widget.trigger === 'single';
  const isLive = useView(({ ranges }) => lines.axisId === LIVE_AXIS && !ranges[LIVE_AXIS]);
  const chosenS = useView(({ armedS }) => armedS[id]);

  // A live scope waits for what comes next, not for the first thing that ever happened.
  const hasSource = lines.lines.some(({ source }) => source);
  const needsArming = isSingle && isLive && hasSource && chosenS === undefined;
  useEffect(() => {
    if (needsArming) act('view.rearm', { widget: id });
  }, [act, id, needsArming]);
  const armedS = needsArming ? Number.MAX_VALUE : chosenS;

  const show = useCallback(
    (chart: Chart, stage: Stage, signal: AbortSignal) => {
      if (!isOperating)
        attachKnobs(
          { focusable: stage.element, area: chart.area },
          signal,
          () => sweep.current,
          (patch) => act('widget.update', { id, ...patch }),
        );
      return showScope(chart, stage, widget, lines, { armedS, onSweep: (shown) => (sweep.current = shown) });
    },
    [act, id, widget, lines, armedS, isOperating],
  );

  const rearm = (): void => {
    // In a recording this steps from one event to the next, and then starts over.
    const caught = !isLive && sweep.current?.state === 'triggered' ? sweep.current : undefined;
    act('view.rearm', { widget: id, after: caught?.range.toS });
  };
  const setMode = (trigger: string): void => {
    if (trigger === 'single') act('view.rearm', { widget: id });
    act('widget.update', { id, trigger });
  };

  return (
    <Figure
      id={id}
      label={`Oscilloscope.${isOperating ? '' : ' Up and down move the trigger level, and plus and minus change the sweep.'}`}
      isInteractive={!isOperating}
      create={plainChart}
      show={show}
    >
      {isSingle && <Button onPress={rearm}>Re-arm</Button>}
      <select
        aria-label="Trigger mode"
        disabled={isOperating}
        value={widget.trigger ?? 'auto'}
        onChange={({ target }) => setMode(target.value)}
      >
        <option value="auto">Auto</option>
        <option value="normal">Normal</option>
        <option value="single">Single</option>
      </select>
    </Figure>
  );
}
