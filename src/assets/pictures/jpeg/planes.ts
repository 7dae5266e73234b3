import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import { checkDimensions } from '../../common/bitmaps';
import { expectSignature } from '../../common/checks';
import { buildHuffmanTable, FIRST_RESTART, type HuffmanTable, LAST_RESTART, ScanBits } from './bits';
import { BLOCK_SIDE, JPEG_BLOCK_SIZE, toSamples } from './blocks';
import { type JpegFrame, readScan, type Scan } from './scan';

/** A JPEG image before any colour conversion. BLP1 needs this, and neither browsers nor jpeg-js give it. */
export interface JpegPlanes {
  width: number;
  height: number;
  /** One per component, all at full resolution, with rows `stride` apart. */
  planes: Uint8ClampedArray[];
  stride: number;
  progressive: boolean;
  /** Whether the first three planes are brightness and two colour differences, as far as the stream tells. */
  isYcc: boolean;
}

const Marker = {
  baseline: 0xc0,
  progressive: 0xc2,
  huffman: 0xc4,
  lastFrameKind: 0xcf,
  start: 0xd8,
  end: 0xd9,
  scan: 0xda,
  quantisation: 0xdb,
  restartInterval: 0xdd,
  adobe: 0xee,
} as const;
const ADOBE_TRANSFORM_OFFSET = 11;
const AC_TABLE = 0x10;
/** Encoders write about ten. Each may walk the whole picture for a few bytes. */
const MAX_SCANS = 100;

const bigEndian16 = (cursor: Cursor): number => cursor.u8() * 256 + cursor.u8();

export function readPlanes(bytes: Bytes): JpegPlanes {
  expectSignature(bytes, 'JPEG data', '\xff\xd8');
  const cursor = new Cursor(bytes, 'the JPEG data');
  const huffmanTables: HuffmanTable[] = [];
  const quantisationTables: number[][] = [];
  let frame: JpegFrame | undefined;
  let adobeTransform: number | undefined;
  let restartInterval = 0;
  let scanCount = 0;

  for (let marker = nextMarker(cursor); marker !== Marker.end; marker = nextMarker(cursor)) {
    const segment = new Cursor(cursor.bytes(bigEndian16(cursor) - 2), 'a JPEG segment');
    if (marker === Marker.huffman) readHuffmanTables(segment, huffmanTables);
    else if (marker === Marker.quantisation) readQuantisationTables(segment, quantisationTables);
    else if (marker === Marker.restartInterval) restartInterval = bigEndian16(segment);
    else if (marker === Marker.adobe && hasSignature(segment.data, 'Adobe')) {
      adobeTransform = segment.data[ADOBE_TRANSFORM_OFFSET];
    } else if (marker <= Marker.lastFrameKind) frame ??= readFrame(segment, marker, cursor.remaining);
    else if (marker === Marker.scan && frame) {
      checkLimit('the number of JPEG scans', ++scanCount, MAX_SCANS);
      const bits = new ScanBits(bytes, cursor.position);
      readScan(bits, frame, { ...readScanHeader(segment, frame, huffmanTables), restartInterval });
      cursor.position = bits.position;
    }
  }
  if (!frame || scanCount === 0) throw damaged('the JPEG data ends before its picture starts');

  const { width, height, progressive, components } = frame;
  const names = String.fromCharCode(...components.map(({ id }) => id));
  const isYcc = adobeTransform === undefined ? components.length === 3 && names !== 'RGB' : adobeTransform !== 0;
  return { width, height, progressive, isYcc, ...toPlanes(frame, quantisationTables) };
}

/** The next marker that has a segment. Encoders leave stray bytes between segments, and some leave out the end. */
function nextMarker(cursor: Cursor): number {
  while (cursor.remaining >= 2) {
    if (cursor.u8() !== 0xff) continue;
    const marker = cursor.data[cursor.position];
    const standsAlone = marker === Marker.start || (marker >= FIRST_RESTART && marker <= LAST_RESTART);
    if (marker >= Marker.baseline && marker !== 0xff && !standsAlone) return cursor.u8();
  }
  return Marker.end;
}

function readHuffmanTables(segment: Cursor, tables: HuffmanTable[]): void {
  while (segment.remaining > 0) {
    const id = segment.u8();
    const counts = segment.bytes(16);
    tables[id] = buildHuffmanTable(counts, segment.bytes(counts.reduce((sum, count) => sum + count, 0)));
  }
}

function readQuantisationTables(segment: Cursor, tables: number[][]): void {
  while (segment.remaining > 0) {
    const kind = segment.u8();
    const steps: number[] = [];
    while (steps.length < JPEG_BLOCK_SIZE) steps.push(kind >> 4 ? bigEndian16(segment) : segment.u8());
    tables[kind & 15] = steps;
  }
}

