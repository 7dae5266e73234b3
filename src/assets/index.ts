import type { AssetCandidate, AssetFormat } from '../model/asset';
import { Bid } from '../model/format';
import { extensionOf } from '../model/paths';
import { gr2 } from './models/gr2';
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
import { mp3, ogg, wav } from './sound';
import { act } from './sprites/act';
import { spr } from './sprites/spr';
import { dbc } from './tables/dbc';
import { dbr } from './tables/dbr';
import { hashTable } from './tables/hash-table';
import { slk } from './tables/slk';
import { tabTable } from './tables/tab-table';
import { tags } from './tables/tags';
import { tbl } from './tables/tbl';
import { compiledLua } from './text/lua';
import { plainText } from './text/plain';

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
  wav,
  mp3,
  ogg,
  gr2,
  dbr,
  dbc,
  tbl,
  slk,
  hashTable,
  tags,
  tabTable,
  compiledLua,
  plainText,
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

const PICTURE_EXTENSIONS = new Set(
  ASSET_FORMATS.flatMap(({ decoders, extensions }) => (decoders.picture ? extensions : [])),
);

/** For where reading the file would cost too much. */
export const isPictureName = (path: string): boolean => PICTURE_EXTENSIONS.has(extensionOf(path));
