export const NETWORK_LIMITS = {
  addressLength: 2048,
  subscriptions: 64,
  leastPollMs: 50,
  /** An HTTP reply, a server-sent event or an MQTT payload. */
  messageBytes: 2 ** 20,
  /** How long a server may take to accept a connection, answer a poll or confirm a message. */
  patienceMs: 10_000,
  /** What may wait for a server that does not read. */
  unsentBytes: 2 ** 20,
  /** Each has a decoder of its own. */
  binaryTopics: 128,
  forwardedChannels: 256,
};
