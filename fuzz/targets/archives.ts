import assert from 'node:assert';
import { ARCHIVE_FORMATS, probeArchive } from '../../src/archives';
import { arz } from '../../src/archives/crate/arz';
import { arzEntries } from '../../src/archives/crate/arz/entry';
import { DEFAULT_RECIPE } from '../../src/archives/mpq/writing/recipe';
import { type Bytes, equalBytes, utf8 } from '../../src/bytes/arrays';
import { memorySource } from '../../src/bytes/source';
import { loadChecksums } from '../../src/codecs/checksums';
import { encodeLz4 } from '../../src/codecs/lz4';
import { type ArchiveFormat, HEAD_SIZE } from '../../src/model/format';
import { UNWATCHED } from '../../src/model/job';
import { openWith } from '../../src/testing/archives';
import { mpqOf, withoutListfile } from '../../src/testing/mpq';
import { noise, prose } from '../../src/testing/random';
import { bool, float, int, text, writeArz } from '../../src/testing/records';
import { loadWriters, UNSUMMED, writeWith } from '../../src/testing/writers';
import type { Random } from '../mutate';
import { corpusFiles, type Seed, type Target, unlessRefused } from '../target';
import { HIDDEN_PARTS } from './seals';

const CONTENTS = {
  'data/empty.txt': new Uint8Array(),
  'data/names.txt': utf8('"data\\noise.gat" data/deep/story.txt'),
  'data/deep/story.txt': new Uint8Array(4500).fill(32).map((space, at) => (at % 50 ? space : at)),
  'data/noise.gat': noise(90),
  'top.txt': prose(200),
};
const FILES = Object.entries(CONTENTS).map(([path, bytes]) => ({ path, bytes }));

export const RECORDS = [
  {
    path: 'records/sword.dbr',
    fields: [text('templateName', 'database/templates/a.tpl'), float('damage', 1.5, 0.1), int('level', -3)],
  },
  { path: 'records/plain.dbr', fields: [bool('hidden', 1), text('loot', 'a;b', 'records/sword.dbr')] },
];

const MAX_ENTRIES_READ = 12;

/** Does all that the fronts do with an archive. Gives the contents if nothing was said against any of it. */
async function explore(
  format: ArchiveFormat,
  bytes: Bytes,
  name: string,
  random: Random,
): Promise<Bytes[] | undefined> {
  await probeArchive({ name, source: memorySource(bytes), head: bytes.subarray(0, HEAD_SIZE) });
  const { archive, reader, warnings, open, read, paths } = await openWith(format, bytes, name);
  const { hex } = await loadChecksums();
  paths();
  archive.describe();
  archive.names?.identify([archive]);
  archive.names?.recovery.entriesToScan();
  await unlessRefused(() => archive.regions(0, bytes.length));

  const count = Math.min(archive.entries.count, MAX_ENTRIES_READ);
  const first = random(archive.entries.count - count + 1);
  const entries = Array.from({ length: count }, (_, index) => first + index);
  await archive.locks?.find(entries);
  const contents: Bytes[] = [];
  for (const entry of entries) {
    await unlessRefused(() => archive.describeEntry(entry));
    await unlessRefused(async () => {
      if (random(4) === 0) await (await open(entry)).read(random(5000), random(200));
      const content = await read(entry, true);
      reader.records?.toFile(content, archive.shared);
      if (archive.names && reader.names) {
        archive.names.recovery.learn(entry, reader.names.findClues(content, archive.names.recovery.wanted()));
      }
      const sums = (await archive.advisoryChecksums?.(entry)) ?? [];
      if (sums.every(({ algorithm, expected }) => hex(algorithm, content) === expected)) contents.push(content);
    });
  }
  const findings = (await archive.verify?.(UNWATCHED)) ?? [];
  const complaints = warnings.length + archive.warnings.length + count - contents.length;
  if (complaints > 0 || findings.some(({ severity }) => severity !== 'note')) return undefined;
  return contents.filter((_, index) => !archive.isBookkeeping?.(entries[index]));
}

async function seedsOf(format: ArchiveFormat, name: string, bytes: Bytes, isSummed = false): Promise<Seed[]> {
  const intact = (await explore(format, bytes, name, () => 0)) ?? [];
  async function run(damaged: Bytes, random: Random): Promise<void> {
    const contents = await explore(format, damaged, name, random);
    // No sum covers a name, and a row that has lost its size is an empty file.
    const isWritten = (content: Bytes): boolean => content.length === 0 || intact.some((it) => equalBytes(it, content));
    if (isSummed && contents) assert(contents.every(isWritten), 'wrong bytes passed every check');
  }
  const parts = (await HIDDEN_PARTS[format.id]?.(bytes)) ?? [];
  return [
    { name, bytes, run },
    ...parts.map(
      (part): Seed => ({
        name: `${name}, ${part.name}`,
        bytes: part.plain,
        run: (plain, random) => explore(format, part.seal(plain), name, random),
      }),
    ),
  ];
}

/** What no preset writes: enciphered sectors, lost names and keys, and special files that lie open. */
async function oddMpqs(): Promise<[string, Bytes][]> {
  const enciphered = await mpqOf(CONTENTS, { encrypted: true, sectorChecksums: true });
  const unpacked = { ...DEFAULT_RECIPE.packer, pack: (sector: Uint8Array) => sector };
  return [
    ['enciphered.mpq', enciphered],
    ['nameless.w3x', withoutListfile(enciphered)],
    ['stored.mpq', await mpqOf({ 'a.txt': 'a', 'b/c.txt': 'c' }, { packer: unpacked, attributes: 7 })],
  ];
}

async function ownSeeds(format: ArchiveFormat): Promise<Seed[]> {
  const seeds: Seed[] = [];
  for (const { id, extension, holds } of (await loadWriters()).filter((writer) => writer.format === format.id)) {
    const bytes = await writeWith(id, holds === 'files' ? FILES : RECORDS);
    seeds.push(...(await seedsOf(format, `${id}.${extension}`, bytes, !UNSUMMED.test(id))));
  }
  for (const [name, bytes] of format.id === 'mpq' ? await oddMpqs() : [])
    seeds.push(...(await seedsOf(format, name, bytes)));
  return seeds;
}

const realSeeds = (format: ArchiveFormat): Seed[] =>
  corpusFiles(format.extensions).map(({ name, bytes }) => ({
    name,
    bytes,
    run: (damaged, random) => explore(format, damaged, name, random),
  }));

async function payloadSeeds(): Promise<Seed[]> {
  const { archive, read } = await openWith(arz, await writeArz(RECORDS), 'seed.arz');
  async function run(payload: Bytes): Promise<void> {
    const stored = encodeLz4(payload);
    const plan = { offset: 0, length: stored.length, size: payload.length };
    const opened = await arzEntries.openEntry(memorySource(stored), plan, archive.shared, {
      thorough: true,
      warn() {},
    });
    const content = await opened.read(0, opened.size);
    arzEntries.records?.toFile(content, archive.shared);
    arzEntries.records?.regions(content, archive.shared);
  }
  return Promise.all(RECORDS.map(async ({ path }, entry) => ({ name: path, bytes: (await read(entry)).slice(), run })));
}

export const ARCHIVE_TARGETS: Target[] = [
  ...ARCHIVE_FORMATS.flatMap((format) => [
    { name: format.id, share: { mpq: 30, grf: 20, rgz: 3 }[format.id] ?? 10, seeds: () => ownSeeds(format) },
    { name: `${format.id}-corpus`, share: 1, seeds: () => realSeeds(format) },
  ]),
  { name: 'arz-payload', share: 20, seeds: payloadSeeds },
];
