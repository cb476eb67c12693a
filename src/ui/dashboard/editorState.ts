import type { StoreApi } from 'zustand';
import { createStore } from 'zustand';
import type { ChannelLabel } from '../live/statusMonitor';

type Patch = Record<string, unknown>;

/** A channel, or the channels of a group, on their way to a widget. */
export interface Selection {
  name: string;
  channels: string[];
  isGroup: boolean;
}

export type EditorDialog =
  | { kind: 'gallery'; selection?: Selection }
  | { kind: 'tiles'; selection: Selection }
  | { kind: 'group'; id?: string; channels: string[] }
  | { kind: 'channel'; label: ChannelLabel }
  | { kind: 'computed'; id?: string; input: string }
  | { kind: 'workspace'; id?: string };

/** What is under way in the editor. The dashboard, the sidebar and the palette share it, and none of it is stored. */
export interface EditorState {
  /** `patch` is what Save would send. `previewed` is the last one that was valid. */
  inspected: { id: string; patch: Patch; previewed: Patch } | undefined;
  dragged: Selection | undefined;
  dialog: EditorDialog | undefined;
  /** The widget whose tile should take the focus, once it is there. */
  focused: string | undefined;
  /** A picture of the whole dashboard is being taken. */
  isPictured: boolean;
  /** For screen readers. */
  announcement: string;
}

export const createEditor = (): StoreApi<EditorState> =>
  createStore<EditorState>(() => ({
    inspected: undefined,
    dragged: undefined,
    dialog: undefined,
    focused: undefined,
    isPictured: false,
    announcement: '',
  }));
