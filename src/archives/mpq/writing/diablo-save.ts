import type { EntryToSave } from '../../../model/saving';
import { BLOCK, SLOT } from '../common/layout';
import type { MpqStorage } from '../reading/storage';

const ROW_COUNT = 2048;
const BLOCKS_AT = 104;
const SLOTS_AT = BLOCKS_AT + ROW_COUNT * BLOCK.size;

/** Diablo writes into a save in place, and takes it for damaged unless both tables have this size and position. */
export const DIABLO_SAVE = {
  rowCount: ROW_COUNT,
  blocksAt: BLOCKS_AT,
  slotsAt: SLOTS_AT,
  dataAt: SLOTS_AT + ROW_COUNT * SLOT.size,
};

/** Every save holds a `hero`, whatever the archive is called. */
export const isDiabloSave = (entries: readonly EntryToSave[], base: MpqStorage | undefined): boolean =>
  /\.h?sv$/i.test(base?.fileName ?? '') || entries.some(({ path }) => path.toLowerCase() === 'hero');
