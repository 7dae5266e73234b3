import { isPictureName } from '../../assets';
import type { RecordRules, Span } from '../../model/record-rules';
import { type Field, foldKey } from '../../model/records';
import type { Catalog, FileRef } from '../stack/catalog';
import type { Workspace } from '../workspace';
import { missingBaseOf } from './dangling';
import { type Tags, tagsOf } from './tags';

export interface LinkedFile {
  stack: number;
  file: FileRef;
  label?: string;
  isPicture: boolean;
}

/** What a string value stands for. */
export type Meaning =
  | { kind: 'text'; spans: Span[] }
  | ({ kind: 'link' } & LinkedFile)
  | { kind: 'dangling' }
  | { kind: 'unopened'; archive: string };

/** A record at a glance. */
export interface Card {
  name?: Span[];
  /** Set where the tag that should name it is in none of the open texts. */
  missingName?: { tag: string; textArchive: string };
  icon?: LinkedFile;
  text?: Span[];
  facts: Field[];
}

/** Reads records' strings against one stack. */
export class StringResolver {
  private constructor(
    private readonly stack: number,
    private readonly catalog: Catalog,
    private readonly rules: RecordRules,
    private readonly tags: Tags,
    /** While the game's own database is not open, a mod's links may well lead into the game. */
    private readonly missingBase: string | undefined,
  ) {}

  /** A loose record has no game of its own, so it borrows the one that was opened last. */
  static async of(workspace: Workspace, stackId: number): Promise<StringResolver | undefined> {
    const stack = [...workspace.stacks, workspace.stack(stackId)].findLast(({ game }) => game.recordRules);
    const rules = stack?.game.recordRules;
    if (!stack || !rules) return undefined;
    const hasRecords = stack.catalog.layers.some(({ archive }) => archive.records);
    const interpreter = new StringResolver(
      stack.id,
      stack.catalog,
      rules,
      tagsOf(stack, rules),
      hasRecords ? missingBaseOf(stack) : undefined,
    );
    await interpreter.tags.load(workspace.pool);
    return interpreter;
  }

  meaningOf(value: string): Meaning | undefined {
    const { stack, catalog, rules } = this;
    const markup = this.tags.markupOf(value);
    if (markup !== undefined) return { kind: 'text', spans: rules.render(markup) };
    const link = rules.parseLink(value);
    if (!link) return undefined;
    const file = rules.findTarget(catalog, link);
    if (file !== undefined) {
      return {
        kind: 'link',
        stack,
        file: catalog.refOf(file),
        label: catalog.labels?.get(file),
        isPicture: isPictureName(link.path),
      };
    }
    const archive = rules.unopenedArchiveOf(catalog, link) ?? this.missingBase;
    return archive ? { kind: 'unopened', archive } : { kind: 'dangling' };
  }

  cardOf(fields: readonly Field[]): Card {
    const { rules, tags } = this;
    const byKey = new Map(fields.map((field) => [foldKey(field.key), field]));
    const fieldsAt = (keys: readonly string[]): Field[] => keys.flatMap((key) => byKey.get(foldKey(key)) ?? []);
    const valueOf = (key: string): string | undefined => {
      const field = byKey.get(foldKey(key));
      return field?.type === 'string' ? field.values[0] : undefined;
    };
    const meaningsAt = (keys: readonly string[]): Meaning[] =>
      keys.flatMap((key) => this.meaningOf(valueOf(key) ?? '') ?? []);
    const [name, tag] = [rules.nameOf(valueOf, tags.markupOf), rules.nameTagOf(valueOf)];
    const isMissing = tag && !tags.isEmpty && tags.markupOf(tag) === undefined;
    return {
      name: name ? rules.render(name) : undefined,
      missingName: isMissing ? { tag, textArchive: rules.textArchive } : undefined,
      icon: meaningsAt(rules.cardKeys.icon).find((meaning) => meaning.kind === 'link'),
      text: meaningsAt(rules.cardKeys.text).find((meaning) => meaning.kind === 'text')?.spans,
      facts: fieldsAt(rules.cardKeys.facts).filter(({ values }) => values[0]),
    };
  }
}
