import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { concerning, invalid } from '../../bytes/errors';
import { nearestKey } from '../../workspace/query/keys';
import { codeOf, explainSystemError } from '../file-system';
import { print, say } from '../terminal';

const HOST = '127.0.0.1';
/** Browser storage belongs to an address, so the same port each time keeps saved queries. */
const USUAL_PORT = 7866;
const MAX_PORT = 65535;

export function addServe(program: Command): void {
  program
    .option('--port <number>', `serve the page on this port (default: ${USUAL_PORT}, or any free one)`)
    .option('--no-open', 'do not open the browser')
    .allowExcessArguments()
    .action(async ({ port, open }: { port?: string; open: boolean }) => {
      const [stray] = program.args;
      if (stray) throw invalid(`"${stray}" is not a command. ${adviceOn(stray, program)}`);
      if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= MAX_PORT)) {
        throw invalid(`--port takes a number from 0 to ${MAX_PORT}, not "${port}"`);
      }
      const address = await servePage(port === undefined ? [USUAL_PORT, 0] : [Number(port)]);
      await print(`${address}\n`);
      say('Rummage is running. Press Ctrl+C to stop it.');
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

/** On the first of `ports` that is free. */
async function servePage([port, ...fallbacks]: number[]): Promise<string> {
  const [{ createServer }, { default: sirv }] = await Promise.all([import('node:http'), import('sirv')]);
  const page = join(dirname(fileURLToPath(import.meta.url)), '../dist');
  const server = createServer(
    sirv(page, { etag: true, setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache') }),
  );
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE' && fallbacks.length > 0) return servePage(fallbacks);
    throw concerning(`port ${port}`, explainSystemError(error));
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
