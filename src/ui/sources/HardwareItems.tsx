import { Bluetooth, Gamepad2, Mic, Usb } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy } from 'react';
import { useApp, useScratch } from '../app';
import { Boundary } from '../kit/Boundary';
import { Item } from '../kit/Menu';

const HardwareDialog = lazy(() => import('./HardwareDialog'));

const ITEMS = [
  ['usb', Usb, 'USB device…'],
  ['bluetooth', Bluetooth, 'Bluetooth device…'],
  ['hid', Gamepad2, 'HID device…'],
  ['microphone', Mic, 'Microphone…'],
] as const;

export function HardwareItems(): ReactNode {
  const { scratch } = useApp();
  return ITEMS.map(([kind, icon, label]) => (
    <Item key={kind} icon={icon} label={label} onAction={() => scratch.setState({ hardwareEditor: { kind } })} />
  ));
}

export function HardwareEditor(): ReactNode {
  const { scratch } = useApp();
  const editor = useScratch(({ hardwareEditor }) => hardwareEditor);
  return (
    <Boundary>
      {editor && <HardwareDialog {...editor} onClose={() => scratch.setState({ hardwareEditor: undefined })} />}
    </Boundary>
  );
}
