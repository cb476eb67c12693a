import 'fake-indexeddb/auto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eraseOnce } from './erase';

test('erasing gives up every device that it can, and finishes although one refuses or cannot be listed', async () => {
  const forgotten = [];
  const grant = (name) => ({ forget: async () => forgotten.push(name) });
  const byPolicy = { forget: () => Promise.reject(new Error('Granted by policy.')) };
  const marks = new Set(['mark']);
  onTestFinished(vi.unstubAllGlobals);
  vi.stubGlobal('navigator', {
    serial: { getPorts: async () => [byPolicy, grant('serial')] },
    usb: { getDevices: async () => [grant('usb')] },
    hid: { getDevices: () => Promise.reject(new Error('Blocked.')) },
    bluetooth: { getDevices: async () => [grant('bluetooth')] },
    locks: { request: (_name, work) => work() },
    storage: { getDirectory: async () => new Map() },
  });
  vi.stubGlobal('caches', { has: (name) => marks.has(name), delete: (name) => marks.delete(name), keys: () => [] });
  vi.stubGlobal('localStorage', {});
  vi.stubGlobal('sessionStorage', new Map());
  await eraseOnce('mark');
  expect([forgotten, marks.size]).toEqual([['serial', 'usb', 'bluetooth'], 0]);
});
