import { RangeCopier } from '../../../bytes/copy';
import type { ByteTarget } from '../../../bytes/target';
import { Mark } from '../../../model/entries';
import type { Job } from '../../../model/job';
import { countBytes } from '../../../model/save-steps';
import type { EntryToSave, SaveRequest } from '../../../model/saving';
import { DES_BLOCK } from './des';
import { Flag } from './layout';
import { checkFits } from './new-names';
import { type GrfRow, GrfRows } from './rows';
import { findCopy } from './save-copying';
import { keysOf } from './save-keys';
import { checkRoom, type EntryToPack, packEntry, queueFiles, toPack, totalSize } from './save-packing';
import type { DataRules, GrfSourceArchive } from './save-request';

export interface PreparedData {
  notes: string[];
  /** Gives a row for each entry. */
  write(target: ByteTarget, job: Job): Promise<GrfRows>;
}

const DELETION: GrfRow = { packed: 0, aligned: 0, size: 0, flags: Flag.deletion, offset: 0 };

/** The data of a GRF or a THOR: first what can be copied, in the order on disk, and then what has to be packed. */
export async function prepareData(
  request: SaveRequest,
  entries: readonly EntryToSave[],
  rules: DataRules,
  job: Job,
): Promise<PreparedData> {
  const keys = await keysOf(request);
  const stored = new GrfRows(entries.length);
  const copies = new Map<GrfSourceArchive, number[]>();
  const fresh = new Map<number, EntryToPack>();
  const deletions: number[] = [];
  for (const [index, entry] of entries.entries()) {
    job.signal.throwIfAborted();
    if (entry.marks & Mark.deletion) {
      deletions.push(index);
      continue;
    }
    const copy = await findCopy(entry, request, rules, keys);
    if (copy) {
      stored.set(index, copy.row);
      if (!copies.has(copy.sourceArchive)) copies.set(copy.sourceArchive, []);
      copies.get(copy.sourceArchive)?.push(index);
    } else fresh.set(index, await toPack(entry, keys));
  }

  const { limit } = rules;
  const overlapping = new Set<number>();
  let copied = 0;
  for (const indices of copies.values()) {
    let end = 0;
    for (const index of indices.sort((a, b) => stored.offset(a) - stored.offset(b))) {
      const { offset, aligned } = stored.get(index);
      if (offset < end && !rules.sharesData) {
        overlapping.add(index);
        end = offset;
      }
      // Shared data counts once, and padding between neighbours is copied along.
      copied += Math.max(0, offset + aligned - Math.max(end, offset - DES_BLOCK));
      end = Math.max(end, offset + aligned);
      const used = rules.overhead + copied;
      if (limit && used >= limit.size) checkFits(entries[index].path, limit, used);
    }
  }
  const files = [...fresh.values()];
  await checkRoom(files, rules.overhead + copied, rules, job, request.packer);

  return {
    notes: keys.notes,
    async write(target, job) {
      const count = countBytes(copied + totalSize(files), job);
      const rows = new GrfRows(entries.length);
      const copier = new RangeCopier(target, (chunk) => count(chunk.length));
      for (const [{ source }, indices] of copies) {
        for (const index of indices) {
          const row = stored.get(index);
          // Without a flush, the copier would let this row share the bytes of the one that it overlaps.
          if (overlapping.has(index)) await copier.flush();
          rows.set(index, { ...row, offset: await copier.copy(source, row.offset, row.aligned) });
        }
      }
      await copier.flush();
      const queue = queueFiles(files, request.packer, job);
      for (const [index, file] of fresh) rows.set(index, await packEntry(file, queue, target, rules, count));
      for (const index of deletions) rows.set(index, DELETION);
      return rows;
    },
  };
}
