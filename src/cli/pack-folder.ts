import { invalid } from '../bytes/errors';
import { SeveralProblems } from '../library/node/pack';
import { formatSize, plural } from '../model/wording';
import { pack } from '../node';
import { openOptionsOf, type StackOptions, type WritingOptions } from './options';
import { Exit, say, sayFindings } from './terminal';

export interface PackCall extends StackOptions, WritingOptions {
  out: string;
  base?: string;
  exclude?: string[];
  remove?: string[];
  guessTypes?: boolean;
}

export async function runPack(folder: string, call: PackCall): Promise<void> {
  const { out, base, game, encrypt, target, exclude, remove, guessTypes, overwrite } = call;
  const options = { ...openOptionsOf(call), base, game, encrypt, target, exclude, remove, guessTypes, overwrite };
  const { entryCount, size, changed, leftOut, losses, notes } = await pack(folder, out, options).catch(
    (error: unknown) => {
      if (!(error instanceof SeveralProblems)) throw error;
      for (const line of error.lines) say(line);
      throw invalid(`${out} was not written, because of these ${plural(error.lines.length, 'problem')}`);
    },
  );
  sayFindings(losses);
  for (const note of [...leftOut, ...notes]) say(note);
  if (leftOut.length > 0) process.exitCode = Exit.partly;
  say(`${out} written (${formatSize(size)}): ${plural(entryCount, 'entry', 'entries')}, ${changed} from ${folder}`);
}
