import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { joined, PNG } from '../core/pictures/testing/pictures';

const file = (name, padding = '') => ({ name, base64: joined(PNG, padding).toString('base64') });

test('a picture is kept once, travels with the project while a widget shows it, and is kept from the assistant', async () => {
  const { run, exported, replies, requests } = await startHarness();
  expect(await run('image.add', file('Rig photo.png'))).toEqual({ id: 'rig_photo' });
  expect(await run('image.add', file('again.png'))).toEqual({ id: 'rig_photo' });
  await run('image.add', file('private.png', 'x'));
  await run('widget.add', { kind: 'image', id: 'rig', image: 'rig_photo' });
  expect(JSON.parse(await exported('project.export')).images).toEqual({
    rig_photo: { ...file('Rig photo.png'), mediaType: 'image/png' },
  });
  await expect(run('image.remove', { id: 'rig_photo' })).rejects.toThrow('The widget "rig" shows that picture.');

  replies.push({ calls: [['run', { command: 'project.get', args: {} }]] }, { text: 'Seen.' });
  await run('assistant.send', { text: 'look' });
  expect(JSON.stringify(requests)).toContain('Rig photo.png');
  expect(JSON.stringify(requests)).not.toContain(PNG.toString('base64').slice(0, 40));
});

test('unused pictures make way, oldest first, and used ones fill the project only to its limit', async () => {
  const { run } = await startHarness();
  for (let i = 1; i <= 8; i++) await run('image.add', file(`${i}.png`, `${i}`));
  expect(Object.keys((await run('project.get')).images)).toEqual([4, 5, 6, 7, 8].map((i) => `picture_${i}`));
  const large = (i) => file(`large ${i}`, `${i}`.repeat(990_000));
  for (let i = 1; i <= 6; i++) await run('widget.add', { kind: 'image', image: (await run('image.add', large(i))).id });
  await expect(run('image.add', large(7))).rejects.toThrow('6 MB in all');
  await expect(run('image.add', file('big', 'x'.repeat(1e6)))).rejects.toThrow('at most 1 MB');
  await expect(run('image.add', { name: 'a.png', base64: 'aGVsbG8=' })).rejects.toThrow('not a JPEG or PNG');
});
