// Groups and datasets as the file has them, with the legacy forms brought up to date.
import { LIMITS } from '../limits';
import type { Fields } from './fields';
import type { Notes } from './notes';

export interface Range {
  min: number;
  max: number;
}

export interface AlarmBand extends Range {
  /** 0 information, 1 normal, 2 warning, 3 critical. */
  severity: number;
  color?: string | undefined;
  label?: string | undefined;
}

type Libraries = Record<'lua' | 'javascript', string>;

export interface Dataset {
  fields: Fields;
  title: string;
  unit: string;
  id: number;
  alias: string | undefined;
  /** Nothing for one that its transform makes. */
  index: number | undefined;
  widget: string;
  color: string | undefined;
  isHidden: boolean;
  has: Record<'graph' | 'fft' | 'waterfall' | 'led', boolean>;
  ranges: Record<'plot' | 'widget' | 'fft', Range | undefined>;
  bands: AlarmBand[];
  ledHigh: number;
  decimals: number | undefined;
  /** `libraries` is the code that all of the project's transforms share. */
  transform: { code: string; language: number; params: object; libraries: Libraries } | undefined;
  /** Set once its source has given it one. */
  channel?: string;
}

export interface Group {
  fields: Fields;
  title: string;
  widget: string;
  id: number | undefined;
  position: number;
  sourceId: number;
  folderId: number;
  datasets: Dataset[];
}

const LONGEST_UNIT = 24;

export const nameOf = (title: string, fallback: string): string => title.trim().slice(0, 80).trim() || fallback;

/** Qt writes the opacity first. */
function colorOf(fields: Fields): string | undefined {
  const [, long, short] = /^#(?:(?:[\da-f]{2})?([\da-f]{6})|([\da-f]{3}))$/i.exec(fields.text('color') ?? '') ?? [];
  return (long ?? short) && `#${long ?? short!.replace(/./g, '$&$&')}`;
}

const rangeOf = (a = 0, b = 0): Range | undefined =>
  a === b ? undefined : { min: Math.min(a, b), max: Math.max(a, b) };

function rangesOf(fields: Fields): Dataset['ranges'] {
  const legacy = [fields.number('min'), fields.number('max')];
  const [plot, widget, fft] = ['plot', 'widget', 'fft'].map((kind) => {
    const own = [fields.number(`${kind}Min`), fields.number(`${kind}Max`)];
    return rangeOf(...(own.includes(undefined) && !legacy.includes(undefined) ? legacy : own));
  });
  return { plot, widget: widget ?? plot, fft: fft ?? plot };
}

function bandsOf(fields: Fields, range: Range | undefined, notes: Notes): AlarmBand[] {
  const isEnabled = fields.flag('alarmEnabled');
  // Before there was a switch, a limit of 0 meant none.
  const [single, low, high] = ['alarm', 'alarmLow', 'alarmHigh']
    .map((key) => fields.number(key))
    .map((limit) => (isEnabled || limit ? limit : undefined));
  if (fields.has('alarmBands'))
    return fields.list('alarmBands', 'Alarm band').flatMap((band) => {
      const ends = rangeOf(band.number('min'), band.number('max'));
      const look = {
        severity: band.number('severity') ?? 2,
        color: colorOf(band),
        label: nameOf(band.text('label') ?? '', '') || undefined,
      };
      return ends ? { ...ends, ...look } : [];
    });
  if (isEnabled === false) return [];
  const isInside = (limit = NaN): boolean => range !== undefined && limit > range.min && limit < range.max;
  if ([low, high ?? single].some((limit) => limit && !isInside(limit)))
    notes.add('missing', `An alarm of ${fields.subject}`, 'Its limit is not inside a range. Add it under Alarms.');
  if (!range) return [];
  return [
    ...(isInside(low) ? [{ min: range.min, max: low!, severity: 2 }] : []),
    ...(isInside(high ?? single) ? [{ min: (high ?? single)!, max: range.max, severity: 2 }] : []),
  ];
}

/** `0d` is in nearly every file, whatever the values are, so it is not taken for a choice. */
function decimalsOf(fields: Fields): number | undefined {
  const [, digits, zeros] = /^(?:%\.)?([1-9]|0(?=f))[df]$|^0\.(0+)d$/.exec(fields.text('displayFormat') ?? '') ?? [];
  const chosen = fields.number('decimalPoints') ?? -1;
  return chosen >= 0 ? Math.min(12, Math.round(chosen)) : digits ? Number(digits) : zeros?.length;
}