function readFrame(segment: Cursor, marker: number, dataLength: number): JpegFrame {
  if (marker > Marker.progressive) throw unsupported('lossless and arithmetic-coded JPEG are not supported');
  const precision = segment.u8();
  if (precision !== 8) throw unsupported(`JPEG with ${precision} bits a sample is not supported, only with 8`);
  const height = bigEndian16(segment);
  const width = bigEndian16(segment);
  checkDimensions(width, height);
  // Every block takes at least one bit.
  if (width * height > dataLength * 8 * JPEG_BLOCK_SIZE) {
    throw damaged(`${dataLength} bytes of JPEG data cannot hold ${width} x ${height} pixels`);
  }
  const count = segment.u8();
  if (![1, 3, 4].includes(count)) throw unsupported(`JPEG with ${count} components is not supported`);
  const stated = Array.from({ length: count }, () => {
    const [id, sampling, quantisation] = segment.bytes(3);
    const [across, down] = [sampling >> 4, sampling & 15];
    if (Math.min(across, down) < 1 || Math.max(across, down) > 4) {
      throw damaged(`JPEG sampling factors run from 1 to 4, but these are ${across} and ${down}`);
    }
    return { id, across, down, quantisation };
  });
  const across = Math.max(...stated.map((component) => component.across));
  const down = Math.max(...stated.map((component) => component.down));
  const components = stated.map((component) => {
    const blocksPerRow = Math.ceil(width / BLOCK_SIDE / across) * component.across;
    const rows = Math.ceil(height / BLOCK_SIDE / down) * component.down;
    return { ...component, blocksPerRow, coefficients: new Int16Array(blocksPerRow * rows * JPEG_BLOCK_SIZE) };
  });
  return { width, height, progressive: marker === Marker.progressive, across, down, components };
}

function readScanHeader(segment: Cursor, frame: JpegFrame, tables: HuffmanTable[]): Omit<Scan, 'restartInterval'> {
  const unused = [...frame.components];
  const parts = Array.from({ length: segment.u8() }, () => {
    const [id, tableIds] = segment.bytes(2);
    const index = unused.findIndex((component) => component.id === id);
    if (index < 0) throw damaged(`a scan of the JPEG data names component ${id}, which the picture lacks`);
    const [component] = unused.splice(index, 1);
    return { component, dcTable: tables[tableIds >> 4], acTable: tables[AC_TABLE | (tableIds & 15)], previousDc: 0 };
  });
  if (!frame.progressive) return { parts, first: 0, last: JPEG_BLOCK_SIZE - 1, shift: 0, refines: false };
  const [first, last, precision] = segment.bytes(3);
  return {
    parts,
    first,
    last: Math.min(last, JPEG_BLOCK_SIZE - 1),
    shift: precision & 15,
    refines: precision >> 4 > 0,
  };
}

function toPlanes(frame: JpegFrame, quantisationTables: number[][]): Pick<JpegPlanes, 'planes' | 'stride'> {
  const { width, height, across, down } = frame;
  const stride = Math.ceil(width / BLOCK_SIDE / across) * across * BLOCK_SIDE;
  const planes = frame.components.map((component) => {
    const steps = quantisationTables[component.quantisation];
    if (!steps) throw damaged(`the JPEG data lacks quantisation table ${component.quantisation}`);
    const samples = toSamples(component, steps);
    if (component.across === across && component.down === down) return samples;

    const plane = new Uint8ClampedArray(stride * height);
    const columns = neighbours(width, component.across / across, 1);
    const rows = neighbours(height, component.down / down, component.blocksPerRow * BLOCK_SIDE);
    rows.forEach(({ before: above, after: below, share: lower }, y) => {
      for (let x = 0; x < width; x++) {
        const { before, after, share } = columns[x];
        const top = mix(samples[above + before], samples[above + after], share);
        plane[y * stride + x] = mix(top, mix(samples[below + before], samples[below + after], share), lower);
      }
    });
    return plane;
  });
  return { planes, stride };
}

const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** For each pixel along one side, the offsets of the two coarser samples that it lies between. */
function neighbours(length: number, scale: number, step: number): { before: number; after: number; share: number }[] {
  const last = Math.ceil(length * scale) - 1;
  return Array.from({ length }, (_, pixel) => {
    const position = Math.min(last, Math.max(0, (pixel + 0.5) * scale - 0.5));
    return { before: Math.floor(position) * step, after: Math.ceil(position) * step, share: position % 1 };
  });
}
