import { type Expression, functionText, giveUp, index } from './expressions';
import type { Result } from './registers';
import { joinValues, joinWithoutNils, type Statement } from './statement-text';
import type { ValueReader } from './values';

const FUNCTION_NAME = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/;

/** Several variables are stored from the last to the first, once all values are there. */
export function readAssignment(values: ValueReader, end: number, stored?: Result): Statement {
  const { registers } = values;
  const targets = stored ? [registers.localAt(stored.register)] : [];
  const given = stored ? [stored.value as Expression] : [];
  // A nil that was written goes straight into a table or a local, and one that fills up the values does not.
  const { op: firstOp, c: firstValue } = values.instruction;
  const mayBeFilledUp = !stored && (firstOp === 'MOVE' || (firstOp === 'SETTABLE' && firstValue >= 0));
  const takeValue = (operand: number): void => {
    // Only the last value is stored from where it is. The others were copied, before anything was changed.
    const isCopied = operand >= 0 && !registers.isLocal(operand);
    if (!isCopied && given.length > 0) giveUp('it computes a value that it never uses');
    if (values.pc === 0) registers.fillWithNil(operand + 1);
    given.push(isCopied ? registers.takeAny(operand) : values.take(operand));
  };
  while (targets.length === 0 || registers.pending.length > 0) {
    const { op, a, b, c } = values.instruction;
    if (values.pc >= end || (targets.length > 0 && values.source.isStripped))
      giveUp('it computes a value that it never uses');
    takeValue(op === 'SETTABLE' ? c : op === 'MOVE' ? b : a);
    if (op === 'SETTABLE') {
      const key = values.take(b, true);
      targets.push(index(values.take(a, true), key).text);
    } else if (op === 'SETGLOBAL') targets.push(values.globalAt(b));
    else if (op === 'SETUPVAL') targets.push(values.upvalueAt(b));
    else if (op === 'MOVE') targets.push(registers.localAt(a));
    else giveUp('it computes a value that it never uses');
    values.pc++;
  }
  const { closure } = given[0];
  if (!closure || targets.length > 1 || !FUNCTION_NAME.test(targets[0]))
    return {
      text: `${targets.reverse().join(', ')} = ${(mayBeFilledUp ? joinWithoutNils : joinValues)(given.reverse())}`,
    };
  const isMethod = closure.parameters[0] === 'self' && targets[0].includes('.');
  const name = isMethod ? targets[0].replace(/\.(?=\w+$)/, ':') : targets[0];
  return { text: functionText(name, closure.parameters.slice(Number(isMethod)), closure.body) };
}
