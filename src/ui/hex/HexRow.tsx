import type { CSSProperties, PointerEvent, ReactElement } from 'react';
import type { Region } from '../../bytes/layout';

const TINTS = 5;

export interface RowData {
  bytes: Uint8Array;
  /** For each byte, the most specific named part that it belongs to. */
  regions: (Region | undefined)[];
  tints: ReadonlyMap<Region, number>;
}

interface Props extends RowData {
  offset: number;
  offsetDigits: number;
  selected: { offset: number; length: number };
  style: CSSProperties;
}

export const describeRegion = ({ label, value }: Region): string =>
  value === undefined ? label : `${label}: ${value}`;

export const asCharacter = (byte: number): string => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·');

export const asDigits = (byte: number): string => byte.toString(16).toUpperCase().padStart(2, '0');

/** Neighbouring bytes that look alike. An element for each byte would take half as long again to draw. */
interface Run {
  column: number;
  end: number;
  className: string;
  region?: Region;
}

/** A wider gap divides each row here. */
const MIDDLE = 8;

function runsOf({ bytes, regions, tints, offset, selected }: Props): Run[] {
  const runs: Run[] = [];
  bytes.forEach((byte, column) => {
    const at = offset + column;
    const region = regions[column];
    const className = [
      at >= selected.offset && at < selected.offset + selected.length && 'selected',
      byte === 0 && 'zero',
      region && `part-${(tints.get(region) ?? 0) % TINTS}`,
    ]
      .filter(Boolean)
      .join(' ');
    const last = runs.at(-1);
    if (last?.className === className && last.region === region && column !== MIDDLE) last.end++;
    else runs.push({ column, end: column + 1, className, region });
  });
  return runs;
}

export function HexRow(props: Props): ReactElement {
  const { bytes, offset, offsetDigits, style } = props;
  const runs = runsOf(props);
  const cells = (show: (byte: number) => string, separator: string): ReactElement[] =>
    runs.map(({ column, end, className, region }) => (
      <span
        key={column}
        data-offset={offset + column}
        data-count={end - column}
        className={column === MIDDLE ? `${className} past-middle` : className}
        title={region && describeRegion(region)}
      >
        {Array.from(bytes.subarray(column, end), show).join(separator)}
      </span>
    ));
  return (
    <div role="listitem" className="hex-row" style={style}>
      <span className="hex-offset">{offset.toString(16).toUpperCase().padStart(offsetDigits, '0')}</span>
      <span className="hex-bytes">{cells(asDigits, ' ')}</span>
      <span className="hex-text">{cells(asCharacter, '')}</span>
    </div>
  );
}

/** The byte that a pointer is on. */
export function offsetUnder({ target, clientX }: PointerEvent): number | undefined {
  const run = target as HTMLElement;
  if (run.dataset.offset === undefined) return undefined;
  const count = Number(run.dataset.count);
  const { left, width } = run.getBoundingClientRect();
  return Number(run.dataset.offset) + Math.max(0, Math.min(count - 1, Math.floor(((clientX - left) / width) * count)));
}

export function HexRuler({ offsetDigits, columns }: { offsetDigits: number; columns: number }): ReactElement {
  const half = (first: number): string => Array.from({ length: MIDDLE }, (_, at) => asDigits(first + at)).join(' ');
  return (
    <div className="hex-row hex-ruler" aria-hidden>
      <span className="hex-offset">{'Offset'.padEnd(offsetDigits)}</span>
      <span className="hex-bytes">
        <span>{half(0)}</span>
        {columns > MIDDLE && <span className="past-middle">{half(MIDDLE)}</span>}
      </span>
      <span className="hex-text">Text</span>
    </div>
  );
}
