import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { lazy, useState } from 'react';
import type { Key } from 'react-aria-components';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { grouped } from '../../core/text';
import { useApp, useProject, useScratch, useStatus, useView } from '../app';
import { Boundary } from '../kit/Boundary';
import type { FrameFilter } from './Frames';
import { Frames } from './Frames';
import { holdsRecords } from './records';
import './dock.css';

const AlarmPanel = lazy(() => import('../alarms/AlarmPanel'));
const ConsoleBar = lazy(() => import('../console/ConsoleBar'));
const Hex = lazy(() => import('./Hex'));
const Registers = lazy(() => import('../modbus/Registers'));
const Senders = lazy(() => import('../senders/Senders'));
const Terminal = lazy(() => import('./Terminal'));

/**
 * A TabPanel searches its element for something to focus after each change within, which would force a layout at every
 * redraw of the terminal. That always has something to focus, so the search is given an empty element.
 */
const unwatchedPanel = ({ ref, children, ...props }: ComponentProps<'div'>): ReactElement => (
  <div {...props} tabIndex={undefined}>
    <div ref={ref} hidden />
    {children}
  </div>
);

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
  // A source of registers or records has little to show in a terminal.
  const usual = map ? 'registers' : decoder && holdsRecords(decoder) ? 'frames' : 'terminal';
  const [choice, setChoice] = useState<{ tab: Key; insteadOf: Key }>();
  const choose = (tab: Key): void => setChoice({ tab, insteadOf: usual });
  const [which, setWhich] = useState<FrameFilter>('all');
  const showUnplotted = (): void => {
    setWhich('unplotted');
    choose('frames');
  };

  return (
    <Tabs className="dock" selectedKey={choice?.insteadOf === usual ? choice.tab : usual} onSelectionChange={choose}>
      <div className="dock-head">
        <TabList aria-label="Tools" className="tabs">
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
        <Counts id={id} onExplain={showUnplotted} />
      </div>
      {map && (
        <TabPanel id="registers" className="dock-panel">
          <Boundary>
            <Registers key={id} source={id} map={map} />
          </Boundary>
        </TabPanel>
      )}
      <TabPanel id="terminal" className="dock-panel" render={unwatchedPanel}>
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
        <Frames key={id} source={id} which={which} onFilter={setWhich} />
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

function Counts({ id, onExplain }: { id: string; onExplain: () => void }): ReactNode {
  const {
    frames = 0,
    rejected = 0,
    dropped = 0,
  } = useStatus(({ sources }) => sources.find((source) => source.id === id)) ?? {};
  return (
    <span className="counts">
      {grouped(frames)} plotted
      {rejected > 0 && (
        <>
          {' · '}
          <button type="button" title="Show why" onClick={onExplain}>
            {grouped(rejected)} not plotted
          </button>
        </>
      )}
      {dropped > 0 && <strong> · bytes lost {dropped}×</strong>}
    </span>
  );
}
