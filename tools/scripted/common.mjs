import { createHash } from 'node:crypto';

export const piecesOf = (text) => text.match(/[^]{1,7}/gu) ?? [];
export const spelled = (args) => (typeof args === 'string' ? args : JSON.stringify(args));
export const sign = (...parts) => createHash('sha256').update(JSON.stringify(parts)).digest('base64');
export const unknownField = (body, known) => Object.keys(body).find((name) => !known.split(' ').includes(name));
export const isToolName = (name) => /^[A-Za-z_][\w-]{0,63}$/.test(name);

export function isJsonObject(text) {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}

/** The union of what Gemini and Anthropic refuse. `tools` are pairs of a name and a schema. */
export function problemWithTools(tools) {
  if (!tools) return undefined;
  if (tools.length === 0) return 'an empty list of tools';
  if (!tools.every(([name]) => isToolName(name))) return 'bad tool name';
  if (new Set(tools.map(([name]) => name)).size < tools.length) return 'tool names must be unique';
  if (/"(\$schema|\$ref|additionalProperties)":/.test(JSON.stringify(tools))) return 'unsupported schema keyword';
  if (tools.some(([, { type, oneOf, anyOf, allOf }]) => type !== 'object' || oneOf || anyOf || allOf))
    return 'a schema must be a plain object at its top level';
  return undefined;
}

/** Checks that every call has one id of its own and gets one result, before anything else is said. */
export class CallLedger {
  seen = new Set();
  open = new Set();

  constructor(idPattern) {
    this.idPattern = idPattern;
  }

  call(id, name) {
    if (!id || this.seen.has(id)) return 'an empty or repeated call id';
    if (!this.idPattern.test(id)) return `a call id must match ${this.idPattern}`;
    this.seen.add(id);
    this.open.add(id);
    return isToolName(name) ? undefined : 'bad name in a call';
  }

  result(id) {
    return this.open.delete(id) ? undefined : 'a result with no call';
  }

  unanswered() {
    return this.open.size > 0 ? 'a call with no result' : undefined;
  }
}

/** The first problem that a generator of checks finds. */
export function firstProblem(checks) {
  for (const problem of checks) if (problem) return problem;
  return undefined;
}
