import type { ModelFacts, Protocol } from '../../commands/services/providerService';

export const PROTOCOL_NAMES: Record<Protocol, string> = {
  chat: 'Chat Completions',
  responses: 'Responses',
  messages: 'Messages',
};

/** Windows are known by round names: 131,072 tokens are "128k", and so are 128,000. */
function windowOf(tokens: number): string {
  const unit = tokens % 1000 !== 0 && tokens % 1024 === 0 ? 1024 : 1000;
  const thousands = tokens / unit;
  return thousands < 1000 ? `${Math.round(thousands)}k` : `${Number((thousands / unit).toFixed(1))}M`;
}

function perMillion(dollars: number): string {
  const amount = Number((dollars * 1e6).toPrecision(3));
  return `$${Number.isInteger(amount) || amount < 0.1 ? amount : amount.toFixed(2)}`;
}

export function describeFacts({ contextTokens, price }: ModelFacts): string {
  const cost =
    price && (price.input + price.output === 0 ? 'free' : `${perMillion(price.input)} / ${perMillion(price.output)}`);
  return [contextTokens && windowOf(contextTokens), cost].filter(Boolean).join(' · ');
}

export const FACTS_LEGEND = 'Context · price per million tokens in / out';
