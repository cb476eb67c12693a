import type { ReactNode } from 'react';
import { lazy } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { grouped } from '../../core/text';
import { useApp, useProject, useScratch, useStatus, useView } from '../app';
import { Boundary } from '../kit/Boundary';
import { Frames } from './Frames';
import './dock.css';

const AlarmPanel = lazy(() => import('../alarms/AlarmPanel'));
const ConsoleBar = lazy(() => import('../console/ConsoleBar'));
const Hex = lazy(() => import('./Hex'));
const Registers = lazy(() => import('../modbus/Registers'));
const Senders = lazy(() => import('../senders/Senders'));
const Terminal = lazy(() => import('./Terminal'));

export function Dock(): ReactNode {
  const sources = useProject(({ project }) => project.sources);
  const ids = Object.keys(sources);
  const { scratch } = useApp();
  const chosen = useScratch(({ terminalSource }) => terminalSource);
  const axis = useView((view) => view.axis);
  const inUse = useStatus((status) => status.sources.find((source) => source.axis === axis)?.id ?? '');
  const id = [chosen, inUse].find((each) => ids.includes(each)) ?? ids[0]!;
  const decoder = sources[id]?.decoder;
  const map = decoder?.kind === 'modbus' && decoder;

  return (
    <Tabs key={String(!map)} className="dock">
      <div className="dock-head">
        <TabList aria-label="Received data" className="tabs">
          {map && <Tab id="registers">Registers</Tab>}
          <Tab id="terminal">Terminal</Tab>
          <Tab id="hex">Hex</Tab>
          <Tab id="frames">Frames</Tab>
          <Tab id="alarms">Alarms</Tab>
          <Tab id="senders">Senders</Tab>
        </TabList>
        {ids.length > 1 && (
          <select
            aria-label="Source shown"
            value={id}
            onChange={({ target }) => scratch.setState({ terminalSource: target.value })}
          >
            {ids.map((each) => (
              <option key={each} value={each}>
                {sources[each]!.name}
              </option>
            ))}
          </select>
        )}
        <span className="spacer" />
        <Counts id={id} />
      </div>
      {map && (
        <TabPanel id="registers" className="dock-panel">
          <Boundary>
            <Registers key={id} source={id} map={map} />
          </Boundary>
        </TabPanel>
      )}
      <TabPanel id="terminal" className="dock-panel">
        <Boundary>
          <Terminal key={sources[id]?.instance} source={id}>
            <ConsoleBar source={id} />
          </Terminal>
        </Boundary>
      </TabPanel>
      <TabPanel id="hex" className="dock-panel">
        <Boundary>
          <Hex key={id} source={id} />
        </Boundary>
      </TabPanel>
      <TabPanel id="frames" className="dock-panel">
        <Frames key={id} source={id} />
      </TabPanel>
      <TabPanel id="alarms" className="dock-panel">
        <Boundary>
          <AlarmPanel />
        </Boundary>
      </TabPanel>
      <TabPanel id="senders" className="dock-panel">
        <Boundary>
          <Senders source={id} />
        </Boundary>
      </TabPanel>
    </Tabs>
  );
}

function Counts({ id }: { id: string }): ReactNode {
  const {
    frames = 0,
    rejected = 0,
    dropped = 0,
  } = useStatus(({ sources }) => sources.find((source) => source.id === id)) ?? {};
  return (
    <span className="counts">
      {grouped(frames)} plotted · {grouped(rejected)} not plotted
      {dropped > 0 && <strong> · bytes lost {dropped}×</strong>}
    </span>
  );
}
