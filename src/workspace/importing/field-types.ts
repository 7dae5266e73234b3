import type { Bytes } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';
import type { ByteSource } from '../../bytes/source';
import type { Job } from '../../model/job';
import { baseName } from '../../model/paths';
import type { RecordRules } from '../../model/record-rules';
import type { KeyedKind } from '../../model/records';
import { contentOf } from '../decode/content';
import { checkAssetSize } from '../decode/context';
import { groupByString, kindsIn } from '../records/field-scans';
import { heldRecordsOf } from '../records/held-records';
import type { Catalog } from '../stack/catalog';
import type { Input } from '../stack/layer';
import type { Workspace } from '../workspace';

/** By folded key. */
export type KnownFields = Map<string, KeyedKind>;

/** The rules of the game whose database a catalog holds. */
export function rulesFor(workspace: Workspace, catalog: Catalog): RecordRules {
  const rules = workspace.stacks.find((stack) => stack.catalog === catalog)?.game.recordRules;
  if (!rules || !catalog.layers.some(({ archive }) => archive.records))
    throw invalid('records need an open ARZ to go into');
  return rules;
}

export function checkKey({ files }: RecordRules, key: string): void {
  const fault = files.keyFault(key);
  if (fault) throw invalid(`"${key}" cannot be a key: ${fault}`);
}

/** The records of a catalog, by their template as they spell it. */
const recordsByTemplate = new WeakMap<Catalog, Map<string, number[]>>();

/** Which fields the records of each template have, and of what types. */
export class FieldTypes {
  /** By `templateId`. */
  private readonly given = new Map<string, ByteSource>();
  private readonly known = new Map<string, KnownFields>();

  constructor(
    private readonly workspace: Workspace,
    private readonly catalog: Catalog,
    private readonly rules: RecordRules,
  ) {}

  /** Takes templates that came with an import. They are read when a record needs them. */
  give(templates: readonly Input[]): void {
    for (const { path, source } of templates)
      this.given.set(this.rules.files.templateId(path), this.workspace.host.open(source));
  }

  /** From the open records of that template and, where none has the field or they disagree, from the template itself. */
  async of(template: string, job: Job): Promise<KnownFields> {
    const id = this.rules.files.templateId(template);
    let fields = this.known.get(id);
    if (!fields) {
      fields = await this.rules.files.templateFields(id, (wanted) => this.readTemplate(wanted));
      for (const [folded, used] of await this.inRecords(id, job)) {
        const { isList = false, isScalar } = fields.get(folded) ?? {};
        fields.set(folded, { ...used, isList: used.isList || isList, isScalar: isScalar && !used.isList });
      }
      this.known.set(id, fields);
    }
    return fields;
  }

  private async readTemplate(id: string): Promise<Bytes | undefined> {
    const source = this.given.get(id) ?? this.given.get(baseName(id)) ?? (await this.templateInArchives(id));
    if (!source) return undefined;
    checkAssetSize(source.size);
    return source.read(0, source.size);
  }

  private async templateInArchives(id: string): Promise<ByteSource | undefined> {
    const link = this.rules.parseLink(this.rules.files.templatePath(id));
    const file = link && this.rules.findTarget(this.catalog, link);
    return file === undefined ? undefined : (await contentOf(this.catalog, file, this.workspace.host)).source;
  }

  private async inRecords(id: string, job: Job): Promise<KnownFields> {
    const {
      catalog,
      rules: { files: rules },
    } = this;
    const records = heldRecordsOf(catalog);
    const groups =
      recordsByTemplate.get(catalog) ?? (await groupByString(records, rules.templateKey, this.workspace.pool, job));
    recordsByTemplate.set(catalog, groups);
    return kindsIn(
      records,
      [...groups].flatMap(([path, files]) => (rules.templateId(path) === id ? files : [])),
    );
  }
}
