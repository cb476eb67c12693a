import { expect, test } from 'vitest';
import { ALL_COMMANDS } from './all';
import { isEdit } from './command';
import { jsonSchemaOf, spell } from './signature';

const HEAD = `# Commands

Every command that \`window.sonde.run\`, the palette and the assistant can run, as \`npm run reference\` writes them from the
registry. For the arguments in full, run \`help.commands\` with a command's name as its \`query\`.

The effects in brackets decide [what the assistant may do](assistant.md): it can never run a \`private\` command. Steps marked
\`batch\` can be joined into one \`project.change\`.
`;

function lineOf(command) {
  const args = spell(jsonSchemaOf(command.input), { folds: true, depth: 1 });
  const marks = [...command.effects, ...(isEdit(command) ? ['batch'] : [])];
  return `- **${command.name}** \`${args}\` (${marks.join(', ')}). ${command.summary.replace(/[<*_]/g, '\\$&')}\n`;
}

test('the command reference is what the registry says. If not, run: npm run reference', async () => {
  const nouns = [...new Set(ALL_COMMANDS.map(({ name }) => name.split('.')[0]))].toSorted();
  const sections = nouns.map((noun) => {
    const own = ALL_COMMANDS.filter(({ name }) => name.startsWith(`${noun}.`));
    return `\n## ${noun}\n\n${own.map(lineOf).join('')}`;
  });
  await expect(HEAD + sections.join('')).toMatchFileSnapshot('../../docs/commands.md');
});
