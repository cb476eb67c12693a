import type { ReactNode } from 'react';
import { Header, MenuSection } from 'react-aria-components';
import { DEMO_GROUPS, DEMO_NAMES, DEMOS } from '../../core/devices/demos';
import { SHOWCASE_NAMES } from '../../core/devices/starterNames';
import { useApp } from '../app';
import { Item } from '../kit/Menu';
import './demos.css';

const { showcase: _showcase, ...DEVICE_GROUPS } = DEMO_GROUPS;

/** A whole dashboard is a project of its own, so it is offered only where there is no source to leave behind. */
export function DemoItems({ withDashboards = false }: { withDashboards?: boolean }): ReactNode {
  const { act } = useApp();
  return Object.entries(withDashboards ? DEMO_GROUPS : DEVICE_GROUPS).map(([group, heading]) => (
    <MenuSection key={group} className="demo-group">
      <Header>{heading}</Header>
      {DEMO_NAMES.filter((device) => DEMOS[device].group === group).map((device) => {
        const name = SHOWCASE_NAMES.find((each) => each === device);
        return (
          <Item
            key={device}
            label={DEMOS[device].title}
            description={DEMOS[device].description}
            onAction={() => (name ? act('project.starter', { name }) : act('source.demo', { device }))}
          />
        );
      })}
    </MenuSection>
  ));
}
