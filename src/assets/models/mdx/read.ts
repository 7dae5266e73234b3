import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { checkLimit } from '../../../bytes/limits';
import type { Chunk } from '../../common/plain-structure';
import { readArray, readFixedText, readList } from '../../common/reading';
import { Warnings } from '../common/warnings';
import { KeyTrack } from './key-track';
import type { Geoset, GeosetAnimation, MdxLayer, MdxMaterial, MdxModel, MdxNode } from './model';
import { expectTag, readTag, readTracks, sizedRecord, TAG_SIZE, takeTag } from './records';

const NAME_SIZE = 80;
const PATH_SIZE = 260;
const EXTENT_SIZE = 28;
const LATEST_VERSION = 1200;
const USES_COLOUR = 2;
/** Real files have a few dozen chunks, and a few hundred records in one. */
const MAX_CHUNKS = 1000;
const MAX_RECORDS = 20_000;

/** By shape: a box, a plane, a sphere and a cylinder. */
const COLLISION_SIZES = [24, 24, 16, 28];

// biome-ignore format: related members share a line
const PARTICLES = new Layout('a particle emitter', {
  speed: 'f32', variation: 'f32', latitude: 'f32', gravity: 'f32', lifeSpan: 'f32', emissionRate: 'f32',
  width: 'f32', length: 'f32', filterMode: 'u32', rows: 'u32', columns: 'u32', phases: 111, texture: 'i32',
});

export interface MdxFile {
  model: MdxModel;
  chunks: Chunk[];
  warnings: Warnings;
}

/** A damaged chunk gives the records before the damage, and a warning. */
export function readMdx(bytes: Bytes, codePage: string): MdxFile {
  if (!hasSignature(bytes, 'MDLX')) throw damaged('it does not start with MDLX, as a Warcraft III model does');
  const warnings = new Warnings();
  const chunks = listChunks(bytes, warnings);
  const stated = chunks.find(({ name }) => name === 'VERS');
  if (!stated) throw damaged('the model has no VERS chunk, which states its version');
  const version = new Cursor(stated.body, 'the chunk VERS').u32();
  if (version > LATEST_VERSION)
    throw unsupported(`the model has version ${version}, but those of Warcraft III go up to ${LATEST_VERSION}`);

  const reader = new RecordReader(version, codePage);
  for (const { name, body } of chunks) {
    const cursor = new Cursor(body, `the chunk ${name}`);
    warnings.attempt(`a part of the chunk ${name} is left out`, () => {
      while (cursor.remaining > 0) reader.readRecord(name, cursor);
    });
  }
  return { model: reader.model, chunks, warnings };
}

function listChunks(bytes: Bytes, warnings: Warnings): Chunk[] {
  const chunks: Chunk[] = [];
  const cursor = new Cursor(bytes, 'the model', TAG_SIZE);
  while (cursor.remaining >= TAG_SIZE + 4) {
    const [name, length] = [readTag(cursor), cursor.u32()];
    if (!/^[A-Z\d]{4}$/.test(name)) {
      warnings.warn(`no chunk starts at byte ${cursor.position - 8}, so the rest of the file is left out`);
      break;
    }
    if (length > cursor.remaining) warnings.warn(`the file ends inside its chunk ${name}`);
    chunks.push({ name, offset: cursor.position, body: cursor.bytes(Math.min(length, cursor.remaining)) });
    checkLimit('the number of chunks', chunks.length, MAX_CHUNKS);
  }
  return chunks;
}

const countAfter = (cursor: Cursor, tag: string): number => expectTag(cursor, tag).u32();

function add<Item>(list: Item[], item: Item): void {
  checkLimit('the number of records', list.length + 1, MAX_RECORDS);
  list.push(item);
}

class RecordReader {
  readonly model: MdxModel;

  constructor(
    version: number,
    private readonly codePage: string,
  ) {
    const lists = {
      sequences: [],
      globalSequences: [],
      textures: [],
      materials: [],
      geosets: [],
      geosetAnimations: [],
    };
    this.model = { name: '', version, ...lists, nodes: [], pivots: new Float32Array() };
  }

  readRecord(tag: string, cursor: Cursor): unknown {
    const { model } = this;
    switch (tag) {
      case 'SEQS':
        add(model.sequences, { name: this.text(cursor, NAME_SIZE), start: cursor.u32(), end: cursor.u32() });
        return cursor.skip(16 + EXTENT_SIZE);
      case 'GLBS':
        return add(model.globalSequences, cursor.u32());
      case 'TEXS':
        return add(model.textures, {
          replaceable: cursor.u32(),
          path: this.text(cursor, PATH_SIZE),
          flags: cursor.u32(),
        });
      case 'MTLS':
        return add(model.materials, this.material(sizedRecord(cursor, 'a material')));
      case 'GEOS':
        return add(model.geosets, this.geoset(sizedRecord(cursor, 'a geoset')));
      case 'GEOA':
        return add(model.geosetAnimations, readGeosetAnimation(sizedRecord(cursor, 'a geoset animation')));
      case 'BONE':
        this.addNode(cursor, 'bone');
        return cursor.skip(8);
      case 'HELP':
        return this.addNode(cursor, 'helper');
      case 'LITE':
        return this.addNode(sizedRecord(cursor, 'a light'), 'light');
      case 'RIBB':
        return this.addNode(sizedRecord(cursor, 'a ribbon emitter'), 'ribbon emitter');
      case 'ATCH':
        return this.addNodeWithPath(cursor, 'attachment', 0);
      case 'PREM':
        return this.addNodeWithPath(cursor, 'model emitter', 16);
      case 'CORN':
        return this.addNodeWithPath(cursor, 'effect emitter', 32);
      case 'PRE2': {
        const record = sizedRecord(cursor, 'a particle emitter');
        const node = this.addNode(record, 'particle emitter');
        const { phases: _phases, ...particles } = PARTICLES.read(record.data, record.position);
        return (node.particles = particles);
      }
      case 'EVTS':
        this.addNode(cursor, 'event');
        return takeTag(cursor, 'KEVT') && cursor.skip(cursor.u32() * 4 + 4);
      case 'CLID':
        this.addNode(cursor, 'collision shape');
        return cursor.skip(COLLISION_SIZES[cursor.u32()] ?? cursor.remaining);
      case 'PIVT':
        model.pivots = readArray(cursor, Float32Array, cursor.remaining >> 2);
        break;
      case 'MODL':
        model.name = this.text(cursor, NAME_SIZE);
    }
    return cursor.skip(cursor.remaining);
  }

