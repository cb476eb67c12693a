import { CircleHelp, Moon, Sparkles, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { useApp, useAssistant, useIsAssistantDocked, useView } from '../app';
import { AlarmIndicator } from '../alarms/AlarmIndicator';
import { Boundary } from '../kit/Boundary';
import { Button, IconButton } from '../kit/Button';
import { Item } from '../kit/Menu';
import { useIsNarrow, useTheme } from '../kit/useMedia';
import { PaletteButton } from '../palette/PaletteButton';
import { SendIndicator } from '../senders/SendIndicator';
import { AddSourceMenu } from '../sources/AddSourceMenu';
import { SourceChips } from '../sources/SourceChips';
import { Logo } from './Logo';
import { PageMenu, PageTabs } from './PageNav';
import { hasAssistant } from './pages';
import { ProjectMenu } from './ProjectMenu';
import { UndoButtons } from './UndoButtons';
import { showAssistant } from './useAssistantShortcut';

const HelpDialog = lazy(() => import('../help/HelpDialog'));

export function Header(): ReactNode {
  const app = useApp();
  const { preferences } = app;
  const page = useView((view) => view.page);
  const isWaiting = useAssistant(({ tabs }) => tabs.some(({ state }) => state === 'waiting'));
  const offersAssistant = useAssistant(({ isAllowed }) => isAllowed);
  const showsAssistant = useIsAssistantDocked() && hasAssistant(page);
  const otherTheme = useTheme() === 'dark' ? 'light' : 'dark';
  const theme = {
    icon: otherTheme === 'dark' ? Moon : Sun,
    label: `Use the ${otherTheme} theme`,
    onPress: () => preferences.setState({ theme: otherTheme }),
  };
  const isNarrow = useIsNarrow();
  const [showsHelp, setShowsHelp] = useState(false);

  return (
    <header className="header">
      {isNarrow && (
        <PageMenu>
          <Item icon={theme.icon} label={theme.label} onAction={theme.onPress} />
          <Item icon={CircleHelp} label="Help" onAction={() => setShowsHelp(true)} />
        </PageMenu>
      )}
      <h1 aria-label="Sonde">
        <Logo size={22} />
        <span className="wide-only">Sonde</span>
      </h1>
      <ProjectMenu />
      {!isNarrow && <PageTabs />}
      <SourceChips />
      <AddSourceMenu />
      <span className="spacer" />
      <AlarmIndicator />
      <PaletteButton />
      <SendIndicator />
      <UndoButtons />
      {!isNarrow && (
        <>
          <IconButton {...theme} />
          <IconButton icon={CircleHelp} label="Help" onPress={() => setShowsHelp(true)} />
        </>
      )}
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
