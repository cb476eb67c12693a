/** A directory handle over `files`, which maps paths to text or bytes and is read and written in place. */
export function memoryFolder(files, prefix = '') {
  const fileAt = (name) => ({
    kind: 'file',
    name,
    getFile: async () => new File([files[prefix + name]], name),
    createWritable: async () => ({
      write: async (bytes) => void (files[prefix + name] = Buffer.from(bytes)),
      close: async () => {},
    }),
  });
  const folderAt = (name) => memoryFolder(files, `${prefix}${name}/`);
  return {
    kind: 'directory',
    name: prefix.split('/').at(-2) ?? 'firmware',
    getFileHandle: async (name) => fileAt(name),
    getDirectoryHandle: async (name) => folderAt(name),
    async *values() {
      const inside = Object.keys(files).filter((path) => path.startsWith(prefix));
      for (const name of new Set(inside.map((path) => path.slice(prefix.length).split('/')[0])))
        yield prefix + name in files ? fileAt(name) : folderAt(name);
    },
  };
}
