import type { FileAddress } from '../../../library/page/files';
import type { FieldKind } from '../../../model/records';
import type { FieldEdit } from '../../../workspace/importing/record-edits';
import type { FileRef } from '../../../workspace/stack/catalog';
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

let lastEdit: Promise<unknown> = Promise.resolve();
let waitingCount = 0;
/** While edits wait: where the records that earlier ones have copied into the mod are now. */
const copies = new Map<string, FileRef>();

/** Runs an edit after those before it, since each starts from the result of the last. */
export function afterEarlierEdits<Result>(edit: () => Promise<Result>): Promise<Result> {
  waitingCount++;
  const result = lastEdit.then(edit).finally(() => --waitingCount === 0 && copies.clear());
  lastEdit = result.catch(() => {});
  return result;
}

/** A refusal is left to the caller, to be shown beside what was typed. */
export const applyFieldEdit = ({ stack, file }: FileAddress, edit: FieldEdit): Promise<void> =>
  afterEarlierEdits(async () => {
    const address = { stack, file: copies.get(targetKey({ file })) ?? file };
    const change = await api.importing.editField({ ...address, ...edit });
    copies.set(targetKey({ file }), change.file);
    markField(address, edit.key);
    await applyChange(change);
  });
