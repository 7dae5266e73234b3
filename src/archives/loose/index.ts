import { type Bytes, utf8 } from '../../bytes/arrays';
import { packByteStrings } from '../../bytes/byte-strings';
import { type SourceSpec, windowOn } from '../../bytes/source';
import type { Archive } from '../../model/archive';
import type { EntryDecoder } from '../../model/format';

export const LOOSE_GAME = 'loose';

/** Ordinary files, presented as an archive so that they are browsed and paired like entries. */
export const loose: EntryDecoder = {
  id: 'loose',
  openEntry: async (source, { offset, length }) => windowOn(source, offset, length, 'the file'),
};

export function looseArchive(
  files: readonly { path: string; source: SourceSpec }[],
  encodeName: (path: string) => Bytes = utf8,
): Archive {
  const sizes = Float64Array.from(files, ({ source }) => source.size);
  return {
    kind: 'Files',
    game: LOOSE_GAME,
    codePage: 'utf-8',
    entries: {
      count: files.length,
      names: packByteStrings(files.length, (entry) => encodeName(files[entry].path)),
      sizes,
      storedSizes: sizes,
      marks: new Uint16Array(files.length),
    },
    warnings: [],
    shared: undefined,
    plan: (entry) => ({ offset: 0, length: 0, size: sizes[entry], source: files[entry].source }),
    describe: () => [],
    describeEntry: async () => [],
    regions: async () => [],
  };
}
