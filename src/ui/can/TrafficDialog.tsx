import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { visible } from '../../core/text';
import { useApp } from '../app';
import { Dialog } from '../kit/Dialog';
import './can.css';

const REFRESH_MS = 400;

export default function TrafficDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const { data: findings = [] } = useQuery({
    queryKey: ['understood', id],
    queryFn: () => run('source.understood', { id }),
    refetchInterval: REFRESH_MS,
  });
  const isId = ({ label }: { label: string }): boolean => label.includes('0x');
  const ids = findings.filter(isId);
  return (
    <Dialog title="CAN traffic" isWide onClose={onClose}>
      <div className="can-traffic" role="group" aria-label="Traffic" tabIndex={0}>
        {findings.map(
          ({ label, value }) =>
            !isId({ label }) && (
              <p key={label}>
                <span className="hint">{label}</span> {visible(value)}
              </p>
            ),
        )}
        {ids.length === 0 ? (
          <p className="empty">No frames yet. Connect the adapter, and open the bus with “CAN adapter…” in its menu.</p>
        ) : (
          <table>
            <thead>
              <tr>
                {['Id', 'Message', 'Frames', 'Rate', 'Latest bytes'].map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {ids.map(({ label, value }) => {
                const [message, frames, rate, bytes] = value.split(' · ');
                return (
                  <tr key={label}>
                    <th scope="row">{visible(label)}</th>
                    <td>{visible(message!)}</td>
                    <td>{frames!.split(' ')[0]}</td>
                    <td>{rate}</td>
                    <td>{bytes}</td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        )}
      </div>
    </Dialog>
  );
}
