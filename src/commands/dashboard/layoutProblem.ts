export interface Fix {
  label: string;
  /** As `project.change` takes them. */
  steps: { command: string; args: Record<string, unknown> }[];
}

export interface Problem {
  widget: string;
  code: 'overlap' | 'small' | 'unbound' | 'empty' | 'unsuited' | 'range';
  message: string;
  fix?: Fix | undefined;
}

const MOST_LISTED = 3;

export const listed = (names: string[]): string =>
  `${names.slice(0, MOST_LISTED).join(', ')}${names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : ''}`;

export const updating = (label: string, id: string, patch: object): Fix => ({
  label,
  steps: [{ command: 'widget.update', args: { id, ...patch } }],
});
