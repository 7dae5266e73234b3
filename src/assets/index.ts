import type { Bytes } from '../bytes/arrays';
import type { AssetCandidate, AssetFormat } from '../model/asset';
import { Bid, HEAD_SIZE } from '../model/format';
import { extensionOf } from '../model/paths';
import type { ShapeKind } from '../model/shapes';
import { pfx } from './effects/pfx';
import { chk } from './maps/chk';
import { imp } from './maps/imp';
import { mapObjects } from './maps/objects';
import { w3e } from './maps/w3e';
import { w3i } from './maps/w3i';
import { wts } from './maps/wts';
import { gnd } from './models/gnd';
import { gr2 } from './models/gr2';
import { mdx } from './models/mdx';
import { anm, msh } from './models/msh';
import { rsm } from './models/rsm';
import { rsw } from './models/rsw';
import { blp } from './pictures/blp';
import { bmp } from './pictures/bmp';
import { dds } from './pictures/dds';
import { gat } from './pictures/gat';
import { gif } from './pictures/gif';
import { jpeg } from './pictures/jpeg';
import { pal } from './pictures/pal';
import { pcx } from './pictures/pcx';
import { png } from './pictures/png';
import { tex } from './pictures/tex';
import { tga } from './pictures/tga';
import { cnv, qst } from './quests';
import { mp3, ogg, wav } from './sound';
import { act } from './sprites/act';
import { cel, cl2 } from './sprites/cel';
import { cof } from './sprites/cof';
import { dc6 } from './sprites/dc6';
import { dcc } from './sprites/dcc';
import { dt1 } from './sprites/dt1';
import { grp } from './sprites/grp';
import { spr } from './sprites/spr';
import { str } from './sprites/str';
import { dbc } from './tables/dbc';
import { dbr } from './tables/dbr';
import { hashTable } from './tables/hash-table';
import { slk } from './tables/slk';
import { tabTable } from './tables/tab-table';
import { tags } from './tables/tags';
import { tbl } from './tables/tbl';
import { tpl } from './tables/tpl';
import { compiledLua, luaSource } from './text/lua';
import { textFile } from './text/plain';

/** Of formats that bid the same and agree on the extension, the earlier wins. */
export const ASSET_FORMATS: readonly AssetFormat[] = [
  tex,
  dds,
  blp,
  tga,
  pcx,
  bmp,
  png,
  jpeg,
  gif,
  pal,
  gat,
  spr,
  act,
  dc6,
  dcc,
  dt1,
  cof,
  grp,
  cel,
  cl2,
  str,
  wav,
  mp3,
  ogg,
  gr2,
  rsm,
  gnd,
  rsw,
  mdx,
  msh,
  anm,
  pfx,
  qst,
  cnv,
  dbr,
  tpl,
  dbc,
  w3i,
  w3e,
  mapObjects,
  wts,
  imp,
  chk,
  tbl,
  slk,
  hashTable,
  tags,
  tabTable,
  compiledLua,
  luaSource,
  textFile,
];

/**
 * The highest bidder; the extension breaks ties. Where nobody bids, a binary format that owns the extension gets the
 * file, so that its decoder can say what is wrong with it.
 */
export function recogniseAsset(candidate: AssetCandidate): AssetFormat | undefined {
  const extension = extensionOf(candidate.path);
  let best: AssetFormat | undefined;
  let bestScore = 0;
  for (const format of ASSET_FORMATS) {
    const bid = format.probe(candidate);
    const ownsExtension = format.extensions.includes(extension) && (bid > Bid.none || !format.decoders.text);
    const score = bid * 2 + Number(ownsExtension);
    if (score > bestScore) [best, bestScore] = [format, score];
  }
  return best;
}

/** A file's format, and the shape that it is best seen as. */
export function identify(bytes: Bytes, path: string, size = bytes.length): { format?: AssetFormat; best?: ShapeKind } {
  const format = recogniseAsset({ head: bytes.subarray(0, HEAD_SIZE), size, path });
  return { format, best: Object.keys(format?.decoders ?? {})[0] as ShapeKind | undefined };
}

/** Whether a file's name promises a shape, for where reading the file would cost too much. */
export function isNameOf(kind: ShapeKind, path: string): boolean {
  const extension = extensionOf(path);
  return ASSET_FORMATS.some(({ decoders, extensions }) => decoders[kind] && extensions.includes(extension));
}

export const isPictureName = (path: string): boolean => isNameOf('picture', path);

/** The extensions of the formats that name other files. */
export const REFERRING_EXTENSIONS: readonly string[] = ASSET_FORMATS.flatMap(({ references, extensions }) =>
  references ? extensions : [],
);
