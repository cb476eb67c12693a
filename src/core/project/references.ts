export const namesChannels = (key: string): boolean => /^channels?$|Channels?$/.test(key);

/** The channels that a widget, an alarm or a sender names, at any depth and in order. */
export function channelsOf(settings: object): string[] {
  const ids = Object.entries(settings).flatMap(([key, value]: [string, unknown]): string[] => {
    if (typeof value !== 'object' || value === null)
      return namesChannels(key) && typeof value === 'string' ? [value] : [];
    return namesChannels(key) ? (value as string[]) : channelsOf(value);
  });
  return [...new Set(ids)];
}
