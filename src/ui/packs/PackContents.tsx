import type { ReactNode } from 'react';
import { contentsOf } from '../../commands/templates/shelf';
import type { Pack, PackItem, Part } from '../../core/extensions/pack';
import { PART_NAMES } from '../../core/extensions/pack';
import { isSame } from '../../core/isSame';
import { visible } from '../../core/text';
import { Disclosure, SkillText } from '../skills/Contents';
import WholeText from '../skills/WholeText';
import './packs.css';

export const PART_TITLES: Record<Part, string> = {
  decoders: 'Decoders',
  painters: 'Painters',
  macros: 'Macros',
  templates: 'Device templates',
  skills: 'Skills',
};
/** Beyond this, the list of names would be lost among the code. */
const MOST_OPEN = 12;

/** Settings as indented lines. Scripts among them keep their own lines, which JSON would run together. */
function outline(value: unknown, indent = ''): string {
  if (typeof value === 'string' && value.includes('\n')) return `\n${value.trimEnd()}`.replaceAll('\n', `\n${indent}`);
  if (typeof value !== 'object' || value === null) return ` ${String(value)}`;
  return Object.entries(value)
    .map(([key, field]) => [key, outline(field, `${indent}  `)])
    .flatMap(([key, text]) => (text ? `\n${indent}${key}:${text}` : []))
    .join('');
}

function Whole({ item }: { item: PackItem }): ReactNode {
  const label = `The contents of ${item.name}`;
  if ('body' in item) return <SkillText skill={item} />;
  if ('code' in item)
    return <WholeText label={label} text={item.code} language={'language' in item ? item.language : 'javascript'} />;
  if ('decoder' in item)
    return <WholeText label={label} text={outline({ ...item.decoder, clock: item.clock ?? {} }).trim()} />;
  return (
    <>
      <p className="hint">{contentsOf(item)}</p>
      <WholeText label={label} text={outline(item.project).trim()} />
    </>
  );
}

/** All that a pack holds, and how that differs from the `installed` one. */
export function PackContents({ pack, installed }: { pack: Pack; installed?: Pack | undefined }): ReactNode {
  const total = PART_NAMES.reduce((sum, part) => sum + pack[part].length, 0);
  return PART_NAMES.map((part) => {
    const [items, before]: [PackItem[], PackItem[] | undefined] = [pack[part], installed?.[part]];
    const gone = before?.filter(({ name }) => !items.some((item) => item.name === name)) ?? [];
    if (items.length + gone.length === 0) return null;
    return (
      <section key={part} className="pack-part" aria-label={PART_TITLES[part]}>
        <h3>{PART_TITLES[part]}</h3>
        {items.map((item) => {
          const old = before?.find(({ name }) => name === item.name);
          const isUnchanged = isSame(old, item);
          return (
            <Disclosure
              key={item.name}
              name={item.name}
              description={item.description}
              badge={before && (isUnchanged ? 'Unchanged' : old ? 'Changed' : 'New')}
              startsOpen={total <= MOST_OPEN && !isUnchanged}
            >
              <Whole item={item} />
            </Disclosure>
          );
        })}
        {gone.length > 0 && <p>An update removes: {visible(gone.map(({ name }) => name).join(', '))}</p>}
      </section>
    );
  });
}
