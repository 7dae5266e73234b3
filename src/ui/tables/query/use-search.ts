import { useEffect, useEffectEvent, useState } from 'react';
import { type Failure, toFailure } from '../../../bytes/errors';
import type { GridRequest, GridSummary } from '../../../library/page/tables';
import type { Mistake } from '../../../workspace/query/query';
import { api } from '../../api';
import { useRevision } from '../../hooks/use-call';
import { runJob } from '../../state/jobs';

let lastSerial = 0;

interface Found {
  /** Tells one answer from the next, so that the grid knows when to ask for its cells again. */
  serial: number;
  request: GridRequest;
  summary: GridSummary;
}

interface Search {
  found?: Found;
  mistake?: Mistake;
  failure?: Failure;
  pending: boolean;
}

/** Runs a query, and gives its rows as they are found. The last result stays until the next has some. */
export function useSearch(request: GridRequest): Search {
  const key = `${useRevision()} ${JSON.stringify(request)}`;
  const [answer, setAnswer] = useState<Omit<Search, 'pending'> & { key?: string }>({});

  const search = useEffectEvent((key: string, superseded: AbortSignal) => {
    const answerWith = (outcome: typeof answer): void => {
      if (!superseded.aborted) setAnswer(outcome);
    };
    const found = (summary: GridSummary): Found => ({ serial: ++lastSerial, request, summary });
    const onPiece = (summary: GridSummary): void => answerWith({ found: found(summary) });
    void runJob(
      'Searching',
      (options) =>
        api.tables.run(request, { ...options, onPiece }).then(
          (result) => answerWith('mistake' in result ? { key, ...result } : { key, found: found(result) }),
          (error) => answerWith({ key, failure: toFailure(error) }),
        ),
      superseded,
    );
  });
  useEffect(() => {
    const abort = new AbortController();
    search(key, abort.signal);
    return () => abort.abort();
  }, [key]);

  return answer.key === key ? { ...answer, pending: false } : { found: answer.found, pending: true };
}
