import type { Bytes } from '../../bytes/arrays';
import { foldKey } from '../../model/records';
import { type Template, type TemplateField, valueFault } from '../../model/templates';
import { plural } from '../../model/wording';
import { readAsset } from '../decode/decode';
import { type FieldTest, sweepFieldTests } from '../records/field-tests';
import { heldRecordsOf } from '../records/held-records';
import { sweepFirstStrings } from '../records/record-strings';
import type { CheckRun, Fault } from './run';

/** Compares the fields of records with what their templates allow. */
export async function checkTemplates({ catalog, game, files, workers, job, report, note }: CheckRun): Promise<void> {
  const rules = game.recordRules;
  const records = heldRecordsOf(catalog).among(files);
  if (!rules || records.length === 0) return;
  const { templateKey, templateId, templatePath, templateFields } = rules.files;

  const spellingOf = new Map<number, string>();
  const readSpellings = sweepFirstStrings(catalog, [templateKey], (file, valueOf) =>
    spellingOf.set(file, valueOf(templateKey) ?? ''),
  );
  await readSpellings(workers.pool, job, records);

  async function read(id: string): Promise<Bytes | undefined> {
    const link = rules?.parseLink(templatePath(id));
    const file = link && rules?.findTarget(catalog, link);
    // A damaged template leaves its records unchecked, as an absent one does.
    return file === undefined ? undefined : readAsset(catalog, file, workers.host).catch(() => undefined);
  }
  const templates = new Map<string, Template>();
  for (const spelling of new Set(spellingOf.values())) {
    job.signal.throwIfAborted();
    templates.set(spelling, await templateFields(templateId(spelling), read));
  }

  const groupOf = (file: number): string => spellingOf.get(file) ?? '';
  const known = records.filter((file) => (templates.get(groupOf(file))?.size ?? 0) > 0);
  if (known.length < records.length) {
    note(
      `the values of ${plural(records.length - known.length, 'record')} were not checked, since no open archive has the template`,
    );
  }
  const testAll = sweepFieldTests<Fault>(
    catalog,
    groupOf,
    (spelling, key) => (key === templateKey ? {} : testOf(key, templates.get(spelling)?.get(foldKey(key)))),
    (file, key, fault) => report(file, fault, key),
  );
  await testAll(workers.pool, job, known);
}

function testOf(key: string, wanted: TemplateField | undefined): FieldTest<Fault> {
  const fault = (severity: Fault['severity'], message: string): Fault => ({
    rule: 'template',
    severity,
    subject: key,
    message,
  });
  if (!wanted)
    return {
      ofKind: () =>
        fault('warning', 'the template has no such field, unless the open templates are older than the record'),
    };
  const ofValue = (value: string | number): Fault | undefined => {
    const message = valueFault(wanted, value);
    return message === undefined ? undefined : fault('warning', message);
  };
  return {
    ofString: wanted.choices || wanted.extensions || wanted.isFixed ? ofValue : undefined,
    ofInteger: wanted.choices && wanted.type === 'int' ? ofValue : undefined,
    ofKind(type, count) {
      if (type !== wanted.type) return fault('error', `it is stored as ${type}, where the template has ${wanted.type}`);
      const isRefused = count > 1 && wanted.isScalar && type !== 'string';
      return isRefused ? fault('error', 'it has several values, where the template allows one') : undefined;
    },
  };
}
