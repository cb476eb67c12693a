import { Bluetooth, Gamepad2, Mic, Usb } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy } from 'react';
import type { Notice } from '../../core/engine/api';
import type { HardwareKind } from '../../core/project/hardwareLinks';
import { useApp, useScratch } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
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

export const HARDWARE_CODES: ReadonlySet<Notice['code']> = new Set(['busy', 'pick', 'unplugged']);

export function HardwareWayOut({
  id,
  code,
  kind,
}: {
  id: string;
  code: Notice['code'];
  kind: HardwareKind;
}): ReactNode {
  const { act, scratch } = useApp();
  if (code === 'busy') return <Button onPress={() => act('source.connect', { id })}>Retry</Button>;
  return <Button onPress={() => scratch.setState({ hardwareEditor: { kind, id } })}>Choose device…</Button>;
}