  private text(cursor: Cursor, length: number): string {
    return readFixedText(cursor, length, this.codePage);
  }

  private addNode(outer: Cursor, kind: string): MdxNode {
    const cursor = sizedRecord(outer, 'a node');
    const name = this.text(cursor, NAME_SIZE);
    const node = {
      name,
      kind,
      id: cursor.i32(),
      parent: cursor.i32(),
      flags: cursor.u32(),
      tracks: readTracks(cursor),
    };
    add(this.model.nodes, node);
    return node;
  }

  private addNodeWithPath(outer: Cursor, kind: string, gap: number): void {
    const cursor = sizedRecord(outer, `the ${kind}`);
    const node = this.addNode(cursor, kind);
    cursor.skip(gap);
    node.path = this.text(cursor, PATH_SIZE) || undefined;
  }

  private material(cursor: Cursor): MdxMaterial {
    const { version } = this.model;
    const priority = cursor.i32();
    cursor.skip(4);
    const shader = version >= 900 && version < 1100 ? this.text(cursor, NAME_SIZE) : undefined;
    const layers = readList(expectTag(cursor, 'LAYS'), 28, 'layers', () => this.layer(sizedRecord(cursor, 'a layer')));
    return { priority, shader, layers };
  }

  private layer(cursor: Cursor): MdxLayer {
    const { version } = this.model;
    const [filterMode, flags, texture] = [cursor.u32(), cursor.u32(), cursor.i32()];
    cursor.skip(4);
    const [uvSet, alpha] = [cursor.u32(), cursor.f32()];
    // Later versions add a glow, a rim light, and a flag for HD materials.
    cursor.skip((version >= 900 ? 4 : 0) + (version >= 1000 ? 20 : 0) + (version >= 1100 ? 4 : 0));
    if (version < 1100) return { filterMode, flags, texture, uvSet, alpha, tracks: readTracks(cursor) };
    const [colour] = readList(cursor, 8, 'textures', () => {
      const [texture] = [cursor.i32(), cursor.u32()];
      return { texture, track: takeTag(cursor, 'KMTF') ? new KeyTrack(cursor, 1, 'i32') : undefined };
    });
    const tracks = { texture: colour?.track, ...readTracks(cursor) };
    return { filterMode, flags, texture: colour?.texture ?? texture, uvSet, alpha, tracks };
  }

  private geoset(cursor: Cursor): Geoset {
    const positions = readArray(cursor, Float32Array, countAfter(cursor, 'VRTX') * 3);
    const normals = readArray(cursor, Float32Array, countAfter(cursor, 'NRMS') * 3);
    // These list the kinds of primitive, which are always triangles.
    for (const tag of ['PTYP', 'PCNT']) cursor.skip(countAfter(cursor, tag) * 4);
    const indices = readArray(cursor, Uint16Array, countAfter(cursor, 'PVTX'));
    const vertexGroups = cursor.bytes(countAfter(cursor, 'GNDX'));
    const groupSizes = readList(expectTag(cursor, 'MTGC'), 4, 'groups', () => cursor.u32());
    const groupNodes = readList(expectTag(cursor, 'MATS'), 4, 'bones', () => cursor.i32());
    const material = cursor.u32();
    cursor.skip(8);
    const isLate = this.model.version >= 900;
    const levelOfDetail = isLate ? cursor.i32() : 0;
    const name = isLate ? this.text(cursor, NAME_SIZE) : undefined;
    cursor.skip(EXTENT_SIZE);
    cursor.skip(cursor.u32() * EXTENT_SIZE);
    if (takeTag(cursor, 'TANG')) cursor.skip(cursor.u32() * 16);
    const skin = takeTag(cursor, 'SKIN') ? cursor.bytes(cursor.u32()) : undefined;
    const uvSets = readList(expectTag(cursor, 'UVAS'), 8, 'UV sets', () =>
      readArray(cursor, Float32Array, countAfter(cursor, 'UVBS') * 2),
    );
    return {
      name,
      material,
      levelOfDetail,
      positions,
      normals,
      indices,
      vertexGroups,
      groupSizes,
      groupNodes,
      skin,
      uvSets,
    };
  }
}

function readGeosetAnimation(cursor: Cursor): GeosetAnimation {
  const [alpha, flags, ...colour] = [cursor.f32(), cursor.u32(), cursor.f32(), cursor.f32(), cursor.f32()];
  return { geoset: cursor.i32(), alpha, colour: flags & USES_COLOUR ? colour : undefined, tracks: readTracks(cursor) };
}
