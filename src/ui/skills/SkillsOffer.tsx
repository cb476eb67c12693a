import type { ReactNode } from 'react';
import type { KnownSkill } from '../../commands/skills/library';
import { placesFor } from '../../commands/skills/library';
import { countOf, visible } from '../../core/text';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';
import { Disclosure, SkillText } from './Contents';
import { useOffer } from './useExtensions';

const MOST_OPEN = 5;

/** The skills of a file that was opened, to be read before they are added. */
export function SkillsOffer({ known }: { known: KnownSkill[] }): ReactNode {
  const { run } = useApp();
  const [offer, close] = useOffer('skills');
  if (!offer) return null;
  const { name, file, skills, leftOut } = offer;
  const badges = placesFor(known, skills).map((place, i) => {
    if (!place.isNew) return 'You have it already';
    return place.name === skills[i]!.name ? undefined : `Name taken: added as ${place.name}`;
  });
  return (
    <FormDialog
      key={`${name} ${file.size}`}
      isWide
      title={`Add ${countOf(skills.length, 'skill')} from ${visible(name)}?`}
      submitLabel="Add"
      onClose={close}
      onSubmit={() => run('skill.import', { name, file })}
    >
      <p>The assistant follows what a skill says, so read it first. No skill can change what it is allowed to do.</p>
      {skills.map((skill, i) => (
        // oxlint-disable-next-line react/no-array-index-key -- two folders may hold skills of one name
        <Disclosure key={i} {...skill} badge={badges[i]} startsOpen={skills.length <= MOST_OPEN}>
          <SkillText skill={skill} />
        </Disclosure>
      ))}
      {leftOut.length > 0 && (
        <Disclosure name={`${countOf(leftOut.length, 'file')} left out`} startsOpen={leftOut.length <= MOST_OPEN}>
          <ul className="hint">
            {leftOut.map((line) => (
              <li key={line}>{visible(line)}</li>
            ))}
          </ul>
        </Disclosure>
      )}
    </FormDialog>
  );
}
