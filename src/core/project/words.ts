/** A key as a person reads it: `holdS` is "hold s". */
export const wordsOf = (key: string): string => key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
