export const PROTOCOLS = ['chat', 'responses', 'messages'] as const;
export const KEY_HEADERS = ['authorization', 'x-api-key', 'api-key'] as const;

export const SMALLEST_CONTEXT_TOKENS = 1024;

export type Protocol = (typeof PROTOCOLS)[number];

export const WHAT_IS_SENT =
  "It gets your messages and attachments, the project's settings, and the names and states of your sources, channels and widgets. You are asked again before it gets values, printed lines or pictures of the screen.";

/** Where a server is and how to speak to it. What is not set comes from the preset. */
export interface Endpoint {
  protocol: Protocol;
  baseUrl: string;
  /** Without one, it is recognised from the address. */
  preset?: string | undefined;
  keyHeader?: (typeof KEY_HEADERS)[number] | undefined;
  /** The `anthropic-version` header of Messages. `none` leaves out all of Anthropic's headers. */
  apiVersion?: string | undefined;
}

export interface Profile extends Omit<Endpoint, 'protocol'> {
  id: string;
  /** The provider's, not the model's. */
  name: string;
  protocol: Protocol | 'demo';
  model: string;
  /** The user says that the model runs on this computer, so device data does not leave it. */
  isLocal: boolean;
  isEnabled: boolean;
  hasKey: boolean;
  /** The last characters of a long key, to tell it from others. */
  keyEnd?: string | undefined;
  /** When the user agreed to WHAT_IS_SENT. */
  consentMs?: number | undefined;
  /** The user's own figure, which beats any other. */
  contextTokens?: number | undefined;
  addedModels: string[];
  hiddenModels: string[];
}

/** In US dollars per token. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export const FREE: Price = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export interface ModelFacts {
  contextTokens: number | undefined;
  price: Price | undefined;
}

export interface ModelInfo extends ModelFacts {
  id: string;
  outputTokens?: number | undefined;
  /** How Anthropic says that the model is asked to think. */
  thinking?: 'adaptive' | 'enabled' | 'none' | undefined;
}

export interface TestReport {
  warnings: string[];
  /** The window, if only a long request revealed it. */
  measuredTokens?: number | undefined;
}

export interface FoundServer {
  baseUrl: string;
  preset: string | undefined;
  name: string;
  models: string[];
  /** Why it cannot be used yet, though something answers there. */
  problem?: string;
}

/** The only addresses that are contacted without belonging to a profile. */
export interface ProviderOptions {
  /** Null turns prices off. */
  priceListUrl?: string | null | undefined;
  scanUrls?: string[] | undefined;
}

/** An endpoint that has not been saved. */
export interface Draft extends Endpoint {
  apiKey?: string | undefined;
  isLocal: boolean;
}

export interface NewProfile extends Draft, Pick<Profile, 'model' | 'contextTokens'> {
  name?: string | undefined;
  hasConsent: boolean;
}

/** The address and protocol are for life, so that a key and a consent never move to another server. */
export type ProfileChange = Partial<Omit<Profile, 'id' | 'protocol' | 'baseUrl' | 'preset'>>;

export interface ProviderService {
  add(profile: NewProfile): Promise<Profile>;
  list(): { profiles: Profile[]; defaultId: string };
  use(id: string, model?: string): Promise<void>;
  update(id: string, change: ProfileChange): Promise<void>;
  setKey(id: string, apiKey: string | undefined): Promise<void>;
  setConsent(id: string, given: boolean): Promise<void>;
  setOptions(options: ProviderOptions): Promise<void>;
  remove(id: string): Promise<void>;
  /** Asks the server. `source` is a profile's id, or a draft. */
  listModels(source: string | Draft): Promise<ModelInfo[]>;
  /** What a profile's server last listed, and the models that the user named. */
  knownModels(id: string): Promise<ModelInfo[]>;
  test(source: string | (Draft & { model: string })): Promise<TestReport>;
  scan(): Promise<FoundServer[]>;
}
