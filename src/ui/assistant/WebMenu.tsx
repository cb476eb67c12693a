import { Check, Globe, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useStore } from 'zustand';
import { hasHostedSearch } from '../../agent/providers/hostedSearch';
import { holdsDeviceData } from '../../agent/transcript';
import { useApp, useAssistant } from '../app';
import { Button } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu } from '../kit/Menu';

export function WebMenu(): ReactNode {
  const { act, run, profiles } = useApp();
  const profile = useStore(profiles, (list) => list.profiles.find(({ id }) => id === list.defaultId));
  const searching = useAssistant(({ conversation }) => conversation.searchingProfile);
  const holdsData = useAssistant(({ conversation }) => holdsDeviceData(conversation.entries));
  const [isConfirming, setIsConfirming] = useState(false);
  const obstacle =
    !profile || !hasHostedSearch(profile)
      ? 'This provider has none'
      : holdsData && 'Off, because this conversation holds device data';
  const isOn = !obstacle && searching === profile?.id;
  return (
    <>
      <Menu
        trigger={
          <Button look="quiet" icon={Globe} aria-label={isOn ? "Web: the provider's search is on" : 'Web'}>
            {isOn && 'on'}
          </Button>
        }
      >
        <Item
          icon={Settings2}
          label="Web and MCP tools…"
          description="Search, page fetch and library docs, under your mode and rules"
          onAction={() => act('view.show', { page: 'settings', section: 'tools' })}
        />
        <Item
          icon={isOn ? Check : undefined}
          label="The provider's own search"
          description={obstacle || 'For this conversation. It cannot be approved call by call'}
          isDisabled={Boolean(obstacle)}
          onAction={() => (isOn ? act('assistant.providerSearch', { on: false }) : setIsConfirming(true))}
        />
      </Menu>
      {isConfirming && (
        <FormDialog
          title={`Let ${profile?.name} search the web?`}
          submitLabel="Turn on for this conversation"
          onClose={() => setIsConfirming(false)}
          onSubmit={() => run('assistant.providerSearch', { on: true })}
        >
          <p>
            The provider searches and opens pages while it answers, so this{' '}
            <strong>cannot be approved call by call</strong>, in any mode. The model writes the queries, which may
            repeat anything in the conversation. You see them afterwards.
          </p>
          <p>It stops once the model has seen device data. The provider may charge for each search.</p>
        </FormDialog>
      )}
    </>
  );
}
