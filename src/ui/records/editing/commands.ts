import type { FileAddress } from '../../../library/page/files';
import type { FieldKind } from '../../../model/records';
import type { FieldEdit } from '../../../workspace/importing/record-edits';
import { api } from '../../api';
import { navigate } from '../../state/navigation';
import { applyChange } from '../../state/stacks';
import { targetKey, useStore } from '../../state/store';

export const FIELD_KINDS = {
  int: { type: 'int', isList: false },
  float: { type: 'float', isList: false },
  bool: { type: 'bool', isList: false },
  string: { type: 'string', isList: false },
  'list of strings': { type: 'string', isList: true },
} satisfies Record<string, FieldKind>;

export type KindName = keyof typeof FIELD_KINDS;

export const KIND_CHOICES = (Object.keys(FIELD_KINDS) as KindName[]).map((value) => ({ value, label: value }));

/** Marks a field of the selected record: it shows even as a zero, and Back returns to it. */
export function markField({ file }: FileAddress, field: string): void {
  const { place } = useStore.getState();
  if (place && targetKey(place.at) === targetKey({ file }))
    navigate({ ...place, tab: 'record', focus: { field } }, { replace: true });
}

/** A refusal is left to the caller, to be shown beside what was typed. */
export async function applyFieldEdit(address: FileAddress, edit: FieldEdit): Promise<void> {
  const change = await api.importing.editField({ ...address, ...edit });
  markField(address, edit.key);
  await applyChange(change);
}
