import type { Bytes } from '../../bytes/arrays';
import { type Region, regionsTouching } from '../../bytes/layout';
import { type ByteSource, memorySource } from '../../bytes/source';
import type { StructurePart } from '../../model/shapes/structure';
import { contentOf } from '../../workspace/decode/content';
import { decodeFile } from '../../workspace/decode/decode';
import { storedBytesOf } from '../../workspace/decode/stored-bytes';
import { type ByteSearch, findBytes } from '../../workspace/search/find-bytes';
import type { Call } from '../../workspace/service';
import type { Workspace } from '../../workspace/workspace';
import type { FileAddress } from './files';

/** An entry's content, its stored bytes, a part of its structure, or an archive's own file. */
export type ByteAddress = FileAddress | (FileAddress & { stored: true }) | PartAddress | { layer: number };

type PartAddress = FileAddress & { part: number };

interface ByteRange {
  of: ByteAddress;
  offset: number;
  length: number;
}

async function partAt({ stack, file, part }: PartAddress, workspace: Workspace): Promise<StructurePart> {
  const catalog = workspace.catalog(stack);
  return (await decodeFile(catalog, catalog.fileOf(file), workspace.host, 'structure')).shape.parts[part];
}

async function sourceAt(address: ByteAddress, workspace: Workspace): Promise<ByteSource> {
  if ('layer' in address) return workspace.host.open(workspace.locate(address.layer).layer.input.source);
  if ('part' in address) return memorySource((await partAt(address, workspace)).read());
  const catalog = workspace.catalog(address.stack);
  if ('stored' in address) return storedBytesOf(catalog, catalog.fileOf(address.file), workspace.host).source;
  return (await contentOf(catalog, catalog.fileOf(address.file), workspace.host)).source;
}

export async function read({ of, offset, length }: ByteRange, _call: Call, workspace: Workspace): Promise<Bytes> {
  const source = await sourceAt(of, workspace);
  return (await source.read(offset, length)).slice();
}

/** The named parts that touch a range. */
export async function regions({ of, offset, length }: ByteRange, _call: Call, workspace: Workspace): Promise<Region[]> {
  const { archive, decoder } = workspace.locate('layer' in of ? of.layer : of.file.layer).layer;
  let all: Region[] = [];
  if ('layer' in of) all = await archive.regions(offset, offset + length);
  else if ('part' in of) all = (await partAt(of, workspace)).regions;
  else if (decoder.records && !('stored' in of)) {
    const source = await sourceAt(of, workspace);
    all = decoder.records.regions(await source.read(0, source.size), archive.shared);
  }
  return regionsTouching(all, offset, offset + length);
}

export async function find(
  { of, ...search }: { of: ByteAddress } & ByteSearch,
  call: Call,
  workspace: Workspace,
): Promise<{ offset: number; length: number } | undefined> {
  return findBytes(await sourceAt(of, workspace), search, call);
}
