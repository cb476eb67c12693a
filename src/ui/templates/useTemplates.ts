import type { UseQueryResult } from '@tanstack/react-query';
import { useQuery } from '@tanstack/react-query';
import type { ResultOf } from '../../commands/all';
import { useApp } from '../app';

/** A drop, a pack and the assistant change the list too, and each look checks every template. */
const REFRESH_MS = 2000;

export const NO_TEMPLATES = 'None yet. Set one device up, then choose “Save as template…” in its menu.';

export function useTemplates(): UseQueryResult<ResultOf<'template.list'>> {
  const { run } = useApp();
  return useQuery({
    queryKey: ['templates'],
    queryFn: () => run('template.list', {}),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
}
