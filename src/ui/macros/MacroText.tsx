import type { ReactNode } from 'react';
import type { MacroCode } from '../../core/project/macro';
import { countOf } from '../../core/text';
import Highlighted from '../kit/Highlighted';
import { shownCode } from './shownCode';
import './macros.css';

/** All of a macro, for reading before it runs. */
export default function MacroText({ language, code }: MacroCode): ReactNode {
  return (
    <div className="macro-text">
      <pre className="macro-code" tabIndex={0} role="group" aria-label="The macro's code">
        <code>
          <Highlighted code={shownCode(code)} language={language} />
        </code>
      </pre>
      <p className="hint">
        {countOf(code.trimEnd().split('\n').length, 'line')}. A macro can read your data and add results. It cannot
        reach the network, keys or devices.
      </p>
    </div>
  );
}
