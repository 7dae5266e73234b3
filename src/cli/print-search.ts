import { invalid } from '../bytes/errors';
import { plural } from '../model/wording';
import { printable } from '../workspace/findings';
import { describePieces, type Hit, placeOf } from '../workspace/search/hits';
import { checkPattern, type Pattern } from '../workspace/search/pattern';
import { type FileHits, type SearchOptions, searchFiles } from '../workspace/search/search';
import type { FileRow } from '../workspace/tree/rows';
import { matchingFiles } from './matching';
import type { StackOptions } from './options';
import { withSession } from './session';
import { printLines, say, sayFindings, terminalJob } from './terminal';

export interface SearchCall extends StackOptions {
  text?: string;
  regex?: string;
  hex?: string;
  mentions?: string;
  matchCase?: boolean;
  match?: string;
  maxHits?: string;
  files?: boolean;
  json?: boolean;
}

export async function printSearch(archives: string[], call: SearchCall): Promise<void> {
  const options = optionsOf(call);
  await withSession(call, async (session) => {
    const { catalog } = await session.openStack(archives);
    const files = await matchingFiles(catalog, call.match);
    const filesWithHits = new Set<number>();
    let hitCount = 0;
    const emit = (piece: FileHits[]): Promise<void> => {
      for (const { file } of piece) filesWithHits.add(catalog.fileOf(file.ref));
      const lines = piece.flatMap(({ file, hits }) => hits.map((hit) => lineOf(file, hit, call)));
      hitCount += lines.length;
      return printLines(lines, (line) => line);
    };
    const job = { ...terminalJob('Searching'), emit };
    const { findings, isCapped, searchedInPieces } = await searchFiles(
      catalog,
      files,
      options,
      session.workspace.pool,
      job,
    );
    sayFindings(findings);
    for (const path of searchedInPieces) say(printable(describePieces(path)));
    const found = plural(filesWithHits.size, 'file') + (call.files ? ' with hits' : ` with ${plural(hitCount, 'hit')}`);
    say(
      isCapped
        ? `stopped at --max-hits, with more to find: ${found}`
        : `${found}; ${plural(files.length, 'file')} searched`,
    );
  });
}

function optionsOf({ text, regex, hex, mentions, matchCase, maxHits, files }: SearchCall): SearchOptions {
  const given = Object.entries({ text, regex, hex, mention: mentions }).find(([, typed]) => typed !== undefined);
  if (!given) throw invalid('say what to search for, with --text, --regex, --hex or --mentions');
  const pattern = { kind: given[0], text: given[1], matchCase } as Pattern;
  checkPattern(pattern);
  if (maxHits !== undefined && !/^0*[1-9]\d*$/.test(maxHits)) {
    throw invalid(`--max-hits takes a whole number from 1 up, not "${maxHits}"`);
  }
  return { pattern, maxHits: Number(maxHits ?? Infinity), maxHitsPerFile: files ? 1 : Infinity };
}

function lineOf({ path, origin, variant }: FileRow, hit: Hit, { files, json }: SearchCall): string {
  if (json) return JSON.stringify({ path, ...(!files && hit), archive: origin, variant: variant || undefined });
  if (files) return printable(path);
  return printable(`${path}:${placeOf(hit)}: ${hit.before}${hit.match}${hit.after}`.replaceAll('\t', ' '));
}
