import { type Bytes, standalone } from '../../bytes/arrays';
import type { Structure, StructurePart } from '../../model/shapes/structure';
import { structureToJson } from '../../workspace/convert/structure-json';
import { decodeFile } from '../../workspace/decode/decode';
import { type StructureRow, structureRows } from '../../workspace/decode/structure-rows';
import type { Call } from '../../workspace/service';
import type { Workspace } from '../../workspace/workspace';
import type { ShapeAddress } from './files';
import type { Page, RowRange } from './tree';

/** All of a structure but its tree. */
export interface Outline extends Pick<Structure, 'header' | 'partsLabel'> {
  parts: Pick<StructurePart, 'name' | 'details' | 'size'>[];
  /** Why there is no tree. */
  failure?: string;
}

async function structureAt({ stack, file, settings }: ShapeAddress, workspace: Workspace): Promise<Structure> {
  const catalog = workspace.catalog(stack);
  return (await decodeFile(catalog, catalog.fileOf(file), workspace.host, 'structure', settings)).shape;
}

export async function outline(address: ShapeAddress, _call: Call, workspace: Workspace): Promise<Outline> {
  const { header, partsLabel, parts, root } = await structureAt(address, workspace);
  return {
    header,
    partsLabel,
    parts: parts.map(({ name, details, size }) => ({ name, details, size })),
    failure: root.kind === 'failure' ? root.message : undefined,
  };
}

export async function rows(
  { address, open, start, count }: { address: ShapeAddress; open: string[] } & RowRange,
  _call: Call,
  workspace: Workspace,
): Promise<Page<StructureRow>> {
  return structureRows((await structureAt(address, workspace)).root, open, start, count);
}

/** `failures` are the parts of the tree that could not be read. */
export async function json(
  address: ShapeAddress,
  _call: Call,
  workspace: Workspace,
): Promise<{ json: Bytes; failures: string[] }> {
  const { json, failures } = structureToJson(await structureAt(address, workspace));
  return { json: standalone(json), failures };
}
