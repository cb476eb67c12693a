/** What a port set to 8N1 hears of text that is sent as 7E1. */
export const withEvenParity = (text) =>
  Buffer.from(text).map((byte) => byte | ((byte.toString(2).replaceAll('0', '').length % 2) << 7));
