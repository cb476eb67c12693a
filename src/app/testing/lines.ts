export const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
