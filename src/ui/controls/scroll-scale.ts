/** Firefox gives up on heights past about 17 million pixels, and positions get coarse well before. */
const MAX_HEIGHT = 6_000_000;
/** Near each end, slots and rows correspond one to one. */
const MARGIN_ROWS = 2000;

/** Maps the slots of a list of limited height to more rows than it can hold: row = slot + shift. */
export class ScrollScale {
  readonly slotCount: number;
  readonly maxShift: number;

  constructor(
    private readonly rowCount: number,
    rowHeight: number,
  ) {
    this.slotCount = Math.min(rowCount, Math.floor(MAX_HEIGHT / rowHeight));
    this.maxShift = rowCount - this.slotCount;
  }

  shiftForSlot(slot: number): number {
    return this.shiftAt(slot, this.slotCount);
  }

  shiftForRow(row: number): number {
    return this.shiftAt(row, this.rowCount);
  }

  private shiftAt(position: number, count: number): number {
    if (this.maxShift === 0) return 0;
    const share = (position - MARGIN_ROWS) / (count - 2 * MARGIN_ROWS);
    return Math.round(Math.max(0, Math.min(1, share)) * this.maxShift);
  }
}
