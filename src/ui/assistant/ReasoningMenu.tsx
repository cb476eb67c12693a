import { Brain, Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { REASONING_LEVELS } from '../../commands/services/assistantService';
import { useApp, useAssistant } from '../app';
import { Button } from '../kit/Button';
import { Item, Menu } from '../kit/Menu';

export function ReasoningMenu(): ReactNode {
  const { act } = useApp();
  const current = useAssistant(({ settings }) => settings.reasoning);
  return (
    <Menu
      trigger={
        <Button look="quiet" icon={Brain} aria-label={`Reasoning: ${current ?? 'default'}`}>
          {current}
        </Button>
      }
    >
      {[undefined, ...REASONING_LEVELS].map((level) => (
        <Item
          key={level ?? ''}
          icon={level === current ? Check : undefined}
          label={level ? `Reasoning ${level}` : "The model's default"}
          onAction={() => act('assistant.settings', { reasoning: level ?? null })}
        />
      ))}
    </Menu>
  );
}
