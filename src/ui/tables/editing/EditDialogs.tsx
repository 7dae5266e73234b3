import './edits.css';
import { type FormEvent, type ReactElement, type ReactNode, useState } from 'react';
import type { EditPreview, TableEdit } from '../../../library/page/table-edits';
import { baseName } from '../../../model/paths';
import { formatCount, plural } from '../../../model/wording';
import type { GridSource } from '../../../workspace/grid/sources';
import type { BulkOperation } from '../../../workspace/importing/bulk-edit';
import type { TypeAnswers, TypeQuestion } from '../../../workspace/importing/type-questions';
import type { Input } from '../../../workspace/stack/layer';
import { api } from '../../api';
import { Button } from '../../controls/Button';
import { closeDialog, Dialog, openDialog } from '../../controls/Dialog';
import { Choice, Switch } from '../../controls/Fields';
import { FailureBanner, WarningBanners } from '../../controls/Notices';
import { PathText } from '../../controls/PathText';
import { notifyOfEdit } from '../../edits/undo-notice';
import { useCall } from '../../hooks/use-call';
import { TypeChoices } from '../../records/editing/TypeChoices';
import { runJob } from '../../state/jobs';
import { applyChange } from '../../state/stacks';

const RECORD_WORDS = {
  row: 'record',
  cell: 'field',
  headings: ['Record', 'Field'],
  absent: 'absent',
  removed: 'removed',
};
const TABLE_WORDS = { row: 'row', cell: 'cell', headings: ['Row', 'Column'], absent: 'empty', removed: 'empty' };

const isTable = (source?: GridSource): boolean => source !== undefined && 'file' in source;

function summaryOf(
  { isComplete, fieldCount, recordCount, addedCount }: EditPreview,
  words: typeof RECORD_WORDS,
): string {
  if (!isComplete) return 'Choose the types first';
  if (fieldCount === 0) return 'Nothing would change';
  return `${plural(fieldCount, words.cell)} in ${plural(recordCount, words.row)}${addedCount > 0 ? `, ${formatCount(addedCount)} of them new` : ''}`;
}

/** Lets an array wrap between its values, and not inside a number. */
const withBreaks = (text: string): ReactNode =>
  text.split(/(?<=;)/).flatMap((value, index) => (index === 0 ? value : [<wbr key={index} />, value]));

