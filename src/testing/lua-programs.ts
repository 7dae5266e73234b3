import { seededRandom } from './random';

/** A random program in all of Lua's syntax. The same seed gives the same program. */
export function randomLuaProgram(seed: number, version: '5.0' | '5.1') {
  const below = seededRandom(seed);
  const pick = <T>(...choices: T[]) => choices[below(choices.length)];
  const run = (...choices: (() => string)[]) => pick(...choices)();
  const several = (least: number, most: number, make: () => string, separator = ', ') =>
    Array.from({ length: least + below(most - least + 1) }, make).join(separator);
  const isNew = version === '5.1';

  const name = () => pick('a', 'b', 'c', 'd');
  const variable = (depth: number): string =>
    depth <= 0
      ? name()
      : run(
          name,
          name,
          () => `${variable(depth - 1)}.x`,
          () => `${name()}[${value(depth - 1)}]`,
        );
  const call = (depth: number) => `${variable(depth)}${pick('', '', ':m')}(${several(0, 2, () => value(depth - 1))})`;
  const field = (depth: number) =>
    `${run(
      () => '',
      () => 'k = ',
      () => `[${value(depth)}] = `,
    )}${value(depth)}`;
  const test = (depth: number): string =>
    depth <= 0
      ? name()
      : run(
          () => variable(depth - 1),
          () => call(depth - 1),
          () => `not (${test(depth - 1)})`,
          () => `(${value(depth - 1)}) ${pick('<', '>', '<=', '>=', '==', '~=')} (${value(depth - 1)})`,
          () => `(${test(depth - 1)}) ${pick('and', 'or')} (${test(depth - 1)})`,
          () => `${test(depth - 1)} ${pick('and', 'or')} ${test(depth - 1)}`,
        );
  const value = (depth: number): string =>
    depth <= 0
      ? run(name, name, () => pick('1', '2.5', '-3', '"s"', '"\\0\\n\xe9\\\\"', 'nil', 'true', 'false'))
      : run(
          () => value(0),
          () => test(depth),
          () => call(depth),
          () => `(${call(depth)})`,
          () => `${test(depth - 1)} and ${name()} or ${value(depth - 1)}`,
          () =>
            `(${value(depth - 1)}) ${pick('+', '-', '*', '/', '^', '..', isNew ? '%' : '+')} ${variable(depth - 1)}`,
          () => `${pick('-', isNew ? '#' : '-')}(${variable(depth - 1)})`,
          () => `{${several(0, 3, () => field(depth - 1))}}`,
          () => `function(${pick('', 'a', 'b, c')}) ${name()} = ${value(depth - 1)} return ${value(0)} end`,
        );
  const values = () => several(1, 2, () => value(2));
  const assignment = (prefix: string, target: () => string) =>
    run(
      () => `${prefix}${target()} = ${value(2)}`,
      () => `${prefix}${target()}, ${target()} = ${values()}`,
    );
  const statement = (depth: number, inLoop: boolean): string => {
    const simple = [() => assignment('', () => variable(1)), () => assignment('local ', name), () => call(1)];
    const [inner, body] = [() => block(depth - 1, inLoop), () => block(depth - 1, true)];
    if (depth <= 0) return run(...simple);
    return run(
      ...simple,
      () => `if ${test(2)} then ${inner()} end`,
      () => `if ${several(1, 2, () => `${test(2)} then ${inner()}`, ' elseif ')} else ${inner()} end`,
      () =>
        `while ${run(
          () => test(2),
          () => test(1),
          () => 'true',
        )} do ${body()} end`,
      () => `repeat ${body()} until ${test(2)}`,
      () => `for ${name()} = ${several(2, 3, () => value(1))} do ${body()} end`,
      () => `for ${several(1, 2, name)} in ${several(1, 2, () => call(0))} do ${body()} end`,
      () => `do ${inner()} end`,
      () => `local function ${name()}(...) ${block(depth - 1, false)} end`,
    );
  };
  const block = (depth: number, inLoop: boolean): string => {
    const last = run(
      () => '',
      () => '',
      () => '',
      () => (inLoop ? 'break' : ''),
      () => `return ${run(values, () => '')}`,
    );
    return `${several(1, 2, () => statement(depth, inLoop), ';\n')};\n${last}\n`;
  };
  return block(2, false);
}
