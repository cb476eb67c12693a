import type { StudioSettings } from '../project/script';
import { isSecretValue } from '../secrets/masking';
import type { Fields } from './fields';
import { folderPaths } from './groups';
import type { Notes } from './notes';
import { readCell } from './run/cells';

/** By their paths, as scripts name them. */
export function readTables(root: Fields, notes: Notes): NonNullable<StudioSettings['tables']> {
  const pathOf = folderPaths(root, 'tableFolders');
  const registerOf = (register: Fields): [string, { value: number | string; isConstant: boolean }] => {
    const [name = '', type = 'constant', text = '0'] = ['name', 'type', 'value'].map((key) => register.text(key));
    const kind = type.trim().toLowerCase();
    if (kind !== 'constant' && kind !== 'computed')
      notes.add(
        'changed',
        `Register "${name}"`,
        'Its type is neither constant nor computed, so scripts may write to it.',
      );
    if (kind === 'constant' && Number(text) !== 0 && isSecretValue(name, text)) {
      notes.add('missing', `Register "${name}"`, 'Passwords and keys never enter a project, so it is empty.');
      return [name, { value: '', isConstant: true }];
    }
    const value = readCell(text);
    return [name, { value: Number.isFinite(value) ? value : text, isConstant: kind === 'constant' }];
  };
  return Object.fromEntries(
    root.list('tables', 'Table').map((table) => {
      const path = [...pathOf(table.number('parentFolderId') ?? -1), table.text('name') ?? ''];
      return [path.join('/'), Object.fromEntries(table.list('registers', 'Register').map(registerOf))];
    }),
  );
}
