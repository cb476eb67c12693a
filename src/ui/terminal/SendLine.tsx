import type { KeyboardEvent, ReactNode } from 'react';
import { useState } from 'react';
import { messageOf } from '../../core/text';
import { useApp, usePreference, useStatus } from '../app';
import { Button } from '../kit/Button';
import type { Preferences } from '../shell/preferences';

const ENDINGS: Record<Preferences['lineEnding'], string> = { lf: 'LF', crlf: 'CR LF', cr: 'CR', none: 'No ending' };
const HISTORY_LENGTH = 100;

export function SendLine({ source }: { source: string }): ReactNode {
  const { run, alerts, preferences } = useApp();
  const ending = usePreference(({ lineEnding }) => lineEnding);
  const isConnected = useStatus(({ sources }) =>
    sources.some(({ id, state }) => id === source && state === 'connected'),
  );
  const [text, setText] = useState('');
  const [history, setHistory] = useState<string[]>([]);

  const send = (): void => {
    setText('');
    if (text) setHistory([text, ...history.filter((line) => line !== text)].slice(0, HISTORY_LENGTH));
    run('source.send', { id: source, text, ending }).catch((error: unknown) => {
      setText((typed) => typed || text);
      alerts.show(messageOf(error));
    });
  };
  const recall = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    const index = history.indexOf(text) + (event.key === 'ArrowUp' ? 1 : -1);
    if (index >= -1 && index < history.length) setText(history[index] ?? '');
  };

  return (
    <form
      className="send-line"
      onSubmit={(event) => {
        event.preventDefault();
        send();
      }}
    >
      <input
        aria-label="Line to send"
        placeholder={isConnected ? 'Send a line to the device' : 'Connect to send'}
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={recall}
      />
      <select
        aria-label="Line ending"
        value={ending}
        onChange={({ target }) => preferences.setState({ lineEnding: target.value as Preferences['lineEnding'] })}
      >
        {Object.entries(ENDINGS).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
      <Button type="submit" isDisabled={!isConnected}>
        Send
      </Button>
    </form>
  );
}
