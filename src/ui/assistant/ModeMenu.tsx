import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Mode } from '../../commands/policy';
import { MODES } from '../../commands/policy';
import { useApp, useAssistant } from '../app';
import { Button } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu } from '../kit/Menu';

export const WORDS: Record<Mode, { label: string; description: string }> = {
  readOnly: { label: 'Read-only', description: 'It looks and measures, and changes nothing' },
  ask: { label: 'Ask', description: 'You approve every change' },
  smart: { label: 'Smart', description: 'Edits that can be undone, and commands that only read, run unasked' },
  full: { label: 'Full', description: 'The least asking, for this conversation only' },
};

export function ModeMenu(): ReactNode {
  const { act, run } = useApp();
  const current = useAssistant(({ mode }) => mode);
  const [isConfirming, setIsConfirming] = useState(false);
  return (
    <>
      <Menu
        trigger={
          <Button look="quiet" aria-label={`Mode: ${WORDS[current].label}`}>
            <span className={`mode ${current}`}>{WORDS[current].label}</span>
            <ChevronDown size={14} aria-hidden />
          </Button>
        }
      >
        {MODES.map((mode) => (
          <Item
            key={mode}
            {...WORDS[mode]}
            icon={mode === current ? Check : undefined}
            onAction={() => (mode === 'full' ? setIsConfirming(current !== mode) : act('assistant.mode', { mode }))}
          />
        ))}
      </Menu>
      {isConfirming && (
        <FormDialog
          title="Use Full mode in this conversation?"
          submitLabel="Use Full mode"
          isDestructive
          onClose={() => setIsConfirming(false)}
          onSubmit={() => run('assistant.mode', { mode: 'full', confirm: true })}
        >
          <p>
            Edits run without asking, and can be undone. With device control on, so do commands on a console whose
            dialect you have confirmed, and those cannot be undone. Text from a device or a file can mislead a model
            into either. Web and MCP tools run unasked too, until the model has seen device data.
          </p>
          <p>
            You are still asked before it deletes, writes a file, disarms a sender or runs a command that looks
            dangerous. No list of those is complete.
          </p>
        </FormDialog>
      )}
    </>
  );
}
