import { ArrowUp, ChevronDown, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../core/text';
import { useApp, useAssistant, useScratch } from '../app';
import { Button, IconButton } from '../kit/Button';

export function Composer({ model, onChooseModel }: { model: string; onChooseModel: () => void }): ReactNode {
  const { act, run, alerts, scratch } = useApp();
  const isWorking = useAssistant(({ phase }) => phase.kind === 'working');
  const deviceControl = useAssistant((state) => state.deviceControl);
  const text = useScratch(({ message }) => message);
  const setText = (message: string): void => scratch.setState({ message });

  const send = (): void => {
    if (isWorking || !text.trim()) return;
    setText('');
    run('assistant.send', { text }).catch((error: unknown) => {
      setText(scratch.getState().message || text);
      alerts.show(messageOf(error));
    });
  };

  return (
    <div className="composer">
      <div className="message-box">
        <textarea
          aria-label="Message"
          placeholder="Ask for what you want"
          rows={2}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            send();
          }}
        />
        {isWorking ? (
          <IconButton icon={Square} label="Stop" look="plain" onPress={() => act('assistant.stop', {})} />
        ) : (
          <IconButton icon={ArrowUp} label="Send message" look="primary" isDisabled={!text.trim()} onPress={send} />
        )}
      </div>
      <div className="row">
        <label
          className="check"
          title="Lets the assistant ask to connect, change port settings and send. You approve each one."
        >
          <input
            type="checkbox"
            checked={deviceControl}
            onChange={({ target }) => act('assistant.deviceControl', { on: target.checked })}
          />
          Device control
        </label>
        <span className="spacer" />
        <Button look="quiet" aria-label={`Model: ${model}`} onPress={onChooseModel}>
          <span className="model-name">{model}</span>
          <ChevronDown size={14} aria-hidden />
        </Button>
      </div>
    </div>
  );
}
