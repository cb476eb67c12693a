import type { LaunchMacro } from '../commands/services/macroService';
import { javaScriptProgram, pythonSource } from '../core/macros/program';
import { userLineOf } from '../core/scripts/program';
import { pythonFiles } from '../sandbox/pythonFiles';
import { ScriptFrame } from '../sandbox/scriptFrame';

const PING_MS = 500;
const MOST_UNANSWERED = 20;
const CRASHED = 'It ran out of memory, and was stopped. Look for a list that keeps growing.';

/** Each run has a frame to itself, so nothing is left of one for the next, and ending it disturbs no decoder. */
export const launchInFrame: LaunchMacro = async ({ language, code }, hear, signal) => {
  const python = language === 'python' ? await pythonFiles() : undefined;
  const { source, firstLine } = python ? { source: pythonSource(code, python), firstLine: 0 } : javaScriptProgram(code);
  const frame = new ScriptFrame(python !== undefined);
  const { port1: control, port2: framesEnd } = new MessageChannel();
  const { port1: port, port2: workersEnd } = new MessageChannel();
  await frame.open(framesEnd);

  // The frame answers while its worker loops, so silence is a crash.
  let unanswered = 0;
  const pinging = setInterval(() => {
    if (unanswered++ > MOST_UNANSWERED) hear({ kind: 'ended', failure: CRASHED });
    else control.postMessage({ id: 0 }, []);
  }, PING_MS);
  const close = (): void => {
    clearInterval(pinging);
    port.close();
    control.close();
    frame.close();
  };
  if (signal.aborted) close();
  signal.throwIfAborted();
  signal.addEventListener('abort', close);

  control.addEventListener('message', ({ data }: MessageEvent<{ error?: string; line?: number }>) => {
    unanswered = 0;
    if (!('error' in data)) return;
    const failure = (data.error ?? 'It could not be started.').replace(/^Uncaught /, '');
    hear({ kind: 'ended', failure, line: python ? undefined : userLineOf(data.line, firstLine, code) });
  });
  port.addEventListener('message', ({ data }) => hear(data));
  control.start();
  port.start();
  control.postMessage({ id: 1, source }, [workersEnd]);
  port.postMessage(python?.assets, Object.values(python?.assets ?? {}));
  return (reply) => port.postMessage(reply, []);
};
