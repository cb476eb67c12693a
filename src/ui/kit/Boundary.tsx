import type { ReactNode } from 'react';
import { Component, Suspense, useEffect } from 'react';
import { messageOf } from '../../core/text';

const RETRY_MS = 60;

/**
 * React draws a part that has loaded at its lowest priority, and starts over at each update from a live source. On a
 * slow machine that can go on for seconds, so the part is asked for again at the usual priority.
 */
function Loading({ retry }: { retry: () => void }): ReactNode {
  useEffect(() => {
    const timer = setInterval(retry, RETRY_MS);
    return () => clearInterval(timer);
  }, [retry]);
  return undefined;
}

/** Holds a part that loads on demand. If the part fails, the rest of the page and its connections carry on. */
export class Boundary extends Component<{ children: ReactNode }, { failure: string | undefined }> {
  override state = { failure: undefined };

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  private readonly retry = (): void => this.forceUpdate();

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === undefined)
      return <Suspense fallback={<Loading retry={this.retry} />}>{this.props.children}</Suspense>;
    return (
      <p role="alert" className="empty">
        This part failed, but data is still being read. Reload the page when you are ready. {failure}
      </p>
    );
  }
}
