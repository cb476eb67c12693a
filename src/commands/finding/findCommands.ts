import { distance } from 'fastest-levenshtein';
import { fitting, jsonLength } from '../../core/attachments/fitting';
import { WordIndex } from '../../core/help/wordIndex';
import { definitionOf } from '../../core/project/widget';
import { unknownName } from '../../core/text';
import type { Command } from '../command';
import { fieldsOf, jsonSchemaOf } from '../signature';
import { detailsOf, variantNamesIn } from './details';
import { kindsOf } from './widgetKinds';

const MOST = { detailed: 3, listed: 8, detailCharacters: 1200 };
/** Shares of the best score. */
const LEAST = { detailed: 0.6, listed: 0.2 };
const ASK_BY_NAME = 'Ask for one by name to get its arguments.';

const nounOf = ({ name }: Command): string => name.split('.')[0]!;
const briefOf = ({ name, summary }: Command): string => `${name}: ${summary.split(/(?<=\.) (?=[A-Z])/)[0]}`;
/** In a long summary, what it says of one variant would count for little. */
const sentenceOn = (kind: string, { summary }: Command): string =>
  summary.split(/(?<=\.) (?=[A-Z])/).find((sentence) => sentence.startsWith(`A ${kind} `)) ?? '';
const isNear = (word: string, name: string): boolean =>
  distance(word, name.toLowerCase()) <= Math.floor(name.length / 5);

/** Lines that answer a query within `room`. The `reserved` commands are named only to say that they are the user's. */
export function findCommands(
  query: string,
  commands: Command[],
  reserved: Command[],
  room: number,
  listsAllIfNone = true,
): string[] {
  // A model knows some commands as tools, with an underscore for the dot.
  const words =
    query
      .toLowerCase()
      .replace(/(?<=\w)_(?=\w)/g, '.')
      .match(/\w+(?:\.\w+)*/g) ?? [];
  const named = (word: string, among = commands): Command | undefined =>
    among.find(({ name }) => name.toLowerCase() === word);
  const family = commands.filter((command) => [nounOf(command), `${nounOf(command)}s`].includes(words.join(' ')));
  if (family.length > 0) return listed(family, room);

  const remarks: string[] = [];
  const asked = words
    .filter((word) => word.includes('.'))
    .flatMap((word): Command[] => {
      const exact = named(word);
      if (exact) return [exact];
      const usersOwn = named(word, reserved);
      if (usersOwn) remarks.push(`Only the user can run ${usersOwn.name}.`);
      const near = usersOwn ? [] : commands.filter(({ name }) => isNear(word, name));
      const [nearest] = near.toSorted((a, b) => distance(word, a.name) - distance(word, b.name));
      if (nearest) remarks.push(unknownName('command', word, [nearest.name]).message.replace('t', 'T'));
      else if (!usersOwn && commands.some((command) => word.startsWith(`${nounOf(command)}.`)))
        remarks.push(`There is no command "${word}". Did you mean one of these?`);
      return nearest ? [nearest] : [];
    });
  const left = room - jsonLength(remarks);
  if (asked.length > 0) return [...remarks, ...inDetail([...new Set(asked)], words, left)];
  const found = searched(query, commands, left);
  if (found.length > 0 || !listsAllIfNone) return [...remarks, ...found];
  return [
    ...remarks,
    ...(words.length > 0 ? ['Nothing matches. These are all the commands.'] : []),
    ...listed(commands, left - 50),
  ];
}

/** With summaries if they fit, else by name, else only what they are about. */
function listed(commands: Command[], room: number): string[] {
  const nouns = [...new Set(commands.map(nounOf))];
  const namesUnder = (noun: string): string[] =>
    commands.filter((command) => nounOf(command) === noun).map(({ name }) => name.slice(noun.length + 1));
  const forms = [
    ...(nouns.length === 1 ? [[...commands.map(briefOf), ASK_BY_NAME]] : []),
    [...nouns.map((noun) => `${noun}.{${namesUnder(noun).join(',')}}`), ASK_BY_NAME],
  ];
  return (
    forms.find((form) => jsonLength(form) <= room) ?? [`Ask for the commands of one of these: ${nouns.join(', ')}.`]
  );
}

function inDetail(asked: Command[], words: string[], room: number): string[] {
  const names = asked
    .flatMap((command) => variantNamesIn(jsonSchemaOf(command.input)).concat(kindsOf(command)))
    .map((name) => name.toLowerCase());
  const chosen = words.flatMap((word) =>
    names.includes(word) ? word : (names.find((name) => isNear(word, name)) ?? []),
  );
  const lines = asked.map((command) => detailsOf(command, chosen, room / asked.length - 2));
  return lines.slice(0, Math.max(1, fitting(lines, room).length));
}

function searched(query: string, commands: Command[], room: number): string[] {
  const entries = commands.flatMap((command) => {
    const schema = jsonSchemaOf(command.input);
    const whole = {
      title: command.name,
      text: `${command.summary} ${Object.keys(fieldsOf(schema)).slice(0, 12).join(' ')}`,
    };
    const variants = variantNamesIn(schema).map((kind) => ({
      command,
      kind,
      title: '',
      text: `${kind} ${sentenceOn(kind, command)}`,
    }));
    const widgets = (command.name === 'widget.add' ? kindsOf(command) : []).map((kind) => {
      const { label, summary } = definitionOf(kind);
      return { command, kind, title: `${kind} ${label}`, text: `${command.name} ${summary}` };
    });
    return [{ command, kind: '', ...whole }, ...variants, ...widgets];
  });
  const hits = new WordIndex(entries).search(query);
  const best = hits[0]?.score ?? 0;
  const ranked = [
    ...new Set(hits.filter(({ score }) => score >= LEAST.listed * best).map(({ entry }) => entry.command)),
  ];

  const lines: string[] = [];
  for (const [rank, command] of ranked.slice(0, MOST.listed).entries()) {
    const own = hits.filter(({ entry, score }) => entry.command === command && score >= LEAST.detailed * best);
    const left = room - jsonLength(lines) - 1;
    const kind = own.find(({ entry }) => entry.kind)?.entry.kind;
    const most = rank === 0 ? left * 0.7 : Math.min(left / 2, MOST.detailCharacters);
    const details =
      rank < MOST.detailed && own.length > 0 && detailsOf(command, kind ? [kind.toLowerCase()] : [], most);
    lines.push(details && jsonLength(details) <= (rank === 0 ? left : most) ? details : briefOf(command));
  }
  return fitting(lines, room - 1);
}
