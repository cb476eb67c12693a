import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ButtonProps } from 'react-aria-components';
import { Button as AriaButton, Tooltip, TooltipTrigger } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  icon?: LucideIcon;
  look?: 'plain' | 'primary' | 'quiet' | 'danger';
  children: ReactNode;
}

export function Button({ icon: Icon, look = 'plain', children, ...props }: Props): ReactNode {
  return (
    <AriaButton {...props} className={`button ${look}`}>
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </AriaButton>
  );
}

interface IconProps extends Omit<Props, 'children'> {
  icon: LucideIcon;
  label: string;
  /** Says more than the label, on hover. */
  hint?: string | undefined;
}

export function IconButton({ icon: Icon, label, hint, look = 'quiet', ...props }: IconProps): ReactNode {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      <AriaButton {...props} aria-label={label} className={`button icon ${look}`}>
        <Icon size={16} aria-hidden />
      </AriaButton>
      <Tooltip className="tooltip" offset={6} placement="bottom">
        {hint ?? label}
      </Tooltip>
    </TooltipTrigger>
  );
}
