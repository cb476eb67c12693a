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
