import { Menu as MenuIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp, useView } from '../app';
import { IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { bringToFront, PAGE_TABS } from './pages';

const ALL_PAGES = Object.keys(PAGE_TABS) as (keyof typeof PAGE_TABS)[];

export function PageTabs(): ReactNode {
  const { act } = useApp();
  const shown = useView((view) => view.page);
  return (
    <nav className="pages" aria-label="Pages">
      {ALL_PAGES.map((page) => {
        const { label, icon: Icon } = PAGE_TABS[page];
        return (
          <button
            key={page}
            type="button"
            aria-label={label}
            title={label}
            aria-current={page === shown && 'page'}
            onClick={() => act('view.show', { page })}
          >
            <Icon size={15} aria-hidden />
            {page !== 'settings' && <span className="roomy-only">{label}</span>}
          </button>
        );
      })}
    </nav>
  );
}

/** For a phone, whose header has no room for tabs. `children` are further items. */
export function PageMenu({ children }: { children: ReactNode }): ReactNode {
  const app = useApp();
  const show = (page: keyof typeof PAGE_TABS): void => {
    bringToFront(app, 'Dashboard');
    app.act('view.show', { page });
  };
  return (
    <Menu trigger={<IconButton icon={MenuIcon} label="Pages" />}>
      {ALL_PAGES.map((page) => (
        <Item key={page} {...PAGE_TABS[page]} onAction={() => show(page)} />
      ))}
      <MenuSeparator />
      {children}
    </Menu>
  );
}
