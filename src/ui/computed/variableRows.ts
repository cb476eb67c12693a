import { variableName } from '../../core/project/channel';
import type { Project } from '../../core/project/project';

type Variables = Project['variables'];

export interface VariableRow {
  key: string;
  name: string;
  value: string;
}

export const rowsOf = (variables: Variables): VariableRow[] =>
  Object.entries(variables).map(([name, value]) => ({ key: name, name, value: String(value) }));

/** Leaves out blank rows, and throws if one is wrong. */
export function variablesFrom(rows: VariableRow[]): Variables {
  const variables: Variables = {};
  for (const { name, value } of rows) {
    if (!name && !value) continue;
    const issue = variableName.safeParse(name).error?.issues[0];
    if (issue) throw new Error(`Variable "${name}": ${issue.message}`);
    if (Object.hasOwn(variables, name)) throw new Error(`Two variables are named ${name}.`);
    if (!value) throw new Error(`Give ${name} a value.`);
    variables[name] = Number(value);
  }
  return variables;
}

export interface Step {
  command: string;
  args: Record<string, unknown>;
}

/** Variables are set before `between` and removed after it, so that an expression never lacks one. */
export function stepsAround(before: Variables, after: Variables, between: Step[]): Step[] {
  const step = (name: string): Step => ({ command: 'variable.set', args: { name, value: after[name] ?? null } });
  const changed = Object.keys(after).filter((name) => after[name] !== before[name]);
  const removed = Object.keys(before).filter((name) => !Object.hasOwn(after, name));
  return [...changed.map(step), ...between, ...removed.map(step)];
}
