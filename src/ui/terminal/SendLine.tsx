import type { ClipboardEvent, KeyboardEvent, ReactNode } from 'react';
import { useState } from 'react';
import { hasTopics, topicFor } from '../../core/network/address';
import { messageOf } from '../../core/text';
import { useApp, useProject } from '../app';
import { Button } from '../kit/Button';
import { CodeInput } from '../kit/CodeInput';
import { BytesPreview } from './BytesPreview';
import { Choice } from '../kit/Choice';
import { ENDING_NAMES, SYNTAX_NAMES, useIsConnected, useLineEnding, useSession, useSettings } from './settings';

const HISTORY_LENGTH = 100;
const EXAMPLES = { escapes: String.raw`AT+CMGS\r\x1a`, hex: 'a5 01 ff' };

interface Props {
  source: string;
  name: string;
  onSent: () => void;
  onPasteLines: (text: string) => void;
}

export function SendLine({ source, name, onSent, onPasteLines }: Props): ReactNode {
  const { act, run, alerts, preferences } = useApp();
  const link = useProject(({ project }) => project.sources[source]?.link);
  const isBroker = link !== undefined && hasTopics(link);
  const ending = useLineEnding(source);
  const isConnected = useIsConnected(source);
  const [{ syntax }, changeSettings] = useSettings(source);
  const [{ draft, sent, topic = '' }, changeSession] = useSession(source);
  /** Which sent line is on show in place of the draft, or -1. */
  const [recalled, setRecalled] = useState(-1);
  const text = sent[recalled] ?? draft;

  const edit = (next: string): void => {
    setRecalled(-1);
    changeSession({ draft: next });
  };
  const send = async (): Promise<void> => {
    edit('');
    alerts.actionStarted();
    try {
      const { isWithheld } = await run('terminal.type', {
        id: source,
        text,
        syntax,
        ending,
        topic: (isBroker && topic) || undefined,
      });
      onSent();
      if (text && !isWithheld)
        changeSession((now) => ({ sent: [...new Set([text, ...now.sent])].slice(0, HISTORY_LENGTH) }));
    } catch (error) {
      changeSession((now) => ({ draft: now.draft || text }));
      alerts.show(messageOf(error), 'until the next action');
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey && event.key === 'c' && text === '' && isConnected && !isBroker)
      act('terminal.type', { id: source, text: '\u0003' });
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    setRecalled(Math.min(Math.max(recalled + (event.key === 'ArrowUp' ? 1 : -1), -1), sent.length - 1));
  };
  const onPaste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData.getData('text/plain');
    if (syntax === 'hex' || !/[\r\n]/.test(pasted.trimEnd())) return;
    event.preventDefault();
    onPasteLines(pasted);
  };

  return (
    <form
      className="send-line"
      onSubmit={(event) => {
        event.preventDefault();
        void send();
      }}
    >
      {syntax !== 'text' && text && <BytesPreview typed={{ text, syntax, ending }} />}
      {isBroker && (
        <CodeInput
          aria-label="Topic"
          placeholder={topicFor(link, undefined) ?? 'Topic'}
          value={topic}
          onChange={({ target }) => changeSession({ topic: target.value })}
        />
      )}
      <CodeInput
        aria-label="Line to send"
        placeholder={
          !isConnected
            ? 'Connect to send'
            : syntax === 'text'
              ? `${isBroker ? 'Publish a message' : 'Send a line'} to ${name}`
              : `Such as ${EXAMPLES[syntax]}`
        }
        value={text}
        onChange={({ target }) => edit(target.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      <Choice
        aria-label="Send as"
        names={SYNTAX_NAMES}
        value={syntax}
        onChange={(chosen) => changeSettings({ syntax: chosen })}
      />
      {syntax !== 'hex' && (
        <Choice
          aria-label="Line ending"
          names={ENDING_NAMES}
          value={ending}
          onChange={(chosen) =>
            preferences.setState(({ lineEndings }) => ({ lineEndings: { ...lineEndings, [source]: chosen } }))
          }
        />
      )}
      <Button type="submit" isDisabled={!isConnected}>
        Send
      </Button>
    </form>
  );
}
