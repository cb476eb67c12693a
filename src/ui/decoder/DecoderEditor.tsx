import type { ReactNode } from 'react';
import { lazy } from 'react';
import { useApp, useProject, useScratch } from '../app';
import { Boundary } from '../kit/Boundary';

const DecoderDialog = lazy(() => import('./DecoderDialog'));
const ModbusDialog = lazy(() => import('../modbus/ModbusDialog'));

/** It lives apart from the notices that open it, which go away while it is open. */
export function DecoderEditor(): ReactNode {
  const { scratch } = useApp();
  const editor = useScratch(({ decoderEditor }) => decoderEditor);
  const config = useProject(({ project }) => project.sources[editor?.id ?? '']);
  const Form = editor?.isModbus ? ModbusDialog : DecoderDialog;
  return (
    <Boundary>
      {editor && config && (
        <Form {...editor} config={config} onClose={() => scratch.setState({ decoderEditor: undefined })} />
      )}
    </Boundary>
  );
}
