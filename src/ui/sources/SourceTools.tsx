import type { ReactNode } from 'react';
import { lazy } from 'react';
import { useApp, useScratch } from '../app';
import { Boundary } from '../kit/Boundary';

const DIALOGS = {
  demos: lazy(() => import('../shell/DemoDialog')),
  saveTemplate: lazy(() => import('../templates/SaveTemplateDialog')),
  useTemplate: lazy(() => import('../templates/UseTemplateDialog')),
  poll: lazy(() => import('../senders/PollDialog')),
  canAdapter: lazy(() => import('../can/AdapterDialog')),
  canTraffic: lazy(() => import('../can/TrafficDialog')),
  canSend: lazy(() => import('../can/SendDialog')),
};

export interface SourceTool {
  kind: keyof typeof DIALOGS;
  /** Of the source, or of the template to start from. Empty where there is neither. */
  id: string;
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
