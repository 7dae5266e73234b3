import { ChevronDown, ChevronUp, Copy } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { hexNumber } from '../../bytes/arrays';
import { toFailure } from '../../bytes/errors';
import type { ByteAddress } from '../../library/page/bytes';
import { asSentence } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { CODE_PAGE_CHOICES } from '../controls/Fields';
import { Menu } from '../controls/Menu';
import { useShortcut } from '../hooks/use-shortcut';
import { runJob } from '../state/jobs';
import { parseOffset } from './parse-offset';

const AS_BYTES = 'bytes';

interface Props {
  of: ByteAddress;
  size: number;
  /** Where the selection starts, once the user has made one. */
  from?: number;
  onEncoding(encoding: string): void;
  onSelect(offset: number, length: number): void;
  onCopy(as: 'hex' | 'text'): void;
}

export function HexToolbar({ of, size, from, onEncoding, onSelect, onCopy }: Props): ReactElement {
  const offsetBox = useRef<HTMLInputElement>(null);
  const findBox = useRef<HTMLInputElement>(null);
  const [findAs, setFindAs] = useState('utf-8');
  const [remark, setRemark] = useState('');
  useShortcut('Ctrl+G', () => offsetBox.current?.select());
  useShortcut('Ctrl+F', () => findBox.current?.select());

  const goTo = (typed: string): void => {
    const offset = parseOffset(typed, size);
    setRemark(offset === undefined ? `Type an offset from 0 to ${size - 1}, or to ${hexNumber(size - 1)}` : '');
    if (offset !== undefined) onSelect(offset, 1);
  };

  const find = async (backwards: boolean): Promise<void> => {
    const text = findBox.current?.value ?? '';
    const encoding = findAs === AS_BYTES ? undefined : findAs;
    setRemark('');
    if (!text) return;
    const start = from === undefined ? (backwards ? size : 0) : from + (backwards ? -1 : 1);
    await runJob('Finding', async (options) => {
      try {
        const hit = await api.bytes.find({ of, text, encoding, from: start, backwards }, options);
        if (hit) onSelect(hit.offset, hit.length);
        else setRemark('Not found');
      } catch (error) {
        const { kind, message } = toFailure(error);
        if (kind !== 'invalid') throw error;
        setRemark(asSentence(message));
      }
    });
  };

  return (
    <div className="toolbar">
      <input
        ref={offsetBox}
        type="text"
        className="hex-go-to"
        aria-label="Go to offset"
        placeholder="Go to 0x…"
        spellCheck={false}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && goTo(currentTarget.value)}
      />
      <span className="divider" />
      <input
        ref={findBox}
        type="text"
        aria-label="Find"
        placeholder={findAs === AS_BYTES ? 'Find 4D 5A ?? 0?…' : 'Find text…'}
        spellCheck={false}
        onKeyDown={({ key, shiftKey }) => key === 'Enter' && find(shiftKey)}
      />
      <select
        aria-label="Kind of search"
        value={findAs}
        onChange={({ target: { value } }) => {
          setFindAs(value);
          if (value !== AS_BYTES) onEncoding(value);
        }}
      >
        <option value={AS_BYTES}>Hex bytes</option>
        {CODE_PAGE_CHOICES.map(({ value, label }) => (
          <option key={value} value={value}>
            Text: {label}
          </option>
        ))}
      </select>
      <Button icon={ChevronUp} label="Previous match" onClick={() => find(true)} />
      <Button icon={ChevronDown} label="Next match" onClick={() => find(false)} />
      <span className="muted clipped" aria-live="polite" title={remark}>
        {remark}
      </span>
      <span className="spacer" />
      <Menu
        icon={Copy}
        items={[
          { label: 'As hex bytes', run: () => onCopy('hex') },
          { label: 'As text', run: () => onCopy('text') },
        ]}
      >
        Copy
      </Menu>
    </div>
  );
}
