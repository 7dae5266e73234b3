import type { Cursor } from '../../../bytes/cursor';

export const Interpolation = { step: 0, linear: 1, hermite: 2, bezier: 3 } as const;

export interface StoredKey {
  /** In milliseconds. */
  time: number;
  value: number[];
  /** Only Hermite and Bézier curves have tangents. */
  inTangent?: number[];
  outTangent?: number[];
}

/** The key frames of one property. They stay in the file's bytes, since a sequence uses only a few of them. */
export class KeyTrack {
  readonly count: number;
  readonly interpolation: number;
  /** Where it is not -1, the track loops by itself, whichever sequence plays. */
  readonly globalSequence: number;
  private readonly start: number;
  private readonly keySize: number;

  /** Passes a track, whose tag has been read. Its values have `width` numbers. */
  constructor(
    private readonly cursor: Cursor,
    private readonly width: number,
    private readonly type: 'f32' | 'i32',
  ) {
    this.count = cursor.u32();
    this.interpolation = cursor.u32();
    this.globalSequence = cursor.i32();
    this.keySize = 4 + 4 * width * (this.interpolation > Interpolation.linear ? 3 : 1);
    cursor.expectRoomFor(this.count, this.keySize, 'keys');
    this.start = cursor.skip(this.count * this.keySize);
  }

  timeOf(key: number): number {
    this.cursor.position = this.start + key * this.keySize;
    return this.cursor.i32();
  }

  keyAt(key: number): StoredKey {
    const numbers = (): number[] => Array.from({ length: this.width }, () => this.cursor[this.type]());
    const stored = { time: this.timeOf(key), value: numbers() };
    return this.interpolation > Interpolation.linear
      ? { ...stored, inTangent: numbers(), outTangent: numbers() }
      : stored;
  }

  /** How the structure shows it. */
  toJSON(): object {
    const { interpolation, globalSequence, count } = this;
    return { interpolation, globalSequence, keys: Array.from({ length: count }, (_, key) => this.keyAt(key)) };
  }
}
