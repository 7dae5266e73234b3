import { Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import type { FileAddress } from '../../library/page/files';
import type { Field } from '../../model/records';
import { Button } from '../controls/Button';
import { showError } from '../state/messages';
import { applyFieldEdit, markField } from './editing/commands';
import { FieldEditor } from './editing/FieldEditor';
import { FieldValues } from './FieldValues';
import { isZero, type Meanings } from './values/fields';

interface Props {
  address: FileAddress;
  field: Field;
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
  meanings,
  isMarked,
  isEditable,
}: Props): ReactElement {
  const { key, type, values } = field;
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
    const act = { Enter: edit, F2: edit, Delete: remove }[event.key];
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
      <div role="rowheader">{key.length > LONG_KEY ? withBreaks(key) : key}</div>
      <div role="cell" className="field-type">
        {values.length === 1 ? type : `${type}[${values.length}]`}
      </div>
      <div role="cell" className="field-values" onDoubleClick={() => setEditing(isEditable)}>
        {isEditing ? (
          <FieldEditor
            field={field}
            apply={(text) => applyFieldEdit(address, { key, text })}
            onClose={(hadFocus) => {
              if (hadFocus) row.current?.focus();
              setEditing(false);
            }}
          />
        ) : (
          <FieldValues field={field} meanings={meanings} onFollow={() => markField(address, key)} />
        )}
      </div>
      {isEditable && isPointedAt && !isEditing && (
        <div className="field-actions">
          <Button icon={Pencil} label={`Edit ${key}`} tabIndex={-1} onClick={() => setEditing(true)} />
          <Button icon={Trash2} label={`Remove ${key}`} tabIndex={-1} onClick={remove} />
        </div>
      )}
    </div>
  );
});
