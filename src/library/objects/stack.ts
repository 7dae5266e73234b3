import { utf8 } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';
import { factText } from '../../model/fact-text';
import { lossesOf } from '../../workspace/findings';
import { type GlobMatcher, loadGlobMatcher } from '../../workspace/tree/filter';
import { edit } from '../edit';
import { plainFindings } from '../findings';
import { factsOf } from '../info';
import { type OpenedStack, openStack } from '../opening';
import type { SaveSubject } from '../save';
import { jobOf, type Session } from '../session';
import { measureFiles } from '../sizes';
import type {
  CheckOptions,
  DiffOptions,
  ExportOptions,
  JobOptions,
  OpenOptions,
  QueryOptions,
  SaveOptions,
  SearchOptions,
  Source,
} from '../types/options';
import type { ExportResult, Finding, Hit, QueryResult, SaveResult, SearchResult, VerifyResult } from '../types/results';
import type { Diff, Stack, StackFile } from '../types/stack';
import { verifyStack } from '../verify';
import { exportToFolderOrStream, type FolderOrStream } from './export';
import { FileObject } from './file';
import { StackHandle } from './handle';

const isSource = (value: unknown): value is Source => typeof value === 'string' || value instanceof Blob;

/** Checked, since JavaScript callers are likely to try bytes. */
function listOf(sources: Source | Iterable<Source>): Source[] {
  if (isSource(sources)) return [sources];
  const list = sources?.[Symbol.iterator] && !ArrayBuffer.isView(sources) ? [...sources] : undefined;
  if (!list?.every(isSource)) throw invalid('a source is a path, a File or a Blob. Give bytes as new Blob([bytes])');
  return list;
}

/** Opens a stack that has `session` to itself. */
export async function openIn(
  session: Session,
  sources: Source | Iterable<Source>,
  options: OpenOptions,
): Promise<Stack> {
  try {
    return await publicStack(session, await openStack(session, listOf(sources), options));
  } catch (error) {
    session.close();
    throw error;
  }
}

export const publicStack = async (session: Session, { stack, notes }: OpenedStack): Promise<Stack> =>
  new StackObject(new StackHandle(session, stack.id), notes, await loadGlobMatcher(stack.layers));

/** The larger use cases are loaded on first use, so that a program that only reads starts quickly. */
class StackObject implements Stack {
  readonly #handle: StackHandle;
  readonly #matchGlob: GlobMatcher;

  constructor(
    handle: StackHandle,
    readonly notes: string[],
    matchGlob: GlobMatcher,
  ) {
    this.#handle = handle;
    this.#matchGlob = matchGlob;
  }

  get archives(): string[] {
    return this.#handle.catalog.layers.map(({ name }) => name);
  }

