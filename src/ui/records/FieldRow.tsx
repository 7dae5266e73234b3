import { Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import type { FileAddress } from '../../library/page/files';
import type { Field } from '../../model/records';
import { isUnchosen, type TemplateField, valueFault } from '../../model/templates';
import { Button } from '../controls/Button';
import { showError } from '../state/messages';
import { applyFieldEdit, markField } from './editing/commands';
import { FieldEditor } from './editing/FieldEditor';
import { FieldValues } from './FieldValues';
import { isZero, type Meanings } from './values/fields';

interface Props {
  address: FileAddress;
  /** It has no values if only the template has it. */
  field: Field;
  guide?: TemplateField;
  isUnset?: boolean;
  /** For a field of strings. */
  meanings?: Meanings;
  isMarked: boolean;
  isEditable: boolean;
}

/** A key of this length or more may not fit its column. */
const LONG_KEY = 24;

/** Lets a key wrap between its words, where it would break inside one. */
const withBreaks = (key: string): ReactNode =>
  key.split(/(?=[A-Z])/).flatMap((word, index) => (index === 0 ? word : [<wbr key={index} />, word]));

function reveal(row: HTMLElement): void {
  const { top, bottom } = row.getBoundingClientRect();
  const view = row.closest('.record')?.getBoundingClientRect();
  if (view && (top < view.top || bottom > view.bottom)) row.scrollIntoView({ block: 'center' });
}

export const FieldRow = memo(function FieldRow({
  address,
  field,
  guide,
  isUnset,
  meanings,
  isMarked,
  isEditable: isInDatabase,
}: Props): ReactElement {
  const { key, type, values } = field;
  const isEditable = isInDatabase && !(guide?.isFixed && guide.defaultText === values[0]);
  const isNotChosen = guide && isUnchosen(guide, values.join(';'));
  const fault = guide?.choices && !isNotChosen && values.map((value) => valueFault(guide, value)).find(Boolean);
  const row = useRef<HTMLDivElement>(null);
  const [isEditing, setEditing] = useState(false);
  // Buttons in every row would double the cost of a long record.
  const [isPointedAt, setPointedAt] = useState(false);
  useEffect(() => void (isMarked && row.current && reveal(row.current)), [isMarked]);

  const remove = (): void => {
    row.current?.focus();
    applyFieldEdit(address, { key }).catch(showError);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const edit = (): void => setEditing(true);
    const act = { Enter: edit, F2: edit, Delete: isUnset ? undefined : remove }[event.key];
    if (!act || !isEditable || event.target !== row.current) return;
    event.preventDefault();
    act();
  };

  return (
    <div
      role="row"
      ref={row}
      tabIndex={-1}
      className={isZero(field) && !isEditing ? 'muted' : undefined}
      aria-current={isMarked || undefined}
      onKeyDown={onKeyDown}
      onPointerEnter={() => setPointedAt(true)}
      onPointerLeave={() => setPointedAt(false)}
    >
      <div role="rowheader">
        {key.length > LONG_KEY ? withBreaks(key) : key}
        {guide?.description && <span className="field-description">{guide.description}</span>}
      </div>
      <div role="cell" className="field-type">
        {isUnset ? type + (guide?.isList ? '[]' : '') : values.length === 1 ? type : `${type}[${values.length}]`}
      </div>
      <div role="cell" className="field-values" onDoubleClick={() => setEditing(isEditable)}>
        {isEditing ? (
          <FieldEditor
            stack={address.stack}
            field={field}
            guide={guide}
            apply={(edit) => applyFieldEdit(address, { key, ...edit, kind: isUnset ? guide : undefined })}
            onClose={(hadFocus) => {
              if (hadFocus) row.current?.focus();
              setEditing(false);
            }}
          />
        ) : isUnset || isNotChosen ? (
          <em className="muted">
            {isUnset ? 'not set' : 'not chosen'}
            {guide?.defaultText && `; a new record gets ${guide.defaultText}`}
          </em>
        ) : (
          <FieldValues field={field} meanings={meanings} onFollow={() => markField(address, key)} />
        )}
        {fault && !isEditing && (
          <span className="field-fault" title={fault}>
            not among the template’s choices
          </span>
        )}
      </div>
      {isEditable && isPointedAt && !isEditing && (
        <div className="field-actions">
          <Button icon={Pencil} label={`Edit ${key}`} tabIndex={-1} onClick={() => setEditing(true)} />
          {!isUnset && <Button icon={Trash2} label={`Remove ${key}`} tabIndex={-1} onClick={remove} />}
        </div>
      )}
    </div>
  );
});
