import { FolderOpen, Network, Play, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../app';
import { pickFiles } from '../files/openFiles';
import { Button } from '../kit/Button';
import { Menu } from '../kit/Menu';
import { LinkItems } from '../sources/AddSourceMenu';
import { DemoItems } from './DemoItems';
import { Logo } from './Logo';
import { Showcases } from './Showcases';

const EXAMPLES = ['temp:21.5, hum:48', '512,498,1023', '{"ax":0.02,"ay":-0.98}', 'Air temp: 18.25°C'];

export function Welcome(): ReactNode {
  const app = useApp();
  const { act, noSerialReason } = app;
  const hasSerial = noSerialReason === undefined;
  return (
    <div className="welcome">
      <Logo size={56} />
      <h2>Plug in a device and see its data</h2>
      <p>
        Sonde plots what your firmware already prints. There is nothing to set up, and nothing leaves this browser
        unless you send it.
      </p>
      <div className="row">
        <Button
          icon={Plug}
          look={hasSerial ? 'primary' : 'plain'}
          isDisabled={!hasSerial}
          onPress={() => act('source.pick', {})}
        >
          Connect a device
        </Button>
        <Menu
          trigger={
            <Button icon={Play} look={hasSerial ? 'plain' : 'primary'}>
              Try a demo
            </Button>
          }
        >
          <DemoItems withDashboards />
        </Menu>
        <Menu trigger={<Button icon={Network}>Other links</Button>}>
          <LinkItems />
        </Menu>
        <Button icon={FolderOpen} onPress={() => pickFiles(app)}>
          Open a file
        </Button>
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
