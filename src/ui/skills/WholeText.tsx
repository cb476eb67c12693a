import type { ReactNode } from 'react';
import Highlighted from '../kit/Highlighted';
import { shownCode } from '../macros/shownCode';
import './extensions.css';

interface Props {
  label: string;
  text: string;
  language?: string;
}

/** Every character of a text that is about to be trusted. Rendered Markdown would hide comments and addresses. */
export default function WholeText({ label, text, language = '' }: Props): ReactNode {
  return (
    <pre className="whole-text" tabIndex={0} role="group" aria-label={label}>
      <Highlighted code={shownCode(text)} language={language} />
    </pre>
  );
}
