import type { ReactNode } from 'react';

export function Logo({ size }: { size: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 32 32" aria-hidden>
      <rect width="32" height="32" rx="8" fill="var(--text)" />
      <path
        d="M5 17h5l3-9 5 16 3-9h2"
        fill="none"
        stroke="var(--surface)"
        strokeWidth="2.4"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
      <circle cx="25.5" cy="15" r="2.6" fill="var(--orange)" />
    </svg>
  );
}
