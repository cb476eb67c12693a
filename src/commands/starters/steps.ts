import type { SourceConfig } from '../../core/project/source';

type Step = [command: string, args: object];

export interface Starter extends Partial<Pick<SourceConfig, 'decoder' | 'clock'>> {
  /** Edits, as `project.change` takes them. */
  steps: Step[];
  /** Polls of the simulated device, which starting the project arms. */
  arms?: string[];
}

export const tile = (kind: string, [x, y, w, h]: [number, number, number, number], options: object): Step => [
  'widget.add',
  { kind, box: { x, y, w, h }, ...options },
];

export const channel = (id: string, settings: object): Step => ['channel.set', { id, ...settings }];

export const alarm = (settings: object): Step => ['alarm.add', settings];

/** The options of a control that sends a line of text. */
export const sending = (source: string, template: string): object => ({ source, payload: { kind: 'text', template } });
