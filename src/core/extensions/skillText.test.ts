import { expect, test } from 'vitest';
import { LIMITS } from '../limits';
import { parseSkill } from './skillText';

test('front matter that is nested too deeply is refused with that cause', () => {
  const brackets = '['.repeat(LIMITS.skillFrontMatterLength - 100);
  expect(() => parseSkill(`---\nname: a\ntags:\n${brackets}\n---\n`)).toThrow('front matter is nested too deeply');
});
