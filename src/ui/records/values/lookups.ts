import { useEffect } from 'react';
import { create } from 'zustand';
import type { Thumbnail } from '../../../workspace/convert/thumbnails';
import type { LinkedFile, Meaning } from '../../../workspace/links/meaning';
import { api } from '../../api';
import { useRevision } from '../../hooks/use-call';

interface Question {
  stack: number;
}

/**
 * A hook for what many cells ask at once. Their questions go to the worker together, one call at a time, so scrolling
 * leaves no queue behind. After a change to the stack, the old answer stays until the new one is here.
 */
function batched<Asked extends Question, Answer>(
  ask: (stack: number, questions: Asked[]) => Promise<Answer[]>,
  capacity: number,
): (question: Asked) => Answer | undefined {
  const known = new Map<string, { revision: string; answer?: Answer }>();
  const useKnown = create(() => ({ known }));
  const waiting = new Set<{ key: string; revision: string }>();
  let isAsking = false;

  async function askWaiting(): Promise<void> {
    isAsking = true;
    // The call is delayed, so that it includes the questions of the other cells in this rendering.
    await Promise.resolve();
    for (const { revision } of waiting) {
      const batch = [...waiting].filter((other) => other.revision === revision);
      for (const asked of batch) waiting.delete(asked);
      const keys = [...new Set(batch.map(({ key }) => key))];
      const questions = keys.map((key): Asked => JSON.parse(key));
      // Without an answer a value is shown as it is stored. The job that reads the texts reports why.
      const answers = await ask(questions[0].stack, questions).catch(() => []);
      if (known.size > capacity) known.clear();
      for (const [index, key] of keys.entries()) known.set(key, { revision, answer: answers[index] });
      useKnown.setState({ known });
    }
    isAsking = false;
  }

  return function useAnswer(question) {
    const [key, revision] = [JSON.stringify(question), useRevision()];
    const entry = useKnown((state) => state.known.get(key));
    const isCurrent = entry?.revision === revision;
    useEffect(() => {
      if (isCurrent) return undefined;
      const asked = { key, revision };
      waiting.add(asked);
      if (!isAsking) void askWaiting();
      return () => void waiting.delete(asked);
    }, [key, revision, isCurrent]);
    return entry?.answer;
  };
}

export const useMeaning = batched<Question & { value: string }, Meaning | undefined>(
  (stack, questions) => api.links.meanings({ stack, values: questions.map(({ value }) => value) }),
  50_000,
);

export const useThumbnail = batched<Pick<LinkedFile, 'stack' | 'file'>, Thumbnail>(
  (stack, questions) => api.media.thumbnails({ stack, files: questions.map(({ file }) => file) }),
  1000,
);
