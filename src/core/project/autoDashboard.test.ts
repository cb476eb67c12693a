import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { widgetsOf } from './autoDashboard';
import { placeInView } from './placement';
import { newProject } from './project';
import { checkProject } from './projectSchema';
import { channelsOf } from './references';
import { sharedCells } from './testing/tiles';
import { WIDGET_KINDS } from './widget';

const channel = (name, magnitude, unit = '', rises = false) => ({
  id: `a.${name}`,
  source: 'a',
  name,
  unit,
  magnitude,
  rises,
});
const layout = (...channels) =>
  Object.values(widgetsOf(newProject(), channels)).map(
    (widget) => `${widget.kind} ${channelsOf(widget).join(' ').replaceAll('a.', '')}`,
  );

test('channels share a plot only if they share a unit and a scale', () => {
  expect(
    layout(
      channel('in', 20, '°C'),
      channel('adc', 1023),
      channel('out', 5, '°C'),
      channel('duty', 1),
      channel('raw', 600),
    ),
  ).toEqual(['plot in out', 'plot adc raw', 'plot duty']);
});

test("a sensor's axes stay together, however different their size", () => {
  expect(
    layout(channel('ax', 0.01), channel('ay', 0.02), channel('az', 9.8), channel('gx', 900), channel('gy', 2)),
  ).toEqual(['plot ax ay az', 'plot gx gy']);
});

test('a counter is a number beside the plots, but is plotted if it is all there is', () => {
  expect(layout(channel('n', 9, '', true), channel('sine', 100))).toEqual(['plot sine', 'value n']);
  expect(layout(channel('n', 9, '', true))).toEqual(['plot n']);
});

test('any channels, and any widgets added after, give a valid dashboard with no overlap', () => {
  const channels = fc.array(
    fc.tuple(
      fc.constantFrom('n', 'ms', 'x', 'Δ', 'v'),
      fc.constantFrom(0, 1, 1e3, 1e9),
      fc.constantFrom('', 'V', 'A'),
      fc.boolean(),
    ),
    { maxLength: 120, size: 'max' },
  );
  fc.assert(
    fc.property(channels, fc.array(fc.constantFrom(...Object.values(WIDGET_KINDS))), (specs, added) => {
      const widgets = widgetsOf(
        newProject(),
        specs.map((spec, i) => ({ ...channel(...spec), id: `a.${spec[0]}${i}` })),
      );
      checkProject({ ...newProject(), widgets });
      const tiles = Object.values(widgets).map(({ box, kind }) => ({ box, size: WIDGET_KINDS[kind].size }));
      for (const { size } of added) tiles.push({ box: placeInView(tiles, size), size });
      expect(sharedCells(tiles)).toEqual([]);
    }),
    { seed: 11 },
  );
});
