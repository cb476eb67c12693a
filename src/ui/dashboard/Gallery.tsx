import type { ReactNode } from 'react';
import { useMemo, useState } from 'react';
import { Autocomplete, Header, Input, Menu, MenuItem, MenuSection, SearchField, Text } from 'react-aria-components';
import { isClockName } from '../../core/decode/time/timeNames';
import type { ChannelInfo } from '../../core/engine/api';
import { widgetsIn } from '../../core/project/autoDashboard';
import { channelsOf } from '../../core/project/references';
import type { WidgetKind, WidgetSpec } from '../../core/project/widget';
import { specFor, WIDGET_FAMILIES, WIDGET_KIND_NAMES, WIDGET_KINDS } from '../../core/project/widget';
import { countOf } from '../../core/text';
import type { App } from '../app';
import { useApp } from '../app';
import { Dialog } from '../kit/Dialog';
import { PackPainters } from '../packs/PackPainters';
import { hasAllWords } from '../palette/search';
import { WidgetSettings } from '../settings/WidgetSettings';
import { viewOf } from '../widgets/views';
import { addTiles } from './actions';
import type { Selection } from './editorState';
import { specsOfKind } from './selection';
import { shownWorkspace } from './useEditor';

/** What choosing each kind would add. Without a selection, it prefers channels of the axis in use that the workspace lacks. */
function offersFor(app: App, selection: Selection | undefined): Map<WidgetKind, WidgetSpec[]> {
  const { channels, widgets } = app.status.getState();
  const shown = new Set(Object.values(widgetsIn(widgets, shownWorkspace(app))).flatMap(channelsOf));
  // A device's clock is a ramp, which would flatten whatever is drawn with it.
  const rank = ({ id, axis, name, rises }: ChannelInfo): number =>
    Number(shown.has(id)) + 2 * Number(rises && isClockName(name)) + 4 * Number(axis !== app.view.getState().axis);
  const preferred = channels.toSorted((a, b) => rank(a) - rank(b));
  const specsFor = (kind: WidgetKind): WidgetSpec[] =>
    selection ? specsOfKind(kind, selection, channels) : [specFor(kind, preferred) ?? []].flat();
  return new Map(WIDGET_KIND_NAMES.map((kind) => [kind, specsFor(kind)]));
}

export function Gallery({ selection, onClose }: { selection: Selection | undefined; onClose: () => void }): ReactNode {
  const app = useApp();
  const offers = useMemo(() => offersFor(app, selection), [app, selection]);
  const [query, setQuery] = useState('');
  const [unsuggested, setUnsuggested] = useState<WidgetKind>();
  if (unsuggested) return <WidgetSettings kind={unsuggested} workspace={shownWorkspace(app)} onClose={onClose} />;

  const choose = (kind: WidgetKind): void => {
    const specs = offers.get(kind)!;
    if (specs.length === 0) return setUnsuggested(kind);
    onClose();
    addTiles(app, specs, 'inspect');
  };
  const isListed = (family: string, kind: WidgetKind): boolean =>
    (!selection || offers.get(kind)!.some((spec) => channelsOf(spec).length > 0)) &&
    hasAllWords(`${WIDGET_KINDS[kind].label} ${WIDGET_KINDS[kind].summary} ${family}`, query);
  const namesIt = (kind: WidgetKind): number => Number(hasAllWords(WIDGET_KINDS[kind].label, query));
  // Enter takes the first, which should be the one that was typed rather than one that mentions it.
  const families = Object.entries(WIDGET_FAMILIES)
    .map(([family, members]) => ({
      family,
      kinds: (Object.keys(members) as WidgetKind[])
        .filter((kind) => isListed(family, kind))
        .toSorted((a, b) => namesIt(b) - namesIt(a)),
    }))
    .filter(({ kinds }) => kinds.length > 0)
    .toSorted((a, b) => namesIt(b.kinds[0]!) - namesIt(a.kinds[0]!));

  return (
    <Dialog title={selection ? `Add a widget for ${selection.name}` : 'Add a widget'} isWide onClose={onClose}>
      <Autocomplete inputValue={query} onInputChange={setQuery}>
        {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- typing is the quickest way through it */}
        <SearchField aria-label="Search widgets" autoFocus className="finder-field">
          <Input placeholder={`Search ${countOf(families.flatMap(({ kinds }) => kinds).length, 'widget')}`} />
        </SearchField>
        <div className="gallery" role="region" aria-label="Gallery" tabIndex={0}>
          <Menu
            aria-label="Widgets"
            shouldFocusWrap
            renderEmptyState={() => <p className="empty">No widget matches. Try another word.</p>}
          >
            {families.map(({ family, kinds }) => (
              <MenuSection key={family} id={family}>
                <Header>{family}</Header>
                {kinds.map((kind) => {
                  const { icon: Icon } = viewOf(kind);
                  const { label, summary } = WIDGET_KINDS[kind];
                  const count = offers.get(kind)!.length;
                  return (
                    <MenuItem
                      key={kind}
                      id={kind}
                      textValue={label}
                      className="menu-item"
                      onAction={() => choose(kind)}
                    >
                      <Icon size={20} aria-hidden />
                      <Text slot="label">{count > 1 ? `${label} × ${count}` : label}</Text>
                      <Text slot="description">{summary}</Text>
                    </MenuItem>
                  );
                })}
              </MenuSection>
            ))}
            <PackPainters
              query={query}
              onChoose={(painter) => {
                onClose();
                addTiles(app, [{ ...offers.get('painter')![0], kind: 'painter', ...painter }], 'inspect');
              }}
            />
          </Menu>
        </div>
      </Autocomplete>
    </Dialog>
  );
}
