import type { Bytes } from '../../bytes/arrays';
import { invalid, unsupported } from '../../bytes/errors';
import { CODE_PAGES, decodeText, loadEncoder } from '../../codecs/text';
import { lowerAscii, SPELLINGS } from '../../model/paths';
import type { Saver } from '../../model/saving';
import type { Layer } from '../stack/layer';

export function saverOf({ decoder, name }: Layer): Promise<Saver> {
  if (!decoder.loadSaver) throw unsupported(`${name} is no archive, so it cannot be changed here`);
  return decoder.loadSaver();
}

/** A typed path with `/`, and without the slashes and blanks that slip in around it. */
export function tidyPath(typed: string): string {
  const path = typed
    .replaceAll('\\', '/')
    .trim()
    .replace(/^\/+|\/+$/g, '');
  if (
    path.split('/').some((name) => ['', '.', '..'].includes(name)) ||
    /\p{Cc}/u.test(path.replace(/[\x80-\x9f]/g, ''))
  ) {
    throw invalid(`"${typed}" is not a path: it has an empty part, a dot for a part, or a control character`);
  }
  return path;
}

/** The raw name under which a layer holds a path of the tree, spelled as its format spells new names. */
export async function loadNamer(layer: Layer, codePage = layer.codePage): Promise<(path: string) => Bytes> {
  const { original, mount } = layer;
  const saver = await saverOf(layer);
  const byFormat = await saver.loadNameEncoder(await saver.varietyOf(original, layer.name));
  // The format knows its own code page, and Ragnarok's also the Western spelling.
  const isOwn =
    codePage === original.codePage || (original.codePage === SPELLINGS.korean && codePage === SPELLINGS.western);
  const byChoice = await loadEncoder(codePage);
  const [first, slash] = decodeText(byFormat('A/b'), 'utf-8');
  return (path) => {
    const stored = path.slice(mount.length);
    if (isOwn) return byFormat(stored);
    const name = byChoice((first === 'A' ? stored : lowerAscii(stored)).normalize('NFC').replaceAll('/', slash));
    if (!name)
      throw invalid(`"${path}" cannot be written in ${CODE_PAGES[codePage]}, the code page chosen for ${layer.name}`);
    return name;
  };
}
