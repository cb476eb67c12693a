import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import type { LanguageSupport } from '@codemirror/language';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { ReactNode } from 'react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import './codeEditor.css';

interface Props {
  label: string;
  code: string;
  isJavaScript?: boolean;
  /** For another language. It is passed in, so that only those who need it load it. */
  language?: LanguageSupport | undefined;
  problem?: { message: string; line: number | undefined } | undefined;
  onChange: (code: string) => void;
}

const TOKEN_CLASSES = [
  { tag: tags.keyword, class: 'code-keyword' },
  { tag: [tags.string, tags.regexp], class: 'code-string' },
  { tag: [tags.number, tags.bool, tags.null], class: 'code-number' },
  { tag: tags.comment, class: 'code-comment' },
];

/** Tab is left alone, so that the keyboard can leave the editor. */
export default function CodeEditor({
  label,
  code,
  isJavaScript = false,
  language,
  problem,
  onChange,
}: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const changed = useEffectEvent(onChange);

  useEffect(() => {
    const made = new EditorView({
      parent: element.current!,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        indentOnInput(),
        bracketMatching(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        language ?? (isJavaScript ? javascript() : []),
        syntaxHighlighting(HighlightStyle.define(TOKEN_CLASSES)),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((each) => each.isUserEvent('replace'))) changed(state.doc.toString());
        }),
      ],
    });
    setView(made);
    return () => made.destroy();
  }, [label, isJavaScript, language]);

  useEffect(() => {
    // While it has the focus, what it holds is newer than what comes back to it.
    if (view && !view.hasFocus && view.state.doc.toString() !== code)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code }, userEvent: 'replace' });
  }, [view, code]);

  useEffect(() => {
    if (!view) return;
    const { doc } = view.state;
    const line = problem?.line ? doc.line(Math.min(problem.line, doc.lines)) : undefined;
    view.dispatch(
      setDiagnostics(
        view.state,
        line ? [{ from: line.from, to: line.to, severity: 'error', message: problem!.message }] : [],
      ),
    );
  }, [view, problem]);

  return <div ref={element} className="code-editor" />;
}
