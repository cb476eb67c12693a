import type { NetworkLinkConfig } from '../project/networkLinks';

const ADVICE: Record<NetworkLinkConfig['kind'], string> = {
  websocket: 'The server may wait for a message: send one from the terminal.',
  mqtt: 'Check the topics. Only new and retained messages come, and a broker may keep some from this user without saying so.',
  http: "The server's replies are empty. Check the path.",
  sse: 'The server has sent no event yet, or none with the name in the settings.',
};

export const silenceAdvice = ({ kind }: NetworkLinkConfig): string => ADVICE[kind];
