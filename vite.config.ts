import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

/** The page loads its own files and nothing else, and can send nothing anywhere. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob: data:",
  'media-src blob:',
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

const page: UserConfig = {
  base: './',
  plugins: [react(), contentSecurityPolicy],
  worker: { format: 'es' },
  build: {
    target: 'es2023',
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licenses.md' },
  },
};

const command: UserConfig = {
  publicDir: false,
  // Bundled, the command starts sooner and an install needs few packages. `open` brings a script of its own.
  ssr: { noExternal: true, external: ['open'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist-cli',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: { rummage: 'src/cli/main.ts', 'pool-thread': 'src/cli/pool-thread.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ mode }) => (mode === 'command' ? command : page));
