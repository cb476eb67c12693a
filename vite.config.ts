import react from '@vitejs/plugin-react';
import { createReadStream } from 'node:fs';
import type { Plugin } from 'vite';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { bootstrapHash } from './src/sandbox/bootstrap.ts';
import { licenceNotices } from './tools/licenceNotices.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // The script frame inherits this policy. It has one inline script, which starts workers from blobs.
  // Python and Lua are WebAssembly.
  `script-src 'self' 'wasm-unsafe-eval' ${await bootstrapHash()}`,
  "worker-src 'self' blob:",
  // xterm.js writes its theme into style elements. With no images or fonts from elsewhere, a style can leak nothing.
  "style-src 'self' 'unsafe-inline'",
  // A picture of the screen is drawn from a data: address, which reaches no server.
  "img-src 'self' data:",
  "font-src 'self'",
  "manifest-src 'self'",
  // A static policy cannot name the endpoint that the user will type. guardedFetch holds each request to its own.
  "connect-src 'self' https: http: wss: ws:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Static hosts send no special headers, so the policy travels in the page. The dev server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

/** Pyodide's modules are read as text, so the dev server must not rewrite them. */
const plainPyodide: Plugin = {
  name: 'plain-pyodide',
  configureServer: ({ middlewares }) =>
    void middlewares.use(({ url = '' }, response, next) =>
      /^\/node_modules\/pyodide\/[\w.]+\.mjs$/.test(url) ? createReadStream(`.${url}`).pipe(response) : next(),
    ),
};

const licences = licenceNotices();

export default defineConfig({
  base: './',
  // Keys, port grants and projects belong to the origin, so the port never moves.
  server: { host: 'localhost', port: 5274, strictPort: true },
  worker: { format: 'es', plugins: () => [licences.gather] },
  build: {
    rolldownOptions: { checks: { bundlerTimings: false } },
    target: 'es2024',
    // For older targets light-dark() is rewritten to follow only the system, which breaks the theme button.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
  },
  plugins: [
    react(),
    contentSecurityPolicy,
    plainPyodide,
    licences.write,
    VitePWA({
      registerType: 'prompt',
      injectRegister: false,
      workbox: { globPatterns: ['**/*.{html,js,css,svg,png,woff2}'], clientsClaim: true },
      includeManifestIcons: false,
      manifest: {
        name: 'Sonde',
        short_name: 'Sonde',
        description: 'Plug a device into Chrome, see its data, ask for what you want.',
        theme_color: '#191c21',
        background_color: '#101215',
        launch_handler: { client_mode: 'focus-existing' },
        file_handlers: [
          {
            action: './',
            accept: {
              'application/x-sonde': ['.sonde'],
              'application/x-serial-studio': ['.ssproj'],
              'text/csv': ['.csv'],
              'text/tab-separated-values': ['.tsv'],
              'application/x-ndjson': ['.jsonl', '.ndjson'],
              'text/plain': ['.log'],
              'audio/wav': ['.wav'],
            },
          },
        ],
        icons: [
          { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
          { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
        ],
      },
    }),
  ],
});
