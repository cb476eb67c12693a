// Serial Studio's control script blocks. Here its functions that wait are made async, or generators.
import { syntaxOf } from '../scripts/syntax';

const FUNCTION = /^(?:FunctionDeclaration|FunctionExpression|ArrowFunction|MethodDeclaration|Property)$/;

interface Call {
  name: string;
  from: number;
  to: number;
  args: string[];
  isStatement: boolean;
  /** The named function that it is in. Nothing in any other kind, and '' at the top level. */
  within: string | undefined;
}

export interface Survey {
  calls: Call[];
  /** Where each function is declared. */
  starts: Map<string, number>;
}

export function survey(code: string): Survey {
  const [calls, starts] = [[] as Call[], new Map<string, number>()];
  const textOf = (node: { from: number; to: number } | null): string => code.slice(node?.from ?? 0, node?.to ?? 0);
  syntaxOf(code).tree?.iterate({
    enter({ name, node, from, to }) {
      if (name === 'FunctionDeclaration') starts.set(textOf(node.getChild('VariableDefinition')), from);
      if (name !== 'CallExpression') return;
      let owner = node.parent;
      while (owner && !(FUNCTION.test(owner.name) && owner.getChild('ParamList'))) owner = owner.parent;
      const within = !owner
        ? ''
        : owner.name === 'FunctionDeclaration'
          ? textOf(owner.getChild('VariableDefinition'))
          : undefined;
      calls.push({
        name: textOf(node.firstChild),
        from,
        to,
        args: node.lastChild!.getChildren('Expression').map(textOf),
        isStatement: node.parent!.name === 'ExpressionStatement',
        within,
      });
    },
  });
  return { calls, starts };
}

/** Nothing, if one of the `blocking` functions is reached from a callback or a method. */
export function suspending(code: string, blocking: string[], keyword: 'await' | 'yield*'): string | undefined {
  const { calls, starts } = survey(code);
  const waiting = new Set(blocking.filter((name) => !starts.has(name)));
  // A set's iterator also visits what is added on the way.
  for (const name of waiting) for (const call of calls) if (call.name === name && call.within) waiting.add(call.within);
  const suspended = calls.filter(({ name }) => waiting.has(name));
  if (suspended.some(({ within }) => within === undefined)) return undefined;
  const insertions = [
    ...[...starts]
      .filter(([name]) => waiting.has(name))
      .map(([, at]) => (keyword === 'await' ? { at, text: 'async ' } : { at: at + 'function'.length, text: '*' })),
    // A statement that began with a bracket would continue the line before it.
    ...suspended.flatMap(({ from, to, isStatement }) =>
      isStatement || (keyword === 'await' && !/^\s*[.[(]/.test(code.slice(to, to + 80)))
        ? { at: from, text: `${keyword} ` }
        : [
            { at: from, text: `(${keyword} ` },
            { at: to, text: ')' },
          ],
    ),
  ];
  return insertions
    .toSorted((a, b) => b.at - a.at)
    .reduce((text, { at, text: added }) => text.slice(0, at) + added + text.slice(at), code);
}
