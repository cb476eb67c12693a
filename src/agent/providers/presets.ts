import type { Endpoint, Protocol } from '../../commands/services/providerService';
import { addressSpaceOf } from './addresses';

/** Where a provider departs from the common form of its protocol. */
interface Quirks {
  keyHeader?: Endpoint['keyHeader'];
  /** The same, for Messages only. */
  messagesKeyHeader?: Endpoint['keyHeader'];
  /** Its list of models, relative to its address, if that is not `models`. */
  listPath?: string;
  /** Lists the models that are loaded, with the windows that they really have. */
  loadedPath?: string;
  /** The window, when nothing says otherwise. */
  contextTokens?: number;
  /** How Chat Completions is told to reason, if not by `reasoning_effort`. */
  reasoningField?: 'reasoning' | 'thinking' | 'enable_thinking' | 'chat_template_kwargs';
  /** Wants `max_completion_tokens`, and shows reasoning only when asked for a summary. */
  isOpenAi?: true;
  isAnthropic?: true;
  /** The type of its own search tool in Chat Completions. */
  chatSearchTool?: string;
  refusesStreamOptions?: true;
  refusesUserAfterTool?: true;
  wantsReasoningBack?: true;
  wantsThoughtSignatures?: true;
  /** Its answer to a wrong key has no CORS headers, so it looks like a network failure. */
  hidesWrongKey?: true;
}

export interface Preset extends Quirks {
  id: string;
  name: string;
  /** A `gateway` runs on this computer, but may pass requests on to anyone. */
  kind: 'cloud' | 'local' | 'gateway';
  /** A part in braces is for the user to fill in. */
  baseUrl: string;
  /** The first is the default. */
  protocols: [Protocol, ...Protocol[]];
  keyUrl?: string;
  /** Where older versions listen. */
  formerUrl?: string;
  /** How to let a page call it. `{origin}` is the page's. */
  corsFix?: string;
  /** How to give it a larger window. */
  contextFix?: string;
  /** How its list of models names their owner. */
  owner?: string;
}

const cloud = (id: string, name: string, baseUrl: string, keyUrl: string, more: Partial<Preset> = {}): Preset => ({
  id,
  name,
  kind: 'cloud',
  baseUrl: `https://${baseUrl}`,
  keyUrl: `https://${keyUrl}`,
  protocols: ['chat'],
  ...more,
});

const local = (id: string, name: string, port: number, more: Partial<Preset> = {}): Preset => ({
  id,
  name,
  kind: 'local',
  baseUrl: `http://localhost:${port}/v1`,
  protocols: ['chat', 'responses', 'messages'],
  ...more,
});

