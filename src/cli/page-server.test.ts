import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { serveOn, serveOnUsual } from './page-server';

const page = mkdtempSync(join(tmpdir(), 'rummage-'));
writeFileSync(join(page, 'index.html'), 'the page');
writeFileSync(join(page, 'manifest.webmanifest'), '{"name":"Rummage"}');
afterAll(() => rmSync(page, { recursive: true }));

test('where Rummage has the usual port, that address is used', async () => {
  const { address } = await serveOn(0, page);
  expect(await serveOnUsual(Number(new URL(address).port), page)).toEqual({
    address,
    messages: [expect.stringContaining('running already')],
  });
});

test.each(['{"name":"Other"}', '<html>'])(
  'where a program that says %s has it, the user learns where the edits are',
  async (answer) => {
    const other = createServer((_, response) => response.end(answer));
    onTestFinished(() => void other.close());
    await once(other.listen(0, '127.0.0.1'), 'listening');
    const { port } = other.address() as AddressInfo;

    const { address, messages } = await serveOnUsual(port, page);
    expect(await (await fetch(address)).text()).toBe('the page');
    expect(messages[0]).toMatch(new RegExp(`Unsaved edits.*http://127.0.0.1:${port}/`));
    expect(messages[1]).toContain(`--port ${new URL(address).port}`);
    await expect(serveOn(port, page)).rejects.toThrow(`port ${port}: address already in use`);
  },
);
