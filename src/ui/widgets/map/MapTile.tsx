import type { ReactNode } from 'react';
import { useCallback, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { OPEN_STREET_MAP } from '../../../core/project/tileAddress';
import type { WidgetOptions } from '../../../core/project/widget';
import { useApp } from '../../app';
import { Button } from '../../kit/Button';
import { FormDialog } from '../../kit/Dialog';
import { Figure } from '../figure/Figure';
import type { Surface } from '../figure/surface';
import { plainSurface } from '../figure/surface';
import type { Subject } from '../figure/useShow';
import { useShow } from '../figure/useShow';
import type { WidgetProps } from '../view';
import { showMap } from './showMap';
import { Tiles } from './tiles';
import { Viewport } from './viewport';
import './map.css';

export default function MapTile({ id, widget }: WidgetProps<'map'>): ReactNode {
  const { addresses, run, act } = useApp();
  const { tileUrl: address = OPEN_STREET_MAP } = widget;
  const { host } = new URL(address);
  const isOpenStreetMap = host === new URL(OPEN_STREET_MAP).host;
  const credit = isOpenStreetMap ? '© OpenStreetMap contributors' : (widget.attribution ?? `Tiles from ${host}`);
  const isAllowed = useStore(addresses.store, (allowed) => allowed.includes(address));
  const [isAsking, setIsAsking] = useState(false);
  const [view] = useState(() => new Viewport());
  useEffect(() => void addresses.list(), [addresses]);

  const show = useCallback(
    (surface: Surface, subject: Subject<WidgetOptions<'map'>>) => {
      const tiles = new Tiles(address, {
        isAllowed: async () => (await addresses.list()).includes(address),
        onChange: () => subject.feed.invalidate(),
        signal: subject.signal,
      });
      return showMap(surface, subject, view, isAllowed ? { tiles, credit } : undefined);
    },
    [addresses, address, isAllowed, credit, view],
  );

  const link = (
    <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">
      {credit}
    </a>
  );
  return (
    <>
      <Figure
        id={id}
        label="Map. Arrow keys move it, plus and minus zoom, and Home fits the track."
        isInteractive
        create={plainSurface}
        show={useShow(id, widget, show)}
        renderBeside={() => isAllowed && <p className="map-credit">{isOpenStreetMap ? link : credit}</p>}
      >
        <Button onPress={() => (isAllowed ? act('address.revoke', { address }) : setIsAsking(true))}>
          {isAllowed ? 'Stop loading tiles' : 'Load tiles…'}
        </Button>
      </Figure>
      {isAsking && (
        <FormDialog
          title={`Load map tiles from ${host}?`}
          submitLabel="Allow"
          onSubmit={() => run('address.allow', { address })}
          onClose={() => setIsAsking(false)}
        >
          <div className="map-consent">
            <p>
              That server will see your IP address, this site’s name, and which places the map shows. Sonde will ask it
              for:
            </p>
            <code>{address}</code>
            <p>This holds for every map that uses this address in this browser, until you choose Stop loading tiles.</p>
          </div>
        </FormDialog>
      )}
    </>
  );
}
