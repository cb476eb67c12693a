import type { ReactNode } from 'react';
import { memo, useMemo } from 'react';
import { shallow } from 'zustand/shallow';
import { sourceOf } from '../../core/project/keys';
import { channelsOf, ownChannelsOf, sourcesOf } from '../../core/project/references';
import type { Widget } from '../../core/project/widget';
import { widget as widgetSchema, WIDGET_KINDS } from '../../core/project/widget';
import { usePermitted } from '../admin/useAdmin';
import { useStatus } from '../app';
import { Boundary } from '../kit/Boundary';
import { withoutEmpty } from '../kit/schema/shape';
import { LiveSection } from '../live/LiveSection';
import { useLabels } from '../live/useLabels';
import { viewOf } from '../widgets/views';
import { TileZones } from './DropZones';
import { TileActions } from './TileActions';
import { captionOf, tileName } from './tileName';
import { useEditor } from './useEditor';

interface Props {
  id: string;
  widget: Widget;
  isAlone: boolean;
}

/** One move shifts every tile below it, and nothing inside a tile depends on its box. */
const isAlike = (a: Props, b: Props): boolean =>
  a.id === b.id && a.isAlone === b.isAlone && shallow({ ...a.widget, box: null }, { ...b.widget, box: null });

export const Tile = memo(function Tile({ id, widget: saved, isAlone }: Props): ReactNode {
  const previewed = useEditor(({ inspected }) => (inspected?.id === id ? inspected.previewed : undefined));
  const widget = useMemo(() => {
    if (!previewed || Object.keys(previewed).length === 0) return saved;
    return widgetSchema.safeParse(withoutEmpty({ ...saved, ...previewed })).data ?? saved;
  }, [saved, previewed]);
  const channels = useMemo(() => ownChannelsOf(widget), [widget]);
  const labels = useLabels(useMemo(() => channelsOf(widget), [widget]));
  // Other channels are coming, so these are not merely late. A widget that sends still has its use without them.
  const sends = useMemo(() => sourcesOf(widget).length > 0, [widget]);
  const isOrphan = useStatus(
    ({ channels: known }) =>
      !sends &&
      channels.length > 0 &&
      channels.every((channel) => !labels[channel] && known.some(({ source }) => source === sourceOf(channel))),
  );
  const isEditable = usePermitted() === undefined;
  const { Body, Head } = viewOf(widget.kind);

  return (
    <LiveSection
      className={`tile ${widget.kind}`}
      data-inspected={previewed && true}
      aria-label={tileName(widget, labels)}
    >
      <div className="tile-head">
        {(widget.title ?? !Head) && <h3>{captionOf(widget, labels) || WIDGET_KINDS[widget.kind].label}</h3>}
        <Boundary>{Head && <Head id={id} widget={widget} />}</Boundary>
        {isEditable && <TileActions id={id} isAlone={isAlone} />}
      </div>
      {/* A control sends what was saved, so it must not be used while it shows something else. */}
      <div className="tile-body" inert={sends && widget !== saved}>
        <Boundary>
          <Body id={id} widget={widget} />
        </Boundary>
        {isOrphan && (
          <p className="empty">The device has not sent this name. If it comes from a header, reset the board.</p>
        )}
      </div>
      <TileZones id={id} widget={saved} />
    </LiveSection>
  );
}, isAlike);
