import { concerning, toFailure } from '../../../bytes/errors';
import { decodeText } from '../../../codecs/text';
import type { AssetContext, Setting } from '../../../model/asset';
import { baseName, folderOf, foldPath, withoutExtension } from '../../../model/paths';
import { choose } from '../../common/settings';
import { asGlob } from '../../common/siblings';
import { type ClientVersion, type DefinedField, type DefinedLayout, parseDefinition, parseVersion } from './dbd';
import { type DbcFile, readDbc } from './file';

/** A layout whose size is that of a file's records. */
export interface Fit extends DefinedLayout {
  /** How many offsets a translated text has. With more than one, a word of flags follows them. */
  languages: number;
}

export interface LayoutChoice {
  /** Absent where the columns are to be guessed. */
  fit?: Fit;
  settings: Setting[];
  warnings: string[];
}

/** The builds with each number of languages. They end with 5.4.8, the last in MPQ archives. */
const ERAS = [
  { languages: 8, first: parseVersion('0.0.0.0'), last: parseVersion('2.0.99.6691') },
  { languages: 16, first: parseVersion('2.0.0.6692'), last: parseVersion('3.99.99.12340') },
  { languages: 1, first: parseVersion('4.0.0.0'), last: parseVersion('5.4.8.18414') },
];
/** The builds that are most played, in that order. */
const USUAL_BUILDS = ['3.3.5.12340', '1.12.1.5875', '2.4.3.8606', '4.3.4.15595', '5.4.8.18414'].map(parseVersion);
/** Its layout changed in every era, so it tells the build of the tables beside it. */
const TELLING_TABLE = 'Map.dbc';
const GUESSED = 'guessed';
const MAX_NAMESAKES = 100;

const compare = (a: ClientVersion, b: ClientVersion): number => a.map((part, at) => part - b[at]).find(Boolean) ?? 0;
const covers = ({ ranges }: DefinedLayout, version: ClientVersion): boolean =>
  ranges.some(({ first, last }) => compare(first, version) <= 0 && compare(version, last) <= 0);
const overlap = (a: Fit, b: Fit): boolean =>
  a.ranges.some(({ first }) => covers(b, first)) || b.ranges.some(({ first }) => covers(a, first));

export const isPadding = ({ name }: DefinedField): boolean => name.startsWith('Padding_');
/** How many of the header's fields one item of a field takes. */
export const widthOf = ({ type }: DefinedField, languages: number): number =>
  type === 'locstring' && languages > 1 ? languages + 1 : 1;

function fitsOf(layouts: readonly DefinedLayout[], { recordSize, fieldCount }: DbcFile): Fit[] {
  return layouts.flatMap(({ fields, ranges: all }) => {
    const isTranslated = fields.some(({ type }) => type === 'locstring');
    const eras = isTranslated ? ERAS : [{ ...ERAS[2], first: ERAS[0].first }];
    return eras.flatMap(({ languages, first: from, last: to }): Fit[] => {
      // The Classic releases use the old version numbers again, with far higher builds.
      const ranges = all.filter(
        ({ first, last }) =>
          first[3] <= to[3] && last[3] >= from[3] && compare(first, to) <= 0 && compare(last, from) >= 0,
      );
      const total = (weigh: (field: DefinedField) => number): number =>
        fields.reduce((sum, field) => sum + weigh(field) * (field.length ?? 1) * widthOf(field, languages), 0);
      const counts = [total(() => 1), total((field) => Number(!isPadding(field)))];
      const isFitting = ranges.length > 0 && total(({ size }) => size) === recordSize && counts.includes(fieldCount);
      return isFitting ? [{ fields, ranges, languages }] : [];
    });
  });
}

const definitionNameOf = (table: string): string => `${withoutExtension(baseName(table))}.dbd`;

/** A definition is found by its name, wherever it lies. */
async function loadDefinition(table: string, context: AssetContext): Promise<DefinedLayout[] | undefined> {
  const name = definitionNameOf(table);
  const namesakes = await context.findSiblings(`*${asGlob(name)}`, MAX_NAMESAKES);
  const path = namesakes.findLast((path) => foldPath(baseName(path)) === foldPath(name));
  try {
    const bytes = await context.read(path ?? { path: name, role: 'definition' });
    return bytes && parseDefinition(decodeText(bytes, 'utf-8'));
  } catch (error) {
    throw concerning(name, error);
  }
}

/** Those of several fits that suit the builds which the telling table can be of. */
async function narrowed(fits: Fit[], context: AssetContext): Promise<Fit[]> {
  const layouts = await loadDefinition(TELLING_TABLE, context);
  const bytes = layouts && (await context.read(folderOf(context.path) + TELLING_TABLE));
  const telling = layouts && bytes ? fitsOf(layouts, readDbc(bytes)) : [];
  const suiting = fits.filter((fit) => telling.some((other) => overlap(fit, other)));
  return suiting.length > 0 ? suiting : fits;
}

function labelOf({ ranges }: Fit): string {
  const versions = ranges.flatMap(({ first, last }) => [first, last]).sort(compare);
  return [
    ...new Set([versions[0], versions[versions.length - 1]].map((version) => version.slice(0, 3).join('.'))),
  ].join(' to ');
}

/** The file does not state its build, so its layout is found by the size of its records. */
export async function chooseLayout(file: DbcFile, context: AssetContext): Promise<LayoutChoice> {
  const name = definitionNameOf(context.path);
  const guess = (reason: string): LayoutChoice => ({ settings: [], warnings: [reason] });
  const reasonOf = (error: unknown): string => {
    context.signal.throwIfAborted();
    return toFailure(error).message;
  };
  const layouts = await loadDefinition(context.path, context).catch(reasonOf);
  if (typeof layouts === 'string') return guess(`${layouts}. The columns are numbered, and their types guessed`);
  if (!layouts) {
    return guess(
      `the columns are numbered, and their types guessed. For names and links, get ${name} or the whole "definitions" folder from github.com/wowdev/WoWDBDefs, and drop it on the page or give it to --from`,
    );
  }
  const fits = fitsOf(layouts, file);
  if (fits.length === 0) {
    return guess(
      `no layout in ${name} has ${file.fieldCount} fields in ${file.recordSize} bytes, so the columns are numbered, and their types guessed`,
    );
  }
  // If the telling table is damaged, the user is told below that several layouts fit.
  const likely = fits.length > 1 ? await narrowed(fits, context).catch(() => fits) : fits;
  const [usual = likely[0]] = USUAL_BUILDS.flatMap((build) => likely.filter((fit) => covers(fit, build)));
  const valueOf = (fit: Fit): string =>
    (USUAL_BUILDS.find((build) => covers(fit, build)) ?? fit.ranges[0].first).join('.');
  const choices = Object.fromEntries(fits.map((fit) => [valueOf(fit), labelOf(fit)]));
  const setting = choose(
    context,
    'build',
    'Build',
    { ...choices, [GUESSED]: 'None: guess the columns' },
    valueOf(usual),
  );
  const isUnsure = likely.length > 1 && context.settings.build === undefined;
  return {
    fit: fits.find((fit) => valueOf(fit) === setting.value),
    settings: [setting],
    warnings: isUnsure
      ? [`${likely.length} layouts in ${name} fit this table. If values look wrong, choose another build`]
      : [],
  };
}