/** Some files have a whole legend there. */
function unitOf(fields: Fields, notes: Notes): string {
  const unit = (fields.text('units') ?? '').trim();
  if (unit.length <= LONGEST_UNIT) return unit;
  notes.add('changed', `The unit of ${fields.subject}`, `It is cut to ${LONGEST_UNIT} characters.`);
  return `${unit.slice(0, LONGEST_UNIT - 1)}…`;
}

function readDataset(fields: Fields, usualId: number, usualIndex: number, libraries: Libraries, notes: Notes): Dataset {
  const code = fields.text('transformCode')?.trim() && fields.text('transformCode');
  const language = fields.number('transformLanguage') ?? -1;
  const params: object = { ...(fields.raw('transformParams') as object) };
  const takesNothing = /function\s+transform\s*\(\s*\)/.test(code ?? '');
  // The oldest files give a place in the frame as the value %1.
  const placeholder = /^%(\d+)$/.exec(fields.has('index') ? '' : (fields.text('value') ?? ''))?.[1];
  const index = Math.floor(fields.number('index') ?? Number(placeholder ?? usualIndex));
  const isVirtual = fields.flag('virtual') === true || takesNothing || (language === 3 && index < 1);
  const ranges = rangesOf(fields);
  const is = (key: string): boolean => fields.flag(key) ?? false;
  fields.skip('xAxis', 'plotLogY', 'fftSamples', 'fftSamplingRate', 'fftWindow', 'fftLogX');
  return {
    fields,
    title: nameOf(fields.text('title') ?? '', `Value ${index}`),
    unit: unitOf(fields, notes),
    id: fields.number('uniqueId') ?? usualId,
    alias: fields.text('alias') || undefined,
    index: isVirtual ? undefined : index,
    widget: (fields.text('widget') ?? '').toLowerCase(),
    color: colorOf(fields),
    isHidden: is('hideOnDashboard'),
    has: { graph: is('graph'), fft: is('fft'), waterfall: is('waterfall'), led: is('led') },
    ranges,
    bands: bandsOf(fields, ranges.widget, notes),
    ledHigh: fields.number('ledHigh') ?? 80,
    decimals: decimalsOf(fields),
    transform: code ? { code, language, params, libraries } : undefined,
  };
}

export function readGroups(root: Fields, notes: Notes): Group[] {
  const isLeftOut = (fields: Fields, reason: string | false | undefined): boolean => {
    if (reason) notes.add('missing', fields.subject, reason);
    if (reason) fields.skip();
    return Boolean(reason);
  };
  const disabled = (fields: Fields): string | false | undefined =>
    fields.flag('disabled') && 'It is disabled in the file.';
  const libraries = { lua: root.text('transformLibrary') ?? '', javascript: root.text('transformLibraryJs') ?? '' };
  let count = 0;
  return root.list('groups', 'Group').flatMap((fields, position) => {
    if (
      isLeftOut(
        fields,
        disabled(fields) || (!fields.text('title')?.trim() && 'It has no title, so Serial Studio drops it too.'),
      )
    )
      return [];
    const sourceId = fields.number('sourceId') ?? 0;
    const datasets = fields.list('datasets', 'Dataset').flatMap((each, place) => {
      if (++count > LIMITS.importedItems)
        throw new Error(`It has more than ${LIMITS.importedItems} datasets, which is the most that Sonde imports.`);
      if (isLeftOut(each, disabled(each))) return [];
      const dataset = readDataset(
        each,
        sourceId * 1e6 + position * 1e4 + place,
        root.has('sources') ? 0 : count,
        libraries,
        notes,
      );
      return isLeftOut(each, (dataset.index ?? 1) < 1 && 'Its index is 0, so no value ever reaches it.') ? [] : dataset;
    });
    fields.skip('groupType');
    return {
      fields,
      title: nameOf(fields.title, 'Group'),
      widget: (fields.text('widget') ?? '').toLowerCase(),
      id: fields.number('uniqueId'),
      position,
      sourceId,
      folderId: fields.number('parentFolderId') ?? -1,
      datasets,
    };
  });
}

/** Returns what gives a folder's titles, from the outermost on. */
export function folderPaths(root: Fields, key: string): (id: number) => string[] {
  const folders = new Map(
    root
      .list(key, 'Folder')
      .map((each) => [
        each.number('folderId'),
        { title: each.text('title') ?? '', parent: each.number('parentFolderId') },
      ]),
  );
  return (id) => {
    const path = [];
    for (
      let folder = folders.get(id);
      folder && path.length < LIMITS.jsonDepth;
      folder = folders.get(folder.parent ?? -1)
    )
      path.unshift(folder.title);
    return path;
  };
}
