import type { Trial } from '../core/engine/api';
import type { DiffLine } from '../core/project/describeChange';
import type { ActionSummary, Effect } from './command';

export interface Permissions {
  deviceControl: boolean;
}

export type ApprovalRequest =
  { kind: 'change'; diff: DiffLine[]; trial: Trial } | ({ kind: 'action' } & Omit<ActionSummary, 'source'>);

/** The assistant's side of a call: what it is allowed, and how to ask the user for the rest. */
export interface AssistantCaller {
  turn: string;
  /** The ids of what is attached to its conversation. */
  attachments: string[];
  /** How long a result may be, for the model's window. */
  resultCharacters: number;
  permissions(): Permissions;
  /** Resolves to whether device data may go to the model, asking if need be. */
  consent(): Promise<boolean>;
  approve(request: ApprovalRequest): Promise<boolean>;
}

export interface Verdict {
  needsConsent: boolean;
  needsApproval: boolean;
}

/** The user said no. It is an answer, not a fault. */
export class Denied extends Error {}

/** A batch has the union of its effects, and the strictest one decides. Throws if the assistant may not even ask. */
export function judge(effects: readonly Effect[], { deviceControl }: Permissions): Verdict {
  if (effects.includes('private')) throw new Error('Only the user can do that.');
  if (effects.includes('device') && !deviceControl) {
    throw new Error(
      'Device control is off. The user can do this by hand, or switch on "Device control" under the message box.',
    );
  }
  return {
    needsConsent: effects.includes('data'),
    needsApproval: effects.some((effect) => effect === 'edit' || effect === 'delete' || effect === 'device'),
  };
}
