import { type Bytes, standalone } from '../../bytes/arrays';
import { concerning } from '../../bytes/errors';
import type { Fact } from '../../model/archive';
import type { Decoded } from '../../model/asset';
import type { Spelling } from '../../model/paths';
import { baseName } from '../../model/paths';
import type { ShapeKind, Shapes } from '../../model/shapes';
import { fileBytesOf } from '../../workspace/bulk/open-item';
import { contentOf, openFile } from '../../workspace/decode/content';
import { decodeAndKeep, decodeFile, decodeInPool, type Settings } from '../../workspace/decode/decode';
import { detailsOf, type FileDetails } from '../../workspace/decode/details';
import { movingPixels } from '../../workspace/decode/large-buffers';
import type { Call } from '../../workspace/service';
import type { Catalog, FileRef } from '../../workspace/stack/catalog';
import { successorOf, winnerOf } from '../../workspace/stack/winners';
import type { Workspace } from '../../workspace/workspace';
import { factsOf } from '../info';

export interface FileAddress {
  stack: number;
  file: FileRef;
}

/** A file with the choices that it is decoded under. */
export interface ShapeAddress extends FileAddress {
  settings: Settings;
}

/** These can be huge, so they stay in the worker and their viewers ask for the part on screen. */
type HeldShape = 'table' | 'structure';
export type SentShapes = { [Kind in ShapeKind]: Kind extends HeldShape ? undefined : Shapes[Kind] };

export function details({ stack, file }: FileAddress, _call: Call, workspace: Workspace): Promise<FileDetails> {
  const catalog = workspace.catalog(stack);
  return detailsOf(catalog, catalog.fileOf(file), workspace.host);
}

export function path(
  { stack, file, spelling }: FileAddress & { spelling?: Spelling },
  _call: Call,
  workspace: Workspace,
): string {
  const catalog = workspace.catalog(stack);
  return catalog.path(catalog.fileOf(file), spelling);
}

/** A file that wins in its stack, with its path. */
export interface Winner {
  file: FileRef;
  path: string;
  /** False for an entry that only deletes the path. */
  isShown: boolean;
  /** Whether an edit has added it to its archive, as it does with a copy in a mod. */
  isAdded: boolean;
}

const winnerAt = (catalog: Catalog, file: number): Winner => ({
  file: catalog.refOf(file),
  path: catalog.path(file),
  isShown: catalog.isShown(file),
  isAdded: catalog.entryOf(file) >= catalog.layerOf(file).original.entries.count,
});

/** Nothing for a shadowed copy. */
export function asWinner({ stack, file: ref }: FileAddress, _call: Call, workspace: Workspace): Winner | undefined {
  const catalog = workspace.catalog(stack);
  const file = catalog.fileOf(ref);
  return winnerOf(catalog, file) === file ? winnerAt(catalog, file) : undefined;
}

/** For each file that won before the stack changed, the one that wins in its place now. */
export function successors(
  { stack, files }: { stack: number; files: readonly { file: FileRef; path?: string }[] },
  _call: Call,
  workspace: Workspace,
): (Winner | undefined)[] {
  const catalog = workspace.catalog(stack);
  return files.map((former) => {
    const file = successorOf(catalog, former.file, former.path);
    return file === undefined ? undefined : winnerAt(catalog, file);
  });
}

/** It may emit a part of the shape first, to be shown meanwhile. */
export async function decode(
  { stack, file, kind, settings }: ShapeAddress & { kind: ShapeKind },
  call: Call<Decoded<SentShapes[ShapeKind]>>,
  workspace: Workspace,
): Promise<Decoded<SentShapes[ShapeKind]>> {
  const catalog = workspace.catalog(stack);
  const number = catalog.fileOf(file);
  // A structure is read as it is browsed, so it cannot cross from another thread.
  if (kind === 'structure')
    return { ...(await decodeFile(catalog, number, workspace.host, kind, settings)), shape: undefined };
  if (kind === 'table')
    return { ...(await decodeAndKeep(catalog, number, workspace, kind, settings, call)), shape: undefined };
  return movingPixels(await decodeInPool(catalog, number, workspace, kind, settings, call, call.emit), kind);
}

/** Makes search and converting exports read a file as its viewer does. Without `encoding`, the choice is taken back. */
export function chooseEncoding(
  { file, encoding }: { file: FileRef; encoding?: string },
  _call: Call,
  workspace: Workspace,
): void {
  const { chosenEncodings } = workspace.locate(file.layer).layer;
  if (encoding) chosenEncodings.set(file.entry, encoding);
  else chosenEncodings.delete(file.entry);
}

export function facts({ file }: FileAddress, _call: Call, workspace: Workspace): Promise<Fact[]> {
  return workspace.locate(file.layer).layer.archive.describeEntry(file.entry);
}

export function archiveFacts(layer: number, _call: Call, workspace: Workspace): Fact[] {
  return factsOf(workspace.locate(layer).layer);
}

/** Emits a file as it is saved. With `partial`, it is what could be read of a cut one. */
export async function stream(
  { stack, file: ref, partial }: FileAddress & { partial: boolean },
  call: Call<Bytes>,
  workspace: Workspace,
): Promise<void> {
  const catalog = workspace.catalog(stack);
  const file = catalog.fileOf(ref);
  try {
    // The viewers have usually decoded and checked the entry already.
    const { source, isHeld, incomplete } = await contentOf(catalog, file, workspace.host);
    if (partial) return await call.emit(standalone(await source.read(0, source.size)));
    if (isHeld && incomplete === undefined) {
      const { decoder, origin } = catalog.layerOf(file);
      return await call.emit(standalone(fileBytesOf(await source.read(0, source.size), decoder, origin.shared)));
    }
    const entry = await openFile(catalog, file, workspace.host);
    let done = 0;
    for await (const chunk of entry.streamFile()) {
      call.signal.throwIfAborted();
      await call.emit(standalone(chunk));
      done += chunk.length;
      call.progress(done, Math.max(done, entry.content.size));
    }
  } catch (error) {
    throw concerning(`${catalog.layerOf(file).name}: ${baseName(catalog.path(file))}`, error);
  }
}
