import { LIMITS } from '../limits';
import { grouped } from '../text';
import type { Notes } from './notes';

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0);

/** One object of the file. It remembers which keys have been read, so that the report can name all the others. */
export class Fields {
  private readonly read = new Set<string>();

  /** `noun` says what it is, in the report. */
  constructor(
    private readonly values: Record<string, unknown>,
    readonly noun: string,
    private readonly notes: Notes,
  ) {
    notes.objects.push(this);
  }

  get title(): string {
    return typeof this.values.title === 'string' ? this.values.title.trim() : '';
  }

  get subject(): string {
    return this.title ? `${this.noun} "${this.title.slice(0, 80)}"` : this.noun;
  }

  get unread(): [key: string, value: unknown][] {
    return Object.entries(this.values).filter(([key]) => !this.read.has(key));
  }

  has(key: string): boolean {
    return Object.hasOwn(this.values, key);
  }

  /** For keys whose meaning is carried by others, or that are reported as a whole. With no key, all of them. */
  skip(...keys: string[]): void {
    for (const key of keys.length > 0 ? keys : Object.keys(this.values)) this.read.add(key);
  }

  raw(key: string): unknown {
    this.read.add(key);
    return this.has(key) ? (this.values[key] ?? undefined) : undefined;
  }

  text(key: string): string | undefined {
    return this.typed(key, 'text', (value) =>
      typeof value === 'string' || typeof value === 'number' ? String(value) : undefined,
    );
  }

  number(key: string): number | undefined {
    return this.typed(key, 'a number', (value) =>
      (typeof value === 'number' || typeof value === 'string') && Number.isFinite(Number(value))
        ? Number(value)
        : undefined,
    );
  }

  flag(key: string): boolean | undefined {
    return this.typed(key, 'true or false', (value) =>
      [true, false, 0, 1].includes(value as boolean) ? Boolean(value) : undefined,
    );
  }

  /** The item of `choices` that the key numbers. */
  choice<Choice>(key: string, choices: readonly Choice[]): Choice | undefined {
    return this.typed(key, `a number from 0 to ${choices.length - 1}`, (value) => choices[Number(value)]);
  }

  object(key: string, noun: string): Fields {
    return new Fields(
      this.typed(key, 'an object', (value) => (isObject(value) ? value : undefined)) ?? {},
      noun,
      this.notes,
    );
  }

  list(key: string, noun: string): Fields[] {
    const items = this.typed(key, 'a list', (value) => (Array.isArray(value) ? (value as unknown[]) : undefined)) ?? [];
    if (items.length > LIMITS.importedItems)
      throw new Error(
        `${key}: it has more than ${grouped(LIMITS.importedItems)} items, which is the most that Sonde imports.`,
      );
    if (!items.every(isObject))
      this.notes.add('missing', `${this.subject}: ${key}`, 'Some of its items are not objects.');
    return items.filter(isObject).map((item) => new Fields(item, noun, this.notes));
  }

  private typed<Value>(key: string, wanted: string, convert: (value: unknown) => Value | undefined): Value | undefined {
    const given = this.raw(key);
    if (given === undefined || (given === '' && wanted !== 'text')) return undefined;
    const value = convert(given);
    if (value === undefined)
      this.notes.add('changed', `${this.subject}: ${key}`, `It is not ${wanted}, so the default is used.`);
    return value;
  }
}
