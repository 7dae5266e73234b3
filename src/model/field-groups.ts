/** How a game's fields are sorted for reading. It is plain data, since the page applies it to each record that it shows. */
export interface FieldGroups {
  /** In the order in which they are shown. A key belongs to the last whose pattern it matches, or else to the one without a pattern. */
  groups: { name: string; keys?: RegExp; isMinor?: boolean }[];
  /** What tells apart the members of a numbered family, such as `Name` and `Weight` in `lootName1` and `lootWeight1`. */
  memberWords: RegExp;
}

/** The index of a key's group. */
export function groupIndexOf({ groups }: FieldGroups, key: string): number {
  const index = groups.findLastIndex(({ keys }) => keys?.test(key));
  return index < 0 ? groups.findIndex(({ keys }) => !keys) : index;
}
