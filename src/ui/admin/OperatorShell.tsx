import { LogOut, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useEffect, useMemo, useState } from 'react';
import { isPermittedControl } from '../../commands/admin/roles';
import type { Permitted } from '../../commands/services/adminService';
import { isHardwareLink } from '../../core/hardware/offer';
import { isNetworkLink } from '../../core/network/address';
import { widgetsIn } from '../../core/project/autoDashboard';
import { workspaceOrder } from '../../core/project/project';
import { isControl } from '../../core/project/widgets/controls';
import { AlarmIndicator } from '../alarms/AlarmIndicator';
import { useApp, useProject, useStatus, useView } from '../app';
import { Grid } from '../dashboard/Grid';
import { TimeControls } from '../dashboard/TimeControls';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import { SendIndicator } from '../senders/SendIndicator';
import { Banners } from '../shell/Banners';
import { Logo } from '../shell/Logo';
import { SourceChips, stateName } from '../sources/SourceChips';
import { AskPassphrase } from './PassphraseDialogs';
import '../dashboard/dashboard.css';
import '../dashboard/editor.css';
import './admin.css';

const Timeline = lazy(() => import('../timeline/Timeline'));

/** All that an operator sees. It only leaves things out: the registry is what refuses them. */
export default function OperatorShell({ permitted }: { permitted: Permitted }): ReactNode {
  const { scratch, editor, projectId } = useApp();
  const name = useProject(({ project }) => project.name);
  const [isLeaving, setIsLeaving] = useState(false);
  useEffect(() => {
    scratch.getState().chatWindow?.close();
    scratch.setState({ alarmEditor: undefined, decoderEditor: undefined, sourceEditor: undefined });
    editor.setState(editor.getInitialState());
    // A dropped file would take the tab away from the dashboard.
    const listeners = new AbortController();
    for (const type of ['dragover', 'drop'])
      addEventListener(type, (event) => event.preventDefault(), { signal: listeners.signal });
    return () => listeners.abort();
  }, [scratch, editor]);

  return (
    <div className="shell operator">
      <header className="header">
        <h1>
          <Logo size={22} />
          <span className="project-name">{name}</span>
        </h1>
        <SourceChips />
        <span className="spacer" />
        <AlarmIndicator />
        <SendIndicator />
        <Button icon={LogOut} look="quiet" aria-label="Leave operator mode" onPress={() => setIsLeaving(true)}>
          <span className="wide-only">Leave operator mode</span>
        </Button>
      </header>
      <Banners />
      <main>
        {projectId() === permitted.project ? (
          <Dashboards permitted={permitted} />
        ) : (
          <div className="empty">
            <p>
              Operator mode was started for another project. Reloading opens it, and disconnects this tab's devices.
            </p>
            <br />
            <Button onPress={() => location.reload()}>Reload</Button>
          </div>
        )}
      </main>
      {isLeaving && <AskPassphrase command="operator.leave" onClose={() => setIsLeaving(false)} />}
    </div>
  );
}

function Dashboards({ permitted }: { permitted: Permitted }): ReactNode {
  const { act } = useApp();
  const project = useProject((history) => history.project);
  const tabs = workspaceOrder(project.workspaces).filter((id) => permitted.workspaces.includes(id));
  const shown = useView(({ workspace }) => (tabs.includes(workspace) ? workspace : tabs[0]));
  const all = useStatus((status) => status.widgets);
  const hasCapture = useStatus(({ sources }) => sources.some(({ capture }) => capture));
  const widgets = useMemo(
    () =>
      Object.entries(widgetsIn(all, shown ?? '')).filter(
        ([id, widget]) => !isControl(widget) || isPermittedControl(permitted, project, id),
      ),
    [all, shown, permitted, project],
  );

  return (
    <section className="dashboard" aria-label="Dashboard">
      <div className="dashboard-main">
        <div className="toolbar">
          <nav className="toolbar-part workspaces" aria-label="Workspaces">
            <div className="workspace-tabs">
              {tabs.map((id) => (
                <button
                  key={id}
                  type="button"
                  aria-current={id === shown && 'page'}
                  onClick={() => act('view.show', { workspace: id })}
                >
                  {project.workspaces[id]!.name}
                </button>
              ))}
            </div>
          </nav>
          <div className="toolbar-part tools">
            <TimeControls />
          </div>
        </div>
        <div className="notices">
          <Reconnecting />
        </div>
        {widgets.length > 0 ? (
          <Grid key={shown} widgets={Object.fromEntries(widgets)} alone={undefined} />
        ) : (
          <p className="empty">Nothing to show yet. Readings appear once a connected device sends them.</p>
        )}
        <Boundary>{hasCapture && <Timeline />}</Boundary>
      </div>
    </section>
  );
}

function Reconnecting(): ReactNode {
  const { act } = useApp();
  const configs = useProject(({ project }) => project.sources);
  return useStatus((status) => status.sources).map(({ id, state, notices }) => {
    if (state === 'connected' || state === 'stored') return undefined;
    const link = configs[id]?.link;
    const codes = notices.map(({ code }) => code);
    const needsChoice = link && !isNetworkLink(link) && (codes.includes('pick') || codes.includes('unplugged'));
    const needsAdmin = codes.includes('allow') || codes.includes('password');
    return (
      <div key={id} role="status" className="notice warning">
        <p>
          <strong>{configs[id]?.name}.</strong> {notices[0]?.message ?? `${stateName(state, link)}.`}
          {needsAdmin && ' That takes the admin, who has to leave operator mode.'}
        </p>
        <Button
          icon={Plug}
          isDisabled={state === 'connecting'}
          onPress={() => act(needsChoice ? 'source.pick' : 'source.connect', { id })}
        >
          {needsChoice ? `Choose ${isHardwareLink(link) ? 'device' : 'port'}…` : 'Connect'}
        </Button>
      </div>
    );
  });
}
