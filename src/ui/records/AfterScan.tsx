import { type ReactNode, useState } from 'react';
import { plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Busy, Placeholder, WarningBanners } from '../controls/Notices';
import { useCall } from '../hooks/use-call';
import { runJob } from '../state/jobs';

/** Gives nothing when it was cancelled, or failed and said why. */
const scan = (
  { stack }: { stack: number; attempt: number },
  { signal }: { signal: AbortSignal },
): Promise<number | undefined> => runJob('Finding links', (options) => api.links.scan(stack, options), signal);

/** Shows its children once the stack's links are known, with progress and Cancel in the status bar until then. */
export function AfterScan({ stack, children }: { stack: number; children: ReactNode }): ReactNode {
  const [attempt, setAttempt] = useState(0);
  const { value: unreadable, pending } = useCall(scan, { stack, attempt });
  if (unreadable !== undefined) {
    const warning = `${plural(unreadable, 'record')} could not be read, so links may be missing here. Verify lists which`;
    return (
      <>
        <WarningBanners warnings={unreadable > 0 ? [warning] : []} />
        {children}
      </>
    );
  }
  if (pending) return <Busy />;
  return (
    <Placeholder>
      The search for links did not finish.
      <Button look="outlined" onClick={() => setAttempt(attempt + 1)}>
        Search again
      </Button>
    </Placeholder>
  );
}
