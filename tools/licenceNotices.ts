// Vite's own list leaves out what only workers use, fonts, and packages that come bundled inside another.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** These reach dist/ through a style sheet or the service worker. */
const UNIMPORTED = ['@fontsource-variable/inter', '@fontsource-variable/jetbrains-mono', 'workbox-precaching'];
const PREAMBLE = `Sonde is built with the packages below, and theirs. Each is under its own licence.

Pyodide (MPL-2.0) is included unchanged; its source is at https://github.com/pyodide/pyodide. It contains CPython, under the
Python Software Foundation License. wasmoon contains Lua, under the MIT licence. unpdf contains PDF.js, under Apache-2.0.`;

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as Manifest;

function noticeOf(folder: string): string {
  const { name, version, license = 'see its text' } = manifestIn(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** `gather` goes into each worker's build, and `write` into the page's. */
export function licenceNotices(): { gather: Plugin; write: Plugin } {
  const folders = new Set(UNIMPORTED.map((name) => `node_modules/${name}`));
  const gather: Plugin = {
    name: 'gather-licences',
    apply: 'build',
    moduleParsed({ id }) {
      const folder = /node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(id)?.[0];
      if (folder) folders.add(folder);
    },
  };
  const write: Plugin = {
    ...gather,
    generateBundle() {
      for (const folder of folders) {
        for (const name of Object.keys(manifestIn(folder).dependencies ?? {})) {
          const found = [`${folder}/node_modules/${name}`, `node_modules/${name}`].find((each) => existsSync(each));
          if (found && !name.startsWith('@types/')) folders.add(found);
        }
      }
      const source = [PREAMBLE, ...[...folders].toSorted().map(noticeOf)].join(`\n\n${'-'.repeat(80)}\n\n`);
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source: `${source}\n` });
    },
  };
  return { gather, write };
}
