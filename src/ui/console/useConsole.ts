import { useQuery } from '@tanstack/react-query';
import type { ConsoleStatus } from '../../core/console/api';
import { useApp, useAssistant } from '../app';
import { useIsConnected } from '../terminal/settings';

const REFRESH_MS = 250;

/** Nothing, unless the assistant could be using the source. */
export function useConsole(id: string): { status: ConsoleStatus | undefined; refresh: () => Promise<unknown> } {
  const { run } = useApp();
  const isConnected = useIsConnected(id);
  const enabled = useAssistant(({ deviceControl }) => deviceControl) && isConnected;
  const { data, refetch } = useQuery({
    queryKey: ['console', id],
    queryFn: () => run('console.status', { id }),
    enabled,
    refetchInterval: REFRESH_MS,
    // The chat may be in a window of its own, and a port needs no network.
    refetchIntervalInBackground: true,
  });
  return { status: enabled ? data : undefined, refresh: refetch };
}
