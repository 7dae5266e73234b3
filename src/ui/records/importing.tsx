import { type ReactElement, useState } from 'react';
import { plural } from '../../model/wording';
import type { ImportRequest } from '../../workers/api/importing';
import type { UntypedField } from '../../workspace/importing/dbr';
import { api } from '../api';
import { openDialog } from '../controls/Dialog';
import { type JobOptions, runJob } from '../state/jobs';
import { notify } from '../state/messages';
import { applyChange } from '../state/stacks';
import { KIND_CHOICES, KINDS, type KindName } from './editing';
import { FormDialog } from './RecordDialogs';

async function send(request: ImportRequest, options?: JobOptions): Promise<void> {
  const result = await api.importing.importFiles(request, options);
  if ('untyped' in result) return openDialog(<TypesDialog request={request} untyped={result.untyped} />);
  await applyChange(result);
  notify(result.changed > 0 ? `Imported ${plural(result.changed, 'record')}` : 'Nothing to import: no record differs');
}

export const importRecordFiles = (request: ImportRequest): Promise<void> =>
  runJob('Importing records', (options) => send(request, options));

/** Nothing is chosen beforehand: a guess that is clicked through would write a wrong type. */
function TypesDialog({ request, untyped }: { request: ImportRequest; untyped: UntypedField[] }): ReactElement {
  const [chosen, setChosen] = useState<Record<string, KindName>>({});
  const answers = Object.fromEntries(Object.entries(chosen).map(([id, name]) => [id, KINDS[name]]));
  return (
    <FormDialog
      title="Which types do these fields have?"
      action="Import"
      className="types-dialog"
      submit={() => send({ ...request, answers })}
    >
      <p>
        A .dbr stores no types, and no open record or template has{' '}
        {untyped.length === 1 ? 'this field' : `these ${plural(untyped.length, 'field')}`}. Choose here, or open the
        game’s database.arz or templates.arc and import again.
      </p>
      <ul>
        {untyped.map(({ id, key, template, text }) => (
          <li key={id}>
            <span className="clipped" title={`${key} in ${template || 'a record without a template'}`}>
              {key} <span className="muted">{template}</span>
            </span>
            <span className="clipped" title={text}>
              {text}
            </span>
            <select
              required
              aria-label={`Type of ${key}`}
              value={chosen[id] ?? ''}
              onChange={({ target }) => setChosen({ ...chosen, [id]: target.value as KindName })}
            >
              <option value="" disabled>
                Choose…
              </option>
              {KIND_CHOICES.map(({ value }) => (
                <option key={value}>{value}</option>
              ))}
            </select>
          </li>
        ))}
      </ul>
    </FormDialog>
  );
}
