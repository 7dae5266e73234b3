import { describe, expect, test } from 'vitest';
import { decodeAs } from '../../../../testing/assets';
import { CORPUS } from '../../../../testing/corpus';
import { codeOf, compileLua, luaSamples } from '../../../../testing/lua';
import { randomLuaProgram } from '../../../../testing/lua-programs';
import { readChunk } from '../chunk';
import { decompile } from '.';

const SOURCE = `local count, unset = 0, nil
Items = { 1, "a\\000\\n\\"\\\\\xc7\xde", key = -2.5, [3] = {}, (f()) }

function Items:find(name, ...)
	for id, item in pairs(self) do
		if item.name == name and (id > 5 or not item.hidden) then
			return id, item
		elseif id <= 0 then
			break
		else
			count = count + 1
		end
	end
	a, b.c = f(name):g()
	return name and name ~= "" or nil
end

local function twice(n)
	for i = 10, 1, -1 do
		while n * (i - 1) > 2 ^ (-n) do
			n = twice(n) .. "x" .. i
		end
	end
	repeat
		n = n / 2
	until n < 1
end
`;

describe.each(['5.1', '5.0'] as const)('Lua %s', (version) => {
  test('comes back as it was written', () => {
    expect(decompile(readChunk(compileLua(SOURCE, version)))).toEqual({ source: SOURCE, isWhole: true });
  });

  test('a random program compiles to the same instructions again, or is marked', () => {
    // Lua 5.0 numbers the constants of a `while`, and sizes a table, by details that its code does not keep.
    const essence = (bytes: Uint8Array<ArrayBuffer>) =>
      version === '5.1' ? codeOf(bytes) : codeOf(bytes).match(/"[A-Z]{2,} \d+/g);
    let marked = 0;
    for (let seed = 1; seed <= 200; seed++) {
      const compiled = compileLua(randomLuaProgram(seed, version), version);
      const { source, isWhole } = decompile(readChunk(compiled));
      const again = compileLua(source, version);
      if (isWhole) expect(essence(again), `seed ${seed}`).toEqual(essence(compiled));
      else marked++;
    }
    expect(marked).toBeLessThan(12);
  });
});

test('a function that fits no structure is marked disassembly, and the others are source', async () => {
  const compiled = compileLua('function odd() repeat repeat f() until a g() until b end fine = 1');
  const { shape, warnings } = await decodeAs('text', compiled);
  expect(shape.text).toMatch(/^function odd\(\)\n\t-- NOT DECOMPILED.*GETGLOBAL 0 K\("f"\).*error\(.*\nfine = 1\n$/s);
  expect(shape.encoding).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining('disassembly')]);
});

test('without the names of locals, it is source only where none is needed', () => {
  const stripped = (source: string) => {
    const { main, version } = readChunk(compileLua(source));
    return decompile({ main: { ...main, locals: [], isStripped: true }, version });
  };
  expect(stripped('t = { 1, f(2) }').source).toBe('t = { 1, f(2) }\n');
  for (const source of ['local a = f() g(a, a)', 'local a, b = f(), g() h = b - a', 'local a = f() g = 1 h = a'])
    expect(stripped(source).source).toContain('NOT DECOMPILED, because it lacks the names');
});

test('a header that cannot be read is refused with the cause', () => {
  const good = compileLua('a = 1');
  expect(() => readChunk(good.with(4, 0x53))).toThrow('compiled Lua 5.3');
  expect(() => readChunk(good.with(6, 0))).toThrow('processor');
  expect(() => readChunk(good.map((byte) => byte || 0x20))).toThrow('text editor');
  expect(() => readChunk(good.slice(0, -9))).toThrow('cut short');
});

test.skipIf(!CORPUS)("the corpus's files compile to the same instructions and constants again", async () => {
  const { samples, read } = await luaSamples();
  expect(samples.filter(({ version }) => version === '5.1')).toHaveLength(99);
  const wrong: string[] = [];
  for (const { path, version } of samples) {
    const bytes = await read(path);
    if (codeOf(compileLua(decompile(readChunk(bytes)).source, version)) !== codeOf(bytes)) wrong.push(path);
  }
  expect(wrong).toEqual([]);
});
