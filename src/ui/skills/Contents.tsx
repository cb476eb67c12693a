import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Skill } from '../../core/extensions/skill';
import { visible } from '../../core/text';
import WholeText from './WholeText';

interface Props {
  name: string;
  description?: string | undefined;
  badge?: string | undefined;
  startsOpen: boolean;
  children: ReactNode;
}

/** One thing in a file that is being read. */
export function Disclosure({ name, description, badge, startsOpen, children }: Props): ReactNode {
  const [isOpen, setIsOpen] = useState(startsOpen);
  return (
    <details className="disclosure" open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <strong>{visible(name)}</strong> {badge && <span className="badge">{badge}</span>}{' '}
        <span className="hint">{visible(description ?? '')}</span>
      </summary>
      {isOpen && children}
    </details>
  );
}

export const SkillText = ({ skill: { name, body, files } }: { skill: Skill }): ReactNode => (
  <>
    <WholeText label={`The text of ${name}`} text={body} />
    {files?.map(({ path, text }) => (
      <Disclosure key={path} name={path} startsOpen={false}>
        <WholeText label={`The text of ${path}`} text={text} />
      </Disclosure>
    ))}
  </>
);
