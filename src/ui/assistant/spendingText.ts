import type { Spending } from '../../agent/transcript';

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const cents = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD', maximumSignificantDigits: 2 });

export const formatTokens = (tokens: number): string => compact.format(tokens).replace('K', 'k');

/** Nothing where the price is unknown. */
export function formatCost({ costUsd }: Spending): string | undefined {
  if (costUsd === undefined) return undefined;
  if (costUsd === 0) return 'free';
  return `about ${costUsd < 0.1 ? cents.format(costUsd) : `$${costUsd.toFixed(2)}`}`;
}

export const formatSpending = (spending: Spending): string =>
  [`${spending.isEstimate ? '~' : ''}${formatTokens(spending.input + spending.output)} tokens`, formatCost(spending)]
    .filter(Boolean)
    .join(' · ');
