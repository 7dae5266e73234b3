import { CircleAlert, Lock, type LucideIcon, TriangleAlert } from 'lucide-react';
import { Component, type ReactElement, type ReactNode } from 'react';
import { type ErrorKind, type Failure, toFailure } from '../../bytes/errors';
import { asSentence } from '../../model/wording';

const TITLES: Record<ErrorKind, string> = {
  damaged: 'Damaged',
  unsupported: 'Not supported',
  locked: 'Locked',
  'too-large': 'Too large',
  unreadable: 'Cannot be read',
  invalid: 'Not possible',
  cancelled: 'Cancelled',
  internal: 'Unexpected error',
};

/** Says why a view has nothing to show. `children` are the ways out. */
export function FailureBanner(props: {
  failure: Failure;
  title?: string;
  subject?: string;
  children?: ReactNode;
}): ReactElement {
  const { failure, title = TITLES[failure.kind], subject, children } = props;
  const Icon = failure.kind === 'locked' ? Lock : CircleAlert;
  return (
    <div role="alert" className="banner failure">
      <Icon aria-hidden />
      <p>
        <strong>{title}.</strong> {subject ? `${subject}: ${failure.message}.` : asSentence(failure.message)}
      </p>
      {children}
    </div>
  );
}

export function WarningBanners({ warnings = [] }: { warnings?: readonly string[] }): ReactNode {
  return (
    warnings.length > 0 && (
      <div className="banner warning">
        <TriangleAlert aria-hidden />
        <div className="banner-lines">
          {warnings.map((warning) => (
            <p key={warning}>{asSentence(warning)}</p>
          ))}
        </div>
      </div>
    )
  );
}

/** Fills a view that is empty. */
export function Placeholder({ icon: Icon, children }: { icon?: LucideIcon; children: ReactNode }): ReactElement {
  return (
    <div className="placeholder">
      {Icon && <Icon aria-hidden />}
      {children}
    </div>
  );
}

/** Fades in late, so that a quick answer shows no flicker. */
export const Busy = (): ReactElement => <div className="busy" role="progressbar" aria-label="Loading" />;

interface BoundaryProps {
  /** When this changes, the children are rendered again after a failure. */
  resetKey: string;
  children: ReactNode;
}

/** Keeps a view that throws from taking the page with it. */
export class Boundary extends Component<BoundaryProps, { failure?: Failure; resetKey?: string }> {
  override state: { failure?: Failure; resetKey?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: Failure } {
    return { failure: toFailure(error) };
  }

  static getDerivedStateFromProps({ resetKey }: BoundaryProps, state: Boundary['state']): Boundary['state'] | null {
    return resetKey === state.resetKey ? null : { resetKey, failure: undefined };
  }

  override render(): ReactNode {
    return this.state.failure ? <FailureBanner failure={this.state.failure} /> : this.props.children;
  }
}
