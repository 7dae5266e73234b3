import { type Bytes, concat, utf8 } from '../../bytes/arrays';
import { invalid, toFailure } from '../../bytes/errors';
import type { Encoded } from '../../model/asset';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Animation } from '../../model/shapes/animation';
import type { Bitmap, Picture } from '../../model/shapes/picture';
import type { RecordShape } from '../../model/shapes/record';
import type { Table, TableColumn } from '../../model/shapes/table';
import type { Host } from '../host';
import { guardNote } from '../sheets/guard-note';
import { composeClip, composeSheet, firstVisibleAction } from './compose';
import { toSheet } from './sheet';

export type ConversionFormat = 'png' | 'gif' | 'csv' | 'json' | 'glb' | 'lua';
type Warn = (message: string) => void;
type Encoders = { [Kind in ShapeKind]?: (shape: Shapes[Kind], warn: Warn, host?: Host) => Promise<Bytes> };

/** For frames that are a collection and have no speed of their own. */
const USUAL_DURATION = 150;

const png = async (bitmap: Bitmap, host?: Host): Promise<Bytes> => (await import('./png-bands')).writePng(bitmap, host);
const gif = async (frames: Bitmap[], durationOf: (frame: number) => number): Promise<Bytes> =>
  (await import('./gif')).toGif(
    frames,
    frames.map((_, frame) => durationOf(frame)),
  );
const largestLevels = ({ frames }: Picture): Bitmap[] => frames.map(([largest]) => largest);

/** What each shape can be saved as. Each library is loaded on first use. */
const CONVERSIONS: Record<ConversionFormat, Encoders> = {
  png: {
    picture: (picture, _, host) =>
      png(picture.frames.length === 1 ? picture.frames[0][0] : toSheet(largestLevels(picture)), host),
    animation: (animation, warn, host) => png(sheetOf(animation, warn), host),
  },
  gif: {
    picture: (picture) => gif(largestLevels(picture), (frame) => picture.durations?.[frame] ?? USUAL_DURATION),
    animation: firstClipAsGif,
  },
  csv: {
    table: (table, warn) => tableAs('csv', table, warn),
    record: (record, warn) => tableAs('csv', asOneRow(record), warn),
  },
  json: {
    table: (table) => tableAs('json', table),
    record: (record) => tableAs('json', asOneRow(record)),
    structure: async (structure, warn) => {
      const { json, failures } = (await import('./structure-json')).structureToJson(structure);
      failures.forEach((failure) => warn(failure));
      return json;
    },
  },
  // Source is written from the file's bytes, since its text has lost those that are not valid in its encoding.
  lua: {},
  glb: { scene: async (scene, warn) => (await import('./glb')).encodeGlb(scene, warn) },
};

export const CONVERSION_FORMATS = Object.keys(CONVERSIONS) as ConversionFormat[];

export const canEncode = (kind: ShapeKind, format: ConversionFormat): boolean => kind in CONVERSIONS[format];

/** `host` supplies a faster deflater. */
export async function encodeShape<Kind extends ShapeKind>(
  kind: Kind,
  shape: Shapes[Kind],
  format: ConversionFormat,
  host?: Host,
): Promise<Encoded> {
  const encode: Encoders[Kind] = CONVERSIONS[format][kind];
  if (!encode) throw invalid(`a ${kind} cannot be saved as .${format}`);
  const warnings: string[] = [];
  return { bytes: await encode(shape, (warning) => warnings.push(warning), host), warnings };
}

/** A boss with thousands of large frames does not fit on one sheet from every side. */
function sheetOf({ images, actions }: Animation, warn: Warn): Bitmap {
  try {
    return composeSheet(
      images,
      actions.flatMap(({ clips }) => clips),
    );
  } catch (error) {
    if (toFailure(error).kind !== 'too-large' || !(actions[0].clips.length > 1)) throw error;
    warn('a sheet of all directions would be too large, so it has only the first. Save one action to get them all');
    return composeSheet(
      images,
      actions.map(({ clips }) => clips[0]),
    );
  }
}

async function firstClipAsGif(animation: Animation): Promise<Bytes> {
  const clip = animation.actions[firstVisibleAction(animation)]?.clips[0];
  if (!clip?.frames.length) throw invalid('this action has no frames to make a GIF of');
  return gif(composeClip(animation.images, clip), () => clip.frameDuration);
}

async function tableAs(format: 'csv' | 'json', table: Table, warn?: Warn): Promise<Bytes> {
  const [{ BYTE_ORDER_MARK, formatRows }, { TableSheet }] = await Promise.all([
    import('../sheets/output'),
    import('../sheets/table-sheet'),
  ]);
  const sheet = new TableSheet(table);
  const pieces = [
    ...formatRows(
      sheet,
      sheet.rows,
      table.columns.map(({ name }) => name),
      format,
    ),
  ];
  const guarded = pieces.at(-1)?.guarded;
  if (guarded) warn?.(guardNote(guarded));
  return concat([utf8(format === 'csv' ? BYTE_ORDER_MARK : ''), ...Array.from(pieces, ({ text }) => utf8(text))]);
}

function asOneRow({ fields }: RecordShape): Table {
  const columns = fields.map(
    ({ key, type, values }): TableColumn => ({
      name: key,
      type: type === 'string' ? 'text' : type === 'float' ? 'float' : 'number',
      cells: [values.length === 1 ? values[0] : values],
    }),
  );
  return { rowCount: 1, columns };
}
