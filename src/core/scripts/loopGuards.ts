import { syntaxOf } from './syntax';

export const LOOP_GUARD = '$loopGuard';

/**
 * Makes each turn of each loop call the guard with its line, so that a loop that never ends can be named. No line
 * moves. Code that does not parse is left for the browser to explain.
 */
export function withLoopGuards(code: string): string {
  const loops: { start: number; body: number }[] = [];
  syntaxOf(code).tree?.iterate({
    enter({ name, node, from }) {
      const body = /^(?:For|While|Do)Statement$/.test(name) && node.getChild('Statement');
      // An empty statement is only a semicolon, and no node of that kind.
      const at = body === null ? node.getChild(';') : body;
      if (at) loops.push({ start: from, body: at.from });
    },
  });
  let [guarded, done] = ['', 0];
  for (const { start, body } of loops.toSorted((a, b) => a.body - b.body)) {
    guarded += `${code.slice(done, body)} if (${LOOP_GUARD}(${code.slice(0, start).split('\n').length})); else `;
    done = body;
  }
  return guarded + code.slice(done);
}
