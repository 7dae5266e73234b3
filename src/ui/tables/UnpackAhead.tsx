import { useEffect } from 'react';
import type { StackView } from '../../library/page/views';
import { api } from '../api';
import { useStore } from '../state/store';

/** Long enough for a job that the user starts at once to show up. */
const QUIET_MS = 400;

/** Has a stack's records unpacked while nothing else runs, so that the first query does not wait for that. */
export function UnpackAhead({ stack, onStart }: { stack: StackView; onStart(): unknown }): null {
  const isQuiet = useStore(({ jobs }) => jobs.length === 0);
  useEffect(() => {
    if (!isQuiet) return undefined;
    const abort = new AbortController();
    // A failure is ignored here, because the job that needs the records reports it.
    const start = (): unknown =>
      Promise.allSettled([onStart(), api.tables.unpackAhead(stack.id, { signal: abort.signal })]);
    const timer = setTimeout(start, QUIET_MS);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [stack.id, stack.revision, isQuiet, onStart]);
  return null;
}
