import type { LuaFunction } from '../chunk';
import { literalOf } from '../literals';

const LONGEST_CONSTANT = 2000;

/** The instructions of a function and of those inside it, as comments. A jump names its target's number. */
export function disassemble(
  { code, constants, functions }: LuaFunction,
  count: (characters: number) => void,
  path = '',
): string[] {
  const operand = (value: number): string => {
    if (value >= 0) return `${value}`;
    const constant = constants[~value];
    const isLong = typeof constant === 'string' && constant.length > LONGEST_CONSTANT;
    return isLong ? `${literalOf(constant.slice(0, LONGEST_CONSTANT))}...` : `K(${literalOf(constant)})`;
  };
  const lines = code.map(({ op, a, b, c }, pc) => {
    const line = `-- ${`${pc}`.padStart(5)}  ${op.padEnd(9)} ${op === 'JMP' ? b : [a, b, c].map(operand).join(' ')}`;
    count(line.length);
    return line;
  });
  return lines.concat(
    functions.flatMap((inner, number) => [
      `-- function ${path}${number}`,
      ...disassemble(inner, count, `${path}${number}.`),
    ]),
  );
}
