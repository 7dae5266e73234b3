import { contentOf } from '../../workspace/decode/content';
import { findPlaces } from '../../workspace/search/places';
import { type FileHits, type SearchOptions, type SearchResult, searchFiles } from '../../workspace/search/search';
import { type Range, textRangeOf } from '../../workspace/search/text-range';
import type { Call } from '../../workspace/service';
import type { Row } from '../../workspace/tree/rows';
import { filesIn, type Scope } from '../../workspace/tree/scope';
import type { Workspace } from '../../workspace/workspace';
import type { FileAddress } from './files';

export async function contents(
  { stack, scope, ...options }: SearchOptions & { stack: number; scope: Scope },
  call: Call<FileHits[]>,
  workspace: Workspace,
): Promise<SearchResult & { fileCount: number }> {
  const catalog = workspace.catalog(stack);
  const files = await filesIn(catalog, scope);
  return { ...(await searchFiles(catalog, files, options, workspace.pool, call)), fileCount: files.length };
}

export async function textRange(
  { stack, file, bytes, encoding }: FileAddress & { bytes: Range; encoding: string },
  _call: Call,
  workspace: Workspace,
): Promise<Range> {
  const catalog = workspace.catalog(stack);
  const { source } = await contentOf(catalog, catalog.fileOf(file), workspace.host);
  return textRangeOf(source, bytes, encoding);
}

export function places(
  { stack, typed, limit }: { stack: number; typed: string; limit: number },
  _call: Call,
  workspace: Workspace,
): Promise<Row[]> {
  return findPlaces(workspace.catalog(stack), typed, limit);
}
