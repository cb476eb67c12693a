import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ConsoleStatus } from '../../core/console/api';
import { visible } from '../../core/text';
import { useApp, useAssistant, useProject } from '../app';
import { Button } from '../kit/Button';
import { useConsole } from './useConsole';
import './console.css';

/** What the assistant's work on a console needs from the user: an answer for the device, or leave to go on. */
export function Attention({ source }: { source: string }): ReactNode {
  const { status } = useConsole(source);
  const { act, run } = useApp();
  const name = useProject(({ project }) => project.sources[source]?.name ?? source);
  const isIdle = useAssistant(({ phase }) => phase.kind === 'idle');
  if (!status || status.assistant === 'away') return null;
  if (status.state === 'question' || status.state === 'password')
    return <DeviceQuestion key={status.text} source={source} name={name} status={status} />;
  if (status.assistant !== 'held' && (status.assistant !== 'paused' || isIdle)) return null;

  const resume = async (): Promise<void> => {
    await run('console.resume', { id: source });
    if (isIdle) act('assistant.send', { text: 'I have finished typing. Go on.' });
  };
  return (
    <div className="notice console-attention" role="status">
      <p>You typed on {name}, so the assistant is paused.</p>
      <Button onPress={() => void resume()}>Resume</Button>
    </div>
  );
}

function DeviceQuestion({ source, name, status }: { source: string; name: string; status: ConsoleStatus }): ReactNode {
  const { act } = useApp();
  const [answer, setAnswer] = useState('');
  const isPassword = status.state === 'password';
  return (
    <form
      className="notice warning console-attention"
      onSubmit={(event) => {
        event.preventDefault();
        act('terminal.type', { id: source, text: answer, ending: 'cr' });
        setAnswer('');
      }}
    >
      <p role="alert">
        <strong>{name} asks you:</strong> <code>{visible(status.text)}</code>
      </p>
      <fieldset className="row" aria-label={`Question from ${name}`}>
        <input
          aria-label={isPassword ? 'Password for the device' : 'Answer for the device'}
          type={isPassword ? 'password' : 'text'}
          placeholder={isPassword ? 'Only the device gets it' : 'Your answer'}
          autoComplete="off"
          value={answer}
          onChange={({ target }) => setAnswer(target.value)}
        />
        <Button type="submit">Answer</Button>
        <Button look="quiet" onPress={() => act('terminal.type', { id: source, text: '\x03' })}>
          Ctrl-C
        </Button>
      </fieldset>
    </form>
  );
}

/** For the chat, since the terminal may be closed or show another source. */
export function AttentionOfAll(): ReactNode {
  const sources = useProject(({ project }) => project.sources);
  return Object.keys(sources).map((id) => <Attention key={id} source={id} />);
}
