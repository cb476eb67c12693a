/** A page that an answer or a tool's result points to. Nothing is loaded from it until the user follows it. */
export interface WebLink {
  url: string;
  title: string;
}

type Candidate = { [Key in keyof WebLink]?: string | null | undefined };

const MOST = { links: 40, urlCharacters: 2000, titleCharacters: 200 };
/** A user name could pass for the host, as in https://bank.example@other.example. */
const PLAIN_ADDRESS = /^https?:\/\/(?:[\p{L}\p{N}_.-]+|\[[\da-f:]+\])(?::\d{1,4}|:[1-5]\d{4})?(?:[/?#][^\s<>]*)?$/iu;
const TITLED_ADDRESS =
  /(?:\[([^[\]\n]{1,200})\]\(|^Title: (.{1,1000})\n(?:.{0,200}\n){0,3}?URL: )?(https?:\/\/(?:[^\s<>"'`()[\]\\]|\([^\s()]{0,200}\))+)/gim;

/** Those that are plain web addresses, each once. */
export function webLinksOf(candidates: Candidate[]): WebLink[] {
  const titles = new Map<string, string>();
  for (const { url, title } of candidates) {
    if (!url || url.length > MOST.urlCharacters || !PLAIN_ADDRESS.test(url)) continue;
    if (titles.size < MOST.links || titles.has(url))
      titles.set(url, titles.get(url) || (title ?? '').trim().slice(0, MOST.titleCharacters));
  }
  return Array.from(titles, ([url, title]) => ({ url, title }));
}

/** With a title, where it is a Markdown link or has a line `Title:` above it, as search servers write. */
export const webLinksIn = (text: string): WebLink[] =>
  webLinksOf(
    Array.from(text.matchAll(TITLED_ADDRESS), ([, label, heading, url]) => ({
      url: url!.replace(/[.,;:!?*]{1,9}$/, ''),
      title: label ?? heading,
    })),
  );
