import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { messageOf } from '../../core/text';
import { answersAt, obstacleTo } from '../providers/unreachable';

const QUOTED_CHARACTERS = 300;
const NOT_MCP =
  'It answers, but not as an MCP server over Streamable HTTP. Check the address, which often ends in /mcp. The older /sse kind is not supported.';

/** Its message is ours, and names the cause. */
export class ServerFault extends Error {}

const quoted = (words: unknown): string =>
  typeof words === 'string' && words.trim() && !words.trimStart().startsWith('<')
    ? ` It said, as data: ${JSON.stringify(words.slice(0, QUOTED_CHARACTERS))}`
    : '';

/** A browser tells a page nothing about why a request failed, so this finds out. */
export async function whyUnreachable(url: string): Promise<string> {
  if (!(await answersAt(url, 'HEAD')))
    return (await obstacleTo(url)) ?? 'Nothing answers there. Check that it is running and that the address is right.';
  const origin = globalThis.location?.origin ?? "this page's origin";
  return `It answers, but does not let this page read the answer (CORS). It must allow ${origin} and the headers Authorization, Content-Type, Mcp-Protocol-Version and Mcp-Session-Id. Some servers answer a wrong token this way.`;
}

function whyRefused(status: number, body: unknown, hasToken: boolean): string {
  if (status === 401)
    return hasToken
      ? 'It refused the token (401). Enter a new one under Settings, Web and MCP.'
      : 'It wants a token (401). Enter one under Settings, Web and MCP. Signing in with OAuth is not supported.';
  if (status === 403)
    return `It denies access (403). Check the token, and that it allows this page's origin.${quoted(body)}`;
  if (status === 429) return `It has had too many requests (429). Wait, or give it a token.${quoted(body)}`;
  if (status >= 500) return `It failed (${status}). Try again later.${quoted(body)}`;
  if (status === 400 && /session|not initialized/i.test(String(body)))
    return 'It keeps sessions, but hides their id from this page (CORS). It must name Mcp-Session-Id in Access-Control-Expose-Headers.';
  return `${NOT_MCP} (${status})${quoted(body)}`;
}

export function causeOf(error: unknown, hasToken: boolean): string {
  if (error instanceof ServerFault) return error.message;
  if (error instanceof SdkHttpError) return whyRefused(error.status, error.data.text, hasToken);
  if (error instanceof ProtocolError) return `It refused the request (${error.code}).${quoted(error.message)}`;
  const isGarbled =
    error instanceof SdkError
      ? [SdkErrorCode.ClientHttpUnexpectedContent, SdkErrorCode.EraNegotiationFailed].includes(error.code)
      : error instanceof SyntaxError || (error as Error).name === 'ZodError';
  return isGarbled ? NOT_MCP : `Its answer could not be used.${quoted(messageOf(error))}`;
}
