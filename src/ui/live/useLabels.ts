import { useShallow } from 'zustand/shallow';
import { useStatus } from '../app';
import type { Status } from './statusMonitor';

/** The labels of those channels that exist. A change to any other channel renders nothing. */
export const useLabels = (channels: string[]): Status['labels'] =>
  useStatus(
    useShallow(({ labels }) => Object.fromEntries(channels.flatMap((id) => (labels[id] ? [[id, labels[id]]] : [])))),
  );
