import { type ReactElement, useRef, useState } from 'react';
import { toFailure } from '../../../bytes/errors';
import { valuesText } from '../../../model/field-text';
import type { Field } from '../../../model/records';

interface Props {
  field: Field;
  apply(text: string): Promise<void>;
  /** `hadFocus` is false when the user has already moved on. */
  onClose(hadFocus: boolean): void;
}

const selectAll = (box: HTMLTextAreaElement | null): void => {
  box?.focus();
  box?.select();
};

/** Enter or leaving applies it, and Escape drops it. What the type cannot hold stays, with the reason. */
export function FieldEditor({ field, apply, onClose }: Props): ReactElement {
  const [text, setText] = useState(valuesText(field));
  const [refusal, setRefusal] = useState<string>();
  const isClosing = useRef(false);

  const finish = async (box: HTMLElement, applies: boolean): Promise<void> => {
    if (isClosing.current) return;
    isClosing.current = true;
    try {
      if (applies && text !== valuesText(field)) await apply(text);
      onClose(document.activeElement === box);
    } catch (error) {
      setRefusal(toFailure(error).message);
      isClosing.current = false;
    }
  };

  return (
    <div className="field-editor">
      <textarea
        ref={selectAll}
        aria-label={`Value of ${field.key}`}
        aria-invalid={refusal !== undefined}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onBlur={({ currentTarget }) => document.hasFocus() && finish(currentTarget, true)}
        onKeyDown={(event) => {
          if ((event.key !== 'Enter' && event.key !== 'Escape') || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void finish(event.currentTarget, event.key === 'Enter');
        }}
      />
      {refusal ? (
        <p role="alert" className="refusal">
          Not applied: {refusal}.
        </p>
      ) : (
        <p className="muted">Enter applies, Esc cancels. Separate an array’s values with “;”.</p>
      )}
    </div>
  );
}
