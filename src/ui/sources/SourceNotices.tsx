import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Notice } from '../../core/engine/api';
import { isHardwareLink } from '../../core/hardware/offer';
import { hasSerialLine } from '../../core/lineSpeed';
import { isNetworkLink } from '../../core/network/address';
import { BAUD_RATES } from '../../core/project/serialSettings';
import type { LinkConfig } from '../../core/project/source';
import { messageOf } from '../../core/text';
import { useApp, useProject, useScratch, useStatus } from '../app';
import { Button, IconButton } from '../kit/Button';
import { Check } from '../kit/Check';
import { useIsFresh } from '../kit/useIsFresh';
import { HARDWARE_CODES, HardwareWayOut } from './HardwareItems';
import { isRealStream } from './SourceMenu';
import './sources.css';

/** Advice about a port that is open. The other notices are the only way to open it again. */
const DISMISSIBLE = new Set<Notice['code']>(['silent', 'garbled', 'undecoded', 'limit', 'clock', 'capture', 'script']);

const NETWORK_CODES = new Set<Notice['code']>(['allow', 'network', 'password', 'refused']);

/** What is wrong with each source, with the way out right beside it. */
export function SourceNotices(): ReactNode {
  const configs = useProject(({ project }) => project.sources);
  const sources = useStatus((status) => status.sources);
  const { scratch } = useApp();
  const dismissed = useScratch(({ dismissedNotices }) => dismissedNotices);
  return sources.flatMap(({ id, notices, connection }) => {
    const keyOf = (message: string): string => `${id} ${connection} ${message}`;
    const config = configs[id];
    return notices.map(
      ({ code, message }) =>
        config &&
        !dismissed.includes(keyOf(message)) && (
          <div
            key={keyOf(message)}
            role="status"
            className={code === 'released' ? 'notice source-notice' : 'notice source-notice warning'}
          >
            <p>
              <strong>{config.name}.</strong> {message}
            </p>
            <div className="row">
              <WayOut id={id} code={code} link={config.link} />
              {DISMISSIBLE.has(code) && (
                <IconButton
                  icon={X}
                  label="Dismiss"
                  onPress={() => scratch.setState({ dismissedNotices: [...dismissed, keyOf(message)] })}
                />
              )}
            </div>
          </div>
        ),
    );
  });
}

function WayOut({ id, code, link }: { id: string; code: Notice['code']; link: LinkConfig }): ReactNode {
  const { act, scratch } = useApp();
  const edit = (worksItOut: boolean): void => scratch.setState({ decoderEditor: { id, worksItOut } });
  const workItOut = <Button onPress={() => edit(true)}>Work it out</Button>;
  if (code === 'script') return <Button onPress={() => edit(false)}>Edit the script</Button>;
  if (code === 'undecoded' || code === 'limit') return <Button onPress={() => edit(false)}>Decoder…</Button>;
  if (isNetworkLink(link) && NETWORK_CODES.has(code)) return <NetworkWayOut id={id} code={code} url={link.url} />;
  const askIt = (
    <>
      <Button onPress={() => scratch.setState({ sourceTool: { kind: 'poll', id } })}>Poll it…</Button>
      <Button onPress={() => scratch.setState({ decoderEditor: { id, isModbus: true } })}>Modbus…</Button>
    </>
  );
  if (isHardwareLink(link) && HARDWARE_CODES.has(code)) return <HardwareWayOut id={id} code={code} kind={link.kind} />;
  if (!hasSerialLine(link)) return code === 'garbled' ? workItOut : code === 'silent' && isRealStream(link) && askIt;
  switch (code) {
    case 'busy':
    case 'released':
      return <Button onPress={() => act('source.connect', { id })}>{code === 'busy' ? 'Retry' : 'Resume'}</Button>;
    case 'pick':
    case 'unplugged':
      return <Button onPress={() => act('source.pick', { id })}>Choose port…</Button>;
    case 'garbled':
      return (
        <>
          <select
            aria-label="Baud rate"
            value={link.baudRate}
            onChange={({ target }) => act('source.setPort', { id, baudRate: Number(target.value) })}
          >
            {[...new Set([...BAUD_RATES, link.baudRate])].map((baudRate) => (
              <option key={baudRate}>{baudRate}</option>
            ))}
          </select>
          <Button onPress={() => act('source.findBaud', { id })}>Find the baud rate</Button>
          {workItOut}
        </>
      );
    case 'silent':
      return (
        <>
          {(['dtr', 'rts'] as const).map((line) => (
            <Check
              key={line}
              label={line.toUpperCase()}
              checked={link[line]}
              onChange={(isOn) => act('source.setPort', { id, [line]: isOn })}
            />
          ))}
          {askIt}
        </>
      );
    case 'clock':
      return (
        <Button onPress={() => act('source.update', { id, clock: { kind: 'arrival' } })}>Use arrival times</Button>
      );
    case 'allow':
    case 'capture':
    case 'network':
    case 'password':
    case 'refused':
    case 'unsupported':
      return undefined;
  }
}

function NetworkWayOut({ id, code, url }: { id: string; code: Notice['code']; url: string }): ReactNode {
  const { act, run, scratch, alerts } = useApp();
  // It appears at a click on Connect, and a second click must not land on it.
  const isFresh = useIsFresh(url);
  const allow = (): void =>
    void run('link.allow', { url }).then(
      () => act('source.connect', { id }),
      (error: unknown) => alerts.show(messageOf(error)),
    );
  return (
    <>
      {code === 'allow' ? (
        <Button isPending={isFresh} onPress={allow}>
          Allow and connect
        </Button>
      ) : (
        <Button onPress={() => act('source.connect', { id })}>Retry</Button>
      )}
      <Button onPress={() => scratch.setState({ sourceEditor: { id } })}>Settings…</Button>
    </>
  );
}
