import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ButtonProps } from 'react-aria-components';
import { Button as AriaButton, Tooltip, TooltipTrigger } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  icon?: LucideIcon;
  look?: 'plain' | 'primary' | 'quiet' | 'danger';
  /** Shown on hover, where the words on the button are not enough or may be hidden. */
  hint?: string | undefined;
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

function Hinted({ hint, children }: { hint: string; children: ReactNode }): ReactNode {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {children}
      <Tooltip className="tooltip" offset={6} placement="bottom">
        {hint}
      </Tooltip>
    </TooltipTrigger>
  );
}

export function Button({ icon: Icon, look = 'plain', hint, isPending, children, ...props }: Props): ReactNode {
  const button = (
    <AriaButton {...props} {...(isPending && PENDING)} className={`button ${look}`}>
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </AriaButton>
  );
  return hint ? <Hinted hint={hint}>{button}</Hinted> : button;
}

interface IconProps extends Omit<Props, 'children'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, hint, look = 'quiet', isPending, ...props }: IconProps): ReactNode {
  return (
    <Hinted hint={hint ?? label}>
      <AriaButton {...props} {...(isPending && PENDING)} aria-label={label} className={`button icon ${look}`}>
        <Icon size={16} aria-hidden />
      </AriaButton>
    </Hinted>
  );
}
