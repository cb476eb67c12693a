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

const ITEMS = {
  bluetooth: { icon: Bluetooth, label: 'Bluetooth device…' },
  usb: { icon: Usb, label: 'USB device…', description: 'One that is not listed as a serial port' },
  hid: { icon: Gamepad2, label: 'HID device…', description: 'A gamepad, a scale or a UPS' },
  microphone: { icon: Mic, label: 'Microphone…' },
};

export function HardwareItems(): ReactNode {
  const { scratch } = useApp();
  return (Object.keys(ITEMS) as (keyof typeof ITEMS)[]).map((kind) => (
    <Item key={kind} {...ITEMS[kind]} onAction={() => scratch.setState({ hardwareEditor: { kind } })} />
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
