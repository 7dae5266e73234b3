/** A text in English and in German. */
export type Wording = readonly [english: string, german: string];

export const LANGUAGES = ['EN', 'DE'];

export interface Theme {
  id: string;
  name: Wording;
  hue: number;
  /** As it stands in the keys of damage fields. */
  damage: string;
  /** The letter of its colour code. */
  colour: string;
}

export const THEMES: Theme[] = [
  { id: 'ember', name: ['Ember', 'Glut'], hue: 16, damage: 'Fire', colour: 'o' },
  { id: 'frost', name: ['Frost', 'Frost'], hue: 196, damage: 'Cold', colour: 'b' },
  { id: 'storm', name: ['Storm', 'Sturm'], hue: 228, damage: 'Lightning', colour: 'z' },
  { id: 'mire', name: ['Mire', 'Moor'], hue: 104, damage: 'Poison', colour: 'l' },
  { id: 'dusk', name: ['Dusk', 'Dämmer'], hue: 280, damage: 'Chaos', colour: 'p' },
  { id: 'blood', name: ['Blood', 'Blut'], hue: 348, damage: 'Life', colour: 'r' },
];

export const WEAPONS = [
  { motif: 'sword', name: ['brand', 'klinge'], weight: 1 },
  { motif: 'dagger', name: ['fang', 'zahn'], weight: 0.7 },
  { motif: 'axe', name: ['cleaver', 'spalter'], weight: 1.15 },
  { motif: 'mace', name: ['maul', 'hammer'], weight: 1.3 },
  { motif: 'scepter', name: ['rod', 'zepter'], weight: 0.85 },
] as const;

/** `*` stands for the plain name. */
export const GRADES: { classification: string; name: Wording }[] = [
  { classification: 'Common', name: ['* of the Militia', '* der Miliz'] },
  { classification: 'Rare', name: ['* of the Ferryman', '* des Fährmanns'] },
  { classification: 'Epic', name: ['* of the Last Watch', '* der letzten Wache'] },
  { classification: 'Legendary', name: ['* of the Drowned King', '* des ertrunkenen Königs'] },
  { classification: 'Legendary', name: ['*, Oath of Saltmarsh', '*, Eid von Salzmarsch'] },
];

export const MONSTERS: { id: string; classification: string; name: Wording }[] = [
  { id: 'hound', classification: 'Common', name: ['* Hound', '*hund'] },
  { id: 'stalker', classification: 'Champion', name: ['* Stalker', '*pirscher'] },
  { id: 'warden', classification: 'Hero', name: ['* Warden', '*wächter'] },
  { id: 'queen', classification: 'Boss', name: ['{^r}The * Queen', '{^r}Die *königin'] },
];

export const SKILLS: { id: string; className: string; name: Wording }[] = [
  { id: 'bolt', className: 'Skill_AttackProjectile', name: ['* Bolt', '*geschoss'] },
  { id: 'nova', className: 'Skill_AttackRadius', name: ['* Nova', '*nova'] },
  { id: 'wave', className: 'Skill_AttackWave', name: ['* Wave', '*welle'] },
];

/** Puts `part` in place of the star in each language. */
export const filled = (pattern: Wording, part: Wording): Wording => [
  pattern[0].replaceAll('*', part[0]),
  pattern[1].replaceAll('*', part[1]),
];
