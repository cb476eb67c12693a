import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KnownMessages } from './knownMessages';
import { parseLine } from './syntax/parseLine';

test('a line is read as the parser reads it, whatever came before it with other digits', () => {
  const piece = fc.constantFrom('job', 'of', ' ', ' ', ':', '=', ',', '-', '.', '#', '##', '####', ' V', '##:##:##');
  const digits = fc.infiniteStream(fc.constantFrom(...'00112359'.split('')));
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 8 }), digits, (shape, next) => {
      const messages = new KnownMessages(undefined);
      for (let i = 0; i < 4; i++) {
        const line = shape.replaceAll('#', () => next.next().value);
        const parsed = parseLine(line, undefined);
        if (parsed.kind === 'labelled' || parsed.kind === 'header') expect(messages.parse(line)).toEqual(parsed);
        else expect(messages.parse(line).kind).toBe(parsed.kind);
      }
    }),
    { seed: 7, numRuns: 1000 },
  );
});
