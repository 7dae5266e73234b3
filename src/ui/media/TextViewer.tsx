import type { EditorState } from '@codemirror/state';
import { ChevronDown, ChevronUp, FileDown, Info, Pencil } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { CODE_PAGES } from '../../codecs/text';
import { formatCount, plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { SettingFields, Switch } from '../controls/Fields';
import { Busy, WarningBanners } from '../controls/Notices';
import type { ViewerProps } from '../feature';
import { isShortcut, useShortcut } from '../hooks/use-shortcut';
import { notify, showError } from '../state/messages';
import type { Focus } from '../state/store';
import './media.css';
import { usePreference } from './preferences';
import { saveAs } from './saving';
import { type Matches, TextPane } from './text-pane';
import { useTextDraft } from './use-text-draft';

interface Search extends Matches {
  wanted: string;
  current: number;
}

type PickMatch = (starts: number[], from: number) => number;

const firstFromHere: PickMatch = (starts, from) => starts.findIndex((start) => start >= from);

export default function TextViewer(props: ViewerProps<'text'>): ReactElement {
  const { subject, shape, address, focus, settings, onSetting } = props;
  const host = useRef<HTMLDivElement>(null);
  const findBox = useRef<HTMLInputElement>(null);
  /** Set once all of the text is in. */
  const [pane, setPane] = useState<TextPane>();
  const [search, setSearch] = useState<Search>({ wanted: '', starts: [], isCapped: false, current: 0 });
  const [wraps, setWraps] = usePreference('wraps');
  const { draft, endedCount, isOutdated, begin, keep, apply, discard } = useTextDraft(props);

  const cursor = useRef(0);
  // While there is a draft, the pane shows that, whatever becomes of the file.
  const shownText = draft?.text ?? shape.text;
  const [doc, setDoc] = useState<EditorState['doc']>();
  const onState = (state: EditorState): void => {
    keep(state);
    setDoc(state.doc);
  };
  const createPane = useEffectEvent(() => new TextPane(host.current as HTMLElement, draft?.state ?? shape, onState));
  useEffect(() => {
    const created = createPane();
    let isLoaded = false;
    void created.loaded.then(() => {
      isLoaded = true;
      // Another encoding, or an edit, leaves the reader where they were.
      if (cursor.current > 0) created.select(cursor.current, 0);
      setPane(created);
    });
    return () => {
      if (isLoaded) cursor.current = created.selectionStart;
      setPane(undefined);
      created.destroy();
    };
  }, [shownText, endedCount]);
  useEffect(() => pane?.setWrapping(wraps), [pane, wraps]);

  /** Counts the matches, and gives the start of the one that `pick` chooses, or else of the first. */
  const mark = (wanted: string, pick: PickMatch): number | undefined => {
    if (!pane) return undefined;
    const matches = pane.find(wanted);
    const current = Math.max(0, pick(matches.starts, pane.selectionStart));
    setSearch({ ...matches, wanted, current });
    return matches.starts[current];
  };
  // Another encoding, an undo or typing changes what there is to find.
  const markAgain = useEffectEvent(() => search.wanted && mark(search.wanted, firstFromHere));
  useEffect(() => void (doc && pane?.loaded.then(() => markAgain())), [pane, doc]);

  const find = (wanted: string, pick: PickMatch): void => {
    const start = mark(wanted, pick);
    if (start !== undefined) pane?.select(start, wanted.length);
  };
  const findHere = (wanted: string): void => find(wanted, firstFromHere);
  const findNext = (): void => find(search.wanted, (starts, from) => starts.findIndex((start) => start > from));
  const findPrevious = (): void =>
    find(search.wanted, (starts, from) => starts.findLastIndex((start) => start < from || starts[0] >= from));

  const [replacement, setReplacement] = useState('');
  const replaceCurrent = (): void => {
    if (search.starts.length === 0) return;
    pane?.replace([search.starts[search.current]], search.wanted.length, replacement);
    findHere(search.wanted);
  };
  const replaceAll = (): void => {
    const starts = pane?.find(search.wanted, Infinity).starts ?? [];
    if (starts.length === 0) return;
    pane?.replace(starts, search.wanted.length, replacement);
    pane?.focus();
    notify(`Replaced ${plural(starts.length, 'match', 'matches')}`);
  };

  const visited = useRef<Focus>(undefined);
  const goToFocus = useEffectEvent(async (loaded: TextPane) => {
    if (!focus || focus === visited.current) return;
    visited.current = focus;
    const { offset, length = 0, line, text = '' } = focus;
    const { encoding } = shape;
    // A byte offset can be mapped to a position only in the unedited text.
    if (offset !== undefined && encoding && !draft) {
      const range = await api.search.textRange({ ...address, bytes: { offset, length }, encoding });
      if (focus !== visited.current) return;
      loaded.select(range.offset, range.length);
      // The Find box is filled only with a complete match on a single line.
      mark(text.length === range.length && !/[\r\n]/.test(text) ? text : '', firstFromHere);
      return;
    }
    if (line) loaded.select(loaded.startOfLine(line), 0);
    if (text) findHere(text);
  });
  useEffect(() => void pane?.loaded.then(() => goToFocus(pane)).catch(showError), [pane, focus]);
  useShortcut('Ctrl+F', () => findBox.current?.select());

  /** The page cannot see into the shadow root, and would take typing for its own shortcuts. */
  const onEditorKey = (event: KeyboardEvent): void => {
    if (isShortcut(event.nativeEvent, 'Ctrl+F')) return;
    event.stopPropagation();
    if (!['Ctrl+Enter', 'Ctrl+S'].some((keys) => isShortcut(event.nativeEvent, keys))) return;
    event.preventDefault();
    apply();
  };

  const count = `${formatCount(search.starts.length)}${search.isCapped ? '+' : ''}`;
  return (
    <>
      <div className="toolbar">
        <span className="button-group">
          <input
            ref={findBox}
            type="search"
            aria-label="Find in the text"
            placeholder="Find"
            readOnly={!pane}
            value={search.wanted}
            onChange={({ target }) => findHere(target.value)}
            onKeyDown={({ key, shiftKey }) => {
              if (key === 'Enter') (shiftKey ? findPrevious : findNext)();
              else if (key === 'Escape') pane?.focus();
            }}
          />
          <Button icon={ChevronUp} label="Previous match" disabled={!search.starts.length} onClick={findPrevious} />
          <Button icon={ChevronDown} label="Next match" disabled={!search.starts.length} onClick={findNext} />
          <span className="muted figures" aria-live="polite">
            {search.wanted && (search.starts.length ? `${formatCount(search.current + 1)} of ${count}` : 'No matches')}
          </span>
        </span>
        <span className="spacer" />
        {pane && !draft && <span className="muted">{plural(pane.lineCount, 'line')}</span>}
        <Switch label="Wrap" checked={wraps} onChange={setWraps} />
        {draft ? (
          <>
            <span className="muted">Editing as {CODE_PAGES[draft.encoding] ?? draft.encoding}</span>
            <Button look="outlined" onClick={discard}>
              Discard
            </Button>
            <Button look="primary" onClick={apply}>
              Apply
            </Button>
          </>
        ) : (
          <SettingFields settings={settings} onSetting={onSetting} />
        )}
        {!draft && shape.encoding && !subject.file.incomplete && (
          <Button icon={Pencil} disabled={!pane} onClick={() => pane && begin(() => pane.startEditing())}>
            Edit
          </Button>
        )}
      </div>
      {draft && (
        <div className="toolbar">
          <input
            type="text"
            aria-label="Replace with"
            placeholder="Replace with"
            spellCheck={false}
            value={replacement}
            onChange={({ target }) => setReplacement(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && replaceCurrent()}
          />
          <Button disabled={!search.starts.length} onClick={replaceCurrent}>
            Replace
          </Button>
          <Button disabled={!search.starts.length} onClick={replaceAll}>
            Replace all
          </Button>
        </div>
      )}
      {isOutdated && (
        <WarningBanners
          warnings={['the file has changed since you began to edit. Apply replaces it with what you see here']}
        />
      )}
      {shape.caption && (
        <div className="banner">
          <Info aria-hidden className="note-icon" />
          <p>{shape.caption}</p>
          <span className="spacer" />
          {!draft && shape.isDecompiled && (
            <Button icon={FileDown} onClick={() => saveAs(subject, address, { kind: 'text', format: 'lua' })}>
              Export as .lua
            </Button>
          )}
        </div>
      )}
      {!pane && <Busy />}
      <div ref={host} className="text-pane" onKeyDown={draft && onEditorKey} />
    </>
  );
}
