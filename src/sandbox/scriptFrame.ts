import { BOOTSTRAP, bootstrapHash } from './bootstrap';

/** The frame that scripts run in. Its origin is opaque, so it has no storage or devices, and its policy allows no request. */
export class ScriptFrame {
  private frame: HTMLIFrameElement | undefined;

  /** Only Python and Lua need to compile WebAssembly. */
  constructor(private readonly compilesWasm = false) {}

  /** Replaces the frame with a new one that obeys `control`. */
  async open(control: MessagePort): Promise<void> {
    const scripts = `${await bootstrapHash()}${this.compilesWasm ? " 'wasm-unsafe-eval'" : ''}`;
    const policy = `default-src 'none'; script-src ${scripts}; worker-src blob:`;
    this.close();
    const frame = (this.frame = Object.assign(document.createElement('iframe'), {
      hidden: true,
      sandbox: 'allow-scripts',
      srcdoc: `<meta http-equiv="Content-Security-Policy" content="${policy}"><script>${BOOTSTRAP}</script>`,
    }));
    await new Promise((resolve) => {
      frame.addEventListener('load', resolve);
      document.body.append(frame);
    });
    frame.contentWindow?.postMessage(0, '*', [control]);
  }

  /** Ends every worker in it. */
  close(): void {
    this.frame?.remove();
  }
}
