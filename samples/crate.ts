import { type Bytes, utf8 } from '../src/bytes/arrays';
import { iconFiles, type Motif } from './crate-icons';
import { LANGUAGES, THEMES, WEAPONS } from './crate-lore';
import { gameDatabase, modDatabase } from './crate-records';
import { type Sample, writeArchive } from './write';

const [ARZ, ARC] = ['arz-grim-dawn', 'arc-grim-dawn'];

function itemArchive(): Promise<Bytes> {
  const motifs: Motif[] = [...WEAPONS.map(({ motif }) => motif), 'relic', 'skill'];
  const hues = THEMES.map(({ hue }) => hue);
  const icons = motifs.flatMap((motif) =>
    iconFiles(motif, hues).map((bytes, theme) => ({ path: `icons/${motif}_${THEMES[theme].id}.tex`, bytes })),
  );
  return writeArchive(ARC, icons);
}

/** A small game in two languages, with a mod on top, laid out like a Grim Dawn folder. */
export async function crateSample(): Promise<Sample> {
  const [game, mod] = [gameDatabase(), modDatabase()];
  const sample: Sample = {
    'database/database.arz': await writeArchive(ARZ, game.records),
    'resources/Items.arc': await itemArchive(),
    'mods/DrownedKing/database/DrownedKing.arz': await writeArchive(ARZ, mod.records),
  };
  for (const [index, language] of LANGUAGES.entries()) {
    const lines = [...new Map([...game.tags, ...mod.tags])].map(([tag, wording]) => `${tag}=${wording[index]}\r\n`);
    const file = { path: 'tags_saltmarsh.txt', bytes: utf8(`\uFEFF${lines.join('')}`) };
    sample[`resources/Text_${language}.arc`] = await writeArchive(ARC, [file]);
  }
  return sample;
}
