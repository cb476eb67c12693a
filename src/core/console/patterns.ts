// The patterns of rules. * stands for any text, and everything else for itself: ? is a part of many commands.

function fits(pattern: string, text: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

/** `ls *` also covers a bare `ls`. */
export const allows = (pattern: string, command: string): boolean =>
  fits(pattern, command) || (pattern.endsWith(' *') && fits(pattern.slice(0, -2), command));

/** Whether the command's words begin the pattern's, or the other way round, as `conf t` and `configure terminal` do. */
function abbreviates(pattern: string[], words: string[]): boolean {
  return pattern.every((wanted, i) => {
    const word = words[i] ?? '';
    if (wanted === '*') return true;
    const isShortened = word.length >= (i === 0 ? 2 : 1) && wanted.replace(/\*.*/, '').startsWith(word);
    return fits(wanted, word) || isShortened || ((i > 0 || wanted.length >= 4) && word.startsWith(wanted));
  });
}

const WRAPPER = /^(?:sudo|doas|do|run|env|busybox|command|exec|nohup|nice|time|timeout|xargs|then|else|\w+=.*)$/;

/** Wider than `allows`: in any case, with more arguments, abbreviated, by its path, or behind a word such as sudo. */
export function blocks(pattern: string, command: string): boolean {
  const wanted = pattern.toLowerCase();
  const words = command.toLowerCase().split(' ');
  return words.slice(0, WRAPPER.test(words[0]!) ? 8 : 1).some((word, i) =>
    [word, word.slice(word.lastIndexOf('/') + 1)].some((name) => {
      const rest = [name, ...words.slice(i + 1)];
      return allows(`${wanted} *`, rest.join(' ')) || abbreviates(wanted.split(' '), rest);
    }),
  );
}
