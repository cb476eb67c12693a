import { blanks, matchAt } from './line';
import { STAMP_MASK } from './stamps';

const BOOT_ROM =
  /^ *(?:ets [A-Z][a-z]{2} |ESP-ROM:|Build:[A-Z][a-z]{2} |rst:0x|configsip:|clk_drv:|SPIWP:|mode:[DQ](?:IO|OUT)|load[: ]0x|entry 0x|Saved PC:|ho \d+ tail|tail \d+$|c(?:hk)?sum 0x|Backtrace: ?0x)/;
const ESP_IDF_STARTUP =
  /^ *[EWIDV] \(\d+\) (?:(?:boot(?:\.\w+)?|esp_image|cpu_start|heap_init|spi_flash|app_init|efuse_init|wifi_init|phy_init):|gpio: GPIO\[|wifi:\S)/;

/** Espressif chips print these at every reset, full of repeated labels that are not measurements. */
export const isBootMessage = (text: string): boolean => BOOT_ROM.test(text) || ESP_IDF_STARTUP.test(text);

/** Rust's defmt prints one under each message, and its line number is no reading. */
export const isSourcePlace = (text: string): boolean => /^ *└─ \S+ @ /.test(text);

const LEVEL = 'TRACE|DEBUG|DBG|INFO|INF|NOTICE|WARNING|WARN|WRN|ERROR|ERR';
const IS_LEVEL = new RegExp(`^(?:${LEVEL}|[EWIDV])$`, 'i');
const STAMP = `${STAMP_MASK}+`;
/** ESP-IDF's `I (120)`, and Zephyr's and nRF's `<inf>`. A tag follows these. */
const BEFORE_TAG = new RegExp(` *(?:[EWIDV] \\((?:\\d+|${STAMP})\\)|<[a-z]{3,7}>) `, 'y');
const TAG = /([\w.\-/]{1,40}): +(?![-+]?\.?\d|nan\b)/y;
const BRACKET = / *\[([^[\],"']{1,48})\]:?(?= *[^\s,;:=\]])/y;
const DECORATION = new RegExp(
  ` *(?:(?:\\d+\\.\\d+ )?(?:INFO|DEBUG|TRACE|WARN|WARNING)(?::| -)? +(?=\\p{L})|${STAMP} *(?:->|>|-|:) |\\w+:~\\$ |\\w+\\(\\): )`,
  'uy',
);

/** A line's own number or time, which as part of a label would make every line a new channel. */
const COUNTED =
  / *(?:(sample|reading|measurement|frame|packet|iteration|step|tick|loop) #?|#|(?=\d+ ?ms))(\d+)(?: ?ms)? *:/iy;

/** ESPHome logs each reading as a sentence. */
const SENT_STATE = /^( *)'([^']{1,80})': Sending state( .*?)( with -?\d+ decimals of accuracy) *$/;

const withoutSentence = (text: string): string =>
  text.replace(
    SENT_STATE,
    (_, indent: string, name: string, reading: string, tail: string) =>
      `${indent} ${name}:${blanks("' Sending state")}${reading}${blanks(tail)}`,
  );

export interface LogPrefix {
  /** The line with its prefix blanked. */
  text: string;
  scope: string;
  counters: [start: number, end: number][];
}

/** Blanks what logging libraries put before a message: uptime, level, tag, and a shell's prompt. */
export function blankLogPrefix(text: string): LogPrefix {
  const prefix: LogPrefix = { text, scope: '', counters: [] };
  let at = 0;
  for (let parts = 0; parts < 8; parts++) {
    const beforeTag = matchAt(BEFORE_TAG, text, at);
    const bracket = beforeTag ? null : matchAt(BRACKET, text, at);
    const part = (beforeTag ?? bracket ?? matchAt(DECORATION, text, at))?.[0];
    if (!part) break;
    const inside = bracket?.[1]!.trim() ?? '';
    // `[0] t=5` numbers a sensor, while `[1200] t=5` gives the uptime.
    if (/^\d$/.test(bracket?.[1] ?? '')) prefix.scope = `[${inside}]`;
    else if (/^\p{L}/u.test(inside) && !IS_LEVEL.test(inside))
      prefix.scope = inside.replace(/^[EWIDV]\/|(?:\.\w+)?:\d+$/g, '');
    else
      for (const digits of part.matchAll(/\d+(?:\.\d+)?/g))
        prefix.counters.push([at + digits.index, at + digits.index + digits[0].length]);
    at += part.length;
    const tag = beforeTag && matchAt(TAG, text, at);
    if (tag) {
      prefix.scope = tag[1]!;
      at += tag[0].length;
    }
  }
  const [counted, word = '', digits] = matchAt(COUNTED, text, at) ?? [];
  if (counted && digits) {
    const start = at + counted.lastIndexOf(digits);
    prefix.counters.push([start, start + digits.length]);
    prefix.scope ||= word;
    at += counted.length;
  }
  if (at > 0) prefix.text = blanks(text.slice(0, at)) + withoutSentence(text.slice(at));
  return prefix;
}
