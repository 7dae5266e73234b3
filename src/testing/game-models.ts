// Small files of Warcraft III, Grim Dawn and Titan Quest, for tests and the fuzzer.

import { type Bytes, concat, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';

type Part = Uint8Array | string;

const join = (...parts: Part[]): Bytes => concat(parts.map((part) => (typeof part === 'string' ? utf8(part) : part)));
const words = (...values: number[]): Bytes => values.reduce((all, value) => all.u32(value), new ByteBuilder()).finish();
const floats = (...values: number[]): Bytes => new Uint8Array(Float32Array.from(values).buffer);
const shorts = (...values: number[]): Bytes => new Uint8Array(Uint16Array.from(values).buffer);
/** The parts behind their length. */
const counted = (...parts: Part[]): Bytes => join(words(join(...parts).length), ...parts);
/** The parts behind a length that counts itself. */
const sized = (...parts: Part[]): Bytes => join(words(join(...parts).length + 4), ...parts);
const fixed = (text: string, length: number): string => text.padEnd(length, '\0');

const TRIANGLE = [0, 0, 0, 100, 0, 0, 0, 100, 0];

/** Each key is its time and its numbers. */
export const mdxTrack = (tag: string, interpolation: number, keys: number[][], globalSequence = -1): Bytes =>
  join(
    tag,
    words(keys.length, interpolation, globalSequence),
    ...keys.map(([time, ...value]) => join(words(time), floats(...value))),
  );

export const mdxNode = (name: string, id: number, parent: number, ...tracks: Bytes[]): Bytes =>
  sized(fixed(name, 80), words(id, parent, 0), ...tracks);

interface MdxChoices {
  /** The triangle follows node 0. */
  helpers?: Bytes[];
  alpha?: Bytes;
  indices?: number[];
  extra?: Bytes;
}

/** A triangle in team colour under `Textures\a.blp`, with "Walk" from 0 to 1000 ms and "Stand" from 2000 to 3000. */
export function mdxFile({ helpers, alpha, indices = [0, 1, 2], extra = join() }: MdxChoices = {}): Bytes {
  const sequence = (name: string, start: number) =>
    join(fixed(name, 80), words(start, start + 1000), new Uint8Array(44));
  const layer = (mode: number, texture: number) => sized(words(mode, 0, texture, -1, 0), floats(1));
  const geoset = sized(
    join('VRTX', words(3), floats(...TRIANGLE), 'NRMS', words(3), floats(0, 0, 1, 0, 0, 0, 0, 0, 2)),
    join('PTYP', words(1, 4), 'PCNT', words(1, 3), 'PVTX', words(indices.length), shorts(...indices)),
    join('GNDX', words(3), new Uint8Array(3), 'MTGC', words(1, 1), 'MATS', words(1, 0), new Uint8Array(44)),
    join('UVAS', words(1), 'UVBS', words(3), floats(0, 0, 1, 0, 0, 1)),
  );
  const turn = mdxTrack(
    'KGRT',
    2,
    [0, 900].map((time) => [time, 0, 0, time, 900, 0, 0, 0, 1, 0, 1, 0, 1]),
  );
  const nodes = helpers ?? [
    mdxNode('arm', 0, 1, turn),
    mdxNode(
      'body',
      1,
      -1,
      mdxTrack(
        'KGTR',
        1,
        [
          [0, 0, 0, 0],
          [300, 0, 0, 9],
        ],
        0,
      ),
    ),
  ];
  return join(
    join('MDLX', 'VERS', counted(words(800)), 'SEQS', counted(sequence('Walk', 0), sequence('Stand', 2000))),
    join('GLBS', counted(words(400)), 'MTLS', counted(sized(words(0, 0), 'LAYS', words(2), layer(0, 0), layer(2, 1)))),
    join('TEXS', counted(words(1), new Uint8Array(264), words(0), fixed('Textures\\a.blp', 260), words(0))),
    join(
      'GEOS',
      counted(geoset),
      'GEOA',
      counted(sized(floats(1), words(0), floats(1, 1, 1), words(0), alpha ?? mdxTrack('KGAO', 0, [[500, 0]]))),
    ),
    join('HELP', counted(...nodes), 'PIVT', counted(floats(100, 0, 0, 0, 0, 0)), extra),
  );
}

export const mdxAttachment = (path: string): Bytes =>
  join('ATCH', counted(sized(mdxNode('hand', 9, -1), fixed(path, 260), words(0))));

/** A triangle on the bone "Root", with the texture `Items\a.tex` and one effect. */
export function mshFile(version = 2, positions = TRIANGLE.map((at) => at / 100)): Bytes {
  const vertex = (at: number) => join(floats(...positions.slice(at, at + 3), 0.5, 0.5), words(0), floats(1, 0, 0, 0));
  const group = join(words(0, 0, 1), new Uint8Array(version === 10 ? 0 : 28), words(1, 0));
  return join(
    join('MSH', Uint8Array.of(version), words(4), counted(words(4, 40, 3, 0, 4, 6, 5), ...[0, 3, 6].map(vertex))),
    join(words(5), counted(words(1, 1), shorts(0, 2, 1), group)),
    join(words(6), counted(words(1), fixed('Root', 32), words(9, 0), floats(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0))),
    join(
      words(7),
      counted(words(1), counted('Shaders\\a.ssh'), words(1), counted('baseTexture'), words(7), counted('Items\\a.tex')),
    ),
    join(words(3), counted('CreateEntity\n{\n entity = "records/fx.dbr"\n}')),
  );
}

/** Lifts the bone by 3 in two frames. */
export function anmFile(bone = 'root'): Bytes {
  const key = (y: number) => floats(0, y, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1);
  return join('ANM\x02', words(1, 2, 30), counted(bone), key(0), key(3));
}

export const pfxFile = (): Bytes =>
  join(
    words(101),
    counted('smoke'),
    'PFX1',
    words(0),
    counted(words(2), counted('fx/a.tex'), counted('shaders/a.ssh'), words(7)),
  );

export const questFile = (signature: string): Bytes =>
  join(signature, words(6), counted('Ask for a.dbr and go'), counted('records/a.dbr'), words(1));
