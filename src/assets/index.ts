import type { AssetCandidate, AssetFormat } from '../model/asset';
import { Bid } from '../model/format';
import { extensionOf } from '../model/paths';
import { act } from './act';
import { blp } from './blp';
import { bmp } from './bmp';
import { dbc } from './dbc';
import { dbr } from './dbr';
import { dds } from './dds';
import { gat } from './gat';
import { gif } from './gif';
import { gr2 } from './gr2';
import { hashTable } from './hash-table';
import { jpeg } from './jpeg';
import { compiledLua } from './lua';
import { pal } from './pal';
import { pcx } from './pcx';
import { png } from './png';
import { slk } from './slk';
import { mp3, ogg, wav } from './sound';
import { spr } from './spr';
import { tabTable } from './tab-table';
import { tags } from './tags';
import { tbl } from './tbl';
import { tex } from './tex';
import { plainText } from './text';
import { tga } from './tga';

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
