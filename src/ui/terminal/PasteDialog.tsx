import type { ReactNode } from 'react';
import { useState } from 'react';
import { StoppedJob } from '../../commands/lineJob';
import { LIMITS } from '../../core/limits';
import type { Pacing } from '../../core/project/terminal';
import { pacing as pacingSchema } from '../../core/project/terminal';
import { pastedLines } from '../../core/terminal/typing';
import { countOf, grouped, messageOf, visible } from '../../core/text';
import { useApp, usePreference } from '../app';
import { CheckField } from '../kit/Check';
import { CodeInput } from '../kit/CodeInput';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { Choice } from '../kit/Choice';
import { ENDING_NAMES, useIsConnected, useSession, useSettings } from './settings';

const PACES = { auto: 'Automatic', prompt: 'Wait for the prompt', echo: 'Wait for each echo', delay: 'Only delays' };
const PACE_HINTS = {
  auto: 'Waits for the prompt if one is showing, and otherwise for the delay.',
  prompt: 'Stops if the device asks a question instead.',
  echo: 'For a device with a very small buffer.',
  delay: 'For a device that neither prompts nor echoes.',
};
const HIDDEN = /(?![\t\r\n])[\p{Cc}\p{Cf}]/gu;

interface Props {
  source: string;
  pasted: string;
  onClose: () => void;
}

export function PasteDialog({ source, pasted, onClose }: Props): ReactNode {
  const { run, alerts } = useApp();
  const [, changeSession] = useSession(source);
  const isConnected = useIsConnected(source);
  const [settings, changeSettings] = useSettings(source);
  const lineEnding = usePreference(({ lineEndings }) => lineEndings[source] ?? 'lf');
  const ending = settings.mode === 'line' && lineEnding !== 'none' ? lineEnding : settings.enter;
  const [typed, setTyped] = useState(pasted);
  const [entersLast, setEntersLast] = useState(settings.mode === 'line' || /^$|[\r\n]$/.test(pasted));
  const [pacing, setPacing] = useState<Pacing>({ ...pacingSchema.parse({}), ...settings.pacing });
  const text = typed.replace(/\r?\n$|\r$/, '') + (entersLast ? '\n' : '');
  const count = typed ? pastedLines(text, ending).length : 0;
  const hidden = [...new Set(typed.match(HIDDEN))];
  const { pace } = pacing;

  const submit = async (): Promise<void> => {
    if (count === 0) throw new Error('Paste some text into the box first.');
    if (!isConnected) throw new Error('The device is not connected. Connect it first.');
    if (text.length > LIMITS.pasteLength)
      throw new Error(`A paste can have ${grouped(LIMITS.pasteLength)} characters. Send this as a file.`);
    changeSettings({ pacing });
    changeSession({ unsent: '' });
    alerts.actionStarted();
    run('terminal.paste', { id: source, text, ending, ...pacing }).catch((error: unknown) => {
      const rest = pastedLines(text, 'lf').slice(error instanceof StoppedJob ? error.sentLines : 0);
      changeSession({ unsent: rest.join('') });
      alerts.show(
        `${messageOf(error)} The rest is under "Paste lines…" in the terminal's menu.`,
        'until the next action',
      );
    });
  };
  const amount = (key: 'lineDelayMs' | 'characterDelayMs' | 'timeoutS', label: string): ReactNode => (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          type="number"
          required
          step="any"
          min={pacingSchema.shape[key].unwrap().minValue!}
          max={pacingSchema.shape[key].unwrap().maxValue!}
          defaultValue={pacing[key]}
          onChange={({ target }) => setPacing({ ...pacing, [key]: Number(target.value) })}
        />
      )}
    </Field>
  );

  return (
    <FormDialog
      title="Paste to the device"
      submitLabel={`Send ${countOf(count, 'line')}`}
      onClose={onClose}
      onSubmit={submit}
    >
      <textarea
        className="pasted-lines"
        aria-label="Lines to paste"
        rows={7}
        wrap="off"
        autoCapitalize="off"
        spellCheck={false}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {hidden.length > 0 && (
        <p className="notice warning">It has hidden characters, which are sent too: {visible(hidden.join(' '))}</p>
      )}
      <CheckField
        label="Enter last line"
        hint={`Lines end in ${ENDING_NAMES[ending]}.`}
        checked={entersLast}
        onChange={setEntersLast}
      />
      <Field label="Pace" hint={PACE_HINTS[pace]}>
        {(control) => (
          <Choice {...control} names={PACES} value={pace} onChange={(by) => setPacing({ ...pacing, pace: by })} />
        )}
      </Field>
      <div className="fields" key={pace}>
        {(pace === 'auto' || pace === 'prompt') && (
          <Field label="Prompt ends in">
            {(control) => (
              <CodeInput
                {...control}
                maxLength={80}
                placeholder="The usual: > # $"
                value={pacing.prompt}
                onChange={({ target }) => setPacing({ ...pacing, prompt: target.value })}
              />
            )}
          </Field>
        )}
        {pace !== 'prompt' && amount('lineDelayMs', 'Per line (ms)')}
        {amount('characterDelayMs', 'Per key (ms)')}
        {pace !== 'delay' && amount('timeoutS', 'Give up after (s)')}
      </div>
    </FormDialog>
  );
}
