/** One command of a line, as a POSIX shell would split it. */
export interface ShellCommand {
  text: string;
  /** With their quotes taken off. */
  words: string[];
  /** Whether a word holds an unquoted wildcard, which may turn into any file's name. */
  hasWildcard: boolean;
}

/** Whatever is not here could substitute, redirect, group, escape or recall something. */
const TOKEN = /( +)|(&&|\|\||[;|])|'([^']*)'|"([^"$`\\!]*)"|([\w%+,./:=@~*?[\]-]+)/y;

/** The commands of a line that has only words, quotes, and ; | && || between commands. Nothing, for any other line. */
export function shellCommands(line: string): ShellCommand[] | undefined {
  if (/[^ -~]/.test(line)) return undefined;
  const commands: ShellCommand[] = [{ text: '', words: [], hasWildcard: false }];
  const tokens = new RegExp(TOKEN);
  for (let isInWord = false; tokens.lastIndex < line.length;) {
    const [token, space, joiner, single, double, bare] = tokens.exec(line) ?? [];
    if (token === undefined) return undefined;
    const command = commands.at(-1)!;
    if (joiner) commands.push({ text: '', words: [], hasWildcard: false });
    else command.text += space ? ' ' : token;
    const piece = single ?? double ?? bare;
    if (piece !== undefined) command.words.push((isInWord ? command.words.pop()! : '') + piece);
    command.hasWildcard ||= /[*?[]/.test(bare ?? '');
    isInWord = piece !== undefined;
  }
  if (commands.some(({ words }) => words.length === 0)) return undefined;
  return commands.map((command) => ({ ...command, text: command.text.trim() }));
}
