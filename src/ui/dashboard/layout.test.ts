import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps } from '../../core/project/placement';
import { box } from '../../core/project/widget';
import { inReadingOrder, moved, reordered, resized, spotAt } from './layout';

const at = (x, y, w, h) => ({ x, y, w, h });
const BOXES = { plot: at(0, 0, 12, 6), left: at(0, 6, 3, 2), right: at(3, 6, 4, 2) };

test('one key takes a tile past its neighbour', () => {
  expect(moved(BOXES, 'plot', { dx: 0, dy: 1 })).toEqual({
    plot: at(0, 2, 12, 6),
    left: at(0, 0, 3, 2),
    right: at(3, 0, 4, 2),
  });
  expect(moved(BOXES, 'left', { dx: 1, dy: 0 })).toEqual({ ...BOXES, left: at(4, 6, 3, 2), right: at(0, 6, 4, 2) });
  expect(moved(BOXES, 'left', { dx: -1, dy: 0 })).toEqual(BOXES);
});

test('no keys make tiles overlap or leave the grid', () => {
  const step = fc.constantFrom({ dx: 1, dy: 0 }, { dx: -1, dy: 0 }, { dx: 0, dy: 1 }, { dx: 0, dy: -1 });
  const key = fc.tuple(fc.constantFrom(...Object.keys(BOXES)), step, fc.boolean());
  fc.assert(
    fc.property(fc.array(key, { maxLength: 60, size: 'max' }), (keys) => {
      let boxes = BOXES;
      for (const [id, by, isResizing] of keys)
        boxes = isResizing ? resized(boxes, id, by, { w: 2, h: 2 }) : moved(boxes, id, by);
      const all = Object.values(boxes).map((each) => box.parse(each));
      expect(all.filter((one) => all.some((other) => other !== one && overlaps(one, other)))).toEqual([]);
    }),
    { seed: 3 },
  );
});

test('a dropped tile takes as much of the gap as it likes', () => {
  expect(spotAt(BOXES, { x: 9, y: 7 }, { w: 12, h: 6 })).toEqual(at(7, 6, 5, 6));
  expect(spotAt(BOXES, { x: 11, y: 10 }, { w: 3, h: 2 })).toEqual(at(9, 6, 3, 2));
  expect(spotAt(BOXES, { x: 1, y: 1 }, { w: 3, h: 2 })).toBeUndefined();
});

test('on a phone a tile changes places with its neighbour, and all keep their sizes', () => {
  const moves = fc.array(fc.tuple(fc.constantFrom(...Object.keys(BOXES)), fc.constantFrom(1, -1)));
  fc.assert(
    fc.property(moves, (steps) => {
      let boxes = BOXES;
      const order = ['plot', 'left', 'right'];
      const tiles = () => Object.fromEntries(Object.entries(boxes).map(([id, each]) => [id, { box: each }]));
      for (const [id, by] of steps) {
        boxes = reordered(tiles(), id, by);
        const from = order.indexOf(id);
        if (order[from + by]) [order[from], order[from + by]] = [order[from + by], id];
        expect(inReadingOrder(tiles()).map(([each]) => each)).toEqual(order);
        for (const [name, each] of Object.entries(boxes)) {
          expect(box.parse(each)).toMatchObject({ w: BOXES[name].w, h: BOXES[name].h });
          expect(Object.values(boxes).filter((other) => overlaps(each, other))).toEqual([each]);
        }
      }
    }),
    { seed: 1 },
  );
});
