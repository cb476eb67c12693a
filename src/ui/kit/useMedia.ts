import { useCallback, useSyncExternalStore } from 'react';
import { usePreference } from '../app';

function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const media = matchMedia(query);
      media.addEventListener('change', onChange);
      return () => media.removeEventListener('change', onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}

const NARROW = '(max-width: 760px)';

export const isNarrow = (): boolean => matchMedia(NARROW).matches;
export const useIsNarrow = (): boolean => useMedia(NARROW);

export function useTheme(): 'light' | 'dark' {
  const prefersDark = useMedia('(prefers-color-scheme: dark)');
  return usePreference(({ theme }) => theme) ?? (prefersDark ? 'dark' : 'light');
}
