import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu as AriaMenu, MenuItem, MenuTrigger, Popover, Text } from 'react-aria-components';

export { Separator as MenuSeparator } from 'react-aria-components';

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover className="popover" offset={4}>
        <AriaMenu className="menu">{children}</AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

interface ItemProps {
  icon?: LucideIcon | undefined;
  label: string;
  description?: string;
  isDisabled?: boolean;
  onAction: () => void;
}

export function Item({ icon: Icon, label, description, ...props }: ItemProps): ReactNode {
  return (
    <MenuItem {...props} textValue={label} className="menu-item">
      {Icon ? <Icon size={15} aria-hidden /> : <span />}
      <Text slot="label">{label}</Text>
      {description && <Text slot="description">{description}</Text>}
    </MenuItem>
  );
}
