import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ModelInfo, Profile } from '../../commands/services/providerService';
import { useApp } from '../app';

const FRESH_MS = 60_000;

interface Catalog {
  models: ModelInfo[];
  error: Error | null;
  isRefreshing: boolean;
  refresh: () => void;
}

/** A profile's models as last listed, at once, and then as its server lists them now. */
export function useCatalog(profile: Profile): Catalog {
  const { run } = useApp();
  const { id, hasKey, keyEnd, isLocal, consentMs } = profile;
  const live = useQuery({
    queryKey: ['listed models', id, hasKey, keyEnd],
    queryFn: () => run('provider.catalog', { id, refresh: true }),
    enabled: isLocal || consentMs !== undefined,
    staleTime: FRESH_MS,
    gcTime: FRESH_MS,
  });
  const kept = useQuery({
    queryKey: ['kept models', profile, live.dataUpdatedAt],
    queryFn: () => run('provider.catalog', { id }),
    placeholderData: keepPreviousData,
  });
  return {
    models: kept.data ?? [],
    error: live.error,
    isRefreshing: live.isFetching,
    refresh: () => void live.refetch(),
  };
}
