import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { invalid } from '../../bytes/errors';
import { nearestKey } from '../../library/nearest';
import { print, say } from '../terminal';

/** Browser storage belongs to an address, so the same port each time keeps unsaved edits and saved queries. */
const USUAL_PORT = 7866;
const MAX_PORT = 65535;

export function addServe(program: Command): void {
  program
    .option('--port <number>', `serve the page on this port (default: ${USUAL_PORT})`)
    .option('--no-open', 'do not open the browser')
    .allowExcessArguments()
    .action(async ({ port, open }: { port?: string; open: boolean }) => {
      const [stray] = program.args;
      if (stray) throw invalid(`"${stray}" is not a command. ${adviceOn(stray, program)}`);
      if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= MAX_PORT)) {
        throw invalid(`--port takes a number from 0 to ${MAX_PORT}, not "${port}"`);
      }
      const { serveOn, serveOnUsual } = await import('../page-server');
      const page = join(import.meta.dirname, '../dist');
      const { address, messages } = await (port === undefined
        ? serveOnUsual(USUAL_PORT, page)
        : serveOn(Number(port), page));
      await print(`${address}\n`);
      for (const message of messages) say(message);
      if (open) await (await import('open')).default(address).catch(() => say('Open that address in your browser.'));
    });
}

function adviceOn(stray: string, program: Command): string {
  if (existsSync(stray)) return 'Put one before it, such as list, or run rummage alone and drop it on the page';
  const nearest = nearestKey(
    stray,
    program.commands.map((command) => command.name()),
  );
  return nearest ? `Did you mean ${nearest}?` : 'See rummage --help';
}
