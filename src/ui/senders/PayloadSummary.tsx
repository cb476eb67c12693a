import type { ReactNode } from 'react';
import type { Payload } from '../../core/project/payload';
import { visible } from '../../core/text';
import './senders.css';

/** Someone else's code, with nothing hidden in it. */
export function Code({ code }: { code: string }): ReactNode {
  return (
    <pre className="send-code" tabIndex={0}>
      {code.replaceAll('\t', '  ').split(/\r?\n/).map(visible).join('\n')}
    </pre>
  );
}

export const topicCaption = (topic: string | undefined): string | undefined =>
  topic && `To the topic ${visible(topic)}`;

/** How later bytes will be made, for someone who is asked to allow them too. */
export function PayloadSummary({ payload }: { payload: Payload }): ReactNode {
  if (payload.kind === 'modbus')
    return <p className="hint">Each send is a Modbus write to {visible(payload.register)}.</p>;
  const recipe =
    payload.kind === 'script'
      ? payload.code
      : payload.kind === 'binary'
        ? payload.fields.map(({ type, value = 0 }) => `${type} ${value}`).join(', ')
        : payload.kind === 'can'
          ? [payload.template, ...(payload.signals ?? []).map(({ name, value }) => `${name} ${value}`)].join(', ')
          : payload.template;
  return (
    (payload.kind === 'script' || recipe.includes('{')) && (
      <div>
        <p className="hint">Each send is made from this:</p>
        <Code code={recipe} />
      </div>
    )
  );
}
