import type { Bytes } from '../../bytes/arrays';
import { concerning, invalid } from '../../bytes/errors';
import type { Decoded } from '../../model/asset';
import { Mark, UNKNOWN_SIZE } from '../../model/entries';
import type { Field } from '../../model/records';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { OpenedEntry } from '../../workspace/bulk/open-item';
import { convertInPool } from '../../workspace/convert/in-pool';
import { openFile } from '../../workspace/decode/content';
import { decodeFile, decodeInPool, readingOf } from '../../workspace/decode/decode';
import type { Host } from '../../workspace/host';
import type { Catalog } from '../../workspace/stack/catalog';
import { edit, removeFiles, renameFile } from '../edit';
import { jobOf } from '../session';
import type { ConvertOptions, DecodeOptions, LinkOptions } from '../types/options';
import type { Converted, LinkResult } from '../types/results';
import type { StackFile } from '../types/stack';
import type { StackHandle } from './handle';

/** These take long to decode and are plain data, so a thread of the pool can do it. */
const SLOW_SHAPES: readonly ShapeKind[] = ['picture', 'animation', 'scene'];

export class FileObject implements StackFile {
  readonly #handle: StackHandle;
  #catalog: Catalog;
  #number: number;

  constructor(handle: StackHandle, catalog: Catalog, number: number) {
    this.#handle = handle;
    this.#catalog = catalog;
    this.#number = number;
  }

  /** Its number in the stack's present catalog. */
  static numberOf(file: StackFile): number {
    return (file as FileObject).#locate()[1];
  }

  /** An edit makes a new catalog, in which files have other numbers. */
  #locate(): [Catalog, number] {
    const { catalog } = this.#handle;
    if (catalog !== this.#catalog) {
      const number = catalog.fileOf(this.#catalog.refOf(this.#number));
      if (catalog.marks(number) & Mark.removed) throw invalid(`${this.#catalog.path(this.#number)} has been removed`);
      this.#catalog = catalog;
      this.#number = number;
    }
    return [catalog, this.#number];
  }

  get #host(): Host {
    return this.#handle.session.workspace.host;
  }

  get path(): string {
    const [catalog, file] = this.#locate();
    return catalog.path(file);
  }

  get size(): number | undefined {
    const [catalog, file] = this.#locate();
    return catalog.size(file) === UNKNOWN_SIZE ? undefined : catalog.size(file);
  }

  get storedSize(): number {
    const [catalog, file] = this.#locate();
    return catalog.storedSize(file);
  }

  get archive(): string {
    const [catalog, file] = this.#locate();
    return catalog.layerOf(file).name;
  }

  get variant(): string | undefined {
    const [catalog, file] = this.#locate();
    return catalog.variant(file) || undefined;
  }

  get marks(): string[] {
    const [catalog, file] = this.#locate();
    const marks = catalog.marks(file);
    return marks ? Object.entries(Mark).flatMap(([name, mark]) => (marks & mark ? name : [])) : [];
  }

  #open(): Promise<OpenedEntry> {
    return openFile(...this.#locate(), this.#host);
  }

  /** Names the file in the error, which would not say which of many it is about. */
  async #named<T>(work: () => Promise<T>): Promise<T> {
    const { path } = this;
    return work().catch((error) => Promise.reject(concerning(path, error)));
  }

  bytes(): Promise<Bytes> {
    return this.#named(async () => this.#own(await (await this.#open()).readFile()));
  }

  /** The bytes of an edit are the stack's own, and a view may lie in a larger buffer, so the caller gets copies of those. */
  #own(bytes: Bytes): Bytes {
    const [catalog, file] = this.#locate();
    const isShared = catalog.layerOf(file).edits.count > 0 || bytes.length < bytes.buffer.byteLength;
    return isShared ? bytes.slice() : bytes;
  }

  stream(): ReadableStream<Bytes> {
    let chunks: AsyncGenerator<Bytes> | undefined;
    return new ReadableStream({
      pull: (controller) =>
        this.#named(async () => {
          chunks ??= (await this.#open()).streamFile();
          const { done, value } = await chunks.next();
          if (done) controller.close();
          else controller.enqueue(this.#own(value));
        }),
      cancel: async () => void (await chunks?.return(undefined)),
    });
  }

  shapes(): Promise<ShapeKind[]> {
    return this.#named(
      async () => Object.keys((await readingOf(...this.#locate(), this.#host))?.decoders ?? {}) as ShapeKind[],
    );
  }

  decode<Kind extends ShapeKind>(kind: Kind, options: DecodeOptions = {}): Promise<Decoded<Shapes[Kind]>> {
    return this.#named(async () => {
      const { workspace } = this.#handle.session;
      const { settings = {} } = options;
      if (SLOW_SHAPES.includes(kind))
        return decodeInPool(...this.#locate(), workspace, kind, settings, jobOf(options, 'Decoding'));
      const decoded = await decodeFile(...this.#locate(), workspace.host, kind, settings);
      // The workspace keeps recent shapes, and a record is there to be changed and handed back.
      return kind === 'record' ? structuredClone(decoded) : decoded;
    });
  }

  convert(format: Parameters<StackFile['convert']>[0], options: ConvertOptions = {}): Promise<Converted> {
    const { settings = {}, action, direction } = options;
    return this.#named(async () => {
      const conversion = { format, settings, action, direction };
      const { bytes, warnings } = await convertInPool(
        ...this.#locate(),
        this.#handle.session.workspace,
        conversion,
        jobOf(options, 'Converting'),
      );
      return { bytes, warnings };
    });
  }

  needs(options: LinkOptions = {}): Promise<LinkResult> {
    return this.#links('linksFrom', options);
  }

  usedBy(options: LinkOptions = {}): Promise<LinkResult> {
    return this.#links('linksTo', options);
  }

  async #links(direction: 'linksFrom' | 'linksTo', options: LinkOptions): Promise<LinkResult> {
    const find = (await import('../links'))[direction];
    const { session, stack } = this.#handle;
    const job = jobOf(options, 'Finding links');
    return find(session.workspace, stack, FileObject.numberOf(this), options.transitive ?? false, job);
  }

  setFields(fields: readonly Field[]): Promise<void> {
    return this.#handle.edit((workspace, stack) =>
      edit(workspace, stack, `Edit ${this.path}`, async (draft) => {
        const [catalog, file] = this.#locate();
        if (!catalog.layerOf(file).archive.records) throw invalid(`${this.path} is no record of a database`);
        await draft.setRecord(file, fields, (await this.decode('record')).shape.fields);
      }),
    );
  }

  rename(path: string): Promise<void> {
    return this.#handle.edit((workspace, stack) => renameFile(workspace, stack, FileObject.numberOf(this), path));
  }

  remove(): Promise<void> {
    return this.#handle.edit((workspace, stack) => removeFiles(workspace, stack, [FileObject.numberOf(this)]));
  }
}
