import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { rectOf, spanning } from './geometry';
import { layOut } from './layout';
import { flowOf, gatesOf } from './state';

const at = (kind, x, y, more = {}) => ({ kind, x, y, ...more });
const joined = (...pairs) => Object.fromEntries(pairs.map(([from, to]) => [from + to, { from, to }]));
const runsOf = ({ points }) => points.slice(1).map((point, i) => spanning(points[i], point));
const overlap = (a, b) => !(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top);

test('a pump beside a tank gets a straight pipe', () => {
  const { pipes } = layOut({ symbols: { a: at('tank', 0, 0), b: at('pump', 200, 50) }, pipes: joined('ab') });
  expect(pipes.ab.points).toEqual([
    { x: 60, y: 50 },
    { x: 170, y: 50 },
  ]);
});

test('a pipe runs at right angles from edge to edge, and around a symbol in its way', () => {
  const kinds = fc.constantFrom('tank', 'pump', 'valve', 'heater', 'sensor');
  const cells = fc.uniqueArray(fc.nat(8), { minLength: 3, maxLength: 3 });
  const looks = fc.array(fc.tuple(kinds, fc.constantFrom(0, 90), fc.nat(30)), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(cells, looks, (places, each) => {
      const [a, b, c] = each.map(([kind, rotation, jog], i) =>
        at(kind, (places[i] % 3) * 270 + jog, Math.floor(places[i] / 3) * 270 - jog, { rotation }),
      );
      const { ab } = layOut({ symbols: { a, b, c }, pipes: joined('ab') }).pipes;
      for (const [point, side, rect] of [
        [ab.points[0], ab.fromSide, rectOf(a)],
        [ab.points.at(-1), ab.toSide, rectOf(b)],
      ]) {
        expect(['left', 'right'].includes(side) ? point.x : point.y).toBe(rect[side]);
        expect(point.x >= rect.left && point.x <= rect.right && point.y >= rect.top && point.y <= rect.bottom).toBe(
          true,
        );
      }
      for (const run of runsOf(ab)) {
        expect(run.left === run.right || run.top === run.bottom).toBe(true);
        expect([a, b, c].filter((symbol) => overlap(run, rectOf(symbol)))).toEqual([]);
      }
    }),
    { seed: 101, numRuns: 300 },
  );
});

test('an inlet and an outlet do not share a port, and a caption avoids both', () => {
  const symbols = { a: at('valve', 0, 160), b: at('heater', 0, 0, { label: 'Heater' }), c: at('sensor', 140, 0) };
  const { pipes, captions } = layOut({ symbols, pipes: joined('ab', 'bc') });
  expect(pipes.ab.toSide).not.toBe(pipes.bc.fromSide);
  expect(
    Object.values(pipes)
      .flatMap(runsOf)
      .filter((run) => overlap(run, captions.b.rect)),
  ).toEqual([]);
});

test('symbols on top of each other, and a pipe to nowhere, still give a drawing', () => {
  const { pipes } = layOut({ symbols: { a: at('pump', 0, 0), b: at('pump', 0, 0) }, pipes: joined('ab', 'az') });
  expect(Object.keys(pipes)).toEqual(['ab']);
  expect(pipes.ab.points.length).toBeGreaterThan(1);
});

test('a line flows while its pump runs and its own valve is open', () => {
  const bound = (kind, id) => at(kind, 0, 0, { channel: id });
  const symbols = { t: at('tank', 0, 0), p: bound('pump', 'p'), v: bound('valve', 'v'), w: bound('valve', 'w') };
  const pipes = Object.values(joined('tp', 'pv', 'pw', 'vt'));
  const flows = (values, isStale = false) =>
    pipes.map((pipe) => flowOf(pipe, gatesOf(pipe, symbols, pipes), (id) => ({ value: values[id], isStale })));
  expect(flows({ p: 1, v: 1, w: 0 })).toEqual([1, 1, 0, 1]);
  expect(flows({ p: 0, v: 1, w: 1 })).toEqual([0, 0, 0, 0]);
  expect(flows({ p: 1, v: 1, w: 1 }, true)).toEqual([0, 0, 0, 0]);
  const metered = (value) => flowOf({ channel: 'f', above: 0.5 }, [], () => ({ value, isStale: false }));
  expect([2, 0.2, -2, NaN].map(metered)).toEqual([1, 0, -1, 0]);
});

test('a pipe that was laid before gives way to a symbol that comes between its ends', () => {
  const screen = { symbols: { a: at('pump', 0, 0), b: at('pump', 400, 0) }, pipes: joined('ab') };
  expect(layOut(screen).pipes.ab.points).toHaveLength(2);
  const tank = at('tank', 200, 0);
  const { ab } = layOut({ ...screen, symbols: { ...screen.symbols, tank } }).pipes;
  expect(runsOf(ab).filter((run) => overlap(run, rectOf(tank)))).toEqual([]);
});
