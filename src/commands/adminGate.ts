// What the admin's lock, ceiling and operator mode let through. Whatever is not named here, and does more than look, is refused.
import { isHardwareLink, withSettingsOf } from '../core/hardware/offer';
import { isSame } from '../core/isSame';
import { isNetworkLink } from '../core/network/address';
import type { LinkConfig } from '../core/project/source';
import type { AdminRecord, Ceiling, Permitted } from './adminService';
import { ceilingOf, isAbove } from './ceiling';
import { UNLOCK_ADVICE } from './lockWords';
import type { Command } from './command';
import { isPermittedControl } from './permitted';
import type { Mode } from './policy';
import { Refused } from './policy';
import type { Services } from './services';

type Described = Pick<Command, 'name' | 'effects'>;
type Input = Record<string, unknown>;

const words = (text: string): string[] => text.trim().split(/\s+/);

const LOOKING = ['read', 'view', 'data'];
const BENCH_EFFECTS = [...LOOKING, 'edit', 'delete', 'device'];
/** What commands about these change is the project, its data, or a device in front of the user. */
const BENCH_NOUNS = words(`
  alarm analysis can capture channel console control dashboard export folder group marker modbus pipe project sender snippet
  source symbol terminal variable widget workspace`);
/** These only stop something, or lead to the passphrase. */
const ALWAYS_OPEN = words(`
  admin.status admin.lock assistant.stop macro.stop macro.emergencyStop sender.stop transfer.cancel operator.leave
  address.list analysis.data view.fullScreen`);
/** The user's alone, but no more than everyday work. */
const OPEN_WHILE_LOCKED = words(`
  admin.unlock audit.list audit.verify export.audit backup.create
  address.revoke analysis.add attachment.add attachment.remove bundle.export bundle.review
  capture.delete console.resume console.status control.confirm file.open folder.close folder.pick image.add image.remove
  sender.arm source.cancel source.demo source.pick terminal.answer terminal.save transfer.receive transfer.send
  assistant.compact assistant.retry assistant.send permission.list permission.withdrawData provider.catalog provider.list
  hardware.choose hardware.connect import.saveReport link.addresses mcp.list pack.all pack.export skill.all skill.export
  template.export template.stamp
  conversation.close conversation.delete conversation.export conversation.list conversation.new conversation.open
  conversation.request conversation.requests conversation.update conversation.usage
  project.change project.delete project.duplicate project.export project.list project.new project.open project.redo
  project.renameSaved project.restore project.starter project.undo project.versions`);
const SWITCHED_OFF_WHILE_LOCKED = words('assistant.deviceControl assistant.outsideAgents assistant.providerSearch');
const STARTS_A_TURN = words('assistant.send assistant.answer assistant.retry assistant.compact assistant.grant');

const hasOnly = ({ effects }: Described, allowed: string[]): boolean => effects.every((each) => allowed.includes(each));

function isOpenWhileLocked(command: Described, input: Input, { keys }: AdminRecord, isAgent: boolean): boolean {
  const { name } = command;
  // For an agent these two are the ceiling's to decide.
  const extra = isAgent ? ['macro', 'network'] : [];
  const effects = BENCH_NOUNS.includes(name.split('.')[0]!) ? BENCH_EFFECTS : LOOKING;
  if (hasOnly(command, [...effects, ...extra]) || ALWAYS_OPEN.includes(name) || OPEN_WHILE_LOCKED.includes(name))
    return true;
  // The other scopes make a rule.
  if (name === 'assistant.answer') return input.scope === undefined || input.scope === 'all';
  if (SWITCHED_OFF_WHILE_LOCKED.includes(name)) return input.on === false;
  // Each new tab needs its key typed in.
  const secret = name === 'provider.key' ? input.apiKey : name === 'link.setPassword' && input.password;
  return keys === 'tab' && typeof secret === 'string';
}

/** Choosing a device again notes which it is, and keeps every setting. */
const isChosenAgain = (link: LinkConfig, earlier: LinkConfig | undefined): boolean =>
  isHardwareLink(link) && link.kind === earlier?.kind && isSame(withSettingsOf({ label: '', link }, earlier), link);

