import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { messageOf } from '../../core/text';
import { LockedNotice } from '../admin/LockedNotice';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import './network.css';

const savedFor = (users: string[]): string =>
  users.length === 0
    ? 'No password saved'
    : `Saved: ${users.map((user) => (user ? `the password of ${user}` : 'a token')).join(', ')}`;

export default function AddressesSection(): ReactNode {
  const { run, alerts } = useApp();
  const { data, refetch } = useQuery({ queryKey: ['addresses'], queryFn: () => run('link.addresses', {}), gcTime: 0 });
  const forget = (url: string): void =>
    void run('link.forget', { url }).then(
      () => refetch(),
      (error: unknown) => alerts.show(messageOf(error)),
    );
  return (
    <>
      <div className="library-head">
        <h2>Network addresses</h2>
      </div>
      <p className="hint">
        Sources may contact the addresses that you have typed or allowed, and no others. Forgetting one deletes its
        passwords.
      </p>
      <LockedNotice>Changing addresses is locked.</LockedNotice>
      {data?.length === 0 && <p className="empty">None yet. Add a WebSocket or an MQTT broker as a source.</p>}
      <ul className="cards">
        {data?.map(({ url, users }) => (
          <li key={url} aria-label={url}>
            <div>
              <h3 className="address">{url}</h3>
              <p className="hint">{savedFor(users)}</p>
            </div>
            <Button onPress={() => forget(url)}>Forget</Button>
          </li>
        ))}
      </ul>
    </>
  );
}
