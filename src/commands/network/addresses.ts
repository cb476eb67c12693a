// Whether a call may make a server fetch an address. When in doubt it says so, which costs only a card.

const FETCHING_NAME = /fetch|crawl|scrape|browse|navigate|download|webhook/i;
const ADDRESS_WORD = /^(?:ur[il]|link|href|host|hostname|domain|endpoint|website|site|webpage)s?$/;
const SCHEME = /:\/\/|\b(?:https?|ftp|wss?):\S/i;
const HOST = String.raw`(?:[^\s/@]+@)?(?:(?:[\p{L}\p{N}_%-]+\.)+\p{L}[\p{L}\p{N}-]+\.?|\d+(?:\.\d+){3}|localhost|\[[\da-f:]+\])`;
const BARE_HOST = new RegExp(`^${HOST}$`, 'iu');
const HOST_AND_MORE = new RegExp(String.raw`^(?:[/\\]{2}\S|www\.|${HOST}[/\\?#:]\S)`, 'iu');

/** For the name of a tool or an argument, or a format of JSON Schema. */
export const namesAddress = (name: string): boolean =>
  FETCHING_NAME.test(name) ||
  name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).some((word) => ADDRESS_WORD.test(word.toLowerCase()));

function isAddress(written: string): boolean {
  const text = written.normalize('NFKC').replaceAll('。', '.').trim();
  // A URL's parser skips tabs and line breaks.
  const joined = text.replace(/[\p{Cc}\p{Cf}]/gu, '');
  const words = `${text} ${joined}`.split(/[\s"'`<>(),=]+/);
  return SCHEME.test(joined) || BARE_HOST.test(joined) || words.some((word) => HOST_AND_MORE.test(word));
}

export function holdsAddress(value: unknown): boolean {
  if (typeof value === 'string') return isAddress(value);
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, inner]) => namesAddress(key) || isAddress(key) || holdsAddress(inner));
}
