import type { ReactNode } from 'react';
import type { HelpPage } from '../../commands/services';

interface Props {
  pages: HelpPage[];
  current: HelpPage | undefined;
  onOpen: (page: string) => void;
}

/** One group is open at a time, so that all of them are in view. A narrow screen gets a drop-down list instead. */
export function HelpContents({ pages, current, onOpen }: Props): ReactNode {
  const groups = [...Map.groupBy(pages, ({ group }) => group)];
  return (
    <nav aria-label="Help pages">
      {groups.map(([group, members]) => (
        <details key={group} name="help-group" open={group === current?.group}>
          <summary>{group}</summary>
          {members.map((page) => (
            <button key={page.name} type="button" aria-current={page === current} onClick={() => onOpen(page.name)}>
              {page.title}
            </button>
          ))}
        </details>
      ))}
      <select aria-label="Page" value={current?.name ?? ''} onChange={({ target }) => onOpen(target.value)}>
        {!current && <option value="">Choose a page</option>}
        {groups.map(([group, members]) => (
          <optgroup key={group} label={group}>
            {members.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </nav>
  );
}
