import { type ReactNode, useState } from 'react';
import { plural } from '../../model/wording';
import type { FileRef } from '../../workspace/stack/catalog';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Busy, Placeholder, WarningBanners } from '../controls/Notices';
import { useCall } from '../hooks/use-call';
import { runJob } from '../state/jobs';

/** With `file`, only what its needs take is read. */
interface ScanScope {
  stack: number;
  file?: FileRef;
}

/** Gives nothing when it was cancelled, or failed and said why. */
const scan = (
  { stack, file }: ScanScope & { attempt: number },
  { signal }: { signal: AbortSignal },
): Promise<number | undefined> =>
  runJob('Finding links', (options) => api.links.findLinks({ stack, file }, options), signal);

/** Shows its children once the links are known, with progress and Cancel in the status bar until then. */
export function AfterScan({ stack, file, children }: ScanScope & { children: ReactNode }): ReactNode {
  const [attempt, setAttempt] = useState(0);
  const { value: unreadable, pending } = useCall(scan, { stack, file, attempt });
  if (unreadable !== undefined) {
    const warning = `${plural(unreadable, 'file')} could not be read, so links may be missing here. Verify lists those that are damaged in their archive`;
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
