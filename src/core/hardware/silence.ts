import type { LinkConfig } from '../project/source';

/** What to check when nothing arrives on a link that has no serial line to blame. */
export const SILENCE_ADVICE: Partial<Record<LinkConfig['kind'], string>> = {
  usb: 'The device may wait for a command, or send on another endpoint or interface.',
  bluetooth: 'The device may wait for a command, or notify on another characteristic.',
  hid: 'Many HID devices report only a change, so press or move something. Some wait for an output report.',
  microphone: 'The browser may be holding audio back. Click in the page, then connect again.',
};
