import type { NetworkLinkConfig } from '../project/networkLinks';
import type { LinkConfig } from '../project/source';

/** Printable ASCII only, so that an address cannot look like another. A backslash would end the host. */
const ADDRESS = /^([a-z][a-z\d+.-]*):\/\/([^/?#]*)([^?#]*)(?:\?([^#]*))?(#.*)?$/i;
const HOST = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?$/i;
const SECRET_PARAMETER =
  /(?:^|&)([^=&]*(?:token|api[_-]?key|passw(?:or)?d|pwd|secret|jwt|signature|appid)|auth|authorization|pass|sig|[^=&]*key(?==[^&]{16}))=[^&]/i;

export const isNetworkLink = (link: LinkConfig): link is NetworkLinkConfig => 'url' in link;

export function problemWithAddress(url: string, wanted: 'ws' | 'http'): string | undefined {
  const [, scheme = '', host = '', , query = '', fragment] = ADDRESS.exec(url) ?? [];
  const begin = `Begin the address with ${wanted}:// or ${wanted}s://.`;
  if (/^(?:mqtts?|ssl)$/i.test(scheme))
    return `A page cannot open MQTT's own port. Use the broker's WebSocket port, often 9001 or 8083. ${begin}`;
  if (/^(?:tcp|udp|telnet|ssh)$/i.test(scheme))
    return `A page cannot open ${scheme}:// addresses. Reach a TCP or Telnet device through websockify. ${begin}`;
  if (![wanted, `${wanted}s`].includes(scheme.toLowerCase())) return begin;
  if (host.includes('@'))
    return 'A password in the address would be saved in the project. Take out the part up to @, and enter it as the user name and password.';
  const [isHost, port = 0] = HOST.exec(host) ?? [];
  if (!isHost || Number(port) > 65_535) return 'The address needs a host, and any port must be at most 65535.';
  if (fragment || /[^!-~]|\\/.test(url))
    return 'Write a #, a space or a special letter in the address as a % code, such as %20.';
  const secret = SECRET_PARAMETER.exec(query)?.[1];
  return (
    secret &&
    `The ${secret} in the address would be saved in the project. Take it out, set the token parameter to ${secret}, and enter its value as the token.`
  );
}

export function problemWithTopic(topic: string, isFilter: boolean): string | undefined {
  if (/\p{Cc}/u.test(topic)) return 'A topic cannot hold a control character.';
  if (!isFilter) return /[+#]/.test(topic) ? 'A topic to publish to cannot hold + or #.' : undefined;
  return /[^/][+#]|\+[^/]|#./.test(topic)
    ? 'A + or # must be a whole level, and # the last, as in home/+/temperature or home/#.'
    : undefined;
}

/** Where a link goes, and as whom. A person's leave to connect, and the password with it, hold for no other. */
export const destinationOf = ({ kind, url, tokenParameter, ...link }: NetworkLinkConfig): string =>
  JSON.stringify([kind, url, 'username' in link ? link.username : undefined, tokenParameter]);

/** Whether what it carries is messages, each with a topic. */
export const hasTopics = (link: LinkConfig): boolean =>
  link.kind === 'mqtt' || (link.kind === 'demo' && link.device === 'mqtt');

/** The topic that a send goes to, where there is one. */
export const topicFor = (link: LinkConfig | undefined, named: string | undefined): string | undefined =>
  named ?? (link?.kind === 'mqtt' ? link.publishTopic : undefined);

/** For a card or a summary. */
export const targetOf = (device: string, topic: string | undefined): string =>
  topic === undefined ? device : `the topic "${topic}" of ${device}`;
