import type { ReactNode } from 'react';
import { Header, Menu, MenuSection } from 'react-aria-components';
import type { DemoName } from '../../core/devices/demos';
import { DEMO_GROUPS, DEMO_NAMES, DEMOS } from '../../core/devices/demos';
import { SHOWCASE_NAMES } from '../../core/devices/starterNames';
import { useApp, useProject } from '../app';
import { Dialog } from '../kit/Dialog';
import { Item } from '../kit/Menu';
import './demos.css';

const { showcase: _showcase, ...DEVICE_GROUPS } = DEMO_GROUPS;

/** A whole dashboard is a project of its own, so it is offered only where there is no source to leave behind. */
export default function DemoDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { act } = useApp();
  const hasSources = useProject(({ project }) => Object.keys(project.sources).length > 0);
  const start = (device: DemoName): void => {
    const name = SHOWCASE_NAMES.find((each) => each === device);
    onClose();
    if (name) act('project.starter', { name });
    else act('source.demo', { device });
  };
  return (
    <Dialog title="Try a demo" isWide onClose={onClose}>
      {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- it is all that the dialog holds */}
      <Menu aria-label="Demos" className="demos" autoFocus="first">
        {Object.entries(hasSources ? DEVICE_GROUPS : DEMO_GROUPS).map(([group, heading]) => (
          <MenuSection key={group}>
            <Header>{heading}</Header>
            {DEMO_NAMES.filter((device) => DEMOS[device].group === group).map((device) => (
              <Item
                key={device}
                label={DEMOS[device].title}
                description={DEMOS[device].description}
                onAction={() => start(device)}
              />
            ))}
          </MenuSection>
        ))}
      </Menu>
    </Dialog>
  );
}
