import { invalid } from '../bytes/errors';
import { printable } from '../library/findings';
import { patternOf } from '../library/search';
import { plural } from '../model/wording';
import type { Hit, SearchOptions } from '../node';
import { sayIfNoneMatches } from './matching';
import type { StackOptions } from './options';
import { withSession } from './session';
import { printLines, say, sayFindings, watched } from './terminal';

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
    const stack = await session.open(archives);
    sayIfNoneMatches(stack, call.match);
    const { searched, filesWithHits, hitCount, isCapped, findings, notes } = await stack.search(options, (hits) =>
      printLines(hits, (hit) => lineOf(hit, call)),
    );
    sayFindings(findings);
    for (const note of notes) say(note);
    const found = plural(filesWithHits, 'file') + (call.files ? ' with hits' : ` with ${plural(hitCount, 'hit')}`);
    say(
      isCapped
        ? `stopped at --max-hits, with more to find: ${found}`
        : `${found}; ${plural(searched, 'file')} searched`,
    );
  });
}

function optionsOf({ text, regex, hex, mentions, matchCase, match, maxHits, files }: SearchCall): SearchOptions {
  const pattern = { text, regex, hex, mentions, matchCase };
  if ((text ?? regex ?? hex ?? mentions) === undefined)
    throw invalid('say what to search for, with --text, --regex, --hex or --mentions');
  // A slip in the pattern should not have to wait for a game to open.
  patternOf(pattern);
  if (maxHits !== undefined && !/^0*[1-9]\d*$/.test(maxHits)) {
    throw invalid(`--max-hits takes a whole number from 1 up, not "${maxHits}"`);
  }
  return {
    ...pattern,
    ...watched(),
    match,
    maxHits: Number(maxHits ?? Infinity),
    maxHitsPerFile: files ? 1 : Infinity,
  };
}

function lineOf({ place, ...hit }: Hit, { files, json }: SearchCall): string {
  const { path, archive, variant } = hit;
  if (json) return JSON.stringify(files ? { path, archive, variant } : hit);
  if (files) return printable(path);
  return printable(`${path}:${place}: ${hit.before}${hit.match}${hit.after}`.replaceAll('\t', ' '));
}
