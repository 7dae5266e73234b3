import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import type { Decoded, Reference } from '../../../model/asset';
import type { Table } from '../../../model/shapes/table';
import { readList } from '../../common/reading';
import { expectKind, readString, resourceReferences } from '../../common/resources';

const COLUMNS = ['emitter', 'texture', 'shader', 'record'];

/** Each emitter's name, and then its paths. */
function readEmitters(bytes: Bytes): string[][] {
  expectKind(bytes, 'e\0\0\0', 'a particle effect');
  const emitters: string[][] = [];
  for (const cursor = new Cursor(bytes, 'the effect', 4); cursor.remaining > 0;) {
    const name = readString(cursor);
    if (!hasSignature(cursor.bytes(8), 'PFX1')) throw damaged(`emitter ${emitters.length + 1} lacks its tag PFX1`);
    const body = new Cursor(cursor.bytes(cursor.u32()), `emitter ${emitters.length + 1}`);
    emitters.push([name, ...readList(body, 4, 'paths', () => readString(body))]);
  }
  return emitters;
}

export function decodePfx(bytes: Bytes): Decoded<Table> {
  const rows = readEmitters(bytes);
  const columns = COLUMNS.map((name, at) => ({
    name,
    type: 'text' as const,
    cells: rows.map((row) => row[at] || null),
  }));
  return { shape: { rowCount: rows.length, columns } };
}

export const referencesOfPfx = (bytes: Bytes, from: string): Reference[] =>
  resourceReferences(
    readEmitters(bytes).flatMap((emitter) => emitter.slice(1)),
    from,
  );
