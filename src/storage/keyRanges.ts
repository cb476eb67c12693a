/** The records whose key is a list that begins with this id. */
export const allOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, Infinity]);

export const startingWith = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uFFFF`);
