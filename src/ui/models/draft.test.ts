import { expect, test } from 'vitest';
import { PRESETS } from '../../agent/providers/presets';
import { draftFor } from './draft';

test.each([
  ['ollama', 'http://localhost:11434/v1', true],
  ['ollama', 'http://127.0.0.1:9000/v1', true],
  ['ollama', 'https://ollama.example/v1', false],
  ['vllm', 'http://192.168.1.20:8000/v1', false],
  ['vllm', 'http:', false],
  ['litellm', 'http://localhost:4000/v1', false],
])('whether %s at %s starts as on this computer: %s', (name, baseUrl, isLocal) => {
  const preset = PRESETS.find(({ id }) => id === name);
  expect(draftFor(preset, baseUrl).local).toBe(isLocal);
});
