import { useAdmin } from './useAdmin';

export const useIsLocked = (): boolean =>
  useAdmin(({ record, isUnlocked }) => record.lock !== undefined && !isUnlocked);
