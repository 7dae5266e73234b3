/** A number as most of Europe writes it: `1.200,5` or `1 200,5`. */
const COMMA_NUMBER = /^ *-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[.\s]\d{3})+)(?:,\d+)?(?:E[+-]\d\d?)? *$/i;
const MAY_BE_THOUSANDS = /^ *-?[1-9]\d{0,2},\d{3} *$/;

/**
 * Rewrites the numbers in the columns of `rows` with decimal points, if the table has decimal commas. Where a comma
 * could also part thousands, or the items of a list in a file of commas, nothing changes and warnings are returned.
 */
export function readDecimalCommas(rows: string[][], separator: string): string[] {
  const others = new Set<number>();
  const withCommas: { column: number; cell: string }[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      if (cell === '' || others.has(column)) return;
      if (!COMMA_NUMBER.test(cell)) others.add(column);
      else if (cell.includes(',')) withCommas.push({ column, cell });
    });
  }
  const numbers = withCommas.filter(({ column }) => !others.has(column));
  if (separator === ',' || numbers.every(({ cell }) => MAY_BE_THOUSANDS.test(cell))) {
    return Array.from(
      new Map(numbers.map(({ column, cell }) => [column, cell])),
      ([column, cell]) =>
        `column ${column + 1} is read as text, since the comma in ${cell} can mean several things. Write its numbers without commas`,
    );
  }
  for (const row of rows) {
    row.forEach((cell, column) => {
      if (!others.has(column)) row[column] = cell.replace(/[.\s]/g, '').replace(',', '.');
    });
  }
  return [];
}
