import { useQuery } from '@tanstack/react-query';
import { Copy, Download, Ellipsis, FilePlus2, History, Package, Pencil, Trash2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { DEMOS } from '../../core/devices/demos';
import { STARTER_NAMES } from '../../core/devices/starterNames';
import { useApp } from '../app';
import { pickFiles } from '../files/openFiles';
import { Button, IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { formatDate } from '../live/format';
import { useExport } from './useExport';
import type { ProjectAction } from './ProjectDialogs';
import ProjectDialogs from './ProjectDialogs';
import { REFRESH_MS } from './refresh';
import './library.css';

export default function ProjectsPage(): ReactNode {
  const app = useApp();
  const { run, act } = app;
  const [action, setAction] = useState<ProjectAction>();
  const { data: items, refetch } = useQuery({
    queryKey: ['projects'],
    queryFn: () => run('project.list', {}),
    refetchInterval: REFRESH_MS,
  });
  const [startExport, exportDialog] = useExport();
  const close = (): void => {
    setAction(undefined);
    void refetch();
  };

  return (
    <section className="library" aria-label="Projects">
      <div className="library-head">
        <h2>Projects</h2>
        <span className="spacer" />
        <Button icon={Upload} onPress={() => pickFiles(app)}>
          Import…
        </Button>
        <Button icon={FilePlus2} look="primary" onPress={() => setAction({ kind: 'leave' })}>
          New project
        </Button>
      </div>
      <p className="hint">
        A project holds sources, channel settings and a dashboard. Each edit is saved in this browser at once.
      </p>
      {items?.length === 0 && (
        <p className="empty">None yet. Connect a device or open a file, and the project appears here.</p>
      )}
      <ul className="cards">
        {items?.map((item) => {
          const { id, title, isOpen, savedMs } = item;
          return (
            <li key={id} aria-label={title}>
              <div>
                <h3>
                  {title} {isOpen && <span className="badge">Open now</span>}
                </h3>
                <p className="hint">Saved {formatDate(savedMs)}</p>
              </div>
              <Button onPress={() => (isOpen ? act('view.show', {}) : setAction({ kind: 'leave', item }))}>Open</Button>
              <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${title}`} hint="More" />}>
                <Item icon={Pencil} label="Rename…" onAction={() => setAction({ kind: 'rename', item })} />
                <Item icon={Copy} label="Duplicate" onAction={() => act('project.duplicate', { id })} />
                <Item
                  icon={Download}
                  label="Export, without data"
                  onAction={() => startExport((secrets) => run('project.export', { id, secrets }))}
                />
                <Item
                  icon={Package}
                  label="Share a bundle…"
                  isDisabled={!isOpen}
                  onAction={() => setAction({ kind: 'bundle' })}
                />
                <Item
                  icon={History}
                  label="Version history…"
                  isDisabled={!isOpen}
                  onAction={() => setAction({ kind: 'versions' })}
                />
                <MenuSeparator />
                <Item
                  icon={Trash2}
                  label="Delete…"
                  isDisabled={isOpen}
                  onAction={() => setAction({ kind: 'delete', item })}
                />
              </Menu>
            </li>
          );
        })}
      </ul>
      <h3>Starters</h3>
      <p className="hint">Ready-made projects, each with a simulated device.</p>
      <ul className="cards">
        {STARTER_NAMES.map((starter) => (
          <li key={starter} aria-label={`Starter: ${DEMOS[starter].title}`}>
            <div>
              <h3>{DEMOS[starter].title}</h3>
              <p className="hint">{DEMOS[starter].description}</p>
            </div>
            <Button onPress={() => setAction({ kind: 'leave', starter })}>Start</Button>
          </li>
        ))}
      </ul>
      {exportDialog}
      {action && <ProjectDialogs action={action} onClose={close} />}
    </section>
  );
}
