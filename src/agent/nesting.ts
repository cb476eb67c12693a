const MOST_LEVELS = 200;

/** JSON of any depth can be parsed, but past a few thousand levels it can be neither stored nor written again. */
export const isTooDeep = (json: unknown, levels = MOST_LEVELS): boolean =>
  typeof json === 'object' &&
  json !== null &&
  (levels === 0 || Object.values(json).some((inner) => isTooDeep(inner, levels - 1)));
