import type { Dbc, Message, Signal } from './dbc';
import { LARGEST_EXTENDED_ID, LARGEST_STANDARD_ID } from './dbc';
import { DbcScanner } from './dbcScanner';

const NUMBER = String.raw`([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)`;
const NAME = String.raw`([^\s:;",|]+)`;
const TEXT = String.raw`"([^"\\]*(?:\\[^][^"\\]*)*)"`;
/** In a pattern, a space stands for any white space or none. */
const pattern = (source: string): RegExp => new RegExp(` ${source}`.replaceAll(' ', String.raw`\s*`), 'y');
const NODES = String.raw`(?:(?:[^\S\r\n]*,\s*|[^\S\r\n]*)(?!(?:SG|BO)_\s)[\w.-]+\b)*,?`;

const SYMBOLS = pattern(String.raw`:?(?: [A-Z_]+\b(?= (?:[A-Z]|$)))*`);
const MESSAGE = pattern(String.raw`(\d+)\s+${NAME} : (\d+)${NODES}`);
const SIGNAL = pattern(
  String.raw`${NAME}(?:\s+(M|m\d*M?))? : (\d+) \| (\d+) @ ([01]) ([-+]) \( ${NUMBER} , ${NUMBER} \) \[ ${NUMBER} \| ${NUMBER} \] ${TEXT}${NODES}`,
);
const OF_SIGNAL = pattern(String.raw`(\d+)\s+${NAME}`);
const WORD = pattern(NAME);
const LABEL = pattern(`${NUMBER} ${TEXT}(?: ,)?`);
const TABLE_NAME = pattern(String.raw`([A-Za-z_]\w*)(?= ;)`);
const VALUE_TYPE = pattern(String.raw`(?:: )?(\d)`);
const RANGE = pattern(String.raw`(\d+) - (\d+) ,?`);
const ATTRIBUTE = pattern(String.raw`${TEXT} (?:(?:BO_ (\d+)\s|SG_ (\d+)\s+${NAME}) )?(?:${TEXT}|${NUMBER})`);
const FRAME_FORMATS = pattern(String.raw`BO_ "VFrameFormat" ENUM([^;]*)`);

/** Tools keep the signals that no message has in a message of this name, whose id is no CAN id. */
const UNUSED_SIGNALS = 'VECTOR__INDEPENDENT_SIG_MSG';
const EXTENDED_FLAG = 0x80_00_00_00;
const MOST_BITS = 64;
const DEEPEST_MULTIPLEXING = 32;
/** Each signal that names a shared table gets a copy, so the size of the file does not bound these. */
const MOST_LABELS = 2_000_000;

/** A signal while the file is read. Later statements name it as its SG_ line does. */
interface Entry {
  signal: Signal;
  /** Its place in the text. */
  start: number;
  isMultiplexer: boolean;
  multiplexer?: Entry | undefined;
  ranges: [number, number][] | undefined;
}

interface Draft {
  message: Message;
  entries: Entry[];
  byName: Map<string, Entry>;
}

