import { Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { Header, MenuItem, MenuSection, Text } from 'react-aria-components';
import { itemsIn } from '../../commands/packs/installed';
import { visible } from '../../core/text';
import { hasAllWords } from '../palette/search';
import { usePacks } from '../skills/useExtensions';

interface Props {
  query: string;
  onChoose: (painter: { title: string; code: string }) => void;
}

/** The last section of the widget gallery. */
export function PackPainters({ query, onChoose }: Props): ReactNode {
  const items = itemsIn(usePacks(), 'painters').filter(({ pack, item }) =>
    hasAllWords(`${item.name} ${item.description ?? ''} ${pack} painter`, query),
  );
  if (items.length === 0) return null;
  return (
    <MenuSection id="packs">
      <Header>From packs</Header>
      {items.map(({ id, pack, item: { name, description, code } }) => (
        <MenuItem
          key={id}
          id={id}
          textValue={name}
          className="menu-item"
          onAction={() => onChoose({ title: name, code })}
        >
          <Package size={20} aria-hidden />
          <Text slot="label">{visible(name)}</Text>
          <Text slot="description">{visible([pack, description].filter(Boolean).join(' · '))}</Text>
        </MenuItem>
      ))}
    </MenuSection>
  );
}
