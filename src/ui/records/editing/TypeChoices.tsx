import './editing.css';
import type { ReactElement } from 'react';
import type { TypeAnswers, TypeQuestion } from '../../../workspace/importing/type-questions';
import { FIELD_KINDS, KIND_CHOICES, type KindName } from './commands';

interface Props {
  questions: readonly TypeQuestion[];
  answers: TypeAnswers;
  onChange(answers: TypeAnswers): void;
}

/** Nothing is chosen beforehand: a user who accepted a wrong guess unread would write a wrong type. */
export function TypeChoices({ questions, answers, onChange }: Props): ReactElement {
  return (
    <ul className="type-choices">
      {questions.map(({ id, key, template, text }) => {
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
              value={KIND_CHOICES.find(({ value }) => FIELD_KINDS[value] === answers[id])?.value ?? ''}
              onChange={({ target }) => onChange({ ...answers, [id]: FIELD_KINDS[target.value as KindName] })}
            >
              <option value="" disabled={!isNewKey}>
                {isNewKey ? 'Leave out' : 'Choose…'}
              </option>
              {KIND_CHOICES.map(({ value }) => (
                <option key={value}>{value}</option>
              ))}
            </select>
          </li>
        );
      })}
    </ul>
  );
}
