import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import type { Profile } from '../../commands/providerService';
import type { Entry, ToolCall } from '../transcript';
import { argumentsOf } from '../transcript';

/** The transcript in Chat Completions' form. */
export function chatMessages(system: string, entries: Entry[], profile: Profile): ChatCompletionMessageParam[] {
  // DeepSeek refuses tool turns without their reasoning, and Mistral refuses any field that it does not know.
  const replaysReasoning = /deepseek/i.test(profile.baseUrl + profile.model);
  const wireIds = new Map<string, string>();
  const used = new Set<string>();
  const wireId = (call: ToolCall, isOwn: boolean): string => {
    const id = isOwn && call.providerId && !used.has(call.providerId) ? call.providerId : call.id;
    used.add(id);
    wireIds.set(call.id, id);
    return id;
  };

  const messages: ChatCompletionMessageParam[] = [{ role: 'system', content: system }];
  for (const entry of entries) {
    const last = messages.at(-1)!;
    if (entry.kind === 'user') {
      const content = entry.context ? `${entry.context}\n\n${entry.text}` : entry.text;
      // Many chat templates insist that the roles alternate, which a failed or stopped turn breaks.
      if (last.role === 'user' || last.role === 'tool')
        messages.push({ role: 'assistant', content: '(No answer was given.)' });
      messages.push({ role: 'user', content });
    } else if (entry.kind === 'result') {
      messages.push({ role: 'tool', tool_call_id: wireIds.get(entry.call)!, content: entry.text });
    } else if (entry.kind === 'assistant' && (entry.text || entry.calls.length > 0)) {
      const isOwn = entry.profile === profile.id;
      const calls = entry.calls.map((call) => ({
        id: wireId(call, isOwn),
        type: 'function' as const,
        // Replaying broken JSON makes llama.cpp answer 500.
        function: {
          name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
          arguments: JSON.stringify(argumentsOf(call) ?? {}),
        },
        ...(isOwn && call.extra !== undefined && { extra_content: call.extra }),
      }));
      // A cut-off answer is on screen, but a retry starts it afresh.
      if (last.role === 'assistant') messages.pop();
      messages.push({
        role: 'assistant',
        content: entry.text,
        ...(calls.length > 0 && { tool_calls: calls }),
        ...(replaysReasoning && { reasoning_content: entry.reasoning }),
      });
    }
  }
  if (messages.at(-1)!.role === 'assistant') messages.pop();
  return messages;
}
