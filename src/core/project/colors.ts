/** Each has a value in both themes. The first eight are told apart with any common colour blindness. */
export const COLOR_NAMES = [
  'blue',
  'orange',
  'green',
  'pink',
  'red',
  'sky',
  'yellow',
  'grey',
  'purple',
  'brown',
] as const;
