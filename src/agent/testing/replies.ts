export const change = (...steps) => ({
  calls: [['change', { steps: steps.map(([command, args]) => ({ command, args })) }]],
});
export const run = (command, args = {}) => ({ calls: [['run', { command, args }]] });
export const together = (...replies) => ({ calls: replies.flatMap(({ calls }) => calls) });
export const send = (text) => run('source.send', { id: 'dev', text });

export const GAUGE = ['widget.add', { kind: 'gauge', channel: 'dev.temp' }];
export const DONE = { text: 'Done.' };
export const GO = ['assistant.send', { text: 'go' }];
export const APPROVE = ['assistant.answer', { approve: true }];
export const DENY = ['assistant.answer', { approve: false }];

export const questionOf = (assistant) => assistant.store.getState().phase.question;
export const entriesOf = (assistant) => assistant.store.getState().conversation.entries;
export const resultsOf = (assistant) => entriesOf(assistant).filter(({ kind }) => kind === 'result');
export const usage = (input, rest = {}) => ({ usage: { input, output: 10, cacheRead: 0, cacheWrite: 0, ...rest } });
