import { LIMITS } from '../../limits';
import { bytesOf, sizeOf } from '../../text';
import type { FileRequest } from '../api';
import type { FileSession } from './session';

const TRIES = 2;

async function read(session: FileSession): Promise<string> {
  const size = await session.size();
  if (size === undefined) throw new Error('path: there is no such file. console.listFiles shows a folder.');
  if (size > LIMITS.deviceFileBytes)
    throw new Error(
      `The file has ${sizeOf(size)}, and at most ${sizeOf(LIMITS.deviceFileBytes)} are read. Look at a part with console.run.`,
    );
  if (!(await session.isText())) throw new Error('That is not a text file.');
  // A log message may land in the middle of it.
  for (let tries = 0; tries < TRIES; tries++) {
    const isRight = await session.checksum('file');
    const text = await session.print();
    if (await isRight(bytesOf(text))) return text;
  }
  throw new Error(
    'What came does not match its checksum. The file keeps changing or is not UTF-8, or the line is noisy. Try console.run.',
  );
}

async function requireUnchanged(session: FileSession, before: string | undefined): Promise<void> {
  const exists = (await session.size()) !== undefined;
  if (before === undefined && exists)
    throw new Error('The file exists, so nothing was written. Read it first, so that the user sees what would change.');
  if (before !== undefined && !(exists && (await (await session.checksum('file'))(bytesOf(before)))))
    throw new Error('The file has changed since it was read, so nothing was written. Read it again.');
}

async function write(session: FileSession, before: string | undefined, after: string): Promise<string> {
  const bytes = bytesOf(after);
  await requireUnchanged(session, before);
  await session.fillCopy(bytes, before === undefined);
  if (!(await (await session.checksum('copy'))(bytes)))
    throw new Error('The text was damaged on its way, so the file was left as it was. Try again.');
  // Sending may have taken minutes.
  await requireUnchanged(session, before);
  await session.replace();
  return after;
}

/** Resolves to the listing, or to the text that the file now has. */
export async function runFileJob(session: FileSession, request: FileRequest): Promise<string> {
  try {
    await session.open(request.path);
    if (request.kind === 'write') return await write(session, request.before, request.after);
    return await (request.kind === 'list' ? session.list() : read(session));
  } finally {
    // Failing to tidy up must not hide what happened to the file.
    await session.close().catch(() => undefined);
  }
}
