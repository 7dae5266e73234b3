import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { test as base } from '@playwright/test';

export const COMMAND = resolve(process.env.RUMMAGE_DIST_CLI ?? 'dist-cli', 'rummage.js');

/** The built command, in a folder of its own. */
export class Shell {
  readonly folder = mkdtempSync(join(tmpdir(), 'rummage-'));

  path(name: string) {
    return join(this.folder, name);
  }

  write(files: Record<string, Uint8Array | string>) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  run(...words: string[]) {
    const options = { cwd: this.folder, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...words], options);
    const lines = stdout.split('\n').filter(Boolean);
    return { status, stdout, stderr, lines, json: () => lines.map((line) => JSON.parse(line)) };
  }
}

export const test = base.extend<{ shell: Shell }>({
  shell: async ({}, provide) => {
    const shell = new Shell();
    await provide(shell);
    rmSync(shell.folder, { recursive: true });
  },
});

export { expect } from '@playwright/test';
