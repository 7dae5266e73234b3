import { type Bytes, standalone } from '../../bytes/arrays';
import type { Shapes } from '../../model/shapes';
import type { Structure, StructurePart } from '../../model/shapes/structure';
import { decodeFile } from '../../workspace/preview/decode';
import { type StructureRow, structureRows } from '../../workspace/preview/structure-rows';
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

async function shapeAt<Kind extends 'scene' | 'structure'>(
  kind: Kind,
  { stack, file, settings }: ShapeAddress,
  workspace: Workspace,
): Promise<Shapes[Kind]> {
  const catalog = workspace.catalog(stack);
  return (await decodeFile(catalog, catalog.fileOf(file), workspace.host, kind, settings)).shape;
}

export async function outline(address: ShapeAddress, _call: Call, workspace: Workspace): Promise<Outline> {
  const { header, partsLabel, parts, root } = await shapeAt('structure', address, workspace);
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
  return structureRows((await shapeAt('structure', address, workspace)).root, open, start, count);
}

export async function json(address: ShapeAddress, _call: Call, workspace: Workspace): Promise<Bytes> {
  const { structureToJson } = await import('../../workspace/convert/structure-json');
  return standalone(structureToJson(await shapeAt('structure', address, workspace)).json);
}

export async function glb(address: ShapeAddress, _call: Call, workspace: Workspace): Promise<Bytes> {
  const { encodeGlb } = await import('../../workspace/convert/glb');
  return encodeGlb(await shapeAt('scene', address, workspace));
}
