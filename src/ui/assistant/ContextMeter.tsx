import type { ReactNode } from 'react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { COMPACTS_AT } from '../../agent/budget';
import { fillOf, spendingIn, totalOf } from '../../agent/spending';
import { grouped } from '../../core/text';
import { useApp, useAssistant } from '../app';
import { Button } from '../kit/Button';
import { formatCost, formatTokens } from './spendingText';

export function ContextMeter(): ReactNode {
  const { act } = useApp();
  const entries = useAssistant(({ conversation }) => conversation.entries);
  const isIdle = useAssistant(({ phase }) => phase.kind === 'idle');
  const fill = fillOf(entries);
  if (!fill) return undefined;
  const { tokens, windowTokens } = fill;
  const share = windowTokens && Math.min(1, tokens / windowTokens);
  const all = spendingIn(entries);
  const total = totalOf(all);
  const rows = {
    'Last request': `${grouped(tokens)}${windowTokens ? ` of ${grouped(windowTokens)}` : ''}`,
    Requests: grouped(all.length),
    'Sent in all': grouped(total.input),
    'Read from cache': grouped(total.cacheRead),
    'Written to cache': grouped(total.cacheWrite),
    'Received in all': grouped(total.output),
    Cost: formatCost(total) ?? 'price unknown',
  };
  const short = share === undefined ? formatTokens(tokens) : `${Math.round(100 * share)}%`;

  return (
    <DialogTrigger>
      <Button look="quiet" aria-label={`Context: ${short}`}>
        {share !== undefined && (
          <svg className="fill" viewBox="0 0 16 16" aria-hidden>
            <circle cx="8" cy="8" r="6" />
            <circle cx="8" cy="8" r="6" pathLength={1} strokeDasharray={`${share} 1`} />
          </svg>
        )}
        {short}
      </Button>
      <Popover className="popover" placement="top end" offset={4}>
        <Dialog className="usage" aria-label="Tokens and cost">
          {({ close }) => (
            <>
              <dl>
                {Object.entries(rows).map(([name, value]) => (
                  <div key={name}>
                    <dt>{name}</dt>
                    <dd>{value}</dd>
                  </div>
                ))}
              </dl>
              <p className="hint">
                {total.isEstimate && 'Some counts are estimates. '}
                {windowTokens
                  ? `At ${100 * COMPACTS_AT}% old results are trimmed and old turns summarised.`
                  : "The model's window is unknown. Set it under Models."}
              </p>
              <Button
                isDisabled={!isIdle}
                onPress={() => {
                  close();
                  act('assistant.compact', {});
                }}
              >
                Shorten now
              </Button>
            </>
          )}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
