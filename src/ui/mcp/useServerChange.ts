import type { UseMutationResult } from '@tanstack/react-query';
import { useMutation, useQueryClient } from '@tanstack/react-query';

/** Runs a command that changes a server, and then has the list read again. */
export function useServerChange(): UseMutationResult<unknown, Error, () => Promise<unknown>> {
  const queries = useQueryClient();
  return useMutation({
    // A server on this computer answers while it is offline.
    mutationFn: (command: () => Promise<unknown>) => command(),
    onSettled: () => queries.invalidateQueries({ queryKey: ['tool servers'] }),
  });
}
