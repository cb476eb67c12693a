import type { MqttClient } from 'mqtt';
import { NETWORK_LIMITS } from '../../core/network/limits';
import { linesOf, textIn } from '../../core/network/messages';
import { recordOf } from '../../core/network/topicRecord';
import { pause } from '../../core/pause';
import type { LinkOf } from '../../core/project/source';
import { nowMs } from '../link';
import { codeOf, publishRefusalOf, refusalOf } from './mqttRefusals';
import type { Session } from './networkLink';
import { LinkProblem, NetworkLink } from './networkLink';
import { openSocket, requireRoom } from './socket';

type Config = LinkOf<'mqtt'>;

const PINGS_PER_KEEP_ALIVE = 3;

/** A broker need take no more than 23 letters and digits. */
const randomId = (): string => `sonde${crypto.randomUUID().replaceAll('-', '').slice(0, 18)}`;

/** In a flood, timers run late and the answer to a ping waits behind the messages. So those keep the connection alive. */
function pingWhileReceiving(client: MqttClient, socket: WebSocket, keepAliveS: number): void {
  let pingedMs = nowMs();
  socket.addEventListener('message', () => {
    if (!client.connected || nowMs() - pingedMs < (1000 * keepAliveS) / PINGS_PER_KEEP_ALIVE) return;
    pingedMs = nowMs();
    client.sendPing();
    client.reschedulePing(true);
  });
}

export class MqttLink extends NetworkLink<Config> {
  private current: { client: MqttClient; socket: WebSocket; config: Config; signal: AbortSignal } | undefined;

  async write(): Promise<void> {
    throw new Error('A message to a broker needs a topic.');
  }

  /** Above QoS 0, it resolves once the broker has confirmed the message. */
  async publish(topic: string, bytes: Uint8Array): Promise<void> {
    const { client, socket, config, signal } = this.current!;
    requireRoom(socket);
    const waiting = new AbortController();
    // The package takes any Uint8Array, whatever its types say.
    const published = client.publishAsync(topic, bytes as never, { qos: config.qos, retain: config.retain });
    await Promise.race([
      published.catch((error: unknown) => Promise.reject(publishRefusalOf(codeOf(error), topic))),
      pause(NETWORK_LIMITS.patienceMs, signal, waiting.signal).then(() =>
        Promise.reject(new Error('The broker did not confirm the message, so it may not have arrived.')),
      ),
    ]).finally(() => waiting.abort());
  }

  protected async start(config: Config, session: Session): Promise<void> {
    const { signal, secret, fail } = session;
    const { topics, qos, username, clientId, version, keepAliveS } = config;
    if (secret !== undefined && !username && version !== '5')
      throw new LinkProblem('MQTT 3.1.1 sends a password only with a user name. Enter one.', 'password');
    const { default: mqtt } = await import('mqtt');
    signal.throwIfAborted();
    const socket = await openSocket(session, 'mqtt');
    signal.throwIfAborted();
    const client = mqtt.connect({
      protocol: 'ws',
      host: new URL(config.url).hostname,
      createWebsocket: () => socket,
      forceNativeWebSocket: true,
      timerVariant: 'native',
      protocolVersion: version === '5' ? 5 : 4,
      clientId: clientId ?? randomId(),
      keepalive: keepAliveS,
      username,
      password: secret,
      // The connection is reopened from outside, and a message is never kept for a later one.
      reconnectPeriod: 0,
      queueQoSZero: false,
      log: () => undefined,
    });
    pingWhileReceiving(client, socket, keepAliveS);
    this.current = { client, socket, config, signal };
    signal.addEventListener('abort', () => client.end(!client.connected));
    const closed = `The broker closed the connection.${clientId ? ' It does so when another client uses the same client id.' : ''}`;
    // A refusal is told just after the close.
    client.on('close', () => setTimeout(() => fail(new LinkProblem(closed))));
    client.on('disconnect', ({ reasonCode = 0 }) => fail(refusalOf(reasonCode)));
    client.on('error', (error) => fail(codeOf(error) === undefined ? error : refusalOf(codeOf(error)!)));
    client.on('message', (topic, payload, { retain }) => {
      const text = config.content === 'text payloads' ? textIn(payload) : undefined;
      if (config.content === 'topics') session.receive(recordOf(topic, payload, retain));
      else session.receive(text === undefined ? new Uint8Array(payload) : linesOf(text));
    });
    await new Promise((resolve) => client.once('connect', resolve));
    await Promise.all(
      topics.map((topic) =>
        client.subscribeAsync(topic, { qos }).catch(() => {
          throw client.connected
            ? new LinkProblem(`The broker does not let this user subscribe to ${topic}.`, 'refused')
            : new LinkProblem(closed);
        }),
      ),
    );
  }
}
