// An agent that is not ours calls the assistant's tools, in a conversation of its own with the same cards and rules.
import type { Profile } from '../commands/services/providerService';
import { DEMO_PROFILE } from './profiles';

export const OUTSIDE_AGENT = 'Outside agent';

/** Where its results go is unknown, so it is never taken for a model on this computer. */
export const OUTSIDE_PROFILE: Profile = { ...DEMO_PROFILE, id: 'outside', name: OUTSIDE_AGENT, isLocal: false };
