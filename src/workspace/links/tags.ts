import type { Archive } from '../../model/archive';
import { Mark } from '../../model/entries';
import { UNWATCHED } from '../../model/job';
import type { RecordRules } from '../../model/record-rules';
import { runBatches } from '../bulk/run-batches';
import { traitsOf } from '../decode/traits';
import { type Finding, findingsOf } from '../findings';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';

/** One archive's tag files. They are read even where an archive in another language shadows them. */
class TextArchive {
  /** By tag in lower case. */
  readonly markups = new Map<string, string>();
  /** The entry that each of `markups` comes from. */
  readonly entryOf = new Map<string, number>();
  /** The tag files that could not be read. */
  findings: Finding[] = [];
  private loading?: Promise<void>;

  constructor(
    readonly entries: readonly number[],
    /** Without one, it counts in every language. */
    readonly language: string | undefined,
    private readonly rules: RecordRules,
  ) {}

  /** It is short and many wait for it, so it is never cancelled. `base` is the archive's first file in the catalog. */
  load(catalog: Catalog, base: number, pool: Pool): Promise<void> {
    this.loading ??= this.read(
      catalog,
      this.entries.map((entry) => base + entry),
      pool,
    ).catch((error) => {
      this.loading = undefined;
      throw error;
    });
    return this.loading;
  }

  private async read(catalog: Catalog, files: number[], pool: Pool): Promise<void> {
    const texts = new Map<number, string>();
    this.findings = [];
    await runBatches(catalog, files, pool, UNWATCHED, {
      run: ({ batch, files: [first] }, signal) =>
        pool.tasks.links.readTexts({ batch, codePage: traitsOf(catalog, first).codePage }, { signal }),
      take: (outcomes, group) =>
        outcomes.forEach((outcome, index) => {
          if (outcome.failure) this.findings.push(...findingsOf(catalog, group.files[index], outcome));
          else texts.set(group.files[index], outcome.value);
        }),
    });
    for (const file of files) {
      for (const [tag, markup] of this.rules.parseTags(texts.get(file) ?? '')) {
        this.markups.set(tag.toLowerCase(), markup.trimEnd());
        this.entryOf.set(tag.toLowerCase(), catalog.entryOf(file));
      }
    }
  }
}

/** They outlast the catalog, which every edit replaces. */
const textArchives = new WeakMap<Archive, TextArchive>();

function textArchiveOf(catalog: Catalog, index: number, rules: RecordRules): TextArchive {
  const { archive, name } = catalog.layers[index];
  let texts = textArchives.get(archive);
  if (!texts) {
    const { count, marks } = archive.entries;
    const entries = archive.records ? [] : rules.tagEntries(count, (entry) => catalog.pathsOfLayer(index).at(entry));
    texts = new TextArchive(
      entries.filter((entry) => !(marks[entry] & Mark.removed)),
      rules.languageOf(name),
      rules,
    );
    textArchives.set(archive, texts);
  }
  return texts;
}

/** A stack's texts in its chosen language. */
export class Tags {
  readonly languages: string[];
  readonly language?: string;
  /** The one that wins first. */
  private readonly sources: { texts: TextArchive; base: number }[];

  constructor(
    private readonly catalog: Catalog,
    rules: RecordRules,
    wanted = rules.baseLanguage,
  ) {
    const all = catalog.layers
      .map((_, index) => ({ texts: textArchiveOf(catalog, index, rules), base: catalog.bases[index] }))
      .filter(({ texts }) => texts.entries.length > 0)
      .reverse();
    this.languages = [...new Set(all.flatMap(({ texts }) => texts.language ?? []))].sort();
    this.language = [wanted, rules.baseLanguage].find((code) => this.languages.includes(code)) ?? this.languages[0];
    const chosen = all.filter(({ texts }) => (texts.language ?? this.language) === this.language);
    const standIns = all.filter(({ texts }) => texts.language === rules.baseLanguage);
    this.sources = [...new Set([...chosen, ...standIns])];
  }

  get isEmpty(): boolean {
    return this.sources.length === 0;
  }

  /** Whether a layer is among the text archives. */
  comeFrom(layer: Layer): boolean {
    return this.sources.some(({ base }) => this.catalog.layerOf(base) === layer);
  }

  get findings(): Finding[] {
    return this.sources.flatMap(({ texts }) => texts.findings);
  }

  /** The tag files of the chosen language, from the one that wins. With `tag`, only those that its text can come from. */
  files(tag?: string): number[] {
    return this.sources
      .filter(({ texts }) => (texts.language ?? this.language) === this.language)
      .flatMap(({ texts, base }) => {
        const entries =
          tag === undefined ? texts.entries.toReversed() : [texts.entryOf.get(tag.toLowerCase()) ?? []].flat();
        return entries.map((entry) => base + entry);
      });
  }

  readonly markupOf = (tag: string): string | undefined => {
    const key = tag.trim().toLowerCase();
    return this.sources.find(({ texts }) => texts.markups.has(key))?.texts.markups.get(key);
  };

  async load(pool: Pool): Promise<void> {
    await Promise.all(this.sources.map(({ texts, base }) => texts.load(this.catalog, base, pool)));
  }
}

const chosenLanguages = new WeakMap<Stack, string>();
const tagsByCatalog = new WeakMap<Catalog, Tags>();

/** `load` them before looking anything up. */
export function tagsOf(stack: Stack, rules: RecordRules): Tags {
  const { catalog } = stack;
  const tags = tagsByCatalog.get(catalog) ?? new Tags(catalog, rules, chosenLanguages.get(stack));
  tagsByCatalog.set(catalog, tags);
  return tags;
}

/** Whatever was derived from the old names goes with the old catalog. */
export function chooseLanguage(stack: Stack, language: string): void {
  chosenLanguages.set(stack, language);
  stack.changed();
}
