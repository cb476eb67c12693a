import type { ReactNode } from 'react';
import { useState } from 'react';
import { modelSettings } from '../../commands/services/assistantService';
import { LIMITS } from '../../core/limits';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';

const PLACEHOLDERS = {
  outputTokens: "the provider's",
  stepCap: String(LIMITS.stepsPerTurn),
  temperature: "the provider's",
  instructions: 'Use SI units. Answer in German.',
};

export default function SettingsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { run, assistant } = useApp();
  const [values, setValues] = useState<Values>(() =>
    Object.fromEntries(Object.entries(assistant.getState().settings).filter(([key]) => key in PLACEHOLDERS)),
  );
  return (
    <FormDialog title="Assistant settings" onClose={onClose} onSubmit={() => run('assistant.settings', values)}>
      <SchemaFields schema={modelSettings} values={values} placeholders={PLACEHOLDERS} onChange={setValues} />
    </FormDialog>
  );
}
