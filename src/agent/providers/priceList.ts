import type { ModelFacts, ModelInfo } from '../../commands/services/providerService';
import { networkOptions } from './addresses';
import { parseModels } from './modelList';

export const PRICE_LIST_URL = 'https://openrouter.ai/api/v1/models';
const TIMEOUT_MS = 20_000;

/** The list is public, so the request says nothing about the user: no key, cookie or referrer. */
export async function fetchPrices(url: string): Promise<ModelInfo[]> {
  const response = await fetch(url, {
    ...networkOptions(url),
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const models = parseModels(await response.json());
  if (!models?.length) throw new Error(`${url} is not a list of prices.`);
  return models;
}

/** Anthropic's "claude-opus-4-5" is "anthropic/claude-opus-4.5" in the list, and Fireworks writes "4p5". */
const bare = (id: string): string =>
  id
    .toLowerCase()
    .replace(/^.*\//, '')
    .replace(/\.|(?<=\d)p(?=\d)/g, '-');
const undated = (id: string): string => bare(id).replace(/-(?:latest|\d{8}|\d{4}-\d\d-\d\d)$/, '');

/** Finds a provider's model in the list. A similar name is not enough, since "mini" can mean a tenth of the price. */
export function priceFinder(models: ModelInfo[]): (id: string) => ModelFacts | undefined {
  const byId = new Map(models.map((model) => [model.id, model]));
  const byBareId = new Map(models.map((model) => [bare(model.id), model]));
  return (id) => byId.get(id) ?? byBareId.get(bare(id)) ?? byBareId.get(undated(id));
}
