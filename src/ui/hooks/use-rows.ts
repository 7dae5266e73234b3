import { useState } from 'react';
import type { Failure } from '../../bytes/errors';
import type { Page, RowRange } from '../../library/page/tree';
import { useCall } from './use-call';

/** Rows are asked for in whole blocks, with one to spare on each side. */
const BLOCK = 48;

export interface PagedRows<Input, Row> {
  /** Unknown until the first answer. */
  total?: number;
  rowAt(index: number): Row | undefined;
  /** The rows in hand, and what they answer. */
  loaded: readonly Row[];
  input?: Input & RowRange;
  /** For `VirtualList.onRange`. */
  onRange(first: number, last: number): void;
  failure?: Failure;
  pending: boolean;
}

/** The part of a long list that is on screen. The list itself stays in the worker. */
export function useRows<Input extends RowRange, Row>(
  method: (input: Input, options: { signal: AbortSignal }) => Promise<Page<Row>>,
  list: NoInfer<Omit<Input, keyof RowRange>>,
): PagedRows<Input, Row> {
  const [range, setRange] = useState<RowRange>({ start: 0, count: 2 * BLOCK });
  const { value, input, failure, pending } = useCall(method, { ...list, ...range } as Input);
  return {
    total: value?.total,
    rowAt: (index) => value?.rows[index - (input?.start ?? 0)],
    loaded: value?.rows ?? [],
    input,
    onRange(first, last) {
      const start = Math.max(0, Math.floor(first / BLOCK) - 1) * BLOCK;
      const count = (Math.floor(last / BLOCK) + 2) * BLOCK - start;
      // Rows that are in hand, or on their way, are not asked for again.
      if (start < range.start || start + count > range.start + range.count) setRange({ start, count });
    },
    failure,
    pending,
  };
}
