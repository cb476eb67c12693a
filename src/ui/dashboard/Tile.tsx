import { ImageDown, Settings2, X } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { memo, useState } from 'react';
import { sourceOf } from '../../core/project/keys';
import type { Widget } from '../../core/project/widget';
import { channelsOf } from '../../core/project/references';
import { WIDGET_KINDS } from '../../core/project/widget';
import { useApp, useStatus } from '../app';
import { Boundary } from '../kit/Boundary';
import { IconButton } from '../kit/Button';
import { WidgetSettings } from '../settings/WidgetSettings';
import type { WidgetProps } from '../widgets/view';
import { WIDGET_VIEWS } from '../widgets/views';

export const Tile = memo(function Tile({ id, widget }: { id: string; widget: Widget }): ReactNode {
  const { act } = useApp();
  const names = useStatus(({ labels }) =>
    channelsOf(widget)
      .map((channel) => labels[channel]?.title ?? channel)
      .join(', '),
  );
  // Other channels are coming, so these are not merely late.
  const isOrphan = useStatus(({ labels, channels }) =>
    channelsOf(widget).every(
      (channel) => !labels[channel] && channels.some(({ source }) => source === sourceOf(channel)),
    ),
  );
  const [isEditing, setIsEditing] = useState(false);
  const { Body, Head } = WIDGET_VIEWS[widget.kind] as {
    Body: ComponentType<WidgetProps>;
    Head?: ComponentType<WidgetProps>;
  };

  return (
    <>
      <section
        className={`tile ${widget.kind}`}
        aria-label={`${WIDGET_KINDS[widget.kind].label}: ${widget.title ?? names}`}
      >
        <div className="tile-head">
          {(widget.title ?? !Head) && <h3>{widget.title ?? names}</h3>}
          <Boundary>{Head && <Head id={id} widget={widget} />}</Boundary>
          <div className="tile-actions">
            {widget.kind === 'plot' && (
              <IconButton icon={ImageDown} label="Save as picture" onPress={() => act('export.plot', { widget: id })} />
            )}
            <IconButton icon={Settings2} label="Widget settings" onPress={() => setIsEditing(true)} />
            <IconButton icon={X} label="Remove widget" onPress={() => act('widget.remove', { id })} />
          </div>
        </div>
        <div className="tile-body">
          <Boundary>
            <Body id={id} widget={widget} />
          </Boundary>
          {isOrphan && (
            <p className="empty">The device has not sent this name. If it comes from a header, reset the board.</p>
          )}
        </div>
      </section>
      {isEditing && <WidgetSettings id={id} spec={widget} onClose={() => setIsEditing(false)} />}
    </>
  );
});
