import { Copy, Download, Ellipsis, Plus, RotateCcw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { KnownSkill } from '../../commands/skills/library';
import { visible } from '../../core/text';
import { LockedNotice } from '../admin/LockedNotice';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { Checkbox } from '../kit/Check';
import { Dialog, FormDialog } from '../kit/Dialog';
import { Item, Menu } from '../kit/Menu';
import { SearchInput } from '../kit/SearchInput';
import { hasAllWords } from '../palette/search';
import { SkillText } from './Contents';
import { ReviewButton } from './ReviewButton';
import type { Draft } from './SkillEditor';
import { SkillEditor } from './SkillEditor';
import { SkillsOffer } from './SkillsOffer';
import { useStored } from './useExtensions';
import './extensions.css';

type Action = { kind: 'edit'; draft: Draft } | { kind: 'read' | 'remove'; skill: KnownSkill };

const GROUPS: Record<string, KnownSkill['origin'][]> = {
  Yours: ['own'],
  'From packs': ['pack'],
  'Built in': ['built in', 'edited'],
};

export default function SkillsSection(): ReactNode {
  const skills = useStored('skill.all');
  const [query, setQuery] = useState('');
  const [action, setAction] = useState<Action>();
  if (!skills) return null;
  const shown = skills.filter(({ id, description }) => hasAllWords(`${id} ${description}`, query));

  return (
    <>
      <div className="library-head">
        <h2>Skills</h2>
        <span className="spacer" />
        <SearchInput label="Find a skill" value={query} onChange={setQuery} />
        <ReviewButton command="skill.review" extensions={['.md', '.zip', '.skill']}>
          Import…
        </ReviewButton>
        <Button
          icon={Plus}
          look="primary"
          onPress={() => setAction({ kind: 'edit', draft: { name: '', description: '', body: '' } })}
        >
          New skill…
        </Button>
      </div>
      <p className="hint">
        A skill is a guide that the assistant reads when a task calls for it. Write one, drop a SKILL.md or its zipped
        folder here, or ask the assistant to save what it has learnt.
      </p>
      <LockedNotice>Changing skills is locked.</LockedNotice>
      {shown.length === 0 && <p className="empty">No skill matches. Try fewer words.</p>}
      {Object.entries(GROUPS).flatMap(([title, origins]) => {
        const members = shown.filter(({ origin }) => origins.includes(origin));
        if (members.length === 0) return [];
        return [
          <h3 key={title}>{title}</h3>,
          <ul key={`${title} list`} className="cards skills">
            {members.map((skill) => (
              <SkillRow key={skill.id} skill={skill} onAction={setAction} />
            ))}
          </ul>,
        ];
      })}
      {action && <SkillDialog action={action} onClose={() => setAction(undefined)} />}
      <SkillsOffer known={skills} />
    </>
  );
}

interface RowProps {
  skill: KnownSkill;
  onAction: (action: Action) => void;
}

function SkillRow({ skill, onAction }: RowProps): ReactNode {
  const { act } = useApp();
  const { id, name, description, origin, pack, isOn } = skill;
  const badge = pack ?? (origin === 'edited' && 'Edited');
  const remove = (): void => onAction({ kind: 'remove', skill });
  return (
    <li aria-label={id}>
      <Checkbox
        aria-label={`Use ${id}`}
        checked={isOn}
        onChange={(isTicked) => act('skill.enable', { name: id, on: isTicked })}
      />
      <div>
        <h4>
          {name} {badge && <span className="badge">{visible(badge)}</span>}
          {!isOn && <span className="badge">Off</span>}
        </h4>
        <p className="hint notes">{visible(description)}</p>
      </div>
      <Button
        onPress={() => onAction(pack ? { kind: 'read', skill } : { kind: 'edit', draft: { ...skill, replaces: id } })}
      >
        {pack ? 'Read' : 'Edit'}
      </Button>
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${id}`} hint="More" />}>
        <Item icon={Copy} label="Duplicate" onAction={() => act('skill.duplicate', { name: id })} />
        <Item icon={Download} label="Export" onAction={() => act('skill.export', { name: id })} />
        {origin === 'own' && <Item icon={Trash2} label="Delete…" onAction={remove} />}
        {origin === 'edited' && <Item icon={RotateCcw} label="Restore the original…" onAction={remove} />}
      </Menu>
    </li>
  );
}

function SkillDialog({ action, onClose }: { action: Action; onClose: () => void }): ReactNode {
  const { run } = useApp();
  if (action.kind === 'edit') return <SkillEditor draft={action.draft} onClose={onClose} />;
  const { skill } = action;
  if (action.kind === 'read')
    return (
      <Dialog isWide title={skill.name} onClose={onClose}>
        <div className="fields">
          <p>{visible(skill.description)}</p>
          <SkillText skill={skill} />
        </div>
      </Dialog>
    );
  const verb = skill.origin === 'edited' ? 'Restore' : 'Delete';
  return (
    <FormDialog
      isDestructive
      title={`${verb} ${skill.name}?`}
      submitLabel={verb}
      onClose={onClose}
      onSubmit={() => run('skill.remove', { name: skill.id })}
    >
      <p>Your text cannot be brought back. Export it first to keep a copy.</p>
    </FormDialog>
  );
}
