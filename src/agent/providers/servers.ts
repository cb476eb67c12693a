import type {
  Draft,
  FoundServer,
  ModelFacts,
  ModelInfo,
  Profile,
  ProviderOptions,
  TestReport,
} from '../../commands/services/providerService';
import { FREE } from '../../commands/services/providerService';
import { addressSpaceOf } from './addresses';
import type { Connection } from './connection';
import { connectionTo } from './connection';
import type { ListSource } from './keptLists';
import { KeptLists } from './keptLists';
import { explainListFailure, fetchModels, infoIn } from './modelList';
import { testModel } from './modelTest';
import { presetOf } from './presets';
import { fetchPrices, PRICE_LIST_URL, priceFinder } from './priceList';
import type { ProfileStorage } from './profileStorage';
import type { Provider } from './provider';
import { scan, USUAL_URLS } from './scan';
import type { Experience, Target } from './wireProvider';
import { noExperience, wireProvider } from './wireProvider';

const DAY_MS = 24 * 3_600_000;
/** A server of one's own is often restarted with another model or window. */
const OWN_LIST_FRESH_MS = 60_000;

const isCloud = ({ isLocal, baseUrl }: Profile): boolean => !isLocal && addressSpaceOf(baseUrl) === 'public';

/** Everything that profiles do over the network. It is loaded on first use. */
export class Servers {
  private readonly lists: KeptLists;
  private readonly experiences = new Map<string, Experience>();

  constructor(
    private readonly storage: ProfileStorage,
    private readonly profiles: () => Profile[],
  ) {
    this.lists = new KeptLists(storage);
  }

  setOptions(options: ProviderOptions): Promise<void> {
    return this.storage.note('options', options);
  }

  async providerFor(profile: Profile): Promise<Provider> {
    if (!this.experiences.has(profile.id)) this.experiences.set(profile.id, noExperience());
    return wireProvider(await this.targetOf(profile, this.experiences.get(profile.id)!));
  }

  async factsOf(profile: Profile): Promise<ModelFacts> {
    const source = this.listOf(profile);
    const mayAsk = profile.isLocal || profile.consentMs !== undefined;
    const [listed, describe] = await Promise.all([
      mayAsk ? this.lists.recent(source) : this.lists.kept(source),
      this.describer(profile),
    ]);
    const { contextTokens, price } = describe(infoIn(listed, profile.model));
    return { contextTokens, price };
  }

  async knownModels(profile: Profile): Promise<ModelInfo[]> {
    const [listed, describe] = await Promise.all([this.lists.kept(this.listOf(profile)), this.describer(profile)]);
    const named = [...new Set([profile.model, ...profile.addedModels])].filter(
      (name) => !listed.some(({ id }) => id === name),
    );
    return [...named.map((name) => infoIn(listed, name)), ...listed].map(describe);
  }

  async refresh(profile: Profile): Promise<ModelInfo[]> {
    const connection = await this.connectionOf(profile);
    return this.lists.refresh(this.listOf(profile)).catch((error: unknown) => failToList(error, connection));
  }

  async preview(draft: Draft): Promise<ModelInfo[]> {
    const connection = connectionTo(draft);
    const listed = await fetchModels(connection).catch((error: unknown) => failToList(error, connection));
    return listed.map(await this.describer(draft));
  }

  async test(profile: Profile): Promise<TestReport> {
    return testModel(await this.targetOf(profile, noExperience()), () => this.lists.refresh(this.listOf(profile)));
  }

  tryOut(draft: Draft & { model: string }): Promise<TestReport> {
    const connection = connectionTo(draft);
    const target = { profile: '', connection, model: { id: draft.model }, experience: noExperience() };
    return testModel(target, () => fetchModels(connection));
  }

  async scan(): Promise<FoundServer[]> {
    return scan((await this.options()).scanUrls ?? USUAL_URLS);
  }

  private async options(): Promise<ProviderOptions> {
    return ((await this.storage.recall('options')) as ProviderOptions | undefined) ?? {};
  }

  private async connectionOf(profile: Profile): Promise<Connection> {
    return connectionTo({
      ...(profile as Draft),
      apiKey: profile.hasKey ? await this.storage.keyOf(profile) : undefined,
    });
  }

  private async targetOf(profile: Profile, experience: Experience): Promise<Target> {
    const model = infoIn(await this.lists.kept(this.listOf(profile)), profile.model);
    return { profile: profile.id, connection: await this.connectionOf(profile), model, experience };
  }

  private listOf(profile: Profile): ListSource {
    return {
      name: profile.id,
      url: profile.baseUrl,
      freshMs: isCloud(profile) ? DAY_MS : OWN_LIST_FRESH_MS,
      // Ollama states a window only while the model is loaded.
      fetch: async (before) =>
        (await fetchModels(await this.connectionOf(profile))).map((model) => ({
          ...model,
          contextTokens: model.contextTokens ?? before.find(({ id }) => id === model.id)?.contextTokens,
        })),
    };
  }

  /** Fills in what the server's list leaves open. The price list describes hosted models, not copies of one's own. */
  private async describer(
    endpoint: Pick<Profile, 'baseUrl' | 'preset' | 'isLocal' | 'contextTokens'>,
  ): Promise<(model: ModelInfo) => ModelInfo> {
    const preset = presetOf(endpoint);
    const find = priceFinder(endpoint.isLocal || preset?.kind === 'local' ? [] : await this.prices());
    return ({ id, contextTokens, price }) => ({
      id,
      contextTokens: endpoint.contextTokens ?? contextTokens ?? find(id)?.contextTokens ?? preset?.contextTokens,
      price: endpoint.isLocal ? FREE : (price ?? find(id)?.price),
    });
  }

  private async prices(): Promise<ModelInfo[]> {
    const { priceListUrl: url = PRICE_LIST_URL } = await this.options();
    if (!url || !this.profiles().some(isCloud)) return [];
    return this.lists.recent({ name: 'prices', url, freshMs: DAY_MS, fetch: () => fetchPrices(url) });
  }
}

async function failToList(error: unknown, connection: Connection): Promise<never> {
  throw await explainListFailure(error, connection);
}
