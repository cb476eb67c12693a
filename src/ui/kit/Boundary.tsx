import type { ReactNode } from 'react';
import { Component, Suspense } from 'react';
import { messageOf } from '../../core/text';

/** Holds a part that loads on demand. If the part fails, the rest of the page and its connections carry on. */
export class Boundary extends Component<{ children: ReactNode }, { failure: string | undefined }> {
  override state = { failure: undefined };

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === undefined) return <Suspense>{this.props.children}</Suspense>;
    return (
      <p role="alert" className="empty">
        This part failed, but data is still being read. Reload the page when you are ready. {failure}
      </p>
    );
  }
}
