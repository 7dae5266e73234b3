/** A plain decoder after the specification. It throws on anything irregular, and notes where the last match lay. */
export function referenceDecode(block: Uint8Array) {
  const output: number[] = [];
  let at = 0;
  let lastMatch: { start: number; end: number } | undefined;
  const next = () => {
    if (at >= block.length) throw new Error('cut');
    return block[at++];
  };
  const length = (nibble: number) => {
    let total = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; total += more) more = next();
    return total;
  };
  for (;;) {
    const token = next();
    for (let count = length(token >> 4); count > 0; count--) output.push(next());
    if (at === block.length) return { output: Uint8Array.from(output), lastMatch };
    const distance = next() + 256 * next();
    if (distance === 0 || distance > output.length) throw new Error('distance');
    const start = output.length;
    for (let count = length(token & 15) + 4; count > 0; count--) output.push(output[output.length - distance]);
    lastMatch = { start, end: output.length };
  }
}

/** Also throws for a block that breaks the end-of-block rules, which native decoders rely on. */
export function strictDecode(block: Uint8Array) {
  const { output, lastMatch } = referenceDecode(block);
  if (lastMatch && (output.length - lastMatch.start < 12 || output.length - lastMatch.end < 5))
    throw new Error('ending');
  return output;
}
