import type { NetworkLinkConfig } from '../project/networkLinks';

const ADVICE: Record<NetworkLinkConfig['kind'], string> = {
  websocket: 'The server may wait for a message: send one from the terminal.',
  mqtt: 'Check the topics. Only new and retained messages come, and a broker may keep some from this user without saying so.',
  http: "The server's replies are empty. Check the path.",
  sse: 'The server has sent no event yet, or none with the name in the settings.',
};

export const silenceAdvice = ({ kind }: NetworkLinkConfig): string => ADVICE[kind];

/** For a link that has brought something before. A broker's keep-alive and a poll's time limit notice a dead peer. */
export const lullAdvice = (link: NetworkLinkConfig): string =>
  link.kind === 'websocket' || link.kind === 'sse'
    ? 'A device that loses power or Wi-Fi leaves the connection looking open. Disconnect and connect again, or set "Reconnect after silence" in its settings.'
    : 'The server still answers, so check the device behind it.';
