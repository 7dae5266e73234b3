/**
 * An offset as programmers type it: `0x1F0`, `1F0h` and `1F0` are hexadecimal, `496` is decimal, `-1` is the last byte.
 * Info gives both forms, as in `0x000001F0 (496)`, and either or both may be pasted.
 */
export function parseOffset(typed: string, size: number): number | undefined {
  const bare = typed.replace(/(?<=\S)\s*\(.*$/, '').replace(/[\s,_()]/g, '');
  const [, minus, prefix, digits, suffix] = /^(-?)(0x|\$)?([\da-f]+)(h?)$/i.exec(bare) ?? [];
  if (!digits) return undefined;
  const distance = Number.parseInt(digits, prefix || suffix || /[a-f]/i.test(digits) ? 16 : 10);
  const offset = minus ? size - distance : distance;
  return offset >= 0 && offset < size ? offset : undefined;
}
