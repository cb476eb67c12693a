import { MonitorCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Mode } from '../../commands/policy';
import { MODES } from '../../commands/policy';
import type { Ceiling, KeyProtection } from '../../commands/services/adminService';
import { useApp } from '../app';
import { WORDS as MODE_WORDS } from '../assistant/ModeMenu';
import { Button } from '../kit/Button';
import { Checkbox } from '../kit/Check';
import { formatDuration } from '../live/format';
import { OperatorDialog } from './OperatorDialog';
import { AskPassphrase, NewPassphrase } from './PassphraseDialogs';
import { UnlockButton } from './UnlockButton';
import { useAdmin } from './useAdmin';
import { useIsLocked } from './useIsLocked';
import './admin.css';

const IDLE_MINUTES = [1, 5, 10, 30, 60, 480];

const SWITCHES: [Exclude<keyof Ceiling, 'mode'>, string, string][] = [
  ['assistant', 'The assistant can be used', 'Without it, nothing goes to any model, and no outside agent is served.'],
  ['deviceControl', 'Device control can be turned on', 'Connecting, changing port settings and sending.'],
  ['macros', 'It can ask to run macros', 'Each run is still shown and confirmed.'],
  [
    'network',
    'It can use the web and tool servers',
    "Those under Web and MCP, a provider's own search, and addresses that nobody has allowed.",
  ],
];

const PROTECTIONS: [KeyProtection, string, string][] = [
  ['browser', 'In this browser', 'Encrypted, and ready for anyone who uses this browser profile.'],
  ['passphrase', 'Wrapped by the passphrase', 'They work only while unlocked, even if the disk is copied.'],
  ['tab', 'Until the tab closes', 'Saved keys move into this tab and go with it. Each tab needs them entered again.'],
];

export default function SecuritySection(): ReactNode {
  const { act } = useApp();
  const { lock, keys = 'browser' } = useAdmin(({ record }) => record);
  const isLocked = useIsLocked();
  const [dialog, setDialog] = useState<'passphrase' | 'removal' | 'operator'>();
  const close = (): void => setDialog(undefined);

  return (
    <>
      <div className="library-head">
        <h2>Security</h2>
      </div>
      <p className="hint">
        For a computer that several people use. These guards stop mistakes and casual changes, not someone with the
        browser's developer tools. The help's Security page says what each one stops.
      </p>
      <ul className="cards admin-cards">
        <li>
          <div>
            <h3>Admin passphrase {lock && <span className="badge">{isLocked ? 'Locked' : 'Unlocked'}</span>}</h3>
            <p className="hint">
              Locks models, modes, rules, macros, device control, extensions, addresses, restoring and erasing. Everyday
              work stays open.
            </p>
          </div>
          {!lock && (
            <Button look="primary" onPress={() => setDialog('passphrase')}>
              Set a passphrase…
            </Button>
          )}
          {isLocked && <UnlockButton />}
          {lock && !isLocked && (
            <>
              <Button onPress={() => setDialog('passphrase')}>Change…</Button>
              <Button onPress={() => setDialog('removal')}>Remove…</Button>
            </>
          )}
        </li>
        {lock && (
          <li>
            <div>
              <h3>Lock when idle</h3>
              <p className="hint">After this long with no key or click. A reload locks too.</p>
            </div>
            <select
              aria-label="Lock when idle"
              disabled={isLocked}
              value={lock.idleMinutes}
              onChange={({ target }) => act('admin.settings', { idleMinutes: Number(target.value) })}
            >
              {[...new Set([...IDLE_MINUTES, lock.idleMinutes])].map((minutes) => (
                <option key={minutes} value={minutes}>
                  {formatDuration(minutes * 60)}
                </option>
              ))}
            </select>
          </li>
        )}
        <li>
          <div>
            <h3>Operator mode</h3>
            <p className="hint">
              Shows only the dashboards and controls that you choose, in every tab and after a reload.{' '}
              {lock ? 'Leaving it takes the passphrase.' : 'It needs a passphrase.'}
            </p>
          </div>
          <Button icon={MonitorCheck} isDisabled={!lock || isLocked} onPress={() => setDialog('operator')}>
            Start operator mode…
          </Button>
        </li>
      </ul>
      {lock && <CeilingFields ceiling={lock.ceiling} isLocked={isLocked} />}
      <fieldset className="admin-choices" disabled={isLocked}>
        <legend>Where keys, passwords and tokens are kept</legend>
        {PROTECTIONS.map(([by, label, hint]) => (
          <label key={by}>
            <input
              type="radio"
              name="keys"
              checked={keys === by}
              disabled={by === 'passphrase' && !lock}
              onChange={() => act('admin.protectKeys', { by })}
            />
            {label}
            <span className="hint">
              {hint} {by === 'passphrase' && !lock && 'Set a passphrase first.'}
            </span>
          </label>
        ))}
      </fieldset>
      {dialog === 'passphrase' && <NewPassphrase isChange={lock !== undefined} onClose={close} />}
      {dialog === 'removal' && <AskPassphrase command="admin.removePassphrase" onClose={close} />}
      {dialog === 'operator' && <OperatorDialog onClose={close} />}
    </>
  );
}

function CeilingFields({ ceiling, isLocked }: { ceiling: Ceiling; isLocked: boolean }): ReactNode {
  const { act } = useApp();
  return (
    <fieldset className="admin-choices" disabled={isLocked}>
      <legend>The most that the assistant may do</legend>
      {SWITCHES.map(([name, label, hint]) => (
        <label key={name}>
          <Checkbox
            checked={ceiling[name]}
            disabled={name !== 'assistant' && !ceiling.assistant}
            onChange={(isTicked) => act('admin.settings', { [name]: isTicked })}
          />
          {label}
          <span className="hint">{hint}</span>
        </label>
      ))}
      <label className="row">
        Highest mode
        <select
          value={ceiling.mode}
          disabled={!ceiling.assistant}
          onChange={({ target }) => act('admin.settings', { mode: target.value as Mode })}
        >
          {MODES.map((mode) => (
            <option key={mode} value={mode}>
              {MODE_WORDS[mode].label}
            </option>
          ))}
        </select>
      </label>
    </fieldset>
  );
}
