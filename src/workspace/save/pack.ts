import { equalBytes } from '../../bytes/arrays';
import { LIMITS } from '../../bytes/limits';
import { CODE_PAGES, decodeText, loadEncoder } from '../../codecs/text';
import type { Job } from '../../model/job';
import { baseName, extensionOf, foldPath } from '../../model/paths';
import { plural } from '../../model/wording';
import { openFile } from '../decode/content';
import type { Draft } from '../edits/draft';
import { saverOf } from '../edits/naming';
import { planExport } from '../export/plan';
import { parseReport } from '../export/report';
import { REPORT_NAME } from '../findings';
import { rulesFor } from '../importing/field-types';
import { Problems } from '../importing/problems';
import { importRecords } from '../importing/record-import';
import type { Input } from '../stack/layer';
import type { Workspace } from '../workspace';

/** What an export adds to the second file of one name. */
const COPY_NUMBER = / \(\d+\)(?=\.\w+$)/;
/** What an export puts for bytes of a name that are no character of its code page. */
const UNREADABLE = '\uFFFD';
/** What an export writes into until a file is whole, and leaves behind if it is killed. */
const UNFINISHED = /(?:^|\/)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.unfinished$/;
/** What desktops leave in folders. */
const LITTER = /(?:^|\/)(?:\.DS_Store|\.git\/.*)$/;

/**
 * Puts a folder's files into the archives of a draft, undoing what an export did to them:
 * renames, the report, the format's own lists. A file that equals its entry is no edit. Returns notes on what stayed out.
 */
export async function packInto(
  draft: Draft,
  workspace: Workspace,
  inputs: readonly Input[],
  job: Job,
  guessesTypes = false,
): Promise<string[]> {
  const { catalog } = draft;
  const { host } = workspace;
  const report = inputs.find(({ path }) => path === REPORT_NAME);
  const reportText = report && decodeText(await host.open(report.source).read(0, LIMITS.assetBytes), 'utf-8');
  const { isReport, storedPaths, incomplete, codePage, hasTextAsStored } = parseReport(reportText ?? '');
  const codePageOf = await loadNameCodePages(codePage);
  const { paths } = await planExport(catalog, [...catalog.files], 'anywhere', job);
  const exported = new Map(Array.from(paths, ([file, path]) => [path, file]));
  const savers = await Promise.all(catalog.layers.filter(({ decoder }) => decoder.loadSaver).map(saverOf));
  const holdsRecords = catalog.layers.some(({ original }) => original.records);
  const extensions = holdsRecords ? rulesFor(workspace, catalog).files.extensions : undefined;
  const storesHashes = catalog.layers.some(({ original }) => original.names);
  const isPlaceholder = (path: string): boolean =>
    catalog.layers.some(({ original }) => original.names?.isPlaceholder(baseName(path).replace(COPY_NUMBER, '')));

  const notes: string[] = [];
  const problems = new Problems();
  /** A renamed file gives way to one that kept its name. */
  const taken = new Set(inputs.flatMap(({ path }) => (storedPaths.has(path) ? [] : foldPath(path))));
  const records: Input[] = [];
  const litter: string[] = [];
  const total = inputs.reduce((sum, { source }) => sum + source.size, 0);
  let done = 0;
  for (const input of inputs) {
    job.signal.throwIfAborted();
    job.progress((done += input.source.size), total);
    const { path, source } = input;
    const file = exported.get(path);
    const stored = storedPaths.get(path);
    if ((input === report && isReport) || savers.some((saver) => saver.isGenerated?.(stored ?? path))) continue;

    if (LITTER.test(path) && file === undefined) litter.push(path);
    else if (UNFINISHED.test(path) && file === undefined)
      notes.push(`${path} was left out: it is the rest of an export that was stopped, so other files may be missing`);
    else if (incomplete.has(path)) notes.push(`${path} was left out: it is only the start of a damaged entry`);
    else if (extensions && Object.values(extensions).includes(extensionOf(path))) {
      records.push({ source, path: file === undefined ? (stored ?? path) : catalog.path(file) });
    } else if (!draft.takesFiles)
      notes.push(`${path} was left out: a database holds only .${extensions?.record} records`);
    else if (file !== undefined) {
      if (!(await isSameContent(draft, file, input, workspace))) await draft.replace(file, source);
    } else if (isPlaceholder(path) || path.includes(UNREADABLE)) {
      notes.push(
        `${path} was left out: its real name is not known, so it can only replace its entry in the archive it came from`,
      );
    } else if (stored !== undefined && storesHashes && taken.has(foldPath(stored))) {
      notes.push(
        `${path} was left out: it is another copy of ${stored}, such as that of another locale, so it can only replace its entry in the archive it came from (--base)`,
      );
    } else {
      if (stored !== undefined) taken.add(foldPath(stored));
      await (stored === undefined
        ? draft.put(path, source, codePageOf(path))
        : draft.putVerbatim(stored, source, codePageOf(stored))
      ).catch((error: unknown) => problems.add(error));
    }
  }
  if (litter.length > 0)
    draft.notes.push(`left out: ${plural(litter.length, 'file')} of Git or the Finder, first ${litter[0]}`);
  if (records.length > 0)
    await importRecords(draft, workspace, records, job, { problems, areAsStored: hasTextAsStored, guessesTypes });
  problems.throwIfAny();
  return notes;
}

/** Gives the code page of an export's names for each path that it can have given. Any other path is the user's own. */
async function loadNameCodePages(codePage: string | undefined): Promise<(path: string) => string | undefined> {
  if (!codePage || !Object.hasOwn(CODE_PAGES, codePage)) return () => undefined;
  const encode = await loadEncoder(codePage);
  return (path) => (/\P{ASCII}/u.test(path) && encode(path.normalize('NFC')) ? codePage : undefined);
}

async function isSameContent(
  { catalog }: Draft,
  file: number,
  { source }: Input,
  { host }: Workspace,
): Promise<boolean> {
  if (catalog.size(file) !== source.size) return false;
  const given = host.open(source);
  let offset = 0;
  try {
    for await (const chunk of (await openFile(catalog, file, host)).stream()) {
      if (!equalBytes(chunk, await given.read(offset, chunk.length))) return false;
      offset += chunk.length;
    }
    return true;
  } catch {
    // An entry that cannot be read is replaced.
    return false;
  }
}
