/** The guide's link for each view, by the id of a tool or the label of a tab in lower case. */
export const TOPICS: Record<string, string | undefined> = {
  query: 'queries.md',
  records: 'queries.md',
  search: 'search.md',
  'search here': 'search.md',
  diff: 'diff.md',
  changes: 'editing.md#reviewing',
  conflicts: 'check.md#conflicts',
  check: 'check.md#check',
  verify: 'browsing.md#verify',
  'export-report': 'browsing.md#getting-files-out',
  dangling: 'links.md#dangling-links',
  items: 'items.md',
  needs: 'links.md#needs',
  'used by': 'links.md#used-by',
  record: 'records.md',
  table: 'tables.md',
  picture: 'previews.md#pictures',
  animation: 'previews.md#animations',
  gallery: 'previews.md#gallery',
  sound: 'previews.md#sound',
  text: 'previews.md#text',
  model: 'models.md',
  map: 'maps.md',
  structure: 'models.md',
  hex: 'browsing.md#hex-and-info',
  info: 'browsing.md#hex-and-info',
};

/** For files that have a page of their own, by the tab and the file's extension. */
export const FILE_TOPICS: [RegExp, string][] = [
  [/^(text|table) lu[ab]$/, 'lua.md'],
  [/^model (mdx|mdl|msh)$/, 'game-models.md'],
  [/^(model|picture) (rsw|rsm2?|gnd|gat)$/, 'maps.md'],
];
