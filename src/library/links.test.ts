import { describe, expect, it } from 'vitest';
import { open } from '../index';
import { UNWATCHED } from '../model/job';
import { actWithEvents } from '../testing/act-events';
import { CORPUS, corpusBytes } from '../testing/corpus';
import { text, writeArz } from '../testing/records';
import { archiveOf, drop, pathsOf } from '../testing/workspace';
import { readZip } from '../testing/zip';
import { contextOfFile } from '../workspace/decode/decode';
import { partialGraphOf } from '../workspace/links/graph';
import { linksFrom, linksTo, linksToNowhere, withNeeds } from './links';
import type { LinkResult } from './types/results';

const lines = ({ links }: LinkResult) =>
  links.map(({ from, field, to, missing }) => `${from} ${field} ${to}${missing ? '!' : ''}`);

const ORC = 'data/sprite/몬스터/orc.act';
const monsters = () =>
  archiveOf('grf-200', {
    [ORC]: actWithEvents(['atk', '오크.wav', 'fx\\lost.wav']),
    'data/sprite/몬스터/orc.spr': 'sprite',
    'data/sprite/robe/wings/m/knight.act': actWithEvents(['오크.WAV']),
    'data/sprite/robe/wings/wings.spr': 'sprite',
    'data/sprite/cut.act': actWithEvents(['a.wav']).slice(0, 30),
    'data/wav/오크.wav': 'sound',
  });

describe('in a stack without a database', () => {
  it('finds the sprite and the sounds of an ACT, and reads no other ACT for that', async () => {
    const { workspace, stack } = await drop({ 'data.grf': await monsters() });
    expect(lines(await linksFrom(workspace, stack, ORC, true, UNWATCHED))).toEqual([
      `${ORC} sprite data/sprite/몬스터/orc.spr`,
      `${ORC} sound data/wav/오크.wav`,
      `${ORC} sound data/wav/fx/lost.wav!`,
    ]);
    const graph = partialGraphOf(stack);
    expect(graph.usesOf(graph.targetAt('data/wav/오크.wav') ?? NaN)).toHaveLength(1);
    expect(graph.unreadable()).toEqual([]);
  });

  it('finds them where names are shown in the Western spelling', async () => {
    const stack = await open(new File([await monsters()], 'data.grf'), { names: 'western' });
    const { links } = await stack.files('*/orc.act')[0].needs();
    expect(links.map(({ to, missing }) => missing || to)).toEqual([
      'data/sprite/¸ó½ºÅÍ/orc.spr',
      'data/wav/¿ÀÅ©.wav',
      true,
    ]);
  });

  it('lists users and dangling links, and names the file that cannot be read', async () => {
    const { workspace, stack } = await drop({ 'data.grf': await monsters() });
    const users = await linksTo(workspace, stack, 'data/wav/오크.wav', false, UNWATCHED);
    expect(users.links.map(({ from }) => from).sort()).toEqual(['data/sprite/robe/wings/m/knight.act', ORC]);
    expect(users.findings).toMatchObject([{ severity: 'error', path: 'data/sprite/cut.act' }]);
    expect(lines(await linksToNowhere(workspace, stack, UNWATCHED))).toEqual([`${ORC} sound data/wav/fx/lost.wav!`]);
  });

  it('gives a shadowed copy its own needs, without making it a user', async () => {
    const { workspace, stack } = await drop({
      'data.grf': await monsters(),
      'patch.gpf': await archiveOf('grf-200', { [ORC]: actWithEvents([]) }),
    });
    const [, shadowed] = stack.catalog.copiesOf(stack.catalog.find(ORC) ?? NaN);
    expect((await linksFrom(workspace, stack, shadowed, false, UNWATCHED)).links).toHaveLength(3);
    expect(lines(await linksToNowhere(workspace, stack, UNWATCHED))).toEqual([]);
  });

  it('exports a file with what it needs, and warns of the rest', async () => {
    const needed = ['data/sprite/몬스터/orc.act', 'data/sprite/몬스터/orc.spr', 'data/wav/오크.wav'];
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const opened = await open(new File([await monsters()], 'data.grf'));
    const sink = new WritableStream({ write: (chunk) => void chunks.push(chunk.slice()) });
    const { findings } = await opened.export(sink, { match: '*/orc.act', withNeeds: true });
    expect([...(await readZip(Buffer.concat(chunks))).keys()].sort()).toEqual([...needed, 'rummage-report.txt']);
    expect(findings).toMatchObject([
      { severity: 'warning', message: 'it needs data/wav/fx/lost.wav, which is missing' },
    ]);

    const { workspace, stack, catalog } = await drop({ 'data.grf': await monsters() });
    const chosen = await withNeeds(workspace, stack, [catalog.find(ORC) ?? NaN], UNWATCHED);
    expect(pathsOf(catalog, chosen.files)).toEqual(needed);
  });

  it('looks a map up in resnametable.txt once, and takes its own name where the other is absent', async () => {
    const table = '// maps\r\nvs1-1.rsw#vs1.rsw#\r\nvs1.rsw#vs2.rsw#\r\ntown.rsw#gone.rsw#\r\n';
    const maps = Object.fromEntries(['vs1', 'vs2', 'town'].map((name) => [`data/${name}.rsw`, name]));
    const { workspace, catalog } = await drop({
      'data.grf': await archiveOf('grf-200', { ...maps, 'data/resnametable.txt': table }),
    });
    const { resolve } = contextOfFile(catalog, 0, workspace.host);
    expect(await resolve({ path: 'VS1-1.rsw', role: 'map' })).toBe('data/vs1.rsw');
    expect(await resolve({ path: 'vs1-1', role: 'alias' })).toBe('data/vs1.rsw');
    expect(await resolve({ path: 'town.rsw', role: 'map' })).toBe('data/town.rsw');
  });
});

