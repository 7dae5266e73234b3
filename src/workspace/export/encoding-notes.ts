import { isUnmarkedUtf8 } from '../../assets/text/encoding';
import { type ByteStrings, byteStringAt } from '../../bytes/byte-strings';
import { SPELLINGS } from '../../model/paths';
import { type Finding, findingAboutLayer } from '../findings';
import type { Layer } from '../stack/layer';
import type { ExportPlan } from './plan';
import { NAMES_READ_AS, TEXT_AS_STORED } from './report';

/** Notes on the encodings used, from which packing restores the original bytes of names and records. */
export function encodingNotes({ catalog, files, paths, convert }: ExportPlan): Finding[] {
  return catalog.layers.flatMap((layer) => {
    if (layer.codePage === 'utf-8') return [];
    const isOwn = (file: number): boolean => catalog.layerOf(file) === layer;
    const { records } = layer.archive;
    if (records) {
      const isNeeded = !convert && files.some(isOwn) && hasUtf8(records.strings);
      return isNeeded ? findingAboutLayer(layer, 'note', TEXT_AS_STORED) : [];
    }
    const isNeeded =
      !hasUsualNames(layer) && files.some((file) => isOwn(file) && /\P{ASCII}/u.test(paths.get(file) ?? ''));
    return isNeeded ? findingAboutLayer(layer, 'note', `${NAMES_READ_AS} ${layer.codePage}`) : [];
  });
}

/** Whether a new archive of its format reads names alike. One that stores only hashes has no code page but UTF-8. */
const hasUsualNames = ({ original, codePage }: Layer): boolean =>
  !original.names && (codePage === original.codePage || original.codePage === SPELLINGS.korean);

function hasUtf8(strings: ByteStrings): boolean {
  const { bytes, starts, lengths } = strings;
  return starts.some((start, id) => {
    for (let at = start; at < start + lengths[id]; at++)
      if (bytes[at] >= 0x80) return isUnmarkedUtf8(byteStringAt(strings, id));
    return false;
  });
}
