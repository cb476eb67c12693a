import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useStore } from 'zustand';
import type { ResultOf } from '../../commands/all';
import type { InstalledPack } from '../../commands/packs/installed';
import type { ExtensionKind, Offer } from '../../commands/services/extensionService';
import { useApp } from '../app';

export function useStored<Name extends 'skill.all' | 'pack.all'>(name: Name): ResultOf<Name> | undefined {
  const { run, extensions } = useApp();
  const revision = useStore(extensions, (state) => state.revision);
  return useQuery({
    queryKey: [name, revision],
    queryFn: () => run<'skill.all' | 'pack.all'>(name, {}),
    placeholderData: keepPreviousData,
  }).data as ResultOf<Name> | undefined;
}

export const usePacks = (): InstalledPack[] => useStored('pack.all')?.filter((stored) => 'pack' in stored) ?? [];

/** The first file of a kind that waits to be read, and how to be done with it. */
export function useOffer<Kind extends ExtensionKind>(kind: Kind): [(Offer & { kind: Kind }) | undefined, () => void] {
  const { extensions, act } = useApp();
  const offer = useStore(extensions, ({ offers }) => offers.find((each) => each.kind === kind));
  const close = (): void => {
    const offers = extensions.getState().offers.filter((each) => each !== offer);
    extensions.setState({ offers });
    // Skills and packs may have been dropped together.
    if (offers[0]) act('view.show', { page: 'settings', section: offers[0].kind });
  };
  return [offer as (Offer & { kind: Kind }) | undefined, close];
}
