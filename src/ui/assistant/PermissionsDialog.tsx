import { Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useStore } from 'zustand';
import { OUTSIDE_PROFILE } from '../../agent/outside';
import type { Rule } from '../../commands/policy';
import { useApp, useAssistant, useProject } from '../app';
import { RuleForm } from '../console/RuleForm';
import { Button, IconButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { AssistantMacros } from '../macros/AssistantMacros';
import './dialogs.css';

export default function PermissionsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { act, profiles } = useApp();
  const always = useAssistant(({ settings }) => settings.rules);
  const { rules, consent, isOutside } = useAssistant(({ conversation }) => conversation);
  const trusted = [...useStore(profiles).profiles, OUTSIDE_PROFILE].filter(({ id }) => consent.includes(id));
  const [edited, setEdited] = useState<Rule>();
  return (
    <Dialog title="Permissions" onClose={onClose}>
      <div className="permissions">
        <AssistantMacros />
        <h3>Always</h3>
        <Rules rules={always} onEdit={setEdited} />
        <RuleForm key={edited?.key} rule={edited} onDone={() => setEdited(undefined)} />
        <h3>In this conversation</h3>
        <Rules rules={rules} />
        <h3>Device data in this conversation</h3>
        <div className="row">
          <p className="spacer hint">
            {trusted.length > 0
              ? `It may go to ${trusted.map(({ name }) => name).join(', ')}.`
              : 'You are asked before any goes to a model that is not on this computer.'}
          </p>
          {(trusted.length > 0 || isOutside) && (
            <Button onPress={() => act('permission.withdrawData', {})}>Withdraw</Button>
          )}
        </div>
        <p className="hint">
          Deleting, writing files, disarming and dangerous commands always ask, and so does fetching an address once the
          model has seen device data. The assistant can never touch keys, modes, rules, consent or arming.
        </p>
      </div>
    </Dialog>
  );
}

function Rules({ rules, onEdit }: { rules: Rule[]; onEdit?: (rule: Rule) => void }): ReactNode {
  const { act } = useApp();
  const sources = Object.values(useProject(({ project }) => project.sources));
  // The form could not name another project's device, and would widen its rule to all.
  const isEditable = ({ pattern, device }: Rule): boolean =>
    pattern !== undefined && (!device || sources.some(({ instance }) => instance === device));
  if (rules.length === 0) return <p className="hint">No rules. Make one with the arrow beside a card's Deny.</p>;
  return (
    <ul>
      {rules.map(({ key, label, verdict }, i) => (
        <li key={key} className="row">
          <span className={`badge ${verdict}`}>{verdict === 'allow' ? 'Allow' : 'Never'}</span>
          <span className="spacer">{label}</span>
          {onEdit && isEditable(rules[i]!) && (
            <IconButton icon={Pencil} label={`Edit the rule ${label}`} hint="Edit" onPress={() => onEdit(rules[i]!)} />
          )}
          <IconButton
            icon={Trash2}
            label={`Remove the rule ${label}`}
            hint="Remove"
            onPress={() => act('permission.remove', { key })}
          />
        </li>
      ))}
    </ul>
  );
}
