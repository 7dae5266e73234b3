import { ASSET_FORMATS } from '../../src/assets';
import { changeTable } from '../../src/assets/tables/change-table';
import type { Bytes } from '../../src/bytes/arrays';
import type { AssetFormat } from '../../src/model/asset';
import { ASSET_SAMPLES } from '../../src/testing/asset-samples';
import { contextOf } from '../../src/testing/assets';
import type { Target } from '../target';

/** Changes a cell, deletes a row and adds two, in whatever table the bytes are. */
async function edit(format: AssetFormat, bytes: Bytes): Promise<unknown> {
  const context = contextOf({ path: `a.${format.extensions[0]}` });
  const decoded = await format.decoders.table?.(bytes, context);
  if (!decoded?.shape.rowCount) return undefined;
  const { rowCount, columns } = decoded.shape;
  const texts = new Map(columns.flatMap(({ isReadOnly }, column) => (isReadOnly ? [] : [[column, '7'] as const])));
  return changeTable(format, bytes, context, decoded, {
    changed: new Map([[0, new Map([...texts].slice(-1))]]),
    removed: new Set(rowCount > 1 ? [rowCount - 1] : []),
    added: [{ copyOf: 0, texts: new Map() }, { texts }],
  });
}

export const TABLE_EDIT_TARGET: Target = {
  name: 'table-edit',
  share: 8,
  seeds: () =>
    ASSET_SAMPLES.flatMap(([id, bytes], index) => {
      const format = ASSET_FORMATS.find((other) => other.id === id && other.editTable);
      const isText = format?.decoders.text !== undefined;
      return format ? { name: `${id} ${index}`, bytes, isText, run: (mutated: Bytes) => edit(format, mutated) } : [];
    }),
};
