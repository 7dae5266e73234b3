import { checkLimit, MiB } from '../../../../bytes/limits';
import type { LuaChunk, LuaFunction } from '../chunk';
import { isName } from '../literals';
import { disassemble } from './disassemble';
import { NotDecompilable } from './expressions';
import { StatementReader } from './statements';
import type { Decompiler, Surroundings } from './values';

/** A file may use one long string any number of times. */
const MAX_SOURCE_SIZE = 64 * MiB;
const FAILURE_MARK = '-- NOT DECOMPILED';

export interface Decompiled {
  /** Each character is a byte. */
  source: string;
  /** Whether no function is there only as disassembly. Such a function raises an error when it is called. */
  isWhole: boolean;
}

export function decompile({ main, version }: LuaChunk): Decompiled {
  let size = 0;
  let isWhole = true;
  const decompiler: Decompiler = {
    isOld: version === '5.0',
    count(characters) {
      size += characters;
      if (size > MAX_SOURCE_SIZE) checkLimit('the size of the decompiled Lua', size, MAX_SOURCE_SIZE);
    },
    decompile(source, surroundings) {
      const body = bodyOf(source, surroundings);
      // Each function around this one copies its text.
      decompiler.count(source === main ? 0 : body.length);
      return { parameters: parametersOf(source), body };
    },
  };
  const bodyOf = (source: LuaFunction, surroundings: Surroundings): string => {
    try {
      return new StatementReader(source, surroundings, decompiler).readFunction();
    } catch (error) {
      if (!(error instanceof NotDecompilable || error instanceof RangeError)) throw error;
      isWhole = false;
      const reason = source.isStripped ? 'it lacks the names of its locals' : error.message;
      const lines = disassemble(source, decompiler.count);
      return [`${FAILURE_MARK}, because ${reason}. Its instructions:`, ...lines, 'error("not decompiled")'].join('\n');
    }
  };
  const { body } = decompiler.decompile(main, { upvalues: [], names: new Set() });
  return { source: body && `${body}\n`, isWhole };
}

function parametersOf({ parameterCount, isVararg, locals }: LuaFunction): string[] {
  const names = Array.from({ length: parameterCount }, (_, at) => (isName(locals[at]?.name) ? locals[at].name : '_'));
  return isVararg ? [...names, '...'] : names;
}
