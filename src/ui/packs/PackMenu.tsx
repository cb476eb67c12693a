import { Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { itemsIn } from '../../commands/packs/installed';
import type { PackItem, Part } from '../../core/extensions/pack';
import { PARTS } from '../../core/extensions/pack';
import { visible } from '../../core/text';
import { Button } from '../kit/Button';
import { Item, Menu } from '../kit/Menu';
import { usePacks } from '../skills/useExtensions';

interface Props<Of extends Part> {
  part: Of;
  onChoose: (item: PackItem<Of>) => void;
}

/** Offers one part of the installed packs in its editor. Without any, it is not there. */
export function PackMenu<Of extends Part>({ part, onChoose }: Props<Of>): ReactNode {
  const items = itemsIn(usePacks(), part);
  if (items.length === 0) return null;
  return (
    <div>
      <Menu trigger={<Button icon={Package}>Use a {PARTS[part]} from a pack</Button>}>
        {items.map(({ id, pack, item }) => (
          <Item
            key={id}
            label={visible(item.name)}
            description={visible([pack, item.description].filter(Boolean).join(' · '))}
            onAction={() => onChoose(item)}
          />
        ))}
      </Menu>
    </div>
  );
}
