import './editing.css';
import { type ReactElement, useState } from 'react';
import type { FieldKind } from '../../../model/records';
import { formatCount } from '../../../model/wording';
import { proposedAnswers, type TypeAnswers, type TypeQuestion } from '../../../workspace/importing/type-questions';
import { Button } from '../../controls/Button';
import { FIELD_KINDS, KIND_CHOICES, type KindName } from './commands';

interface Props {
  questions: readonly TypeQuestion[];
  answers: TypeAnswers;
  onChange(answers: TypeAnswers): void;
}

/** More would make the dialog slow, and nobody reads thousands. The filter reaches the others. */
const MAX_SHOWN = 100;

const isSame = (a: FieldKind, b?: FieldKind): boolean => a.type === b?.type && a.isList === b.isList;

export function TypeChoices({ questions, answers, onChange }: Props): ReactElement {
  const [filter, setFilter] = useState('');
  const matching = questions.filter(({ key }) => key.toLowerCase().includes(filter.trim().toLowerCase()));
  const unanswered = questions.filter(({ id }) => !answers[id]);
  return (
    <>
      {questions.length > MAX_SHOWN && (
        <input
          type="search"
          aria-label="Filter keys"
          placeholder="Filter keys"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul className="type-choices">
        {matching.slice(0, MAX_SHOWN).map(({ id, key, template, text, proposed }) => {
          const isNewKey = template === undefined;
          const where = isNewKey ? 'in no record yet' : template || 'without a template';
          return (
            <li key={id}>
              <span className="clipped" title={`${key}, ${where}`}>
                {key} <span className="muted">{where}</span>
              </span>
              <span className="clipped" title={text}>
                {text}
              </span>
              <select
                required={!isNewKey}
                aria-label={`Type of ${key}`}
                value={KIND_CHOICES.find(({ value }) => isSame(FIELD_KINDS[value], answers[id]))?.value ?? ''}
                onChange={({ target }) => onChange({ ...answers, [id]: FIELD_KINDS[target.value as KindName] })}
              >
                <option value="" disabled={!isNewKey}>
                  {isNewKey ? 'Leave out' : 'Choose…'}
                </option>
                {KIND_CHOICES.map(({ value }) => (
                  <option key={value} value={value}>
                    {value === proposed ? `${value} (proposed)` : value}
                  </option>
                ))}
              </select>
            </li>
          );
        })}
        {matching.length > MAX_SHOWN && <li className="muted">and {formatCount(matching.length - MAX_SHOWN)} more</li>}
      </ul>
      {unanswered.length > 0 && (
        <Button look="outlined" onClick={() => onChange({ ...answers, ...proposedAnswers(unanswered) })}>
          Accept the proposed types
        </Button>
      )}
    </>
  );
}
