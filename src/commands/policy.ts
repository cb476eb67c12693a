import type { Assessment, Judgement } from '../core/console/api';
import { allows, blocks } from '../core/console/patterns';
import type { Trial } from '../core/engine/api';
import type { DiffLine } from '../core/project/describeChange';
import type { ActionSummary, Effect } from './command';

export const MODES = ['readOnly', 'ask', 'smart', 'full'] as const;
export type Mode = (typeof MODES)[number];

/** One thing that a call would do. A rule with the same key allows or blocks it. */
export interface Deed {
  /** `lasting` is an edit that cannot be undone. */
  kind: 'edit' | 'lasting' | 'device' | 'macro' | 'delete' | 'network';
  key: string;
  label: string;
  /** No mode and no rule lets it pass unasked. */
  alwaysAsks: boolean;
  /** The modes in which a console's command, or a call over the network, runs unasked. */
  runsIn?: Mode[];
  /** What it types on which device, for the rules that have a pattern. */
  line?: Omit<Judgement, 'risk'> & { device: string | undefined };
}

export interface Rule extends Pick<Deed, 'key' | 'label'> {
  verdict: 'allow' | 'block';
  /** It then holds for the commands that fit, on the source with this instance or on any. */
  pattern?: string;
  device?: string;
}

export interface Permissions {
  mode: Mode;
  deviceControl: boolean;
  runsMacros?: boolean | undefined;
  rules: Rule[];
  /** Whether the model has been shown any in this conversation. */
  holdsDeviceData?: boolean;
}

/** What a card shows. Two with the same fingerprint do the same. */
export type Proposal = { deeds: Deed[]; fingerprint: string } & (
  | {
      kind: 'change';
      diff: DiffLine[];
      /** The armed senders that it would disarm. */ disarms: string[];
      trial?: Trial;
    }
  | ({ kind: 'action'; console?: Assessment | undefined } & ActionSummary)
);

/** The assistant's side of a call: what it is allowed, and how to ask the user for the rest. */
export interface AssistantCaller {
  /** For the audit log. */
  name: string;
  turn: string;
  /** Aborts when the turn is stopped. */
  signal: AbortSignal;
  /** The ids of what is attached to its conversation. */
  attachments: string[];
  /** How long a result may be, for the model's window. */
  resultCharacters: number;
  permissions(): Permissions;
  /** Resolves to whether device data may go to the model, asking if need be. */
  consent(): Promise<boolean>;
  /** Asks the user, unless the permissions let it pass. Rejects with Denied or Refused. */
  approve(proposal: Proposal): Promise<void>;
}

/** The user said no. It is an answer, not a fault. */
export class Denied extends Error {}

/** The turn was stopped during a call. Its message says how far that had got. */
export class Cancelled extends Error {}

export type Grant = 'leaveReadOnly' | 'deviceControl' | 'macros';

/** The assistant may not even ask. `grants` would let it. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly grants: Grant[] = [],
  ) {
    super(message);
  }
}

const RUNS_UNASKED: Record<Mode, Deed['kind'][]> = { readOnly: [], ask: [], smart: ['edit'], full: ['edit'] };
const OBSTACLES: Record<Grant, string> = {
  leaveReadOnly: 'The assistant is in Read-only mode.',
  deviceControl: 'Device control is off.',
  macros: "The assistant's macros are off.",
};

export const onlyLooks = (effects: readonly Effect[]): boolean =>
  effects.every((effect) => effect === 'read' || effect === 'view' || effect === 'data');

export const changesAnythingHere = (effects: readonly Effect[]): boolean =>
  effects.some((effect) => effect === 'edit' || effect === 'delete' || effect === 'device' || effect === 'macro');

/** Such a call is a deed. Nobody can tell what an outside server does with one. */
export const changesAnything = (effects: readonly Effect[]): boolean =>
  changesAnythingHere(effects) || effects.includes('network');

/** A batch has the union of its effects, and the strictest one decides. */
export function refuseForbidden(effects: readonly Effect[], { mode, deviceControl, runsMacros }: Permissions): void {
  if (effects.includes('private')) throw new Refused('Only the user can do that.');
  const grants: Grant[] = [];
  if (mode === 'readOnly' && changesAnythingHere(effects)) grants.push('leaveReadOnly');
  if (effects.includes('device') && !deviceControl) grants.push('deviceControl');
  if (effects.includes('macro') && !runsMacros) grants.push('macros');
  if (grants.length === 0) return;
  const obstacles = grants.map((grant) => OBSTACLES[grant]).join(' ');
  throw new Refused(`${obstacles} Nothing was done. Tell the user, who has a button to allow it.`, grants);
}

const patternsFor = ({ line }: Deed, verdict: Rule['verdict'], rules: Rule[]): string[] =>
  rules.flatMap(
    (rule) => (rule.verdict === verdict && (!rule.device || rule.device === line?.device) && rule.pattern) || [],
  );

const hasKey = ({ key }: Deed, verdict: Rule['verdict'], rules: Rule[]): boolean =>
  rules.some((rule) => rule.key === key && rule.verdict === verdict);

function isAllowed(deed: Deed, { mode, rules }: Permissions): boolean {
  const patterns = patternsFor(deed, 'allow', rules);
  return (
    RUNS_UNASKED[mode].includes(deed.kind) ||
    deed.runsIn?.includes(mode) === true ||
    hasKey(deed, 'allow', rules) ||
    deed.line?.parts?.every((part) => patterns.some((pattern) => allows(pattern, part))) === true
  );
}

/** The deeds that the user has to be asked about. A block rule beats everything. */
export function deedsToAsk(deeds: Deed[], permissions: Permissions): Deed[] {
  const { rules } = permissions;
  for (const deed of deeds) {
    const blocked = hasKey(deed, 'block', rules)
      ? deed.label
      : patternsFor(deed, 'block', rules).find((pattern) => deed.line?.spellings.some((each) => blocks(pattern, each)));
    if (blocked) throw new Refused(`The user has blocked this: ${blocked}. Do not try it another way.`);
  }
  return deeds.filter((deed) => deed.alwaysAsks || !isAllowed(deed, permissions));
}
