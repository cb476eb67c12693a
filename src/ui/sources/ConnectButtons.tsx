import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ConnectionState } from '../../core/engine/api';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { useIsFresh } from '../kit/useIsFresh';

interface Props {
  id: string;
  state: ConnectionState;
  canRelease: boolean;
}

/** Release port turns into Resume and back where it stands, so that flashing again and again takes one key or one spot. */
export function ConnectButtons({ id, state, canRelease }: Props): ReactNode {
  const { act } = useApp();
  const isConnecting = state === 'connecting';
  const [settled, setSettled] = useState(state);
  if (!isConnecting && settled !== state) setSettled(state);
  const isReleased = settled === 'released';
  const isOurs = isReleased || settled === 'connected' || settled === 'unplugged';
  const isFresh = useIsFresh(isOurs);
  const isJustReleased = useIsFresh(isReleased) && isReleased;
  return (
    <>
      <Button
        look={isOurs ? 'plain' : 'primary'}
        isPending={isConnecting || (isFresh && !isOurs)}
        onPress={() => act(isOurs ? 'source.disconnect' : 'source.connect', { id })}
      >
        {isOurs ? 'Disconnect' : 'Connect'}
      </Button>
      {isOurs && (canRelease || isReleased) && (
        <Button
          look={isReleased ? 'primary' : 'plain'}
          isPending={isConnecting || isJustReleased}
          onPress={() => act(isReleased ? 'source.connect' : 'source.release', { id })}
        >
          {isReleased ? 'Resume' : 'Release port'}
        </Button>
      )}
    </>
  );
}
