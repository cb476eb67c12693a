import { FileText, FolderOpen, Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRef } from 'react';
import { useApp } from '../app';
import { IconButton } from '../kit/Button';
import { Item, Menu } from '../kit/Menu';
import type { Attachments } from './useAttachments';

export function AttachMenu({ attachments }: { attachments: Attachments }): ReactNode {
  const { act } = useApp();
  // A chooser opens only in the window that was clicked, which this element is in.
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Menu trigger={<IconButton icon={Paperclip} label="Attach" hint="Attach files or a folder" />}>
        <Item
          icon={FileText}
          label="Attach files…"
          description="Pictures, PDF, CSV, JSON, text or code"
          onAction={() => input.current!.click()}
        />
        <Item
          icon={FolderOpen}
          label="Open a folder…"
          description="The model can read it, and asks before writing"
          onAction={() => act('folder.pick', { window: input.current!.ownerDocument.defaultView! })}
        />
      </Menu>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          attachments.add([...target.files!]);
          target.value = '';
        }}
      />
    </>
  );
}
