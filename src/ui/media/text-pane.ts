import { standardKeymap } from '@codemirror/commands';
import { Compartment, EditorState, type Extension } from '@codemirror/state';
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
} from '@codemirror/view';
import type { Text } from '../../model/shapes/text';
import { EDITING } from './text-editing';
import { highlighting } from './text-languages';

/** So much text goes into the editor at a time, so that a huge file never holds up the page. */
const SLICE_LENGTH = 1_000_000;
const MAX_MATCHES = 100_000;

const THEME = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: '12px / 1.55 var(--mono)', scrollbarColor: 'var(--strong-line) transparent' },
  '.cm-gutters': { color: 'var(--muted)', background: 'var(--panel)', borderColor: 'var(--line)' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 8px 0 12px' },
  '.cm-cursor': { borderColor: 'var(--text)' },
  '& .cm-selectionLayer .cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground':
    { background: 'color-mix(in srgb, var(--accent) 35%, transparent)' },
  '.cm-specialChar': { color: 'var(--error)' },
  '.match': { outline: '1px solid var(--accent)', borderRadius: '2px' },
});

const [mode, wrapping, marking] = [new Compartment(), new Compartment(), new Compartment()];
const READING: Extension = [EditorState.readOnly.of(true), keymap.of(standardKeymap)];

const patternFor = (wanted: string): RegExp => new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');

function markMatches(wanted: string): Extension {
  const marker = new MatchDecorator({ regexp: patternFor(wanted), decoration: Decoration.mark({ class: 'match' }) });
  return ViewPlugin.define(
    (view) => ({
      marks: marker.createDeco(view),
      update(update): void {
        this.marks = marker.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

const emptyState = ({ language }: Text): EditorState =>
  EditorState.create({
    extensions: [
      mode.of(READING),
      wrapping.of([]),
      marking.of([]),
      EditorView.contentAttributes.of({ tabindex: '0', 'aria-label': 'Content' }),
      lineNumbers(),
      drawSelection(),
      highlightSpecialChars(),
      highlighting(language),
      THEME,
    ],
  });

export interface Matches {
  starts: number[];
  /** Whether the search stopped before the end. */
  isCapped: boolean;
}

/** The editor. It lives in a shadow root, where its styles need no `<style>` element, which the policy forbids. */
export class TextPane {
  /** Resolves when all of the text is in, unless the pane is destroyed first. */
  readonly loaded: Promise<void>;
  private readonly view: EditorView;
  /** The editor's text in one piece, which is far quicker to search than its lines. */
  private whole?: string;
  private timer?: number;

  /** `content` is a text to show, or the state of an earlier pane to go on from. */
  constructor(host: HTMLElement, content: Text | EditorState, onState: (state: EditorState) => void) {
    this.view = new EditorView({
      parent: host.shadowRoot ?? host.attachShadow({ mode: 'open' }),
      state: content instanceof EditorState ? content : emptyState(content),
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        if (transactions.some(({ docChanged }) => docChanged)) this.whole = undefined;
        onState(view.state);
      },
    });
    this.loaded = new Promise((resolve) =>
      content instanceof EditorState ? resolve() : this.append(content.text, 0, resolve),
    );
  }

  startEditing(): EditorState {
    this.view.dispatch({ effects: mode.reconfigure(EDITING) });
    this.view.focus();
    return this.view.state;
  }

  get lineCount(): number {
    return this.view.state.doc.lines;
  }

  get selectionStart(): number {
    return this.view.state.selection.main.from;
  }

  startOfLine(line: number): number {
    return this.view.state.doc.line(Math.max(1, Math.min(line, this.lineCount))).from;
  }

  setWrapping(wraps: boolean): void {
    this.view.dispatch({ effects: wrapping.reconfigure(wraps ? EditorView.lineWrapping : []) });
  }

  /** Marks and lists the places of `wanted`, in any case. */
  find(wanted: string, limit = MAX_MATCHES): Matches {
    this.view.dispatch({ effects: marking.reconfigure(wanted ? markMatches(wanted) : []) });
    const starts: number[] = [];
    if (!wanted) return { starts, isCapped: false };
    this.whole ??= this.view.state.doc.toString();
    for (const { index } of this.whole.matchAll(patternFor(wanted))) {
      if (starts.length === limit) return { starts, isCapped: true };
      starts.push(index);
    }
    return { starts, isCapped: false };
  }

  /** Replaces the matches that start at `starts`, as one step of Undo, and puts the cursor after the first. */
  replace(starts: readonly number[], length: number, insert: string): void {
    this.view.dispatch({
      changes: starts.map((from) => ({ from, to: from + length, insert })),
      selection: { anchor: starts[0] + insert.length },
      userEvent: 'input.replace',
    });
  }

  select(wanted: number, length: number): void {
    const start = Math.min(wanted, this.view.state.doc.length);
    this.view.dispatch({
      selection: { anchor: start, head: start + length },
      effects: EditorView.scrollIntoView(start, { y: 'center', xMargin: 100 }),
    });
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    clearTimeout(this.timer);
    this.view.destroy();
  }

  private append(text: string, start: number, onEnd: () => void): void {
    let end = start + SLICE_LENGTH;
    if (text[end - 1] === '\r') end--;
    this.view.dispatch({ changes: { from: this.view.state.doc.length, insert: text.slice(start, end) } });
    if (end >= text.length) onEnd();
    else this.timer = window.setTimeout(() => this.append(text, end, onEnd));
  }
}
