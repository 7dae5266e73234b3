import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { WORK_FOLDER } from '../inputs/cache';

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

const PAGE = `<input type="file"><link rel="icon" href="data:,"><script>
  const worker = new Worker('worker.js');
  const reply = () => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data instanceof Error ? reject(data) : resolve(data));
    worker.onerror = ({ message }) => reject(new Error(message));
  });
  const ready = reply();
  async function runPeer(job) {
    await ready;
    worker.postMessage({ job, file: document.querySelector('input').files[0] });
    return reply();
  }
</script>`;

/** Bundles the peers, which are written for Node, into a page of their own. Returns its folder. */
export async function buildPeers(): Promise<string> {
  const outDir = join(WORK_FOLDER, 'peers');
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    resolve: {
      alias: Object.fromEntries(['fs', 'path', 'stream', 'crypto'].map((name) => [name, here('node-stand-in.ts')])),
    },
    build: {
      outDir,
      emptyOutDir: false,
      lib: { entry: here('worker.ts'), formats: ['iife'], name: 'peers', fileName: () => 'worker.js' },
    },
  });
  writeFileSync(join(outDir, 'index.html'), PAGE);
  return outDir;
}
