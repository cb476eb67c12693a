import type { FoundServer } from '../../commands/services/providerService';
import { NETWORK_DENIED } from '../../core/network/addressSpace';
import { connectionTo } from './connection';
import { Refusal, Unreachable } from './failures';
import { fetchModels } from './modelList';
import { nameFor, presetOf, PRESETS } from './presets';
import { causeOf, isNetworkDenied, knock } from './unreachable';

/** Long enough for the user to answer the browser's question about the local network. A closed port fails at once. */
const TIMEOUT_MS = 20_000;

export const USUAL_URLS = [
  ...new Set(
    PRESETS.flatMap(({ kind, baseUrl, formerUrl }) => (kind === 'cloud' ? [] : [baseUrl, formerUrl ?? baseUrl])),
  ),
];

async function look(baseUrl: string): Promise<FoundServer[]> {
  const endpoint = {
    protocol: 'chat',
    baseUrl,
    preset: PRESETS.find((usual) => usual.baseUrl === baseUrl)?.id,
  } as const;
  const connection = connectionTo({ ...endpoint, isLocal: true });
  const guess = { baseUrl, preset: presetOf(endpoint)?.id, name: nameFor(endpoint), models: [] };
  const unsure = (problem: string): FoundServer[] => [
    { ...guess, name: guess.preset ? `Perhaps ${guess.name}` : guess.name, problem },
  ];
  try {
    const models = await fetchModels(connection, TIMEOUT_MS);
    // Several servers share a port, but most sign their lists.
    const signer = PRESETS.find(({ owner }) => owner && models.some((model) => model.owner === owner));
    return [{ ...guess, ...(signer && { preset: signer.id, name: signer.name }), models: models.map(({ id }) => id) }];
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return unsure('It needs a key.');
    if (!(error instanceof Unreachable) || !(await knock(connection))) return [];
    return unsure(await causeOf(connection, true));
  }
}

/** Asks each address for its models, with no key. */
export async function scan(urls: string[]): Promise<FoundServer[]> {
  const found = (await Promise.all(urls.map(look))).flat();
  if (found.length === 0 && urls[0] && (await isNetworkDenied(urls[0]))) throw new Error(NETWORK_DENIED);
  // One server can be behind two of the addresses, and the one that works says more.
  const best = (server: FoundServer): FoundServer | undefined => {
    const twins = found.filter(({ baseUrl }) => new URL(baseUrl).origin === new URL(server.baseUrl).origin);
    return twins.find(({ problem }) => !problem) ?? twins[0];
  };
  return found.filter((server) => server === best(server));
}
