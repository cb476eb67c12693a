import { useStore } from 'zustand';
import type { Project } from '../../core/project/project';
import { MAIN_WORKSPACE } from '../../core/project/project';
import type { App } from '../app';
import { useApp, useProject, useView } from '../app';
import type { EditorState } from './editorState';

export const useEditor = <Part>(select: (state: EditorState) => Part): Part => useStore(useApp().editor, select);

/** The one that was chosen may since have been removed. */
const existing = ({ workspaces }: Project, id: string): string => (Object.hasOwn(workspaces, id) ? id : MAIN_WORKSPACE);

export const shownWorkspace = ({ project, view }: App): string =>
  existing(project.getState().project, view.getState().workspace);

export function useShownWorkspace(): string {
  const chosen = useView((view) => view.workspace);
  return useProject(({ project }) => existing(project, chosen));
}
