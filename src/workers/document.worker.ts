import { expose } from 'comlink';
import { readContent } from '../core/attachments/readContent';

expose({
  read: async (name: string, file: Blob, report: (done: number) => void) =>
    readContent(name, new Uint8Array(await file.arrayBuffer()), report),
});
