import type { ComponentPropsWithoutRef, ReactNode } from 'react';
import { useMemo, useState } from 'react';
import { AppContext, useApp } from '../app';

/** A section whose children get a feed of their own, which asks for nothing while the section is out of view. */
export function LiveSection({ children, ...props }: ComponentPropsWithoutRef<'section'>): ReactNode {
  const app = useApp();
  const [element, setElement] = useState<HTMLElement | null>(null);
  const confined = useMemo(() => element && { ...app, feed: app.feed.within(element) }, [app, element]);
  return (
    <section {...props} ref={setElement}>
      {confined && <AppContext value={confined}>{children}</AppContext>}
    </section>
  );
}
