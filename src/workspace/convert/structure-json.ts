import { type Bytes, utf8 } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { checkLimit, KiB, LIMITS } from '../../bytes/limits';
import type { Structure, StructureBranch, StructureNode } from '../../model/shapes/structure';

const MAX_DEPTH = 100;
const INDENT = '  ';
const FLUSH_LENGTH = 64 * KiB;

/**
 * The header, the parts and the whole tree. What the tree holds twice is written once, and after that as
 * `{"$ref": JSON pointer}`. What cannot be read is `{"$error": why}`, and is listed in `failures` too.
 */
export function structureToJson({ header, partsLabel, parts, root }: Structure): { json: Bytes; failures: string[] } {
  const writer = new TreeWriter();
  const head = { header, [partsLabel.toLowerCase()]: parts.map(({ details }) => details) };
  writer.write(`${JSON.stringify(head, null, INDENT).slice(0, -2)},\n${INDENT}"data": `);
  writer.node(root, '#/data', 1);
  writer.write('\n}\n');
  return { json: writer.finish(), failures: writer.failures };
}

/** JSON has no number for NaN and the infinities. */
const spellOut = (value: unknown): string =>
  Array.isArray(value)
    ? `[${value.map(spellOut).join(', ')}]`
    : JSON.stringify(typeof value === 'number' && !Number.isFinite(value) ? `${value}` : value);

const pointerStep = (key: string): string => encodeURIComponent(key.replaceAll('~', '~0').replaceAll('/', '~1'));

const MAX_FAILURES = 20;

class TreeWriter {
  readonly failures: string[] = [];
  private readonly output = new ByteBuilder();
  private pending = '';
  private readonly pointers = new Map<string, string>();

  write(text: string): void {
    this.pending += text;
    if (this.pending.length >= FLUSH_LENGTH) this.finish();
  }

  finish(): Bytes {
    this.output.bytes(utf8(this.pending));
    this.pending = '';
    checkLimit('the size of the JSON', this.output.length, LIMITS.assetBytes);
    return this.output.finish();
  }

  node(node: StructureNode, pointer: string, depth: number): void {
    if (node.kind === 'value') this.write(spellOut(node.value));
    else if (node.kind === 'failure') this.failure(node.message, pointer);
    else if (depth > MAX_DEPTH) this.failure(`it lies more than ${MAX_DEPTH} levels deep`, pointer);
    else if (this.pointers.has(node.identity)) this.write(`{ "$ref": ${spellOut(this.pointers.get(node.identity))} }`);
    else this.branch(node, pointer, depth);
  }

  private failure(message: string, pointer: string): void {
    if (this.failures.length < MAX_FAILURES) this.failures.push(`${pointer}: ${message}`);
    this.write(`{ "$error": ${spellOut(message)} }`);
  }

  private branch(branch: StructureBranch, pointer: string, depth: number): void {
    this.pointers.set(branch.identity, pointer);
    checkLimit('the number of objects', this.pointers.size, LIMITS.entries);
    const isList = branch.kind === 'list';
    const newLine = `\n${INDENT.repeat(depth)}`;
    const keys = new Set<string>();
    let onOwnLines = false;
    this.write(isList ? '[' : '{');
    for (let index = 0; index < branch.count; index++) {
      const child = branch.child(index);
      if (index > 0) this.write(',');
      if (isList && child.kind === 'value' && typeof child.value === 'number') {
        this.write(spellOut(child.value));
        continue;
      }
      let key = child.name;
      while (!isList && keys.has(key)) key = `${key} (${index})`;
      if (!isList) keys.add(key);
      this.write(isList ? newLine + INDENT : `${newLine}${INDENT}${spellOut(key)}: `);
      this.node(child, `${pointer}/${pointerStep(key)}`, depth + 1);
      onOwnLines = true;
    }
    this.write((onOwnLines ? newLine : '') + (isList ? ']' : '}'));
  }
}
