import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ResultOf } from '../../commands/all';
import type { Offer } from '../../commands/services/extensionService';
import { countsOf } from '../../core/extensions/pack';
import { keyOf } from '../../core/extensions/skill';
import { visible } from '../../core/text';
import { useApp } from '../app';
import { Check } from '../kit/Check';
import { FormDialog } from '../kit/Dialog';
import { PackContents } from './PackContents';

interface Props {
  offer: Offer & { kind: 'packs' };
  stored: ResultOf<'pack.all'>;
  onClose: () => void;
}

export function InstallDialog({ offer: { name, file, pack }, stored, onClose }: Props): ReactNode {
  const { run } = useApp();
  const [keepsBoth, setKeepsBoth] = useState(false);
  const namesake = stored.find(({ id }) => id === keyOf(pack.name));
  const installed = namesake && 'pack' in namesake ? namesake.pack : undefined;
  const ifInstalled = namesake && (keepsBoth ? 'keep both' : 'update');
  const verb = ifInstalled === 'update' ? 'Update' : 'Install';
  return (
    <FormDialog
      isWide
      title={`${verb} ${visible(pack.name)}?`}
      submitLabel={verb}
      onClose={onClose}
      onSubmit={() => run('pack.install', { name, file, ifInstalled })}
    >
      {pack.description && <p>{visible(pack.description)}</p>}
      <p className="hint">
        Version {visible(pack.version)}: {countsOf(pack)}. Installing runs nothing and arms nothing.
        {pack.skills.length > 0 && ' The assistant will follow its skills, so read those first.'}
      </p>
      {namesake && (
        <div className="notice">
          <p>A pack of this name is installed{installed && `, in version ${visible(installed.version)}`}.</p>
          <Check label="Keep both" checked={keepsBoth} onChange={setKeepsBoth} />
        </div>
      )}
      <PackContents key={verb} pack={pack} installed={keepsBoth ? undefined : installed} />
    </FormDialog>
  );
}
