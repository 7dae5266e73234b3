import { Equal } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Failure } from '../../bytes/errors';
import type { ChangeAddress } from '../../library/page/diff';
import type { ChangeKind } from '../../workspace/diff/change';
import { Busy, FailureBanner, Placeholder } from '../controls/Notices';

/** What each way of looking at a change is given. It is remounted for each change. */
export interface AspectProps {
  address: ChangeAddress;
  kind: ChangeKind;
}

export const Unanswered = ({ failure }: { failure?: Failure }): ReactElement =>
  failure ? <FailureBanner failure={failure} /> : <Busy />;

/** The message of a view that finds no difference. `unseen` names what it does not compare. */
export function NothingDiffers({
  kind,
  what,
  unseen,
}: {
  kind: ChangeKind;
  what: string;
  unseen: string;
}): ReactElement {
  return (
    <Placeholder icon={Equal}>
      {kind === 'changed' ? `The ${what} are the same. What differs is ${unseen}.` : `It has no ${what}.`}
    </Placeholder>
  );
}
