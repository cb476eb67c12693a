import {
  Cpu,
  Download,
  Ellipsis,
  FileSearch,
  History,
  PictureInPicture2,
  Power,
  Settings2,
  ShieldCheck,
  SquarePen,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { useApp, useAssistant, useHasModel, useScratch } from '../app';
import { AttentionOfAll } from '../console/Attention';
import { Boundary } from '../kit/Boundary';
import { Button, IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { useIsNarrow } from '../kit/useMedia';
import ModelSettings from '../models/ModelSettings';
import { Composer } from './Composer';
import { ConversationTabs } from './ConversationTabs';
import { openChatWindow } from './chatWindow';
import { OutsideFoot } from './OutsideFoot';
import { TaskList } from './TaskList';
import { Transcript } from './Transcript';
import './assistant.css';
import './cards.css';

const DIALOGS = {
  models: ModelSettings,
  conversations: lazy(() => import('./ConversationList')),
  permissions: lazy(() => import('./PermissionsDialog')),
  settings: lazy(() => import('./SettingsDialog')),
  sent: lazy(() => import('./SentDialog')),
};

export default function AssistantPanel(): ReactNode {
  const app = useApp();
  const { act } = app;
  const hasModel = useHasModel();
  const isOn = useAssistant(({ settings }) => settings.isOn);
  const id = useAssistant(({ conversation }) => conversation.id);
  const isEmpty = useAssistant(({ conversation }) => conversation.entries.length === 0);
  const isOutside = useAssistant(({ conversation }) => conversation.isOutside);
  const chatWindow = useScratch((scratch) => scratch.chatWindow);
  const isNarrow = useIsNarrow();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const Dialog = dialog && DIALOGS[dialog];

  return (
    <aside className="assistant" aria-label="Assistant">
      <div className="assistant-head">
        <ConversationTabs />
        <IconButton icon={SquarePen} label="New conversation" onPress={() => act('conversation.new', {})} />
        <IconButton icon={History} label="Saved conversations" onPress={() => setDialog('conversations')} />
        <Menu trigger={<IconButton icon={Ellipsis} label="Assistant menu" />}>
          <Item icon={ShieldCheck} label="Permissions…" onAction={() => setDialog('permissions')} />
          <Item icon={Settings2} label="Settings…" onAction={() => setDialog('settings')} />
          <Item icon={Cpu} label="Models…" onAction={() => setDialog('models')} />
          <MenuSeparator />
          <Item icon={FileSearch} label="What was sent…" isDisabled={isEmpty} onAction={() => setDialog('sent')} />
          <Item
            icon={Download}
            label="Export as Markdown"
            isDisabled={isEmpty}
            onAction={() => act('conversation.export', {})}
          />
          <Item
            icon={PictureInPicture2}
            label={chatWindow ? 'Back into the page' : 'Pop out'}
            isDisabled={isNarrow && !chatWindow}
            onAction={() => (chatWindow ? chatWindow.close() : openChatWindow(app))}
          />
          <MenuSeparator />
          <Item
            icon={Power}
            label={`Turn the assistant ${isOn ? 'off' : 'on'}`}
            onAction={() => act('assistant.enable', { on: !isOn })}
          />
        </Menu>
      </div>
      {isOn && !hasModel && !isOutside && (
        <div className="notice">
          <p>
            <strong>Scripted demo.</strong> It follows keywords and is not a model.
          </p>
          <Button onPress={() => setDialog('models')}>Add a model</Button>
        </div>
      )}
      <Transcript key={id} />
      <TaskList />
      <AttentionOfAll />
      {isOn ? (
        isOutside ? (
          <OutsideFoot />
        ) : (
          <Composer />
        )
      ) : (
        <div className="notice off">
          <p>The assistant is off. Nothing goes to any model.</p>
          <Button onPress={() => act('assistant.enable', { on: true })}>Turn it on</Button>
        </div>
      )}
      <Boundary>{Dialog && <Dialog onClose={() => setDialog(undefined)} />}</Boundary>
    </aside>
  );
}
