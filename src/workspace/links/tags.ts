import { UNWATCHED } from '../../model/job';
import type { RecordRules } from '../../model/record-rules';
import { runBatches } from '../bulk/run-batches';
import { type Finding, findingsOf } from '../findings';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import type { Stack } from '../stack/stack';

/** One layer's tag files. They are read even where a layer in another language shadows them. */
interface TextArchive {
  files: number[];
  /** Without one, it counts in every language. */
  language?: string;
}

/** A stack's texts in its chosen language. */
export class Tags {
  readonly languages: string[];
  readonly language?: string;
  /** The tag files that could not be read. */
  findings: Finding[] = [];
  private readonly archives: TextArchive[];
  private readonly markups = new Map<string, string>();
  private loading?: Promise<void>;

  constructor(
    private readonly catalog: Catalog,
    private readonly rules: RecordRules,
    wanted = rules.baseLanguage,
  ) {
    this.archives = catalog.layers.flatMap(({ archive, name }, index) => {
      if (archive.records) return [];
      const entries = rules.tagEntries(archive.entries.count, (entry) => catalog.pathsOfLayer(index).at(entry));
      const files = entries.map((entry) => catalog.bases[index] + entry);
      return files.length > 0 ? { files, language: rules.languageOf(name) } : [];
    });
    this.languages = [...new Set(this.archives.flatMap(({ language }) => language ?? []))].sort();
    this.language = [wanted, rules.baseLanguage].find((code) => this.languages.includes(code)) ?? this.languages[0];
  }

  get isEmpty(): boolean {
    return this.archives.length === 0;
  }

  readonly markupOf = (tag: string): string | undefined => this.markups.get(tag.trim().toLowerCase());

  /** It is short and many wait for it, so it is never cancelled. */
  load(pool: Pool): Promise<void> {
    this.loading ??= this.read(pool).catch((error) => {
      this.loading = undefined;
      throw error;
    });
    return this.loading;
  }

  private async read(pool: Pool): Promise<void> {
    const { catalog, rules, archives } = this;
    const chosen = archives.filter(({ language = this.language }) => language === this.language);
    const standIns = archives.filter((archive) => archive.language === rules.baseLanguage && !chosen.includes(archive));
    const files = [...standIns, ...chosen].flatMap((archive) => archive.files);
    const texts = new Map<number, string>();
    this.findings = [];
    await runBatches(catalog, files, pool, UNWATCHED, {
      run: ({ batch }, signal) => pool.tasks.links.readTexts(batch, { signal }),
      take: (outcomes, share) =>
        outcomes.forEach((outcome, index) => {
          if (outcome.failure) this.findings.push(...findingsOf(catalog, share.files[index], outcome));
          else texts.set(share.files[index], outcome.value);
        }),
    });
    for (const file of files) {
      for (const [tag, markup] of rules.parseTags(texts.get(file) ?? ''))
        this.markups.set(tag.toLowerCase(), markup.trimEnd());
    }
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