async function isOpenToOperator(
  command: Described,
  input: Input,
  permitted: Permitted | undefined,
  { project, senders }: Services,
): Promise<boolean> {
  if (hasOnly(command, LOOKING) || ALWAYS_OPEN.includes(command.name)) return true;
  if (project.id !== permitted?.project) return false;
  const id = input.id as string;
  const link = project.history.project.sources[id]?.link;
  switch (command.name) {
    case 'alarm.acknowledge':
    case 'source.connect':
      return true;
    case 'source.pick':
      return link !== undefined && !isNetworkLink(link);
    case 'source.setLink':
      return isChosenAgain(input.link as LinkConfig, link);
    // Choosing the port again notes which it is.
    case 'source.setPort':
      return Object.keys(input).every((key) => key === 'id' || key === 'usb');
    case 'control.set':
      return isPermittedControl(permitted, project.history.project, id);
    // What was armed before a reload can be resumed.
    case 'sender.arm':
      return (await senders.state()).senders[id]?.state === 'paused';
    default:
      return false;
  }
}

/** Typing an address allows it, and so does approving an agent's first connection to it. */
async function allowsNewAddress(
  { name }: Described,
  input: Input,
  isAgent: boolean,
  services: Services,
): Promise<boolean> {
  if (!(isAgent ? ['source.connect'] : ['source.add', 'source.setLink']).includes(name)) return false;
  const link = (isAgent ? services.project.history.project.sources[input.id as string] : input)?.link as
    LinkConfig | undefined;
  return link !== undefined && isNetworkLink(link) && !(await (await services.linkAccess()).isAllowed(link.url));
}

/** What the ceiling forbids about a call, be it an agent's own or the user's attempt to allow it more. */
function aboveCeiling({ name, effects }: Described, input: Input, ceiling: Ceiling, isAgent: boolean): string | false {
  const does = (effect: string): boolean => isAgent && effects.some((each) => each === effect);
  const turnsOn = (setting: string): boolean => name === setting && input.on === true;
  if (!ceiling.assistant && (isAgent || STARTS_A_TURN.includes(name) || turnsOn('assistant.enable')))
    return 'the assistant';
  if (!ceiling.deviceControl && (does('device') || turnsOn('assistant.deviceControl'))) return 'device control';
  if (!ceiling.macros && (does('macro') || turnsOn('assistant.macros'))) return "the assistant's macros";
  if (!ceiling.network && (does('network') || turnsOn('assistant.providerSearch')))
    return "the assistant's use of the network";
  if (ceiling.mode === 'readOnly' && ['edit', 'delete', 'device', 'macro'].some(does))
    return 'changes by the assistant';
  return name === 'assistant.mode' && isAbove(input.mode as Mode, ceiling.mode) && 'that mode';
}

/** Rejects with Refused unless the admin's settings let this command, or step of a change, run now. */
export async function admit(command: Described, parsed: unknown, isAgent: boolean, services: Services): Promise<void> {
  const { admin } = services;
  const input = parsed as Input;
  const isNewAddress = await allowsNewAddress(command, input, isAgent, services);
  const needsAdmin = (): boolean =>
    isNewAddress || !isOpenWhileLocked(command, input, admin.store.getState().record, isAgent);
  // Everyday work, such as a key press or a stop, goes by what other tabs have announced and waits for no disk.
  if (isAgent || needsAdmin()) await admin.refresh();
  const state = admin.store.getState();
  const { lock } = state.record;
  if (!lock) return;
  if (lock.isOperating && (isAgent || !(await isOpenToOperator(command, input, lock.permitted, services))))
    throw new Refused(`Operator mode does not allow that (${command.name}). Leaving it takes the admin passphrase.`);
  const asked: Described = isNewAddress ? { ...command, effects: [...command.effects, 'network'] } : command;
  const forbidden = aboveCeiling(asked, input, ceilingOf(state)!, isAgent);
  if (forbidden)
    throw new Refused(`The admin has ruled out ${forbidden} on this computer. That is set under Settings, Security.`);
  if (!lock.isOperating && !state.isUnlocked && needsAdmin())
    throw new Refused(
      `${isNewAddress ? 'Allowing a new address' : 'That'} is locked (${command.name}). ${UNLOCK_ADVICE}`,
    );
}
