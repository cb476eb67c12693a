import type { ReactNode } from 'react';
import { Component, startTransition, Suspense, useEffect } from 'react';
import { messageOf } from '../../core/text';

const RETRY_MS = 20;
const GENTLE_TRIES = 12;

/**
 * React holds back a part that has loaded for 300 ms, and an update shows it at once. At first that is a transition, which
 * does not block the page. But a live source can starve one for seconds, so later updates have the usual priority.
 */
function Loading({ retry }: { retry: () => void }): ReactNode {
  useEffect(() => {
    let tries = 0;
    const timer = setInterval(() => (++tries > GENTLE_TRIES ? retry() : startTransition(retry)), RETRY_MS);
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
