import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { damaged, invalid } from '../../../bytes/errors';
import { unixMsToFileTime } from '../../../bytes/file-time';
import type { ByteTarget } from '../../../bytes/target';
import { type Algorithm, createHasher, loadChecksums } from '../../../codecs/checksums';
import { decodeText } from '../../../codecs/text';
import { UNWATCHED } from '../../../model/job';
import { type PackInput, PackQueue, type Piece } from '../../../model/packing';
import { classicHashes, fileKey } from '../common/cipher';
import { jenkinsHashes } from '../common/jenkins';
import {
  ATTRIBUTES_HEADER,
  ATTRIBUTES_VERSION,
  Attribute,
  Flag,
  GENERATED_FILES,
  HEADER_SIZES,
  MD5_SIZE,
  PACKED,
  Special,
} from '../common/layout';
import { sectorChecksum } from '../entries/sector-reader';
import type { Slots } from '../tables/directory';
import { bytesOfHex } from './block-sink';
import { DIABLO_SAVE } from './diablo-save';
import type { FileId, Recipe, SectorPacker, WrittenBlock, WrittenBlocks } from './recipe';
import { SectorWriter } from './sector-writer';
import { checkSize, writeTables } from './tables';

export const MAX_FILE_SIZE = 2 ** 32 - 1;

export const isGenerated = (path: string): boolean => GENERATED_FILES.includes(path.toLowerCase());

/** The games stream these straight from the archive. */
const STORED_AS_IS = /\.(smk|bik|mp3|ogg|mpq|w3[mxn]|sc[mx])$/i;

export const isStoredAsIs = ({ name }: FileId): boolean =>
  name !== undefined && STORED_AS_IS.test(decodeText(name, 'utf-8'));

export function encodeName(path: string): Bytes {
  if (!/^[^\r\n\0]+$/.test(path))
    throw invalid(`${JSON.stringify(path)} cannot be a name in an MPQ: it must be one line`);
  return utf8(path.replaceAll('/', '\\'));
}

export function idOfName(name: Bytes, variant = 0): FileId {
  const [classic, jenkins] = [new Int32Array(3), new Int32Array(2)];
  classicHashes(name, 0, name.length, classic);
  jenkinsHashes(name, 0, name.length, jenkins);
  return { name, classic, jenkins, variant };
}

/** Returns a check that refuses the second file of one name. */
export function uniqueNames(): (id: FileId, path: string) => void {
  const seen = new Map<string, string>();
  return ({ classic, jenkins, variant }, path) => {
    const key = `${(classic ?? jenkins)?.subarray(0, 2)} ${variant}`;
    const rival = seen.get(key);
    if (rival !== undefined) throw invalid(`${rival} and ${path} are one name in an MPQ, which ignores letter case`);
    seen.set(key, path);
  };
}

interface NewContent {
  size: number;
  /** Cut and packed as `sectorsOf` says. */
  sectors: AsyncIterable<Piece>;
  time?: number;
}

/** Writes an archive from where the target stands: `start`, then the files, then `finish`. */
export class ArchiveBuilder {
  /** Where the header stands in the target. */
  readonly base: number;
  private readonly rows: WrittenBlock[] = [];
  private readonly hashers: { algorithm: Algorithm; hasher: Awaited<ReturnType<typeof createHasher>> }[] = [];

  constructor(
    readonly target: ByteTarget,
    readonly recipe: Recipe,
  ) {
    this.base = target.size;
  }

  get position(): number {
    return this.target.size - this.base;
  }

  async start(): Promise<void> {
    const { attributes, version, isDiabloSave } = this.recipe;
    if (attributes & Attribute.crc32) this.hashers.push({ algorithm: 'CRC-32', hasher: await createHasher('CRC-32') });
    if (attributes & Attribute.md5) this.hashers.push({ algorithm: 'MD5', hasher: await createHasher('MD5') });
    await this.target.append(new Uint8Array(isDiabloSave ? DIABLO_SAVE.dataAt : HEADER_SIZES[version]));
  }

  /** For a file whose stored bytes the caller has written. */
  record(row: WrittenBlock): void {
    checkSize(row.position + row.storedSize, this.recipe);
    this.rows.push(row);
  }

  async add(id: FileId, content: NewContent): Promise<void> {
    this.record(await this.encode(id, content));
  }

  async finish(oldSlots?: Slots): Promise<void> {
    const names = new Map(this.rows.flatMap(({ id }) => (id.name ? [[`${id.classic}`, id.name] as const] : [])));
    const lineEnd = utf8('\r\n');
    // Even an empty list has a line end, so that its flags tell which game the archive is for.
    const listfile = names.size > 0 ? concat([...names.values()].flatMap((name) => [name, lineEnd])) : lineEnd;
    this.record(await this.encodeOwn(Special.listfile, listfile));

    const rows = inBlockOrder(this.rows);
    if (this.recipe.attributes) {
      const attributes = attributesFile([...rows, undefined], this.recipe.attributes);
      rows.push(await this.encodeOwn(Special.attributes, attributes));
    }
    await writeTables(this.target, this.base, rows, this.recipe, oldSlots);
  }

