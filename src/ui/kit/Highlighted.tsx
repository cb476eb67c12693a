import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import arduino from 'highlight.js/lib/languages/arduino';
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import python from 'highlight.js/lib/languages/python';
import rust from 'highlight.js/lib/languages/rust';
import { createLowlight } from 'lowlight';
import type { ReactNode } from 'react';
import { memo } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import './highlighted.css';

/** More would hold up the page. */
const MOST_CHARACTERS = 20_000;

const lowlight = createLowlight({ arduino, bash, c, javascript, json, python, rust });
lowlight.registerAlias({ arduino: ['cpp', 'c++'], javascript: ['ts', 'typescript'], python: ['micropython'] });

export default memo(function Highlighted({ code, language }: { code: string; language: string }): ReactNode {
  if (code.length > MOST_CHARACTERS || !lowlight.registered(language)) return code;
  return toJsxRuntime(lowlight.highlight(language, code), { Fragment, jsx, jsxs }) as ReactNode;
});
