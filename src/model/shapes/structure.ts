import type { Bytes } from '../../bytes/arrays';
import type { Region } from '../../bytes/layout';

export type StructureValue = number | string | null | number[];

interface Named {
  name: string;
  /** As the file calls it: "f32[3]". */
  type: string;
}

export interface StructureBranch extends Named {
  kind: 'object' | 'list';
  count: number;
  /** Equal for two ways to the same data. A tree may lead back into itself. */
  identity: string;
  /** What tells it from its siblings, such as its own name. */
  caption?: string;
  child(index: number): StructureNode;
}

export type StructureNode =
  StructureBranch | (Named & { kind: 'value'; value: StructureValue }) | (Named & { kind: 'failure'; message: string });

/** A run of bytes that the file stores on its own, such as a compressed section. */
export interface StructurePart {
  name: string;
  /** Its row in the table of parts, by heading. All parts have the same headings. */
  details: Record<string, string | number>;
  /** Of the unpacked bytes. */
  size: number;
  regions: Region[];
  read(): Bytes;
}

/** What a self-describing file holds. It is read as it is asked for, so it stays on the thread that decoded it. */
export interface Structure {
  header: Record<string, string | number>;
  /** What the parts are called: "Sections". */
  partsLabel: string;
  parts: StructurePart[];
  root: StructureNode;
}