it('follows records through a cycle into resources, and tells an archive that is not open from a missing file', async () => {
  const { workspace, stack, catalog } = await drop({
    'database.arz': await writeArz([
      { path: 'records/a.dbr', fields: [text('next', 'records/b.dbr'), text('mesh', 'creatures/a.msh')] },
      { path: 'records/b.dbr', fields: [text('back', 'records/a.dbr'), text('icons', 'items/b.tex', 'items/no.tex')] },
      { path: 'records/c.dbr', fields: [text('next', 'records/a.dbr')] },
    ]),
    'Items.arc': await archiveOf('arc-grim-dawn', { 'b.tex': 'picture', 'c.tex': 'picture' }),
  });
  expect(lines(await linksFrom(workspace, stack, 'Records\\A.dbr', false, UNWATCHED))).toEqual([
    'records/a.dbr next records/b.dbr',
    'records/a.dbr mesh creatures/a.msh!',
  ]);
  const { files, findings } = await withNeeds(workspace, stack, [catalog.find('records/a.dbr') ?? NaN], UNWATCHED);
  expect(pathsOf(catalog, files).map((path) => path.replace('items/', ''))).toEqual([
    'records/a.dbr',
    'records/b.dbr',
    'b.tex',
  ]);
  expect(findings.map(({ origin, message }) => `${origin}: ${message}`)).toEqual([
    'creatures.arc: it is not open, and should hold 1 needed file',
    'database.arz: it needs items/no.tex, which is missing',
  ]);
  await expect(linksFrom(workspace, stack, 'items/no.tex', false, UNWATCHED)).rejects.toThrow('no file has the path');
});

it('takes the paths in a loose record for its needs', async () => {
  const { workspace, stack } = await drop({
    'a.dbr': 'templateName,t/a.tpl,\nspeed,level/2.5,\nloot,x/b.dbr;x/c.dbr,\n',
  });
  const { links } = await linksFrom(workspace, stack, 'a.dbr', false, UNWATCHED);
  expect(links.map(({ field, to }) => `${field} ${to}`)).toEqual([
    'templateName t/a.tpl',
    'loot x/b.dbr',
    'loot x/c.dbr',
  ]);
});

describe.skipIf(!CORPUS)('real files', () => {
  const needsIn = async (files: Parameters<typeof archiveOf>[1]) => {
    const { workspace, stack } = await drop({ 'data.grf': await archiveOf('grf-200', files) });
    const { links } = await linksFrom(workspace, stack, Object.keys(files)[0], true, UNWATCHED);
    return links.map(({ to, missing }) => `${to}${missing ? '!' : ''}`);
  };

  it('an ACT needs the sounds that a search of its bytes finds', async () => {
    const bytes = corpusBytes('grf/assets/high_orc.act');
    const sounds = new TextDecoder('latin1').decode(bytes).match(/\w+\.wav/g) ?? [];
    expect(sounds).not.toEqual([]);
    expect((await needsIn({ 'data/orc.act': bytes })).sort()).toEqual(
      ['data/orc.spr!', ...new Set(sounds.map((sound) => `data/wav/${sound}!`))].sort(),
    );
  });

  it('a guardian has its textures inside, and needs the animations of its number that exist', async () => {
    const model = corpusBytes('gr2/kguardian90_7.gr2');
    expect(
      await needsIn({
        'data/model/3dmob/kguardian90_7.gr2': model,
        'data/model/3dmob_bone/7_move.gr2': model,
        'data/model/3dmob_bone/8_dead.gr2': model,
      }),
    ).toEqual(['data/model/3dmob_bone/7_move.gr2']);
  });

  it('a model needs the textures that it only names', async () => {
    expect(await needsIn({ 'data/a.gr2': corpusBytes('gr2/metin2_scholar.gr2') })).toEqual([
      'data/scholar_beige_M1.dds!',
      'data/scholar_beige_M1_weapon1.dds!',
    ]);
  });
});
