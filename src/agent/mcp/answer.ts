import type { CallToolResult } from '@modelcontextprotocol/client';
import type { Picture } from '../../commands/command';
import type { ToolAnswer } from '../../commands/services/mcpService';
import { newCallId } from '../transcript';

type Part = CallToolResult['content'][number];

/** How each kind of file begins, in base64. A provider refuses a picture that is not what it is said to be. */
const SIGNATURES = [
  ['image/png', 'iVBORw0KGg'],
  ['image/jpeg', '/9j/'],
] as const;

function pictureIn(part: Part): Picture | undefined {
  if (part.type !== 'image') return undefined;
  const [mediaType] = SIGNATURES.find(([, start]) => part.data.startsWith(start)) ?? [];
  return mediaType && { mediaType, base64: part.data };
}

function textOf(part: Part): string {
  if (part.type === 'text') return part.text;
  if (part.type === 'resource_link') return `[${part.title ?? part.name}](${part.uri}) ${part.description ?? ''}`;
  if (part.type === 'resource' && 'text' in part.resource) return `${part.resource.uri}\n${part.resource.text}`;
  return `(A part of type ${part.type} was left out.)`;
}

/** All of a result's text, and its first picture. */
export function answerOf({ content, structuredContent, isError = false }: CallToolResult): ToolAnswer {
  const shown = content.find(pictureIn);
  const parts = content.map((part) => (part === shown ? '(See the picture.)' : textOf(part)));
  const isTold = structuredContent === undefined || content.some(({ type }) => type === 'text');
  const text = [...parts, ...(isTold ? [] : [JSON.stringify(structuredContent)])].join('\n\n');
  return { id: newCallId(), text, picture: shown && pictureIn(shown), isError };
}
