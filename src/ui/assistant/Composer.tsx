import { ArrowUp, Square } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/text';
import { useApp, useAssistant, useScratch } from '../app';
import { AttachmentChips } from '../attachments/AttachmentChips';
import { AttachMenu } from '../attachments/AttachMenu';
import { useAttachments } from '../attachments/useAttachments';
import { IconButton } from '../kit/Button';
import { ModelPicker } from '../models/ModelPicker';
import { ContextMeter } from './ContextMeter';
import { DeviceControl } from './DeviceControl';
import { ModeMenu } from './ModeMenu';
import { ReasoningMenu } from './ReasoningMenu';
import { WebMenu } from './WebMenu';

export function Composer(): ReactNode {
  const { act, run, alerts, scratch, assistant } = useApp();
  // An empty tab closes when it is left, so what was typed there waits for the next.
  const id = useAssistant(({ conversation }) => (conversation.entries.length > 0 ? conversation.id : ''));
  const isWorking = useAssistant(({ phase }) => phase.kind === 'working');
  const text = useScratch(({ messages }) => messages[id] ?? '');
  const setText = (message: string): void =>
    scratch.setState(({ messages }) => ({ messages: { ...messages, [id]: message } }));
  const attachments = useAttachments();
  const box = useRef<HTMLTextAreaElement>(null);
  const [recalled, setRecalled] = useState(0);

  const wantsFocus = useScratch((state) => state.focusesMessage);
  useEffect(() => {
    if (!wantsFocus) return;
    box.current!.focus();
    scratch.setState({ focusesMessage: false });
  }, [wantsFocus, scratch]);

  const send = (): void => {
    if (isWorking || attachments.isBusy || !text.trim()) return;
    const sent = run('assistant.send', { text, attachments: attachments.items.map((item) => item.id) });
    setText('');
    box.current!.focus();
    const putBack = attachments.clear();
    sent.catch((error: unknown) => {
      setText(scratch.getState().messages[id] || text);
      putBack();
      alerts.show(messageOf(error));
    });
  };

  const stop = (): void => {
    act('assistant.stop', {});
    box.current!.focus();
  };

  /** Only while the box is empty or holds a recalled message, so that the arrows never lose what was typed. */
  const recall = (event: KeyboardEvent<HTMLTextAreaElement>, step: number): void => {
    const said = assistant
      .getState()
      .conversation.entries.flatMap((entry) => (entry.kind === 'user' ? entry.text : []));
    const history = ['', ...new Set(said.toReversed())];
    const at = text === '' ? 0 : recalled;
    const { selectionStart } = event.currentTarget;
    const isAtEdge = !(step > 0 ? text.slice(0, selectionStart) : text.slice(selectionStart)).includes('\n');
    if (history[at] !== text || history[at + step] === undefined || !isAtEdge) return;
    event.preventDefault();
    setRecalled(at + step);
    setText(history[at + step]!);
  };

  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.nativeEvent.isComposing || event.shiftKey) return;
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') recall(event, event.key === 'ArrowUp' ? 1 : -1);
    if (event.key === 'Escape' && isWorking) stop();
    if (event.key !== 'Enter') return;
    event.preventDefault();
    send();
  };

  return (
    <div className="composer">
      <div
        className="message-box"
        data-takes-files
        onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
        onDrop={(event) => {
          if (event.dataTransfer.files.length === 0) return;
          event.preventDefault();
          attachments.add([...event.dataTransfer.files]);
        }}
      >
        <AttachmentChips attachments={attachments} />
        <textarea
          ref={box}
          aria-label="Message"
          placeholder="Ask for what you want"
          rows={2}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={onKeyDown}
          onPaste={({ clipboardData }) => clipboardData.getData('text') || attachments.add([...clipboardData.files])}
        />
        <div className="row">
          <AttachMenu attachments={attachments} />
          <ModelPicker />
          <ReasoningMenu />
          <WebMenu />
          <span className="spacer" />
          {isWorking ? (
            <IconButton icon={Square} label="Stop" hint="Stop (Esc)" look="plain" onPress={stop} />
          ) : (
            <IconButton
              icon={ArrowUp}
              label="Send message"
              look="primary"
              isDisabled={!text.trim() || attachments.isBusy}
              onPress={send}
            />
          )}
        </div>
      </div>
      <div className="row">
        <ModeMenu />
        <DeviceControl />
        <span className="spacer" />
        <ContextMeter />
      </div>
    </div>
  );
}