/** Shows what an edit would change, and makes it on Apply. `children` are its settings. */
function PreviewDialog({
  title,
  source,
  edit: unanswered,
  children,
}: {
  title: string;
  source?: GridSource;
  edit?: TableEdit;
  children?: ReactNode;
}): ReactElement {
  const words = isTable(source) ? TABLE_WORDS : RECORD_WORDS;
  const [answers, setAnswers] = useState<TypeAnswers>({});
  const edit = unanswered && { ...unanswered, answers };
  const { value, failure, pending } = useCall(api.tables.previewEdit, edit);
  // The questions stay after a refusal, so that a wrong answer can be corrected.
  const [questions, setQuestions] = useState<TypeQuestion[]>([]);
  if (value && value.questions !== questions) setQuestions(value.questions);
  const canApply = !pending && value?.isComplete && value.fieldCount > 0;
  const apply = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (!edit || !canApply) return;
    closeDialog();
    const change = await runJob(`Changing ${words.row}s`, (options) => api.tables.applyEdit(edit, options));
    if (!change) return;
    await applyChange(change);
    notifyOfEdit(`Changed ${plural(change.rowCount, words.row)}`, edit.stack);
  };
  const hidden = value ? value.fieldCount - value.changes.length : 0;
  return (
    <Dialog title={title} className="edit-preview">
      <form onSubmit={apply}>
        {children}
        {edit && questions.length > 0 && (
          <fieldset>
            <legend>The open records and templates do not tell these types</legend>
            <TypeChoices questions={questions} answers={answers} onChange={setAnswers} />
          </fieldset>
        )}
        {failure && <FailureBanner failure={failure} />}
        <WarningBanners warnings={value?.notes} />
        <div className="edit-preview-lines" tabIndex={0} aria-busy={pending}>
          <table aria-label="Preview">
            <thead>
              <tr>
                {[...words.headings, 'Before', 'After'].map((heading) => (
                  <th key={heading}>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {value?.changes.map(({ path, key, before, after }, index) => (
                <tr key={index}>
                  <td>
                    <PathText path={path} />
                  </td>
                  <td>{key}</td>
                  <td className="muted">{before === undefined ? <em>{words.absent}</em> : withBreaks(before)}</td>
                  <td>{after === undefined ? <em>{words.removed}</em> : withBreaks(after)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {hidden > 0 && <p className="muted">and {formatCount(hidden)} more</p>}
        </div>
        <footer>
          <span aria-live="polite">{value && summaryOf(value, words)}</span>
          <Button type="submit" look="primary" disabled={!canApply}>
            Apply
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

const KINDS: readonly { value: BulkOperation['kind'] | 'remove'; label: string }[] = [
  { value: 'set', label: 'Set to' },
  { value: 'add', label: 'Add' },
  { value: 'multiply', label: 'Multiply by' },
  { value: 'replace', label: 'Replace text' },
  { value: 'remove', label: 'Remove the field' },
];

const OTHER_KEY = { value: '', label: 'A new field…' };

interface BulkProps {
  source: GridSource;
  query: string;
  keys: string[];
  initialKey: string;
}

function BulkEditDialog({ source, query, keys, initialKey }: BulkProps): ReactElement {
  const ofTable = isTable(source);
  const [chosenKey, setChosenKey] = useState(initialKey);
  const [typedKey, setTypedKey] = useState('');
  const isNewKey = chosenKey === OTHER_KEY.value;
  const key = isNewKey ? typedKey.trim() : chosenKey;
  const [kind, setKind] = useState<(typeof KINDS)[number]['value']>('set');
  const [find, setFind] = useState('');
  const [text, setText] = useState('');
  const [addsMissing, setAddsMissing] = useState(ofTable);
  const operation: BulkOperation =
    kind === 'remove'
      ? { key, kind: 'set', text: '', addsMissing: false }
      : { key, kind, text, find, addsMissing: addsMissing || isNewKey };
  const isFilledIn = key !== '' && (kind === 'remove' || (kind === 'replace' ? find : text.trim()) !== '');
  const textField = (label: string, value: string, onChange: (value: string) => void): ReactElement => (
    <label className="field">
      {label}
      <input type="text" spellCheck={false} value={value} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
  return (
    <PreviewDialog
      title={`Change a ${ofTable ? 'column' : 'field'} in every row`}
      source={source}
      edit={isFilledIn ? { stack: source.stack, source, query, operation } : undefined}
    >
      <div className="toolbar">
        <Choice
          label={ofTable ? 'Column' : 'Field'}
          value={chosenKey}
          choices={[...(ofTable ? [] : [OTHER_KEY]), ...keys.map((value) => ({ value, label: value }))]}
          onChange={setChosenKey}
        />
        {isNewKey && textField('Key', typedKey, setTypedKey)}
        <Choice
          label="Change"
          value={kind}
          choices={ofTable ? KINDS.with(-1, { value: 'remove', label: 'Clear' }) : KINDS}
          onChange={(chosen) => setKind(chosen)}
        />
        {kind === 'replace' && textField('Find', find, setFind)}
        {kind !== 'remove' && textField('Value', text, setText)}
        {kind === 'set' && !isNewKey && (
          <Switch
            label={`Also where it is ${ofTable ? 'empty' : 'missing'}`}
            checked={addsMissing}
            onChange={setAddsMissing}
          />
        )}
      </div>
    </PreviewDialog>
  );
}

export const showBulkEdit = (props: BulkProps): void => openDialog(<BulkEditDialog {...props} />);

/** For a cell whose type has to be asked for. */
export const showCellEdit = (edit: TableEdit): void => openDialog(<PreviewDialog title="Add a field" edit={edit} />);

export const showCsvImport = (stack: number, csv: Input, templates: Input[] = [], source?: GridSource): void =>
  openDialog(
    <PreviewDialog title={`Import ${baseName(csv.path)}`} source={source} edit={{ stack, source, csv, templates }} />,
  );
