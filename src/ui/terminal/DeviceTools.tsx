import { BookmarkPlus, Power, SquareChevronRight, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { MenuItem, Text } from 'react-aria-components';
import type { Snippet } from '../../core/project/terminal';
import { visible } from '../../core/text';
import type { App } from '../app';
import { useApp, useProject } from '../app';
import { IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { ENDING_NAMES, SYNTAX_NAMES, useIsConnected } from './settings';
import { SnippetsDialog } from './SnippetsDialog';

const RESETS = [
  { by: 'dtr', label: 'Pulse DTR', description: 'Arduino Uno, Nano and Mega' },
  { by: 'rts', label: 'Pulse RTS', description: 'ESP32 and ESP8266' },
  { by: 'bootloader', label: 'Into the bootloader', description: 'ESP32 and ESP8266, ready for flashing' },
] as const;

const noteOn = ({ name, syntax, ending }: Snippet): string =>
  [name && visible(name), syntax !== 'text' && SYNTAX_NAMES[syntax], syntax !== 'hex' && ENDING_NAMES[ending]]
    .filter(Boolean)
    .join(' · ');

interface Props {
  source: string;
  isSerial: boolean;
  onSent: () => void;
}

export function DeviceTools({ source, isSerial, onSent }: Props): ReactNode {
  const app = useApp();
  const act: App['act'] = (name, input) => {
    app.act(name, input);
    onSent();
  };
  const snippets = useProject(({ project }) => project.snippets);
  const isDisabled = !useIsConnected(source);
  const [isEditing, setIsEditing] = useState(false);
  const entries = Object.entries(snippets);

  return (
    <>
      <Menu trigger={<IconButton icon={SquareChevronRight} label="Snippets" />}>
        {/* Anyone may have written a project, so the entry is the very text that is sent, and its name only a note. */}
        {entries.map(([id, { text, syntax, ending }]) => (
          <MenuItem
            key={id}
            className="menu-item"
            textValue={text}
            isDisabled={isDisabled}
            onAction={() => act('terminal.type', { id: source, text, syntax, ending })}
          >
            <span />
            <Text slot="label" elementType="code" className="snippet-text">
              {visible(text)}
            </Text>
            <Text slot="description">{noteOn(snippets[id]!)}</Text>
          </MenuItem>
        ))}
        {entries.length > 0 && <MenuSeparator />}
        <Item
          icon={BookmarkPlus}
          label={entries.length > 0 ? 'Edit snippets…' : 'Add a snippet…'}
          description="Lines to send with a click"
          onAction={() => setIsEditing(true)}
        />
      </Menu>
      {isSerial && (
        <>
          <IconButton
            icon={Zap}
            label="Break"
            hint="Send a break"
            isDisabled={isDisabled}
            onPress={() => act('source.break', { id: source })}
          />
          <Menu trigger={<IconButton icon={Power} label="Reset the board" isDisabled={isDisabled} />}>
            {RESETS.map(({ by, ...item }) => (
              <Item key={by} {...item} onAction={() => act('terminal.reset', { id: source, by })} />
            ))}
          </Menu>
        </>
      )}
      {isEditing && <SnippetsDialog source={source} onClose={() => setIsEditing(false)} />}
    </>
  );
}
