import { useCallback } from 'react';
import { useTheme } from './useMedia';

export type ColorResolver = (color: string) => string;

/** A channel's colour for CSS. Named ones follow the theme. */
export const cssColor = (color: string): string => (color.startsWith('#') ? color : `var(--${color})`);

/** By scheme and colour. Working one out makes the browser restyle the page. */
const resolvedColors = new Map<string, string>();

/** A canvas cannot read custom properties, so the page works colours out for it. The function changes with the theme. */
export function useColorResolver(): ColorResolver {
  const colorScheme = useTheme();
  return useCallback(
    (color) => {
      const known = resolvedColors.get(`${colorScheme} ${color}`);
      if (known) return known;
      const probe = document.body.appendChild(document.createElement('span'));
      Object.assign(probe.style, { colorScheme, color: cssColor(color) });
      const resolved = getComputedStyle(probe).color;
      probe.remove();
      resolvedColors.set(`${colorScheme} ${color}`, resolved);
      return resolved;
    },
    [colorScheme],
  );
}
