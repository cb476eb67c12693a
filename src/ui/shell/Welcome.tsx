import { ChevronDown, FolderOpen, Play, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../app';
import { pickFiles } from '../files/openFiles';
import { Button } from '../kit/Button';
import { Menu } from '../kit/Menu';
import { LinkItems } from '../sources/AddSourceMenu';
import { Logo } from './Logo';
import { Showcases } from './Showcases';

const EXAMPLES = ['temp:21.5, hum:48', '512,498,1023', '{"ax":0.02,"ay":-0.98}', 'Air temp: 18.25°C'];

export function Welcome({ onChoosing }: { onChoosing?: () => void }): ReactNode {
  const app = useApp();
  const { act, scratch, noSerialReason } = app;
  const hasSerial = noSerialReason === undefined;
  return (
    <div className="welcome">
      <Logo size={56} />
      <h2>Plug in a device and see its data</h2>
      <p>
        Sonde plots what your firmware already prints. There is nothing to set up, and nothing leaves this browser
        unless you send it.
      </p>
      <div className="row" onFocus={onChoosing} role="presentation">
        <Button
          icon={Plug}
          look={hasSerial ? 'primary' : 'plain'}
          isDisabled={!hasSerial}
          onPress={() => act('source.pick', {})}
        >
          Connect a device
        </Button>
        <Button
          icon={Play}
          look={hasSerial ? 'plain' : 'primary'}
          onPress={() => scratch.setState({ sourceTool: { kind: 'demos', id: '' } })}
        >
          Try a demo
        </Button>
        <Button icon={FolderOpen} onPress={() => pickFiles(app)}>
          Open a file
        </Button>
      </div>
      <div className="other-links">
        On Bluetooth or a network?
        <Menu
          trigger={
            <Button look="quiet">
              Other links
              <ChevronDown size={14} aria-hidden />
            </Button>
          }
        >
          <LinkItems />
        </Menu>
      </div>
      {!hasSerial && (
        <p role="status" className="notice warning">
          {noSerialReason}
        </p>
      )}
      <div className="examples">
        <p>Or see it at work on a simulated machine</p>
        <Showcases />
      </div>
      <div className="examples">
        <p>Lines like these just work</p>
        <ul>
          {EXAMPLES.map((example) => (
            <li key={example}>
              <code>{example}</code>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
