import { describe, expect, it } from 'vitest';
import { plainText } from '../../model/record-rules';
import { grimDawn, titanQuest } from '.';
import { parseLink } from './links';
import { languageOf, recordNameOf } from './tags';
import { GRIM_DAWN_COLOURS, renderMarkup } from './tags-markup';

const render = (markup: string) => renderMarkup(markup, GRIM_DAWN_COLOURS);

describe('markup', () => {
  it('colours the text from a code on, braced or bare, in either case', () => {
    expect(render('a{^O}b^rc{^-}d^ge^wf^jg')).toEqual([
      { text: 'a' },
      { text: 'b', colour: '#f3a44d' },
      { text: 'c', colour: '#ff4200' },
      { text: 'd' },
      { text: 'e', colour: '#10eb5d' },
      { text: 'f' },
      { text: 'g' },
    ]);
  });

  it('keeps the colour across a line break', () => {
    expect(render('^ra{^n}b^Nc')).toEqual([{ text: 'a\nb\nc', colour: '#ff4200' }]);
  });

  it.each([
    ['[ms]Sorcerer[fs]Sorceress', 'Sorcerer'],
    ['{}Forging', 'Forging'],
    ['{^y}[ns]Schwert', 'Schwert'],
    ['{%+.0f0}% of 2^3 [max]', '{%+.0f0}% of 2^3 [max]'],
  ])('shows %s as %s', (markup, text) => expect(plainText(render(markup))).toBe(text));

  it('has the colours of each game', () => {
    const colours = [grimDawn, titanQuest].map((game) => game.recordRules?.render('^bx')[0].colour);
    expect(colours).toEqual(['#39abcf', '#00a3ff']);
  });
});

it('names an item by quality, style and name, in the colour of its rarity', () => {
  const values = {
    description: 'd',
    itemNameTag: 'n',
    itemStyleTag: 's',
    itemQualityTag: 'q',
    itemClassification: 'Rare',
  };
  const texts = { d: 'A long story', n: '[ms]Sword', s: '[ms]Iron[fs]Irony', q: 'Battered' };
  const lookUp = (table: Record<string, string>) => (key: string) => table[key];
  expect(recordNameOf(lookUp(values), lookUp(texts))).toBe('^gBattered Iron Sword');
  expect(recordNameOf(lookUp(values), lookUp({ q: 'Battered' }))).toBeUndefined();
  // Where an item has a name of its own, its description is a description.
  expect(recordNameOf(lookUp(values), lookUp({ d: 'A long story' }))).toBeUndefined();
});

it.each([
  ['Text_EN.arc', 'en'],
  ['mod text_de (2).arc', 'de'],
  ['Text_CH.arc', 'zh'],
  ['text.arc', undefined],
  ['text_old.arc', undefined],
])('takes %s for the language %s', (name, language) => expect(languageOf(name)).toBe(language));

describe('links', () => {
  it.each([
    ['Records\\Boss&Quest\\A b.DBR ', 'records/boss&quest/a b.dbr'],
    ['records/pets/dire_23dbr', 'records/pets/dire_23dbr'],
  ])('takes %s for a record', (value, path) => expect(parseLink(value)).toEqual({ path }));

  it.each([
    ['items/gear/x.tex', 'items.arc', 'items/', 'gear/x.tex'],
    ['XPack2\\Items\\x.msh', 'items.arc', 'xpack2/items/', 'x.msh'],
    ['level art/x.anm', 'level art.arc', 'level art/', 'x.anm'],
    ['database/templates/base/x.tpl', 'templates.arc', 'database/templates/', 'base/x.tpl'],
  ])('looks for %s in %s', (value, archive, mount, entry) => {
    expect(parseLink(value)?.resource).toEqual({ archive, mount, entry });
  });

  it.each(['', 'charLevel/4+1', 'charLevel/1.25', '(a*2)/b.max', 'gd.quests.open', 'Updated 16/04/2018'])(
    'takes "%s" for no link',
    (value) => expect(parseLink(value)).toBeUndefined(),
  );
});