  private encodeOwn(name: string, content: Bytes): Promise<WrittenBlock> {
    const [id, size] = [idOfName(utf8(name)), content.length];
    const queue = new PackQueue([{ ...sectorsOf(id, size, this.recipe), chunks: [content] }], undefined, UNWATCHED);
    return this.encode(id, { size, sectors: queue.next() });
  }

  private async encode(id: FileId, { size, sectors, time }: NewContent): Promise<WrittenBlock> {
    const { recipe, position, hashers } = this;
    const flags = flagsFor(id, size, recipe);
    const key = id.name && flags & Flag.encrypted ? fileKey(id.name, flags, position, size) : undefined;
    const writer = new SectorWriter(this.target, recipe.md5ChunkSize, {
      flags,
      key,
      sectorCount: Math.ceil(size / sectorsOf(id, size, recipe).pieceSize),
    });
    const checksums = await loadChecksums();
    const sectorSums = new ByteBuilder();
    for (const { hasher } of hashers) hasher.init();

    let seen = 0;
    for await (const sector of sectors) {
      seen += sector.content.length;
      for (const { hasher } of hashers) hasher.update(sector.content);
      const packed = flags & PACKED ? storedSector(sector, recipe.packer) : sector.content;
      if (flags & Flag.sectorChecksums) sectorSums.u32(sectorChecksum(checksums, packed));
      await writer.add(packed);
    }
    if (seen !== size) throw damaged(`it has ${seen} bytes, not the stated ${size}`);
    const storedSize = await writer.finish(sectorSums.finish());
    const sums = hashers.map(({ algorithm, hasher }) => ({ algorithm, expected: hasher.digest() }));
    return { id, position, storedSize, size, flags, time, sums };
  }
}

/** How a new file is cut and packed. */
export function sectorsOf(id: FileId, size: number, recipe: Recipe): Omit<PackInput, 'chunks'> {
  const flags = flagsFor(id, size, recipe);
  return {
    pieceSize: flags & Flag.singleUnit ? size : recipe.sectorSize,
    codec: flags & PACKED ? recipe.packer : undefined,
  };
}

function flagsFor(id: FileId, size: number, recipe: Recipe): number {
  if (size === 0 || isStoredAsIs(id)) return Flag.exists;
  let flags = Flag.exists | (recipe.packer.method === undefined ? Flag.imploded : Flag.compressed);
  if (size <= recipe.singleUnitLimit) flags |= Flag.singleUnit;
  else if (recipe.sectorChecksums) flags |= Flag.sectorChecksums;
  // Diablo knows no key that is tied to the position.
  if (recipe.encrypted && id.name) flags |= Flag.encrypted | (flags & Flag.compressed ? Flag.fixedKey : 0);
  return flags;
}

/** A reader takes a sector for packed only if it is shorter than its content. */
function storedSector({ content, packed }: Piece, { method }: SectorPacker): Bytes {
  const head = method === undefined ? [] : [Uint8Array.of(method)];
  return head.length + packed.length < content.length ? concat([...head, packed]) : content;
}

/** Nameless files keep their blocks, since they are known by those numbers. */
function inBlockOrder(rows: readonly WrittenBlock[]): (WrittenBlock | undefined)[] {
  const ordered: (WrittenBlock | undefined)[] = [];
  const others = [];
  for (const row of rows) {
    if (row.id.kept && !ordered[row.id.kept.block]) ordered[row.id.kept.block] = row;
    else others.push(row);
  }
  let block = 0;
  for (const row of others) {
    while (ordered[block]) block++;
    ordered[block] = row;
  }
  return Array.from(ordered);
}

function attributesFile(rows: WrittenBlocks, wanted: number): Bytes {
  const isPatch = rows.map((row) => row !== undefined && (row.flags & Flag.patch) !== 0);
  const arrays = wanted | (isPatch.includes(true) ? Attribute.isPatch : 0);
  const file = new ByteBuilder().bytes(ATTRIBUTES_HEADER.write({ version: ATTRIBUTES_VERSION, arrays }));
  const sumsOf = (algorithm: Algorithm, size: number): Bytes[] =>
    rows.map((row) => bytesOfHex(row?.sums.find((sum) => sum.algorithm === algorithm)?.expected ?? '00'.repeat(size)));

  if (arrays & Attribute.crc32) for (const sum of sumsOf('CRC-32', 4)) file.bytes(sum.reverse());
  if (arrays & Attribute.time)
    for (const row of rows) file.u64(row?.time === undefined ? 0 : unixMsToFileTime(row.time));
  if (arrays & Attribute.md5) for (const sum of sumsOf('MD5', MD5_SIZE)) file.bytes(sum);
  for (let first = 0; arrays & Attribute.isPatch && first < rows.length; first += 8) {
    file.u8(isPatch.slice(first, first + 8).reduce((byte, isSet, bit) => byte | (isSet ? 0x80 >> bit : 0), 0));
  }
  return file.finish();
}
