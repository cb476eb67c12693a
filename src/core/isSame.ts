/** Whether two pieces of a document are equal. Key order counts, which holds for values that come from one schema. */
export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
