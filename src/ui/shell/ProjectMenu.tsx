import { ChevronDown, Download, FileInput, FilePlus2, History, Package, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { useApp, useProject, useScratch } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import type { ProjectAction } from '../library/ProjectDialogs';
import { useExport } from '../library/useExport';

const ProjectDialogs = lazy(() => import('../library/ProjectDialogs'));
const ImportReportDialog = lazy(() => import('../files/ImportReportDialog'));

export function ProjectMenu(): ReactNode {
  const { run, scratch } = useApp();
  const [startExport, exportDialog] = useExport();
  const report = useProject(({ project }) => project.imports?.studio);
  const isReportOpen = useScratch(({ showsImportReport }) => showsImportReport);
  const showReport = (showsImportReport: boolean): void => scratch.setState({ showsImportReport });
  const name = useProject(({ project }) => project.name);
  const [action, setAction] = useState<ProjectAction>();
  return (
    <>
      <Menu
        trigger={
          <Button look="quiet" aria-label={`Project: ${name}`}>
            <span className="project-name">{name}</span>
            <ChevronDown size={14} aria-hidden />
          </Button>
        }
      >
        <Item icon={Pencil} label="Rename…" onAction={() => setAction({ kind: 'rename' })} />
        <Item icon={History} label="Version history…" onAction={() => setAction({ kind: 'versions' })} />
        <Item
          icon={Download}
          label="Export, without data"
          onAction={() => startExport((secrets) => run('project.export', { secrets }))}
        />
        <Item icon={Package} label="Share a bundle…" onAction={() => setAction({ kind: 'bundle' })} />
        {report && <Item icon={FileInput} label="Import report…" onAction={() => showReport(true)} />}
        <MenuSeparator />
        <Item icon={FilePlus2} label="New project" onAction={() => setAction({ kind: 'leave' })} />
      </Menu>
      {exportDialog}
      <Boundary>{action && <ProjectDialogs action={action} onClose={() => setAction(undefined)} />}</Boundary>
      <Boundary>
        {report && isReportOpen && <ImportReportDialog report={report} onClose={() => showReport(false)} />}
      </Boundary>
    </>
  );
}
