import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ButtonProps } from 'react-aria-components';
import { Button as AriaButton, Tooltip, TooltipTrigger } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  icon?: LucideIcon;
  look?: 'plain' | 'primary' | 'quiet' | 'danger';
  children: ReactNode;
}

/**
 * A pending button keeps the focus but takes no press. react-aria's own also interrupts a screen reader to say its
 * name again, by a reference that dangles once the button has gone.
 */
const PENDING: Pick<ButtonProps, 'render'> = {
  render: ({ onKeyDown: _key, onPointerDown: _pointer, onMouseDown: _mouse, ...props }) => (
    <button {...props} aria-disabled data-pending onClick={(event) => event.preventDefault()} />
  ),
};

export function Button({ icon: Icon, look = 'plain', isPending, children, ...props }: Props): ReactNode {
  return (
    <AriaButton {...props} {...(isPending && PENDING)} className={`button ${look}`}>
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

export function IconButton({ icon: Icon, label, hint, look = 'quiet', isPending, ...props }: IconProps): ReactNode {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      <AriaButton {...props} {...(isPending && PENDING)} aria-label={label} className={`button icon ${look}`}>
        <Icon size={16} aria-hidden />
      </AriaButton>
      <Tooltip className="tooltip" offset={6} placement="bottom">
        {hint ?? label}
      </Tooltip>
    </TooltipTrigger>
  );
}
