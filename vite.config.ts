import { execSync } from 'node:child_process';
import { existsSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, runnerImport, type UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** The page loads its own files and nothing else, and can send nothing anywhere. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // Workers start from blobs, which is how they come under this policy.
  "worker-src 'self' blob:",
  "style-src 'self'",
  "img-src 'self' blob: data:",
  'media-src blob:',
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, since a static host sets no headers. The development server needs inline scripts and a socket. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
};

/** The manifest, and a service worker that keeps every built file. src/ui/install/ registers it. */
async function webApp(): Promise<Plugin[]> {
  const { module } = await runnerImport<typeof import('./src/archives')>('./src/archives/index.ts');
  const extensions = module.ARCHIVE_FORMATS.flatMap((format) => format.extensions.map((extension) => `.${extension}`));
  return VitePWA({
    injectRegister: false,
    includeManifestIcons: false,
    manifest: {
      name: 'Rummage',
      short_name: 'Rummage',
      description: 'Explore game archives. Nothing is uploaded.',
      theme_color: '#b4530a',
      icons: [192, 512].map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: 'image/png' })),
      // A type of our own: under a general one, Linux desktops would offer Rummage for every binary file.
      file_handlers: [{ action: './', accept: { 'application/x-game-archive': extensions } }],
      launch_handler: { client_mode: 'focus-existing' },
    },
    workbox: {
      globPatterns: ['**/*'],
      globIgnores: ['manifest.webmanifest'],
      ignoreURLParametersMatching: [/./],
      navigateFallback: null,
      inlineWorkboxRuntime: true,
      // So that the first visit, too, can go offline without a reload.
      clientsClaim: true,
    },
  });
}

const page = async (): Promise<UserConfig> => ({
  base: './',
  plugins: [react(), contentSecurityPolicy, await webApp()],
  // The glTF library refers to Node's modules, in a part that is not used.
  worker: { format: 'es', rolldownOptions: { external: ['node:fs', 'node:path'] } },
  build: {
    target: 'es2023',
    // The policy lets no script fetch anything, so WebAssembly comes inside a module.
    assetsInlineLimit: (file) => file.endsWith('.wasm') || undefined,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licenses.md' },
  },
});

const ONLY_MAIN_THREAD = /commander|cli[\\/]|pool-thread/;

/** The command and Node's entry of the library, which share their code and their threads' script. */
const node: UserConfig = {
  publicDir: false,
  // Bundled, the command starts sooner and an install needs few packages. `open` brings a script of its own.
  ssr: { noExternal: true, external: ['open'] },
  build: {
    ssr: true,
    target: 'node26',
    outDir: 'dist-cli',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: { rummage: 'src/cli/main.ts', node: 'src/node.ts', 'pool-thread': 'src/library/node/pool-thread.ts' },
      preserveEntrySignatures: 'strict',
      // What the page loads on demand, Node's build of the text library has from the start.
      checks: { ineffectiveDynamicImport: false },
      output: {
        chunkFileNames: '[name]-[hash].js',
        // Node takes half a millisecond to find each file, so what every command and thread starts with is one.
        codeSplitting: { groups: [{ name: 'core', tags: ['$initial'], test: (id) => !ONLY_MAIN_THREAD.test(id) }] },
      },
    },
  },
};

/** The declarations that the entries reach, with the file extensions that TypeScript demands of a package for Node. */
const declarations: Plugin = {
  name: 'declarations',
  generateBundle() {
    using all = mkdtempDisposableSync(join(tmpdir(), 'rummage-types-'));
    execSync(`tsc --project tsconfig.types.json --outDir "${all.path}"`, { stdio: 'inherit' });
    const reached = new Set(['index', 'node']);
    for (const file of reached) {
      const source = readFileSync(join(all.path, `${file}.d.ts`), 'utf8').replace(
        /(?<=(?:from |import\()['"])\.[^'"]*/g,
        (target) => {
          const named = posix.join(posix.dirname(file), target);
          const suffix = existsSync(join(all.path, `${named}.d.ts`)) ? '' : '/index';
          reached.add(posix.normalize(named + suffix));
          return `${target}${suffix}.js`;
        },
      );
      this.emitFile({ type: 'asset', fileName: `types/${file}.d.ts`, source });
    }
  },
};

/** The glTF library refers to Node's modules in a part that is not used, and a user's bundler would stop at them. */
const withoutNodeModules: Plugin = {
  name: 'without-node-modules',
  enforce: 'pre',
  resolveId: (id, importer) => (id.startsWith('node:') && importer?.includes('@gltf-transform') ? '\0empty' : null),
  load: (id) => (id === '\0empty' ? 'export {};' : null),
};

/** The library for a browser's bundler, with all that it depends on. */
const library: UserConfig = {
  publicDir: false,
  plugins: [withoutNodeModules, declarations],
  build: {
    target: 'es2023',
    outDir: 'dist-lib',
    lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
    minify: false,
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
  },
};

export default defineConfig(({ mode }) => ({ node, library })[mode] ?? page());