export const PRESETS: Preset[] = [
  cloud('openai', 'OpenAI', 'api.openai.com/v1', 'platform.openai.com/api-keys', {
    protocols: ['responses', 'chat'],
    isOpenAi: true,
    hidesWrongKey: true,
  }),
  cloud('anthropic', 'Anthropic', 'api.anthropic.com', 'console.anthropic.com/settings/keys', {
    protocols: ['messages'],
    listPath: 'models?limit=1000',
    isAnthropic: true,
  }),
  cloud('gemini', 'Gemini', 'generativelanguage.googleapis.com/v1beta/openai', 'aistudio.google.com/apikey', {
    wantsThoughtSignatures: true,
  }),
  cloud('openrouter', 'OpenRouter', 'openrouter.ai/api/v1', 'openrouter.ai/keys', {
    reasoningField: 'reasoning',
    chatSearchTool: 'openrouter:web_search',
  }),
  cloud('deepseek', 'DeepSeek', 'api.deepseek.com', 'platform.deepseek.com/api_keys', {
    reasoningField: 'thinking',
    wantsReasoningBack: true,
  }),
  cloud('groq', 'Groq', 'api.groq.com/openai/v1', 'console.groq.com/keys', { chatSearchTool: 'browser_search' }),
  cloud('mistral', 'Mistral', 'api.mistral.ai/v1', 'console.mistral.ai/api-keys', {
    refusesStreamOptions: true,
    refusesUserAfterTool: true,
  }),
  cloud('xai', 'xAI', 'api.x.ai/v1', 'console.x.ai', { protocols: ['chat', 'responses'] }),
  cloud('together', 'Together', 'api.together.xyz/v1', 'api.together.ai/settings/api-keys'),
  cloud('fireworks', 'Fireworks', 'api.fireworks.ai/inference/v1', 'app.fireworks.ai/settings/users/api-keys'),
  cloud('perplexity', 'Perplexity', 'api.perplexity.ai/v1', 'www.perplexity.ai/account/api', {
    protocols: ['responses'],
  }),
  cloud('cerebras', 'Cerebras', 'api.cerebras.ai/v1', 'cloud.cerebras.ai', { hidesWrongKey: true }),
  cloud('cohere', 'Cohere', 'api.cohere.ai/compatibility/v1', 'dashboard.cohere.com/api-keys'),
  cloud('azure', 'Azure OpenAI', '{resource}.openai.azure.com/openai/v1', 'ai.azure.com', {
    protocols: ['responses', 'chat'],
    keyHeader: 'api-key',
    listPath: '../deployments?api-version=2023-03-15-preview',
    isOpenAi: true,
  }),
  cloud('qwen', 'Qwen', 'dashscope-intl.aliyuncs.com/compatible-mode/v1', 'modelstudio.console.alibabacloud.com', {
    reasoningField: 'enable_thinking',
  }),
  cloud('glm', 'GLM', 'api.z.ai/api/paas/v4', 'z.ai/manage-apikey/apikey-list', { reasoningField: 'thinking' }),

  local('ollama', 'Ollama', 11434, {
    owner: 'library',
    loadedPath: '../api/ps',
    contextTokens: 4096,
    corsFix: 'Set OLLAMA_ORIGINS={origin} and restart Ollama.',
    contextFix: 'Set OLLAMA_CONTEXT_LENGTH=16384 or more, and restart Ollama.',
  }),
  local('lmstudio', 'LM Studio', 1234, {
    owner: 'organization_owner',
    corsFix: 'Turn on "Enable CORS" in its server settings, or run: lms server start --cors',
    contextFix: 'Load the model with a larger context length.',
  }),
  local('llamacpp', 'llama.cpp', 9931, {
    formerUrl: 'http://localhost:8080/v1',
    owner: 'llamacpp',
    reasoningField: 'chat_template_kwargs',
    corsFix: 'Start it with --cors-origins {origin}',
    contextFix: 'Start it with -c 16384 or more.',
  }),
  local('vllm', 'vLLM', 8000, {
    owner: 'vllm',
    reasoningField: 'chat_template_kwargs',
    corsFix: 'Name {origin} in its --allowed-origins.',
    contextFix: 'Start it with a larger --max-model-len.',
  }),
  local('localai', 'LocalAI', 8080, { corsFix: 'Start it with --cors --cors-allow-origins {origin}' }),
  local('jan', 'Jan', 1337, { corsFix: 'Turn on CORS in its server settings, and check its Trusted Hosts.' }),
  local('koboldcpp', 'KoboldCpp', 5001, { owner: 'koboldcpp' }),
  local('textgen', 'text-generation-webui', 5000, { messagesKeyHeader: 'x-api-key' }),
  local('litellm', 'LiteLLM', 4000, { kind: 'gateway', corsFix: 'Name {origin} in LITELLM_CORS_ORIGINS.' }),
  local('openwebui', 'Open WebUI', 8080, {
    kind: 'gateway',
    baseUrl: 'http://localhost:8080/api',
    protocols: ['chat'],
    corsFix: 'Name {origin} in CORS_ALLOW_ORIGIN.',
  }),
];

/** The preset that was chosen, or else the only one that the address can belong to. */
export function presetOf({ preset, baseUrl }: Pick<Endpoint, 'preset' | 'baseUrl'>): Preset | undefined {
  if (preset) return PRESETS.find(({ id }) => id === preset);
  const { hostname, port } = new URL(baseUrl);
  const matches = PRESETS.filter((candidate) => {
    const [, host = '', usualPort] = /\/\/([^/:]+)(?::(\d+))?/.exec(candidate.baseUrl)!;
    if (candidate.kind !== 'cloud') return port === usualPort && addressSpaceOf(baseUrl) !== 'public';
    return [hostname, hostname.replace(/^[^.]+/, '{resource}')].includes(host);
  });
  return matches.length === 1 ? matches[0] : undefined;
}

export const nameFor = (endpoint: Endpoint): string => presetOf(endpoint)?.name ?? new URL(endpoint.baseUrl).host;
