import { type FocusEvent, type KeyboardEvent, type ReactElement, useRef } from 'react';
import { valuesText } from '../../../model/field-text';
import { extensionOf } from '../../../model/paths';
import type { Field } from '../../../model/records';
import { isUnchosen, type TemplateField } from '../../../model/templates';
import { api } from '../../api';
import { useCall } from '../../hooks/use-call';
import { ArrayFill } from './ArrayFill';
import { PathCompletions, usePathCompletions } from './PathCompletions';
import type { FieldTyping } from './typing';

interface Props {
  stack: number;
  /** It has no values if the record lacks it. */
  field: Field;
  guide?: TemplateField;
  typing: FieldTyping;
  onTyping(typing: FieldTyping): void;
  /** `hadFocus` is false when the user has already moved on. */
  onEnd(applies: boolean, hadFocus: boolean): void;
}

/** No choice of a picklist has a semicolon. */
const OTHER = ';';

/** An editor that comes back with earlier typing does not take the focus from where the user is working now. */
function takeFocus(box: HTMLTextAreaElement | HTMLSelectElement | null): void {
  const { activeElement, body } = document;
  if (!box || !(activeElement === body || box.closest('[role=row]')?.contains(activeElement))) return;
  box.focus();
  if (!(box instanceof HTMLTextAreaElement)) return;
  box.setSelectionRange(box.dataset.untouched ? 0 : box.value.length, box.value.length);
}

/** Without a template, a path is completed to files like the one that it names now. */
function extensionsOf({ type, values }: Field, guide?: TemplateField): string[] | undefined {
  if (guide || type !== 'string') return guide?.extensions;
  return /[\\/].*\.\w+$/.test(values[0] ?? '') ? [extensionOf(values[0])] : undefined;
}

/** Enter or leaving applies it, and Escape drops it. What the type cannot hold stays, with the reason. */
export function FieldEditor({ stack, field, guide, typing, onTyping, onEnd }: Props): ReactElement {
  const stored = valuesText(field);
  const { text, markup, isOther, initial, refusal } = typing;
  const setText = (typed: string): void => onTyping({ ...typing, text: typed, refusal: undefined });
  const editor = useRef<HTMLDivElement>(null);
  const choices = isOther ? undefined : guide?.choices;
  const extensions = extensionsOf(field, guide);
  const completions = usePathCompletions(stack, text, text === initial ? undefined : extensions, setText);
  const mayBeTag = field.type === 'string' && field.values.length <= 1 && !extensions && !guide?.choices;
  const { value: tag } = useCall(
    api.importing.tagText,
    mayBeTag ? { stack, key: field.key, value: text.trim() } : undefined,
  );

  const finish = (applies: boolean): void => onEnd(applies, editor.current?.contains(document.activeElement) ?? false);
  const onKeyDown = (event: KeyboardEvent): void => {
    // The record takes the arrow keys for going from row to row.
    if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation();
    if (event.nativeEvent.isComposing || completions.takesKey(event)) return;
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    finish(event.key === 'Enter');
  };
  const onBlur = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (!refusal && document.hasFocus() && !currentTarget.contains(relatedTarget)) finish(true);
  };
  const isArray = (field.type === 'int' || field.type === 'float') && (guide?.isList || field.values.length > 1);

  return (
    <div ref={editor} className="field-editor" tabIndex={-1} onKeyDown={onKeyDown} onBlur={onBlur}>
      {choices ? (
        <select
          ref={takeFocus}
          aria-label={`Value of ${field.key}`}
          value={text}
          onChange={({ target }) => {
            if (target.value !== OTHER) return setText(target.value);
            editor.current?.focus();
            onTyping({ ...typing, isOther: true });
          }}
        >
          {!choices.includes(stored) && (
            <option value={stored}>
              {stored === '' || (guide && isUnchosen(guide, stored)) ? 'Not chosen' : stored}
            </option>
          )}
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
          <option value={OTHER}>Another value…</option>
        </select>
      ) : (
        <textarea
          ref={takeFocus}
          data-untouched={text === initial || undefined}
          aria-label={`Value of ${field.key}`}
          aria-invalid={refusal !== undefined}
          placeholder={tag ? 'A tag; one is made up if this stays empty' : guide?.defaultText}
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
      <PathCompletions {...completions} />
      {(tag || markup !== undefined) && (
        <label className="field tag-text">
          Text
          <textarea
            aria-label={`Text of ${field.key}`}
            value={markup ?? tag?.markup ?? ''}
            onChange={({ target }) => onTyping({ ...typing, markup: target.value })}
          />
        </label>
      )}
      {isArray && <ArrayFill field={field} onFill={setText} />}
      {refusal ? (
        <p role="alert" className="refusal">
          Not applied: {refusal}. Esc drops it.
        </p>
      ) : (
        <p className="muted">
          Enter applies, Esc cancels.{' '}
          {tag &&
            (tag.markup === undefined
              ? 'Typing a text creates the tag.'
              : 'The text changes wherever this tag is used; for this record alone, type a new tag.')}
          {!tag && !choices && !guide?.isScalar && 'Separate an array’s values with “;”.'}
        </p>
      )}
    </div>
  );
}
