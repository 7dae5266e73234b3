import { findPlaces } from '../../workspace/search/places';
import { type FileHits, type SearchOptions, type SearchResult, searchFiles } from '../../workspace/search/search';
import type { Call } from '../../workspace/service';
import type { Row } from '../../workspace/tree/rows';
import { filesIn, type Scope } from '../../workspace/tree/scope';
import type { Workspace } from '../../workspace/workspace';

export async function contents(
  { stack, scope, ...options }: SearchOptions & { stack: number; scope: Scope },
  call: Call<FileHits[]>,
  workspace: Workspace,
): Promise<SearchResult & { fileCount: number }> {
  const catalog = workspace.catalog(stack);
  const files = await filesIn(catalog, scope);
  return { ...(await searchFiles(catalog, files, options, workspace.pool, call)), fileCount: files.length };
}

export function places(
  { stack, typed, limit }: { stack: number; typed: string; limit: number },
  _call: Call,
  workspace: Workspace,
): Promise<Row[]> {
  return findPlaces(workspace.catalog(stack), typed, limit);
}
