import type { ImportReport } from '../project/script';

export const NOTE_HEADINGS = {
  todo: 'For you to do',
  missing: 'Not carried over',
  changed: 'Works differently',
  unused: 'Settings that Sonde does not use',
} as const;

/** The report in Markdown. Code is indented, since it could close a fence. */
export function reportText({ name, summary, notes }: ImportReport): string {
  const sections = Object.entries(NOTE_HEADINGS).flatMap(([kind, heading]) => {
    const items = notes
      .filter((note) => note.kind === kind)
      .map(
        ({ subject, reason, code }) => `- ${subject}: ${reason}${code ? `\n\n${code.replace(/^/gm, '      ')}` : ''}`,
      );
    return items.length > 0 ? [`## ${heading}`, ...items] : [];
  });
  return `${[`# Import of ${name}`, summary, ...sections].join('\n\n')}\n`;
}
