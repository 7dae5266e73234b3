import { type FieldGroups, groupIndexOf } from '../../model/field-groups';
import { foldKey } from '../../model/records';
import type { Selection } from '../sheets/selection';
import type { ColumnSummary } from '../sheets/sheet';

/** About as many as fit beside the path and the name on a wide screen. */
const MAX_UNASKED = 8;

/**
 * The columns of some records, of which few are shown at first: those that name a row, those that the query mentions, and
 * the fullest of those that differ. Looks, sounds and the template come only after all else.
 */
export function withFewDefaults(selection: Selection, groups: FieldGroups, templateKey: string): ColumnSummary[] {
  const columns = selection.columns();
  const asked = new Set([...selection.sheet.naming, ...selection.queryKeys].map(foldKey));
  const unasked = columns.filter(({ name, isDefault }) => isDefault && !asked.has(foldKey(name)));
  const weightOf = ({ name, isBool }: ColumnSummary): number =>
    name === templateKey || groups.groups[groupIndexOf(groups, name)].isMinor ? 2 : isBool ? 1 : 0;
  const weights = new Map(unasked.map((column) => [column, weightOf(column)]));
  const dropped = new Set(unasked.sort((a, b) => (weights.get(a) ?? 0) - (weights.get(b) ?? 0)).slice(MAX_UNASKED));
  return columns.map((column) => (dropped.has(column) ? { ...column, isDefault: false } : column));
}