  get losses(): Finding[] {
    return plainFindings(lossesOf(this.#handle.catalog));
  }

  info(): ReturnType<Stack['info']> {
    return this.#handle.catalog.layers.map((layer) => ({
      archive: layer.name,
      format: layer.archive.kind,
      size: layer.size,
      entryCount: layer.archive.entries.count - layer.edits.removedCount,
      facts: factsOf(layer).map((fact) => ({
        label: fact.label,
        value: 'text' in fact ? fact.text : fact.number,
        text: factText(fact),
      })),
      warnings: [...layer.archive.warnings],
    }));
  }

  #matching(glob: string | undefined): number[] {
    const { catalog } = this.#handle;
    return glob === undefined ? Array.from(catalog.files) : this.#matchGlob(catalog, glob);
  }

  files(glob?: string): StackFile[] {
    const { catalog } = this.#handle;
    return this.#matching(glob).map((file) => new FileObject(this.#handle, catalog, file));
  }

  file(path: string): StackFile | undefined {
    const { catalog } = this.#handle;
    const file = catalog.find(path.replaceAll('\\', '/'));
    return file === undefined ? undefined : new FileObject(this.#handle, catalog, file);
  }

  async measure(files: readonly StackFile[], options: JobOptions = {}): ReturnType<Stack['measure']> {
    const { catalog, session } = this.#handle;
    const unsized = files.filter(({ size }) => size === undefined);
    const numbers = unsized.map(FileObject.numberOf);
    const { sizes, findings } = await measureFiles(
      catalog,
      numbers,
      session.workspace.pool,
      jobOf(options, 'Measuring'),
    );
    return {
      sizes: new Map(unsized.map((file, index) => [file, sizes.get(numbers[index]) ?? null])),
      findings: plainFindings(findings),
    };
  }

  async query(where: string, options: QueryOptions = {}): Promise<QueryResult> {
    const { queryStack } = await import('../query');
    return queryStack(this.#handle.session.workspace, this.#handle.stack, where, options);
  }

  async search(options: SearchOptions, onHits: (hits: Hit[]) => unknown): Promise<SearchResult> {
    const { searchContents } = await import('../search');
    const { catalog, session } = this.#handle;
    return searchContents(catalog, this.#matching(options.match), options, session.workspace.pool, onHits);
  }

  async diff(later: Stack, options: DiffOptions = {}): Promise<Diff> {
    return (await import('./diff')).diffOf(this.#handle, (later as StackObject).#handle, options);
  }

  async verify(options: JobOptions = {}): Promise<VerifyResult> {
    const { session, stack } = this.#handle;
    const result = await verifyStack(session.workspace, stack, jobOf(options, 'Verifying'));
    return { ...result, findings: plainFindings(result.findings) };
  }

  async check(options: CheckOptions = {}): ReturnType<Stack['check']> {
    const { checkStack } = await import('../check');
    const { session, stack } = this.#handle;
    const result = await checkStack(session.workspace, stack, options.scope ?? 'mod', jobOf(options, 'Checking'));
    const findings = result.findings.map(({ places, ...finding }) => ({
      ...finding,
      places: places.map(({ path, field }) => ({ path, ...(field !== undefined && { field }) })),
    }));
    return { ...result, findings };
  }

  async export(to: FolderOrStream, options: ExportOptions = {}): Promise<ExportResult> {
    const { session, stack, catalog } = this.#handle;
    const matching = this.#matching(options.match);
    if (!options.withNeeds) return exportToFolderOrStream(session, catalog, matching, to, options, []);
    const { filesOfAlias, withNeeds } = await import('../links');
    const job = jobOf(options, 'Finding links');
    const roots =
      matching.length > 0 ? matching : await filesOfAlias(session.workspace, stack, options.match ?? '', job);
    const { files, findings } = await withNeeds(session.workspace, stack, roots, job);
    return exportToFolderOrStream(session, catalog, files, to, options, findings);
  }

  write(path: string, content: Uint8Array | string): Promise<void> {
    const bytes = typeof content === 'string' ? utf8(content) : new Uint8Array(content);
    return this.#handle.edit((workspace, stack) =>
      edit(workspace, stack, `Add ${path}`, (draft) => draft.put(path, bytes)),
    );
  }

  /** A lone archive keeps all that it has beside its files. */
  get #subject(): SaveSubject {
    const { layers } = this.#handle.catalog;
    return layers.length === 1 ? { layer: layers[0] } : { merged: true };
  }

  async save(path: string, options: SaveOptions = {}): Promise<SaveResult> {
    const { saveToDisk } = await import('../new-archive');
    return saveToDisk(this.#handle.session, this.#handle.stack, this.#subject, path, options);
  }

  async saveAsFile(name: string, options: SaveOptions = {}): ReturnType<Stack['saveAsFile']> {
    const { saveToMemory } = await import('../new-archive');
    return saveToMemory(this.#handle.session, this.#handle.stack, this.#subject, name, options);
  }

  async close(): Promise<void> {
    const { session, id } = this.#handle;
    session.workspace.closeStack(id);
    if (session.workspace.stacks.length === 0) session.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
