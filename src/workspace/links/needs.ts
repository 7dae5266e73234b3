import { inTurns, type Job } from '../../model/job';
import type { Stack } from '../stack/stack';
import type { Workers } from './asset-links';
import { type LinkGraph, partialGraphOf } from './graph';

/** What some files need, directly or through others. */
export interface Needs {
  graph: LinkGraph;
  /** The files that were asked about, and then all that they need and the stack has. */
  files: number[];
  /** Each needed target once, the nearest first, with the use that first leads to it. `depth` is 1 for a direct need. */
  reached: { target: number; use: number; depth: number }[];
}

/** Reads only the files that it reaches, a step at a time. */
export async function needsOf(
  stack: Stack,
  roots: readonly number[],
  workers: Workers,
  job: Job,
  maxDepth = Infinity,
): Promise<Needs> {
  const graph = partialGraphOf(stack);
  const seen = new Set(roots);
  const needs: Needs = { graph, files: [...seen], reached: [] };
  for (let start = 0, depth = 1; start < needs.files.length && depth <= maxDepth; depth++) {
    const step = needs.files.slice(start);
    start = needs.files.length;
    await graph.read(step, workers, job);
    await inTurns(step, job, (file) => {
      for (const use of graph.usesBy(file)) {
        const target = graph.targetOf(use);
        if (seen.has(target)) continue;
        seen.add(target);
        needs.reached.push({ target, use, depth });
        if (!graph.missing.has(target)) needs.files.push(target);
      }
    });
  }
  return needs;
}

/** The archives that are not open and would hold some of what is needed. */
export const unopenedArchivesOf = ({ graph, reached }: Needs): string[] => [
  ...new Set(reached.flatMap(({ target }) => graph.missing.get(target)?.unopenedArchive ?? [])),
];
