import { CircleHelp, Moon, Settings, Sparkles, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { PAGES } from '../../commands/view';
import { useApp, useAssistant, useIsAssistantDocked, useView } from '../app';
import { AlarmIndicator } from '../alarms/AlarmIndicator';
import { Boundary } from '../kit/Boundary';
import { Button, IconButton } from '../kit/Button';
import { useTheme } from '../kit/useMedia';
import { PaletteButton } from '../palette/PaletteButton';
import { SendIndicator } from '../senders/SendIndicator';
import { AddSourceMenu } from '../sources/AddSourceMenu';
import { SourceChips } from '../sources/SourceChips';
import { Logo } from './Logo';
import { hasAssistant, PAGE_TABS } from './pages';
import { ProjectMenu } from './ProjectMenu';
import { UndoButtons } from './UndoButtons';
import { showAssistant } from './useAssistantShortcut';

const HelpDialog = lazy(() => import('../help/HelpDialog'));

export function Header(): ReactNode {
  const app = useApp();
  const { act, preferences } = app;
  const page = useView((view) => view.page);
  const isWaiting = useAssistant(({ tabs }) => tabs.some(({ state }) => state === 'waiting'));
  const offersAssistant = useAssistant(({ isAllowed }) => isAllowed);
  const showsAssistant = useIsAssistantDocked() && hasAssistant(page);
  const otherTheme = useTheme() === 'dark' ? 'light' : 'dark';
  const [showsHelp, setShowsHelp] = useState(false);

  return (
    <header className="header">
      <h1>
        <Logo size={22} />
        <span className="wide-only">Sonde</span>
      </h1>
      <ProjectMenu />
      <nav className="pages wide-only" aria-label="Pages">
        {PAGES.map((each) => {
          const { label, icon: Icon } = PAGE_TABS[each];
          return (
            <button
              key={each}
              type="button"
              aria-label={label}
              aria-current={each === page && 'page'}
              onClick={() => act('view.show', { page: each })}
            >
              <Icon size={15} aria-hidden />
              <span className="roomy-only">{label}</span>
            </button>
          );
        })}
        <button
          type="button"
          aria-label="Settings"
          title="Settings"
          aria-current={page === 'settings' && 'page'}
          onClick={() => act('view.show', { page: 'settings' })}
        >
          <Settings size={15} aria-hidden />
        </button>
      </nav>
      <SourceChips />
      <AddSourceMenu />
      <span className="spacer" />
      <AlarmIndicator />
      <PaletteButton />
      <SendIndicator />
      <UndoButtons />
      <IconButton
        icon={otherTheme === 'dark' ? Moon : Sun}
        label={`Use the ${otherTheme} theme`}
        onPress={() => preferences.setState({ theme: otherTheme })}
      />
      <IconButton icon={CircleHelp} label="Help" onPress={() => setShowsHelp(true)} />
      {offersAssistant && (
        <Button
          icon={Sparkles}
          aria-label="Assistant"
          aria-pressed={showsAssistant}
          aria-keyshortcuts="Control+I"
          onPress={() => (showsAssistant ? preferences.setState({ showsAssistant: false }) : showAssistant(app))}
        >
          <span className="wide-only">Assistant</span>
          {isWaiting && <span className="dot waiting" title="A card is waiting for your answer" />}
        </Button>
      )}
      <Boundary>{showsHelp && <HelpDialog onClose={() => setShowsHelp(false)} />}</Boundary>
    </header>
  );
}
