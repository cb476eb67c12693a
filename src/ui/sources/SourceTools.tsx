import { Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy } from 'react';
import { useApp, useScratch } from '../app';
import { Boundary } from '../kit/Boundary';
import { Item } from '../kit/Menu';

const DIALOGS = {
  saveTemplate: lazy(() => import('../templates/SaveTemplateDialog')),
  useTemplate: lazy(() => import('../templates/UseTemplateDialog')),
  canAdapter: lazy(() => import('../can/AdapterDialog')),
  canTraffic: lazy(() => import('../can/TrafficDialog')),
  canSend: lazy(() => import('../can/SendDialog')),
};

export interface SourceTool {
  kind: keyof typeof DIALOGS;
  /** Of the source, or of the template to start from. */
  id: string;
}

export function TemplateItem(): ReactNode {
  const { scratch } = useApp();
  const open = (): void => scratch.setState({ sourceTool: { kind: 'useTemplate', id: '' } });
  return <Item icon={Stamp} label="From a template…" onAction={open} />;
}

/** The dialogs that menus open, which go away as they do so. */
export function SourceTools(): ReactNode {
  const { scratch } = useApp();
  const tool = useScratch(({ sourceTool }) => sourceTool);
  if (!tool) return undefined;
  const Tool = DIALOGS[tool.kind];
  return (
    <Boundary>
      <Tool id={tool.id} onClose={() => scratch.setState({ sourceTool: undefined })} />
    </Boundary>
  );
}
