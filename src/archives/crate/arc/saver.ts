import { checkLimit } from '../../../bytes/limits';
import { type ByteSource, windowOn } from '../../../bytes/source';
import { encodeLz4 } from '../../../codecs/lz4';
import { ZLIB_CODEC } from '../../../model/pack-codecs';
import { queueEntries } from '../../../model/packing';
import { lowerAscii } from '../../../model/paths';
import { countBytes, forEntry } from '../../../model/save-steps';
import type { Codec, EntryToSave, PreparedSave, SaveRequest, Saver } from '../../../model/saving';
import { loadStrictEncoder } from '../../../model/strict-encoder';
import { type ArcRow, type ArcVariety, CODE_PAGE, DATA_OFFSET, Kind, PART_SIZE, VARIETIES } from './layout';
import { ArcOutput, MAX_SIZE, type PlacedEntry, type StoredPart } from './output';
import { listParts } from './parts';
import type { ArcArchive } from './reader';

const LZ4_CODEC: Codec = { id: 'lz4', pack: encodeLz4 };

const varietyWhere = (test: (variety: ArcVariety) => boolean): ArcVariety => VARIETIES.find(test) ?? VARIETIES[0];
/** In lower case, as the games' own packer writes names. */
async function loadNameEncoder(): ReturnType<typeof loadStrictEncoder> {
  const encode = await loadStrictEncoder(CODE_PAGE, 'an ARC');
  return (path) => encode(lowerAscii(path));
}

export const arcSaver: Saver = {
  varieties: VARIETIES.map(({ id, kind, game }) => {
    return { id, label: kind, extensions: ['arc'], game, holds: 'files', holdsDeletions: false, canEncrypt: false };
  }),
  varietyOf: async (archive) => varietyWhere(({ game }) => game === archive.game).id,
  loadNameEncoder,
  prepare,
};

interface Copy {
  index: number;
  source: ByteSource;
  row: ArcRow;
  ranges: StoredPart[];
}

/** Parts stand alone, so they can be copied from any ARC of the same game. */
function planCopy({ from }: EntryToSave, index: number, { game }: ArcVariety): Copy | undefined {
  if (!from?.isIntact || from.sourceArchive.format !== 'arc' || from.sourceArchive.archive.game !== game)
    return undefined;
  const [source, archive] = [from.sourceArchive.source, from.sourceArchive.archive as ArcArchive];
  const row = archive.rowOf(from.entry);
  const whole = { ...row, storedLength: row.originalLength };
  const ranges = row.kind === Kind.stored ? [whole] : listParts(archive.plan(from.entry), archive.shared);
  for (const { offset, storedLength } of ranges) windowOn(source, offset, storedLength, 'its data');
  return { index, source, row, ranges };
}

async function prepare({ variety: id, entries, packer }: SaveRequest): Promise<PreparedSave> {
  const variety = varietyWhere((candidate) => candidate.id === id);
  const encodeName = await loadNameEncoder();
  const names = entries.map(({ name, path }) => name ?? encodeName(path));
  const bySource = new Map<ByteSource, Copy[]>();
  let [copied, packed] = [0, 0];
  for (const [index, entry] of entries.entries()) {
    await forEntry(entry, () => {
      checkLimit('its size', entry.size, MAX_SIZE);
      const copy = planCopy(entry, index, variety);
      if (copy) {
        if (!bySource.has(copy.source)) bySource.set(copy.source, []);
        bySource.get(copy.source)?.push(copy);
        copied += copy.row.storedLength;
        checkLimit('the size of the ARC with this entry', DATA_OFFSET + copied, MAX_SIZE);
      } else packed += Math.max(0, entry.size);
    });
  }
  const copies = [...bySource.values()].flatMap((some) => some.sort((a, b) => a.row.offset - b.row.offset));

  return {
    notes: [],
    async write(target, job) {
      const output = await ArcOutput.start(target, variety, countBytes(copied + packed, job));
      const placed: PlacedEntry[] = [];
      for (const { index, source, row, ranges } of copies) placed[index] = await output.copy(source, row, ranges);
      const fresh = [...entries.keys()].filter((index) => !placed[index]);
      const parts = { codec: variety.codec === 'LZ4' ? LZ4_CODEC : ZLIB_CODEC, pieceSize: PART_SIZE };
      const queue = queueEntries(
        fresh.map((index) => entries[index]),
        () => parts,
        packer,
        job,
      );
      for (const index of fresh)
        placed[index] = await forEntry(entries[index], () => output.pack(queue.next(), entries[index].time));
      await output.finish(names.map((name, index) => ({ ...placed[index], name })));
    },
  };
}