const unescaped = (text: string): string => text.replace(/\\(["\\])/g, '$1').trim();

/** Numbers the names that it has given before. Counting on from the last keeps many twins quick. */
function namer(): (wanted: string) => string {
  const lastNumbers = new Map<string, number>();
  return (wanted) => {
    let [name, number] = [wanted, lastNumbers.get(wanted) ?? 1];
    while (lastNumbers.has(name)) name = `${wanted}_${++number}`;
    lastNumbers.set(name, 1).set(wanted, number);
    return name;
  };
}

class DbcReader {
  private readonly drafts = new Map<number, Draft>();
  private readonly tables = new Map<string, Map<number, string>>();
  private readonly defaults = new Map<string, string>();
  private frameFormats: string[] = [];
  private labelCount = 0;
  private protocol: string | undefined;
  private current: Draft | undefined;

  constructor(private readonly scanner: DbcScanner) {}

  read(): Dbc {
    const { scanner } = this;
    for (let keyword; (keyword = scanner.nextKeyword());) {
      if (keyword === 'NS_') scanner.take(SYMBOLS);
      else if (keyword === 'BO_') this.readMessage();
      else if (keyword === 'SG_') this.readSignal();
      else {
        if (keyword === 'VAL_') this.readValues();
        else if (keyword === 'VAL_TABLE_') this.tables.set(scanner.take(WORD)?.[1] ?? '', this.readLabels());
        else if (keyword === 'SIG_VALTYPE_') this.readType();
        else if (keyword === 'SG_MUL_VAL_') this.readRanges();
        else if (keyword === 'BA_' || keyword === 'BA_DEF_DEF_') this.readAttribute(keyword !== 'BA_');
        else if (keyword === 'BA_DEF_')
          this.frameFormats = scanner.take(FRAME_FORMATS)?.[1]!.match(/\w+/g) ?? this.frameFormats;
        scanner.skipRest(keyword === 'CM_');
      }
    }
    return this.result();
  }

  private readMessage(): void {
    const [, number, name, length] = this.scanner.need(MESSAGE, 'A message is written as BO_ 256 Name: 8 Sender');
    const written = Number(number);
    const id = written % EXTENDED_FLAG;
    if (name !== UNUSED_SIGNALS && (id > LARGEST_EXTENDED_ID || written >= 2 * EXTENDED_FLAG))
      throw this.scanner.error(`${number} is too large for a CAN id.`);
    if (name !== UNUSED_SIGNALS && this.drafts.has(written))
      throw this.scanner.error(`An earlier message has the id ${number} too. Remove one.`);
    const message = { name: name!, id, isExtended: written > LARGEST_STANDARD_ID, length: Number(length) };
    this.current = { message: { ...message, format: '', signals: [] }, entries: [], byName: new Map() };
    if (name !== UNUSED_SIGNALS) this.drafts.set(written, this.current);
  }

  private readSignal(): void {
    const { scanner, current } = this;
    if (!current) throw scanner.error('A signal has to follow the BO_ line of its message.');
    const [, name, mark = '', start, bits, order, sign, scale, add, min, max, unit] = scanner.need(
      SIGNAL,
      'A signal is written as SG_ Name : 0|16@1+ (0.1,0) [0|100] "unit" Receiver',
    );
    const selected = parseInt(mark.slice(1), 10);
    const entry: Entry = {
      signal: {
        name: name!,
        start: Number(start),
        bits: Number(bits),
        isBigEndian: order === '0',
        type: sign === '-' ? 'signed' : 'unsigned',
        scale: Number(scale),
        add: Number(add),
        unit: unescaped(unit!),
        min: Number(min),
        max: Number(max),
      },
      start: scanner.start,
      isMultiplexer: mark === 'M' || mark === 'm',
      ranges: Number.isNaN(selected) ? undefined : [[selected, selected]],
    };
    current.entries.push(entry);
    current.byName.set(name!, entry);
  }

  /** Tools leave statements about deleted signals behind, so one that names nothing is no error. */
  private named(): { draft: Draft | undefined; entry: Entry | undefined } {
    const [, id, name = ''] = this.scanner.take(OF_SIGNAL) ?? [];
    const draft = this.drafts.get(Number(id));
    return { draft, entry: draft?.byName.get(name) };
  }

  private readLabels(): Map<number, string> {
    const labels = new Map<number, string>();
    for (let pair; (pair = this.scanner.take(LABEL));) labels.set(Number(pair[1]), unescaped(pair[2]!));
    this.scanner.needEnd('A value table is numbers and texts in turn, as in 0 "Off" 1 "On" ;');
    return labels;
  }

  private readValues(): void {
    const { entry } = this.named();
    if (!entry) return;
    const table = this.scanner.take(TABLE_NAME)?.[1];
    const { signal } = entry;
    const labels = table ? this.tables.get(table) : this.readLabels();
    // Some tools write a negative value by its bits.
    const stored = (value: number): number =>
      signal.type === 'signed' && value >= 2 ** (signal.bits - 1) && value < 2 ** Math.max(32, signal.bits)
        ? value - 2 ** (value < 2 ** signal.bits ? signal.bits : 32)
        : value;
    if (!labels?.size) return;
    if ((this.labelCount += labels.size) > MOST_LABELS)
      throw this.scanner.error('Its value tables have too many entries in all. Export only the bus that you need.');
    signal.labels = new Map(Array.from(labels, ([value, label]) => [stored(value), label]));
  }

  private readType(): void {
    const { entry } = this.named();
    if (!entry || this.scanner.need(VALUE_TYPE, 'A type is written as SIG_VALTYPE_ 256 Name : 1;')[1] === '0') return;
    const { signal } = entry;
    if (signal.bits !== 32 && signal.bits !== 64)
      throw this.scanner.error(`A float has 32 or 64 bits, and this signal has ${signal.bits}.`);
    signal.type = 'float';
  }

  private readRanges(): void {
    const { scanner } = this;
    const { draft, entry } = this.named();
    if (!entry) return;
    const multiplexer = draft!.byName.get(scanner.take(WORD)?.[1] ?? '');
    if (!multiplexer) throw scanner.error('The multiplexer that it names is no signal of that message.');
    const ranges = entry.multiplexer === multiplexer ? entry.ranges! : [];
    for (let range; (range = scanner.take(RANGE));) ranges.push([Number(range[1]), Number(range[2])]);
    scanner.needEnd('Ranges are written as 1-1, 4-7;');
    Object.assign(entry, { multiplexer, ranges });
  }

  private readAttribute(isDefault: boolean): void {
    const [, name, messageId, signalId, signalName = '', text, number] = this.scanner.take(ATTRIBUTE) ?? [];
    const draft = this.drafts.get(Number(messageId ?? signalId));
    const signal = draft?.byName.get(signalName)?.signal;
    if (isDefault && name && text) this.defaults.set(name, text);
    else if (name === 'ProtocolType') this.protocol = text;
    else if (name === 'VFrameFormat' && draft) draft.message.format = text ?? this.frameFormats[Number(number)] ?? '';
    // Names are cut to 32 characters, and the whole ones kept here.
    else if (name === 'SystemMessageLongSymbol' && draft && text) draft.message.name = text;
    else if (name === 'SystemSignalLongSymbol' && signal && text) signal.name = text;
  }

  private result(): Dbc {
    if (this.drafts.size === 0) throw new Error('It defines no messages. A DBC has a BO_ line for each.');
    const skipped: string[] = [];
    const messageName = namer();
    const messages = Array.from(this.drafts.values(), ({ message, entries }) => {
      message.name = messageName(message.name);
      message.format ||= this.defaults.get('VFrameFormat') ?? '';
      const only = entries.find(({ isMultiplexer, multiplexer }) => isMultiplexer && !multiplexer);
      const signalName = namer();
      const placed = new Set<Entry>();
      const place = (entry: Entry, depth: number): void => {
        const { signal, ranges, multiplexer = only, start } = entry;
        if (placed.has(entry)) return;
        if (depth > DEEPEST_MULTIPLEXING) throw this.scanner.error('Its multiplexers select each other.', start);
        if (ranges && !multiplexer) throw this.scanner.error('It is multiplexed, but no signal is marked M.', start);
        if (ranges && multiplexer) {
          place(multiplexer, depth + 1);
          signal.selectedBy = { signal: multiplexer.signal, ranges };
        }
        placed.add(entry);
        signal.name = signalName(signal.name);
        if (signal.bits > 0 && signal.bits <= MOST_BITS) message.signals.push(signal);
        else skipped.push(`${message.name}.${signal.name}`);
      };
      for (const entry of entries) place(entry, 0);
      return message;
    });
    return { messages, protocol: this.protocol ?? this.defaults.get('ProtocolType') ?? '', skipped };
  }
}

/** Throws, naming the line. Errors do not quote the file, since they may reach a model. */
export const parseDbc = (text: string): Dbc => new DbcReader(new DbcScanner(text)).read();
