import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { CheckField } from '../kit/Check';
import { Dialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { Choice } from '../kit/Choice';
import { useSettings } from './settings';

const NEWLINES = { lf: 'LF or CR LF', any: 'LF, CR LF or CR alone', strict: 'Only CR LF, as a VT100 does' };
const ENTERS = { cr: 'CR', lf: 'LF', crlf: 'CR LF' };
const BACKSPACES = { del: 'DEL (7f)', bs: 'BS (08)' };
const FONT_SIZES = Object.fromEntries([11, 12, 13, 14, 16, 18, 22].map((size) => [size, `${size} px`]));

/** Each setting applies at once. */
export function SettingsDialog({ source, onClose }: { source: string; onClose: () => void }): ReactNode {
  const [settings, change] = useSettings(source);
  const check = (key: 'timestamps' | 'localEcho' | 'answersQueries', label: string, hint: string): ReactNode => (
    <CheckField label={label} hint={hint} checked={settings[key]} onChange={(isOn) => change({ [key]: isOn })} />
  );
  const choice = (key: 'newline' | 'enter' | 'backspace', label: string, names: Record<string, string>): ReactNode => (
    <Field label={label}>
      {(control) => (
        <Choice {...control} names={names} value={settings[key]} onChange={(value) => change({ [key]: value })} />
      )}
    </Field>
  );

  return (
    <Dialog title="Terminal settings" onClose={onClose}>
      <div className="fields">
        {check('timestamps', 'Timestamps', 'When each line began to arrive.')}
        {check('localEcho', 'Local echo', 'Shows what you send, if the device does not.')}
        {choice('newline', 'New line on', NEWLINES)}
        <Field label="Text size">
          {(control) => (
            <Choice
              {...control}
              names={FONT_SIZES}
              value={String(settings.fontSize)}
              onChange={(size) => change({ fontSize: Number(size) })}
            />
          )}
        </Field>
        <h3>In interactive mode</h3>
        {choice('enter', 'Enter sends', ENTERS)}
        {choice('backspace', 'Backspace sends', BACKSPACES)}
        {check('answersQueries', 'Answer queries', 'Tells a line editor where the cursor is, when it asks.')}
      </div>
      <div className="dialog-foot">
        <Button look="primary" onPress={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
