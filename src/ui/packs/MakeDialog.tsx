import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Part } from '../../core/extensions/pack';
import { PART_NAMES } from '../../core/extensions/pack';
import { DECODER_KINDS } from '../../core/project/decoding';
import { LANGUAGES } from '../../core/project/macro';
import { messageOf, visible } from '../../core/text';
import { useApp, useProject } from '../app';
import { Check } from '../kit/Check';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { useStored } from '../skills/useExtensions';
import { PART_TITLES } from './PackContents';

type Choice = [id: string, name: string, detail?: string | undefined];

const NONE: Record<Part, string> = {
  decoders: 'No source of this project has a decoder of its own.',
  painters: 'This project has no painter widget.',
  macros: 'This project has no macros. Write one under Analysis, Macros.',
  templates: 'None yet. Save a source as a template first.',
  skills: 'None of your own yet. Write one under Skills.',
};

function useChoices(): Record<Part, Choice[]> {
  const { run } = useApp();
  const { sources, widgets, macros } = useProject(({ project }) => project);
  const skills = useStored('skill.all') ?? [];
  const { data: templates = [] } = useQuery({ queryKey: ['pack templates'], queryFn: () => run('template.list', {}) });
  return {
    decoders: Object.entries(sources)
      .filter(([, { decoder }]) => decoder.kind !== 'auto')
      .map(([id, { name, decoder }]) => [id, name, DECODER_KINDS[decoder.kind].label]),
    painters: Object.entries(widgets)
      .filter(([, { kind }]) => kind === 'painter')
      .map(([id, { title }]) => [id, title || 'Painter']),
    macros: Object.entries(macros).map(([id, { name, language }]) => [id, name, LANGUAGES[language]]),
    templates: templates.filter(({ isUsable }) => isUsable).map(({ name }) => [name, name]),
    skills: skills.filter(({ origin }) => origin !== 'built in').map(({ id, name, pack }) => [id, name, pack]),
  };
}

export function MakeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { run } = useApp();
  const choices = useChoices();
  const [heading, setHeading] = useState({ name: '', version: '1', description: '' });
  const [chosen, setChosen] = useState<Partial<Record<Part, string[]>>>({});
  /** Unset until a secret has been found. */
  const [keepsSecrets, setKeepsSecrets] = useState<boolean>();
  const toggle = (part: Part, id: string, isChosen: boolean): void => {
    const others = chosen[part]?.filter((each) => each !== id) ?? [];
    setChosen({ ...chosen, [part]: isChosen ? [...others, id] : others });
  };
  const bound = (key: keyof typeof heading): object => ({
    value: heading[key],
    onChange: ({ target }: { target: HTMLInputElement }) => setHeading({ ...heading, [key]: target.value }),
  });
  const save = (): Promise<unknown> =>
    run('pack.make', { ...heading, ...chosen, secrets: keepsSecrets ? 'keep' : undefined }).catch((error: unknown) => {
      if (messageOf(error).includes('keep secrets')) setKeepsSecrets(false);
      throw error;
    });

  return (
    <FormDialog
      title="Make a pack"
      submitLabel="Export"
      hasUnsavedWork={heading.name !== ''}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Name">{(control) => <input {...control} {...bound('name')} required maxLength={80} />}</Field>
      <Field label="Version">{(control) => <input {...control} {...bound('version')} required maxLength={24} />}</Field>
      <Field label="Description">{(control) => <input {...control} {...bound('description')} maxLength={500} />}</Field>
      <p className="hint">Tick what goes into the pack.</p>
      {PART_NAMES.map((part) => (
        <div key={part} role="group" className="pack-part" aria-label={PART_TITLES[part]}>
          <h3>{PART_TITLES[part]}</h3>
          {choices[part].length === 0 && <p className="hint">{NONE[part]}</p>}
          {choices[part].map(([id, name, detail]) => (
            <Check
              key={id}
              label={
                <>
                  {visible(name)} {detail && <span className="hint">{visible(detail)}</span>}
                </>
              }
              checked={chosen[part]?.includes(id) ?? false}
              onChange={(isTicked) => toggle(part, id, isTicked)}
            />
          ))}
        </div>
      ))}
      {keepsSecrets !== undefined && (
        <Check label="Keep secrets in the file" checked={keepsSecrets} onChange={setKeepsSecrets} />
      )}
    </FormDialog>
  );
}
