import type { CSSProperties, ReactElement } from 'react';
import type { Region } from '../../bytes/layout';
import { BYTES_PER_ROW } from './selection';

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

export function HexRow({ bytes, regions, tints, offset, offsetDigits, selected, style }: Props): ReactElement {
  const cells = (show: (byte: number) => string): ReactElement[] =>
    Array.from(bytes, (byte, column) => {
      const at = offset + column;
      const region = regions[column];
      const classes = [
        at >= selected.offset && at < selected.offset + selected.length && 'selected',
        byte === 0 && 'zero',
        region && `part-${(tints.get(region) ?? 0) % TINTS}`,
      ];
      return (
        <span
          key={column}
          data-offset={at}
          className={classes.filter(Boolean).join(' ')}
          title={region && describeRegion(region)}
        >
          {show(byte)}
        </span>
      );
    });
  // An element for each character as well would double the time to draw the view.
  const isPlain =
    !regions.some(Boolean) && (selected.offset >= offset + bytes.length || selected.offset + selected.length <= offset);
  return (
    <div role="listitem" className="hex-row" style={style}>
      <span className="hex-offset">{offset.toString(16).toUpperCase().padStart(offsetDigits, '0')}</span>
      <span className="hex-bytes">{cells(asDigits)}</span>
      {isPlain ? (
        <span className="hex-text" data-row-offset={offset}>
          {Array.from(bytes, asCharacter).join('')}
        </span>
      ) : (
        <span className="hex-text">{cells(asCharacter)}</span>
      )}
    </div>
  );
}

export function HexRuler({ offsetDigits }: { offsetDigits: number }): ReactElement {
  return (
    <div className="hex-row hex-ruler" aria-hidden>
      <span className="hex-offset">{'Offset'.padEnd(offsetDigits)}</span>
      <span className="hex-bytes">
        {Array.from({ length: BYTES_PER_ROW }, (_, column) => (
          <span key={column}>{asDigits(column)}</span>
        ))}
      </span>
      <span className="hex-text">Text</span>
    </div>
  );
}
