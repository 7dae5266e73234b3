import type { Span } from '../../model/record-rules';

/** Colours by the letter of their code. */
export type Palette = Readonly<Record<string, string | undefined>>;

export const GRIM_DAWN_COLOURS: Palette = {
  a: '#80ffd5',
  b: '#39abcf',
  c: '#00ffff',
  d: '#191919',
  e: '#49392a',
  f: '#ff69b5',
  g: '#10eb5d',
  h: '#c7baa9',
  i: '#5a039a',
  k: '#f1e78c',
  l: '#92cc00',
  m: '#800000',
  o: '#f3a44d',
  p: '#bd94c6',
  q: '#b5a8b9',
  r: '#ff4200',
  s: '#9a9a9a',
  t: '#00ffd2',
  x: '#38592e',
  y: '#fff62c',
  z: '#6a91e0',
};

export const TITAN_QUEST_COLOURS: Palette = {
  a: '#00ffff',
  b: '#00a3ff',
  c: '#e0ffff',
  d: '#999999',
  f: '#ff00ff',
  g: '#40ff40',
  i: '#4b0082',
  k: '#c3b091',
  l: '#91cb00',
  m: '#800000',
  o: '#ffad00',
  p: '#d905ff',
  r: '#ff0000',
  s: '#e0e0e0',
  t: '#00ffd1',
  y: '#fff52b',
};

/** `{^x}`, `^x` or an empty `{}`. White, `w`, is in no palette: on the games' dark ground it is the plain colour of text. */
const CODE = /\{\^([a-z-])\}|\^([a-z-])|\{\}/gi;
const LINE_BREAK = 'n';
/** Gender and number, as in `[ms]Sorcerer[fs]Sorceress`. */
const VARIANT = /\[[mfn][sp]\]/;

/** Of several grammatical variants, the first. */
export function firstVariant(markup: string): string {
  const [before, first = ''] = markup.split(VARIANT);
  return before + first;
}

export function renderMarkup(markup: string, palette: Palette): Span[] {
  const source = firstVariant(markup);
  const spans: Span[] = [{ text: '' }];
  let at = 0;
  for (const { 0: code, 1: braced, 2: bare, index } of source.matchAll(CODE)) {
    const letter = (braced ?? bare ?? '').toLowerCase();
    spans[spans.length - 1].text += source.slice(at, index) + (letter === LINE_BREAK ? '\n' : '');
    if (letter !== LINE_BREAK) spans.push({ text: '', colour: palette[letter] });
    at = index + code.length;
  }
  spans[spans.length - 1].text += source.slice(at);
  return spans.filter(({ text }) => text !== '');
}
