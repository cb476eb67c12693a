import { useEffect, useState } from 'react';

/** Longer than the gap in a double click. */
const FRESH_MS = 600;

/** True for a moment after `subject` appears or changes, so that the second click of a double click cannot act on it unseen. */
export function useIsFresh(subject: unknown): boolean {
  const [settled, setSettled] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(subject), FRESH_MS);
    return () => clearTimeout(timer);
  }, [subject]);
  return settled !== subject;
}
