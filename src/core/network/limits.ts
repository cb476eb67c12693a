export const NETWORK_LIMITS = {
  addressLength: 2048,
  subscriptions: 64,
  leastPollMs: 50,
};
