import { Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import type { FileAddress } from '../../library/page/files';
import { valuesText } from '../../model/field-text';
import type { Field } from '../../model/records';
import { isUnchosen, type TemplateField, valueFault } from '../../model/templates';
import { Button } from '../controls/Button';
import { showError } from '../state/messages';
import { applyFieldEdit, markField } from './editing/commands';
import { FieldEditor } from './editing/FieldEditor';
import { applyTyping, setTyping, useApplying, useTypings } from './editing/typing';
import { FieldValues } from './FieldValues';
import { isZero, type Meanings, valueTexts } from './values/fields';

interface Props {
  address: FileAddress;
  /** The same for a field before and after its record is copied into the mod. */
  id: string;
  /** Its place in a family's table. */
  gridArea?: string;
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
  id,
  gridArea,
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
  const typing = useTypings((typings) => typings[id]);
  const applying = useApplying((texts) => texts[id]);
  const isEditing = typing !== undefined;
  const edit = (): void => {
    if (!isEditable || isEditing) return;
    const isWords = type === 'bool' && !guide?.choices;
    const text = applying ?? (isWords ? valueTexts(field).join(';') : valuesText(field));
    row.current?.focus({ preventScroll: true });
    setTyping(id, { text, initial: text });
  };
  // Buttons in every row would double the cost of a long record.
  const [isPointedAt, setPointedAt] = useState(false);
  useEffect(() => void (isMarked && row.current && reveal(row.current)), [isMarked]);

  const remove = (): void => {
    row.current?.focus();
    applyFieldEdit(address, { key }).catch(showError);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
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
      className={`${isZero(field) && !isEditing ? 'muted' : ''} ${isEditable && !isEditing ? 'editable' : ''}`}
      style={{ gridArea }}
      title={gridArea && key}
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
      <div role="cell" className="field-values" onDoubleClick={edit}>
        {typing ? (
          <FieldEditor
            stack={address.stack}
            field={field}
            guide={guide}
            typing={typing}
            onTyping={(changed) => setTyping(id, changed)}
            onEnd={(applies, hadFocus) => {
              if (applies) void applyTyping(id, address, { key, kind: isUnset ? guide : undefined });
              else setTyping(id, undefined);
              if (hadFocus) row.current?.focus();
            }}
          />
        ) : applying !== undefined ? (
          <span className="muted applying">{applying}</span>
        ) : isUnset || isNotChosen ? (
          <em className="muted">
            {isUnset ? 'not set' : 'not chosen'}
            {guide?.defaultText && !gridArea && `; a new record gets ${guide.defaultText}`}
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
          <Button icon={Pencil} label={`Edit ${key}`} tabIndex={-1} onClick={edit} />
          {!isUnset && <Button icon={Trash2} label={`Remove ${key}`} tabIndex={-1} onClick={remove} />}
        </div>
      )}
    </div>
  );
});
