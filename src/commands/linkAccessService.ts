import { isNetworkLink } from '../core/network/address';
import type { LinkConfig } from '../core/project/source';
import type { Services } from './services';
import type { Step } from './transaction';

export interface Account {
  url: string;
  username?: string | undefined;
}

export interface LinkAccessService {
  /** `users` are those with a password. It has '' for a token without a user name. */
  list(): Promise<{ url: string; users: string[] }[]>;
  isAllowed(url: string): Promise<boolean>;
  allow(url: string): Promise<void>;
  /** With its passwords. */
  forget(url: string): Promise<void>;
  setPassword(account: Account, password: string | null): Promise<void>;
  password(account: Account): Promise<string | undefined>;
}

/** An address that the user has typed needs no second yes. */
export async function allowTyped(steps: Step[], { linkAccess }: Services): Promise<void> {
  for (const { edit, input } of steps) {
    const { link } = input as { link: LinkConfig };
    if (['source.add', 'source.setLink'].includes(edit.name) && isNetworkLink(link))
      await (await linkAccess()).allow(link.url);
  }
}
