// What the admin's lock, ceiling and operator mode let through. adminGate.snap shows the outcome for each command.
import type { Command, Effect, Role } from '../command';
import { changesAnythingHere, onlyLooks, Refused } from '../policy';
import type { Services } from '../services';
import type { Ceiling } from '../services/adminService';
import { ceilingOf, isAbove } from './ceiling';
import { UNLOCK_ADVICE } from './lockWords';

const SWITCHES = {
  assistant: 'the assistant',
  deviceControl: 'device control',
  macros: "the assistant's macros",
  network: "the assistant's use of the network",
} as const;

/** For a command that declares no role. An agent's macros and use of the network are the ceiling's to decide. */
function roleByEffects(effects: readonly Effect[], isAgent: boolean): Role {
  if (onlyLooks(effects)) return 'operator';
  return isAgent && onlyLooks(effects.filter((each) => each !== 'macro' && each !== 'network')) ? 'user' : 'admin';
}

const usedByAgent = (effects: readonly Effect[]): Partial<Ceiling> => ({
  assistant: true,
  deviceControl: effects.includes('device'),
  macros: effects.includes('macro'),
  network: effects.includes('network'),
});

/** What the ceiling forbids about an agent's call, or about the user's attempt to allow it more. */
function aboveCeiling(command: Command, input: unknown, ceiling: Ceiling, isAgent: boolean): string | undefined {
  const wanted = (isAgent ? usedByAgent(command.effects) : command.grants?.(input)) ?? {};
  const ruledOut = (Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).find((each) => wanted[each] && !ceiling[each]);
  if (ruledOut) return SWITCHES[ruledOut];
  if (isAgent && ceiling.mode === 'readOnly' && changesAnythingHere(command.effects)) return 'changes by the assistant';
  return wanted.mode && isAbove(wanted.mode, ceiling.mode) ? 'that mode' : undefined;
}

/** Rejects with Refused unless the admin's settings let this command, or step of a change, run now. */
export async function admit(command: Command, input: unknown, isAgent: boolean, services: Services): Promise<void> {
  const { admin, linkAccess } = services;
  const address = isAgent ? command.contacts?.(input, services) : command.typedAddress?.(input);
  const isNewAddress = address !== undefined && !(await (await linkAccess()).isAllowed(address));
  const roleNeeded = async (): Promise<Role> =>
    isNewAddress
      ? 'admin'
      : ((await command.roleFor?.(input, services)) ?? command.role ?? roleByEffects(command.effects, isAgent));
  // Everyday work, such as a key press or a stop, goes by what other tabs have announced and waits for no disk.
  if (isAgent || (await roleNeeded()) === 'admin') await admin.refresh();
  if (!admin.store.getState().record.lock) return;

  const role = await roleNeeded();
  const state = admin.store.getState();
  const isOperating = state.record.lock?.isOperating;
  if (isOperating && (isAgent || role !== 'operator'))
    throw new Refused(`Operator mode does not allow that (${command.name}). Leaving it takes the admin passphrase.`);
  const asked: Command = isNewAddress ? { ...command, effects: [...command.effects, 'network'] } : command;
  const ceiling = ceilingOf(state);
  const forbidden = ceiling && aboveCeiling(asked, input, ceiling, isAgent);
  if (forbidden)
    throw new Refused(`The admin has ruled out ${forbidden} on this computer. That is set under Settings, Security.`);
  if (ceiling && role === 'admin' && !state.isUnlocked)
    throw new Refused(
      `${isNewAddress ? 'Allowing a new address' : 'That'} is locked (${command.name}). ${UNLOCK_ADVICE}`,
    );
}
