import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { messageOf } from '../../core/text';
import { useApp } from '../app';
import { IconButton } from './Button';

const CONFIRMED_MS = 1500;

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const { alerts } = useApp();
  const [isCopied, setIsCopied] = useState(false);
  // Only the window that has the focus may write, and that may be the chat's own.
  const copy = async (button: Element): Promise<void> => {
    await button.ownerDocument.defaultView!.navigator.clipboard.writeText(text);
    setIsCopied(true);
    setTimeout(() => setIsCopied(false), CONFIRMED_MS);
  };
  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={label}
      onPress={({ target }) => void copy(target).catch((error: unknown) => alerts.show(messageOf(error)))}
    />
  );
}
