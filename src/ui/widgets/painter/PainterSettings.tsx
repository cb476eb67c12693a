import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import CodeEditor from '../../kit/CodeEditor';
import { Item, Menu } from '../../kit/Menu';
import { PackMenu } from '../../packs/PackMenu';
import type { SettingsProps } from '../view';
import { EXAMPLES } from './examples';
import './painter.css';

export default function PainterSettings({ values, onChange }: SettingsProps): ReactNode {
  const setCode = (code: string): void => onChange({ ...values, code });
  return (
    <div className="painter-code">
      <Menu trigger={<Button icon={BookOpen}>Start from an example</Button>}>
        {EXAMPLES.map(({ name, summary, code }) => (
          <Item key={name} label={name} description={summary} onAction={() => setCode(code)} />
        ))}
      </Menu>
      <PackMenu part="painters" onChoose={({ code }) => setCode(code)} />
      <CodeEditor label="Code" code={(values.code as string | null) ?? ''} isJavaScript onChange={setCode} />
    </div>
  );
}
