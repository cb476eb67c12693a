import type * as z from 'zod';
import type { ChannelInfo, Sender } from '../core/engine/api';
import type { MacroCode } from '../core/project/macro';
import type { Project } from '../core/project/project';
import type { SerialSettings } from '../core/project/serialSettings';
import type { PortIds } from '../core/project/source';
import type { AssistantCaller } from './policy';
import type { Services } from './services';
import type { Ceiling } from './services/adminService';

/**
 * What running a command does, which decides whether the assistant may.
 * `read`: the project, help or status. `view`: only what is on screen. `data`: what a device sent.
 * `network`: it sends something to an outside server.
 * `private`: keys, consent, approvals and history, which are the user's alone. Add `read` or `view` if it changes nothing.
 */
export type Effect = 'read' | 'view' | 'data' | 'edit' | 'delete' | 'device' | 'macro' | 'network' | 'private';

interface Description<Name extends string, Input extends z.ZodType> {
  name: Name;
  summary: string;
  input: Input;
  effects: [Effect, ...Effect[]];
  /** Who may run it while there is an admin passphrase. Without it, only the admin may do more than look. */
  role?: Role;
  /** The same, where that depends on the arguments. */
  roleFor?(input: z.output<Input>, services: Services): Role | Promise<Role>;
  /** What it would let the assistant do, which the admin's ceiling must allow. */
  grants?(input: z.output<Input>): Partial<Ceiling>;
  /** A network address among its arguments. One that the user has typed needs no second yes. */
  typedAddress?(input: z.output<Input>): string | undefined;
  /** A network address that it opens. Approving the assistant's card for it allows the address. */
  contacts?(input: z.output<Input>, services: Services): string | undefined;
  /** It reads the folder that the user opened, if only to say why an edit fails. An outside agent asks for that. */
  usesFolder?: true;
  /** The gate knows a password prompt, and can gather many writes into one entry of the audit log. */
  isLoggedByWriteGate?: true;
}

/** From the least trusted. Each may do all that the ones before it may. */
export type Role = 'operator' | 'user' | 'admin';

/** What the user agrees to share, or no longer. */
export interface Consent {
  to: string;
  isGiven: boolean;
}

export interface Context extends Services {
  commands: readonly Command[];
  /** Set when the assistant asks. */
  caller: AssistantCaller | undefined;
  /** For the audit log, unless it is the person at the keyboard. */
  who: string | undefined;
  /** These two run other commands for the same caller, with its permissions. */
  run: (name: string, input: unknown) => Promise<unknown>;
  change: (batch: unknown) => Promise<unknown[]>;
}

/** A command whose result has a `picture` shows it to the model. */
export interface Picture {
  mediaType: 'image/png' | 'image/jpeg';
  base64: string;
}

/** What would leave for a tool of an outside server. */
export interface OutsideRequest {
  server: string;
  url: string;
  tool: string;
  /** Of the tool's definition, so that an approval ends with it. */
  digest: string;
  args: Record<string, unknown>;
  asksEveryTime: boolean;
  /** Whether it may make the server go to an address that the model chose. */
  mayFetch: boolean;
  followsDeviceData: boolean;
}

/** What an approval card says about an action. */
export interface ActionSummary {
  title: string;
  /** The source whose connection the approval holds for. */
  source?: string;
  bytes?: Uint8Array;
  /** The MQTT topic that they go to. */
  topic?: string;
  /** How it types on a console, if not all at once. Rules take a job on a file for the command that it is `like`. */
  typing?: { mayFollow?: string } & ({ kind: 'command' | 'paste' } | { kind: 'file'; like: string });
  /** A text file that is about to be written. Nothing before, if it is new. */
  file?: { before: string | undefined; after: string };
  macro?: MacroCode;
  request?: OutsideRequest;
  /** A text that is about to be kept, to be read whole. */
  text?: string;
  /** It is a step of the project's history, and so is allowed as an edit is. */
  isUndoable?: true;
}

export interface Action<
  Name extends string = string,
  Input extends z.ZodType = z.ZodType,
  Result = unknown,
> extends Description<Name, Input> {
  run(input: z.output<Input>, context: Context, sender: Sender): Result | Promise<Result>;
  describe?(input: z.output<Input>, context: Context): ActionSummary | Promise<ActionSummary>;
  /** For the audit log: the consent that running it has given or withdrawn, with no card. */
  consents?(input: z.output<Input>, services: Services): Consent | undefined;
}

/** What an edit may know beyond the document. */
export interface Facts {
  /** Sources whose decoder an earlier step of the same change has replaced. */
  redecoded?: string[];
  /** Those of them whose decoder is now of another kind, so that their present channels are about to go. */
  replaced?: string[];
  channels: ChannelInfo[];
  recallDevice: (ids: PortIds) => SerialSettings | undefined;
  newId: () => string;
}

/** An edit only changes a draft of the project, so any number can be tried together and applied as one. */
export interface Edit<
  Name extends string = string,
  Input extends z.ZodType = z.ZodType,
  Result = unknown,
> extends Description<Name, Input> {
  /** Names the edit in the undo history. */
  label: string;
  apply(draft: Project, input: z.output<Input>, facts: Facts): Result;
}

export type Command = Action | Edit;

export const defineCommand = <Name extends string, Input extends z.ZodType, Result>(
  action: Action<Name, Input, Result>,
): Action<Name, Input, Result> => action;

export const defineEdit = <Name extends string, Input extends z.ZodType, Result>(
  edit: Edit<Name, Input, Result>,
): Edit<Name, Input, Result> => edit;

export const isEdit = (command: Command): command is Edit => 'apply' in command;
