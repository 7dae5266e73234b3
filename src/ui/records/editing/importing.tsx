import { type ReactElement, useState } from 'react';
import type { ImportRequest } from '../../../library/page/importing';
import { plural } from '../../../model/wording';
import { proposedAnswers, type TypeQuestion } from '../../../workspace/importing/type-questions';
import { api } from '../../api';
import { openDialog } from '../../controls/Dialog';
import { type JobOptions, runJob } from '../../state/jobs';
import { notify, showNote } from '../../state/messages';
import { applyChange } from '../../state/stacks';
import { FormDialog } from './RecordDialogs';
import { TypeChoices } from './TypeChoices';

async function send(request: ImportRequest, options?: JobOptions): Promise<void> {
  const result = await api.importing.importFiles(request, options);
  if ('questions' in result) return openDialog(<TypesDialog request={request} questions={result.questions} />);
  await applyChange(result);
  for (const note of result.notes) showNote(note);
  notify(result.count > 0 ? `Imported ${plural(result.count, 'record')}` : 'Nothing to import: no record differs');
}

export const importRecordFiles = (request: ImportRequest): Promise<void> =>
  runJob('Importing records', (options) => send(request, options));

function TypesDialog({ request, questions }: { request: ImportRequest; questions: TypeQuestion[] }): ReactElement {
  const [answers, setAnswers] = useState(() => proposedAnswers(questions));
  return (
    <FormDialog
      title="Which types do these fields have?"
      action="Import"
      className="types-dialog"
      submit={() => send({ ...request, answers })}
    >
      <p>
        A .dbr stores no types, and no open record or template has{' '}
        {questions.length === 1 ? 'this field' : `these ${plural(questions.length, 'field')}`}. The types below are
        proposed from the values, where a bool looks like an int. To be certain, open the game’s database.arz or
        templates.arc and import again.
      </p>
      <TypeChoices questions={questions} answers={answers} onChange={setAnswers} />
    </FormDialog>
  );
}
