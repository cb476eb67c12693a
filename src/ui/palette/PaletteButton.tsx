import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useEffect, useState } from 'react';
import { useEditor } from '../dashboard/useEditor';
import { Boundary } from '../kit/Boundary';
import { IconButton } from '../kit/Button';

const EditorDialogs = lazy(() => import('../dashboard/EditorDialogs'));
const Palette = lazy(() => import('./Palette'));

/** It also holds the editor's dialogs, because the palette opens them from any page. */
export function PaletteButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const dialog = useEditor((state) => state.dialog);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isShortcut =
        (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && event.key.toLowerCase() === 'k';
      // An editor may have taken the key for itself.
      if (!isShortcut || event.defaultPrevented) return;
      event.preventDefault();
      if (!document.querySelector('.modal')) setIsOpen(true);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <>
      <span className="wide-only">
        <IconButton
          icon={Search}
          label="Command palette"
          hint="Find a command, channel or help (Ctrl+K)"
          aria-keyshortcuts="Control+K"
          onPress={() => setIsOpen(true)}
        />
      </span>
      <Boundary>{isOpen && <Palette onClose={() => setIsOpen(false)} />}</Boundary>
      <Boundary>{dialog && <EditorDialogs dialog={dialog} />}</Boundary>
    </>
  );
}
