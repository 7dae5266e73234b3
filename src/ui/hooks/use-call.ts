import { useEffect, useEffectEvent, useState } from 'react';
import { type Failure, toFailure } from '../../bytes/errors';
import { currentStack, useStore } from '../state/store';

export interface Answer<Input, Result> {
  /** The input that this answers. While `pending`, it is an earlier one. */
  input?: Input;
  value?: Result;
  failure?: Failure;
  pending: boolean;
}

/** Changes whenever anything about the shown stack does. */
export const useRevision = (): string =>
  useStore((state) => `${currentStack(state)?.id}.${currentStack(state)?.revision}`);

/**
 * Asks the workspace again whenever `input` (compared as JSON) or the stack changes; `undefined` asks nothing.
 * The last answer stays until the next one arrives, and a slow earlier answer never replaces a later one.
 * With `emitsDrafts`, a piece that the method emits stands in for the first answer, which is still `pending`.
 */
export function useCall<Input, Result>(
  method: (input: Input, options: { signal: AbortSignal; onPiece?(piece: unknown): void }) => Promise<Result>,
  input: NoInfer<Input> | undefined,
  { emitsDrafts = false } = {},
): Answer<Input, Result> {
  const revision = useRevision();
  const key = input === undefined ? undefined : `${revision} ${JSON.stringify(input)}`;
  const [answer, setAnswer] = useState<Omit<Answer<Input, Result>, 'pending'> & { key?: string }>({});

  const ask = useEffectEvent((signal: AbortSignal) => {
    const showDraft = (draft: unknown): void => {
      if (!signal.aborted) setAnswer((last) => (last.key && last.value ? last : { input, value: draft as Result }));
    };
    return method(input as Input, { signal, onPiece: emitsDrafts ? showDraft : undefined }).then(
      (value) => ({ key, input, value }),
      (error) => ({ key, input, failure: toFailure(error) }),
    );
  });
  useEffect(() => {
    if (key === undefined) return undefined;
    const abort = new AbortController();
    void ask(abort.signal).then((answered) => abort.signal.aborted || setAnswer(answered));
    return () => abort.abort();
  }, [key]);

  return key === undefined ? { pending: false } : { ...answer, pending: answer.key !== key };
}
