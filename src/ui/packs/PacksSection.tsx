import { Download, Ellipsis, PackagePlus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Pack } from '../../core/extensions/pack';
import { countsOf } from '../../core/extensions/pack';
import { visible } from '../../core/text';
import { LockedNotice } from '../admin/LockedNotice';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { Dialog, FormDialog } from '../kit/Dialog';
import { Item, Menu } from '../kit/Menu';
import { ReviewButton } from '../skills/ReviewButton';
import { useOffer, useStored } from '../skills/useExtensions';
import { InstallDialog } from './InstallDialog';
import { MakeDialog } from './MakeDialog';
import { PackContents } from './PackContents';

type Action = { kind: 'make' } | { kind: 'read'; pack: Pack } | { kind: 'remove'; id: string; name: string };

export default function PacksSection(): ReactNode {
  const { act, run } = useApp();
  const stored = useStored('pack.all');
  const [offer, closeOffer] = useOffer('packs');
  const [action, setAction] = useState<Action>();
  const close = (): void => setAction(undefined);
  if (!stored) return null;

  return (
    <>
      <div className="library-head">
        <h2>Extension packs</h2>
        <span className="spacer" />
        <Button icon={PackagePlus} onPress={() => setAction({ kind: 'make' })}>
          Make a pack…
        </Button>
        <ReviewButton command="pack.review" extensions={['.json']} look="primary">
          Install…
        </ReviewButton>
      </div>
      <p className="hint">
        A pack is one file of decoders, painters, macros, device templates and skills. Its decoders appear in a source's
        decoder settings, its painters among the widgets, its macros in the command palette, and the rest beside your
        own.
      </p>
      <LockedNotice>Changing packs is locked.</LockedNotice>
      {stored.length === 0 && (
        <p className="empty">None yet. Drop a pack file here, or make one to share what you have built.</p>
      )}
      <ul className="cards">
        {stored.map((each) => {
          const { id } = each;
          const pack = 'pack' in each ? each.pack : undefined;
          const name = visible(pack?.name ?? id);
          return (
            <li key={id} aria-label={name}>
              <div>
                <h3>
                  {name} {pack && <span className="badge">Version {visible(pack.version)}</span>}
                </h3>
                {pack?.description && <p>{visible(pack.description)}</p>}
                <p className="hint">{'pack' in each ? countsOf(each.pack) : `Not in use. ${each.problem}`}</p>
              </div>
              {pack && <Button onPress={() => setAction({ kind: 'read', pack })}>Contents</Button>}
              <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} hint="More" />}>
                <Item icon={Download} label="Export" isDisabled={!pack} onAction={() => act('pack.export', { id })} />
                <Item icon={Trash2} label="Remove…" onAction={() => setAction({ kind: 'remove', id, name })} />
              </Menu>
            </li>
          );
        })}
      </ul>
      {offer && <InstallDialog key={offer.name} offer={offer} stored={stored} onClose={closeOffer} />}
      {action?.kind === 'make' && <MakeDialog onClose={close} />}
      {action?.kind === 'read' && (
        <Dialog isWide title={visible(action.pack.name)} onClose={close}>
          <div className="fields">
            <PackContents pack={action.pack} />
          </div>
        </Dialog>
      )}
      {action?.kind === 'remove' && (
        <FormDialog
          isDestructive
          title={`Remove ${action.name}?`}
          submitLabel="Remove"
          onClose={close}
          onSubmit={() => run('pack.remove', { id: action.id })}
        >
          <p>All that it holds goes with it. Sources and widgets that you made from it keep their own copies.</p>
        </FormDialog>
      )}
    </>
  );
}
