import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { type KnownFields, templateFields, templateId } from '../../assets/tables/tpl/parse';
import type { ByteSource } from '../../bytes/source';
import { decodeText } from '../../codecs/text';
import type { Job } from '../../model/job';
import { countAt, FIELD_HEAD, keyAt, nextField, TypeCode, typeAt } from '../../model/packed-record';
import { baseName } from '../../model/paths';
import type { RecordRules } from '../../model/record-rules';
import { FIELD_TYPES, foldKey } from '../../model/records';
import { contentOf } from '../decode/content';
import { checkAssetSize } from '../decode/context';
import { sweep } from '../links/sweep';
import { heldRecordsOf } from '../records/held-records';
import { type Catalog, perCatalog } from '../stack/catalog';
import type { Input } from '../stack/layer';
import type { Workspace } from '../workspace';
import { TEMPLATE_KEY } from './dbr-fields';

/** All that matters in a template is ASCII. */
const TEMPLATE_CODE_PAGE = 'windows-1252';

const recordsByTemplate = perCatalog((catalog) => {
  const files = new Map<string, number[]>();
  const fill = sweep(catalog, (layer) => (words, start, end, file) => {
    let field = start;
    while (field < end && layer.stringAt(keyAt(words, field)) !== TEMPLATE_KEY) field = nextField(words, field);
    if (field >= end || typeAt(words, field) !== TypeCode.string || countAt(words, field) === 0) return;
    const id = templateId(layer.stringAt(words[field + FIELD_HEAD]));
    if (!files.get(id)?.push(file)) files.set(id, [file]);
  });
  return { files, fill };
});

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

  /** `.tpl` files that came along. They are read when a record needs them. */
  give(templates: readonly Input[]): void {
    for (const { path, source } of templates) this.given.set(templateId(path), this.workspace.host.open(source));
  }

  /** From the open records of that template and, where none has the field or they disagree, from the template itself. */
  async of(template: string, job: Job): Promise<KnownFields> {
    const id = templateId(template);
    let fields = this.known.get(id);
    if (!fields) {
      fields = await templateFields(id, (wanted) => this.readTemplate(wanted));
      for (const [folded, used] of await this.inRecords(id, job)) {
        const { isList = false, isScalar } = fields.get(folded) ?? {};
        fields.set(folded, { ...used, isList: used.isList || isList, isScalar: isScalar && !used.isList });
      }
      this.known.set(id, fields);
    }
    return fields;
  }

  private async readTemplate(id: string): Promise<string | undefined> {
    const source = this.given.get(id) ?? this.given.get(baseName(id)) ?? (await this.templateInArchives(id));
    if (!source) return undefined;
    checkAssetSize(source.size);
    const bytes = await source.read(0, source.size);
    return decodeText(bytes, getBOMEncoding(bytes) ?? TEMPLATE_CODE_PAGE);
  }

  private async templateInArchives(id: string): Promise<ByteSource | undefined> {
    const link = this.rules.parseLink(`database/templates/${id}`);
    const file = link && this.rules.findTarget(this.catalog, link);
    return file === undefined ? undefined : (await contentOf(this.catalog, file, this.workspace.host)).source;
  }

  private async inRecords(id: string, job: Job): Promise<KnownFields> {
    const { files, fill } = recordsByTemplate(this.catalog);
    await fill(this.workspace.pool, job);
    const fields: KnownFields = new Map();
    const disputed = new Set<string>();
    heldRecordsOf(this.catalog).scanner((layer) => {
      /** By key: the head of the field that was last seen with it. Most fields repeat that, and tell nothing new. */
      const heads = new Int32Array(layer.stringCount).fill(-1);
      return (words, start, end) => {
        for (let field = start; field < end; field = nextField(words, field)) {
          if (heads[keyAt(words, field)] === words[field]) continue;
          heads[keyAt(words, field)] = words[field];
          const [key, type] = [layer.stringAt(keyAt(words, field)), FIELD_TYPES[typeAt(words, field)]];
          const seen = fields.get(foldKey(key));
          if (seen && seen.type !== type) disputed.add(foldKey(key));
          fields.set(foldKey(key), { key, type, isList: seen?.isList || countAt(words, field) > 1 });
        }
      };
    })(files.get(id) ?? []);
    for (const key of disputed) fields.delete(key);
    return fields;
  }
}
