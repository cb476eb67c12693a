import { ShieldCheck, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { memo } from 'react';
import { spendingIn, totalOf } from '../../agent/spending';
import { grantsWanted } from '../../agent/transcript';
import type { Grant } from '../../commands/policy';
import { stateOfTurn } from '../../core/project/history';
import { useApp, useProject } from '../app';
import { Button } from '../kit/Button';
import { formatSpending } from './spendingText';

const GRANTS: Record<Grant, string> = {
  leaveReadOnly: 'switch to Ask',
  deviceControl: 'turn on device control',
  macros: 'turn on macros',
};

/** Under a finished turn: a way to undo it or to lift its refusals, and what it used. */
export const TurnFoot = memo(function TurnFoot({ turn, isLast }: { turn: string; isLast: boolean }): ReactNode {
  const { act, assistant } = useApp();
  const state = useProject((history) => stateOfTurn(history, turn));
  const entries = assistant.getState().conversation.entries.filter((entry) => entry.turn === turn);
  const spent = spendingIn(entries);
  const model = entries.findLast((entry) => entry.kind === 'assistant')?.model;
  const grants =
    isLast && !assistant.getState().conversation.isOutside ? grantsWanted(entries).map((grant) => GRANTS[grant]) : [];
  return (
    <div className="turn-foot">
      {grants.length > 0 && (
        <Button icon={ShieldCheck} onPress={() => act('assistant.grant', {})}>
          Grant and retry: {grants.join(' and ')}
        </Button>
      )}
      {state === 'applied' && (
        <Button icon={Undo2} onPress={() => act('project.undo', { turn })}>
          Undo this turn
        </Button>
      )}
      {state === 'undone' && <span>Undone.</span>}
      {spent.length > 0 && (
        <span className="spent">
          {model} · {formatSpending(totalOf(spent))}
        </span>
      )}
    </div>
  );
});
