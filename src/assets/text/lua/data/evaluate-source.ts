import type { CallExpression, Chunk, Expression, Statement, TableConstructorExpression } from 'luaparse';
import { checkLimit } from '../../../../bytes/limits';
import { A_FUNCTION, type Environment, type LuaTable, type LuaValue, Unknown } from './values';

/** Lua's own compiler stops at 200, but for chains such as `a + b + c`. */
const MAX_DEPTH = 1000;

/** Follows the statements outside functions, and passes over loops and conditions. */
export function evaluateSource({ body }: Chunk, environment: Environment): void {
  let locals = new Map<string, { value: LuaValue }>();
  let depth = 0;

  function valueOf(node: Expression): LuaValue {
    checkLimit('the nesting of a Lua expression', ++depth, MAX_DEPTH);
    const value = evaluate(node);
    depth--;
    return value;
  }

  function evaluate(node: Expression): LuaValue {
    switch (node.type) {
      case 'StringLiteral':
        // Lua reads any line end in a long string as one line feed.
        return node.raw.startsWith('[') ? node.value.replace(/\r\n?/g, '\n') : node.value;
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'NilLiteral':
        return undefined;
      case 'VarargLiteral':
        return new Unknown('...');
      case 'FunctionDeclaration':
        return A_FUNCTION;
      case 'Identifier':
        return locals.has(node.name) ? locals.get(node.name)?.value : environment.getGlobal(node.name);
      case 'MemberExpression':
        return environment.get(valueOf(node.base), node.identifier.name);
      case 'IndexExpression':
        return environment.get(valueOf(node.base), valueOf(node.index));
      case 'TableConstructorExpression':
        return tableOf(node);
      case 'UnaryExpression':
        return environment.unary(node.operator, valueOf(node.argument));
      case 'BinaryExpression':
        return environment.operate(node.operator, valueOf(node.left), valueOf(node.right));
      case 'LogicalExpression': {
        const [left, right] = [valueOf(node.left), valueOf(node.right)];
        // `t = t or {}` starts a table unless another file has.
        const isAbsent = left instanceof Unknown && right instanceof Map && node.operator === 'or';
        if (left instanceof Unknown && !isAbsent) return environment.operate(node.operator, left, right);
        const isTrue = !isAbsent && left !== undefined && left !== false;
        return isTrue === (node.operator === 'or') ? left : right;
      }
      case 'CallExpression':
        return call(node.base, node.arguments);
      case 'TableCallExpression':
        return call(node.base, [node.arguments]);
      case 'StringCallExpression':
        return call(node.base, [node.argument]);
    }
  }

  const call = (callee: Expression, values: CallExpression['arguments']): LuaValue =>
    environment.call(valueOf(callee), values.map(valueOf));

  function tableOf({ fields }: TableConstructorExpression): LuaTable {
    const table: LuaTable = new Map();
    const items: LuaValue[] = [];
    for (const field of fields) {
      if (field.type === 'TableValue') items.push(valueOf(field.value));
      else
        environment.set(table, field.type === 'TableKey' ? valueOf(field.key) : field.key.name, valueOf(field.value));
    }
    items.forEach((item, index) => environment.set(table, index + 1, item));
    return table;
  }

  function assign(target: Expression, value: LuaValue): void {
    if (target.type === 'Identifier') {
      const local = locals.get(target.name);
      if (local) local.value = value;
      else environment.setGlobal(target.name, value);
    } else if (target.type === 'MemberExpression' || target.type === 'IndexExpression') {
      const key = target.type === 'IndexExpression' ? valueOf(target.index) : target.identifier.name;
      environment.set(environment.tableAt(valueOf(target.base)), key, value);
    }
  }

  function follow(statement: Statement): void {
    if (statement.type === 'AssignmentStatement' || statement.type === 'LocalStatement') {
      const values = statement.init.map(valueOf);
      for (const [index, variable] of statement.variables.entries()) {
        const isFurtherResult = index >= values.length && statement.init.at(-1)?.type.includes('Call');
        const value = isFurtherResult ? new Unknown('...') : values[index];
        if (statement.type === 'LocalStatement' && variable.type === 'Identifier') locals.set(variable.name, { value });
        else assign(variable, value);
      }
    } else if (statement.type === 'FunctionDeclaration') {
      const { identifier, isLocal } = statement;
      if (isLocal && identifier?.type === 'Identifier') locals.set(identifier.name, { value: A_FUNCTION });
      else if (identifier) assign(identifier, A_FUNCTION);
    } else if (statement.type === 'DoStatement') {
      const outer = new Map(locals);
      statement.body.forEach(follow);
      locals = outer;
    } else if (statement.type === 'CallStatement') valueOf(statement.expression);
    else if (statement.type !== 'ReturnStatement') environment.hasSkippedCode = true;
  }

  body.forEach(follow);
}
