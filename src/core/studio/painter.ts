import type { Dataset, Group } from './groups';
import { NOTIFYING_FUNCTIONS } from './run/scriptLibrary';

/** A painter's own code, inside what gives it the names that it knows from Serial Studio. */
export function painterScript(code: string, { title, position, sourceId }: Group, shown: Dataset[]): string {
  const described = shown.map(({ title: name, unit, index, id, widget, ranges, bands, ledHigh, has }) => ({
    title: name,
    units: unit,
    index,
    uniqueId: id,
    widget,
    ...(ranges.widget ?? ranges.fft ?? { min: 0, max: 0 }),
    ...Object.fromEntries(
      Object.entries(ranges).flatMap(([kind, range]) => [
        [`${kind}Min`, range?.min ?? 0],
        [`${kind}Max`, range?.max ?? 0],
      ]),
    ),
    alarmLow: bands.find(({ min, severity }) => severity >= 2 && min <= (ranges.widget?.min ?? min))?.max ?? 0,
    alarmHigh: bands.find(({ max, severity }) => severity >= 2 && max >= (ranges.widget?.max ?? max))?.min ?? 0,
    alarmBands: bands,
    ledHigh,
    hasPlot: has.graph,
    hasFft: has.fft,
    hasLed: has.led,
  }));
  return `function own(datasets, theme, group, frame, ${NOTIFYING_FUNCTIONS.join(', ')}) { return (() => {
${code}
return { paint, onFrame: typeof onFrame === 'function' ? onFrame : () => {} }; })(); }

// What follows gives the code above the names that it had in Serial Studio.
const datasets = [${described.map((each) => `\n  ${JSON.stringify(each)},`).join('')}\n];
const [theme, frame] = [{}, { number: 0 }];
// Qt writes a colour's opacity first, and a browser last.
const css = (color) => (typeof color === 'string' ? color.replace(/^#(\\w{2})(\\w{6})$/, '#$2$1') : color);
for (const name of ['fillStyle', 'strokeStyle', 'shadowColor']) {
  const { set } = Object.getOwnPropertyDescriptor(OffscreenCanvasRenderingContext2D.prototype, name);
  Object.defineProperty(OffscreenCanvasRenderingContext2D.prototype, name, { set(color) { set.call(this, css(color)); } });
}
const { addColorStop } = CanvasGradient.prototype;
CanvasGradient.prototype.addColorStop = function (at, color) { addColorStop.call(this, at, css(color)); };
let painter;
function paint(ctx, width, height, { channels, colors }) {
  const hex = (name) => ((ctx.fillStyle = colors[name]), ctx.fillStyle);
  const roles = { accent: 'blue', alarm: 'danger', alternate_base: 'grid', placeholder_text: 'soft', widget_base: 'surface', widget_border: 'line', widget_highlight: 'blue', widget_text: 'text' };
  theme.widget_colors = ['blue', 'orange', 'green', 'pink', 'red', 'sky', 'yellow', 'purple'].map(hex);
  for (const [role, name] of Object.entries(roles)) theme[role] = hex(name);
  for (const [i, { value, text }] of channels.entries())
    Object.assign((datasets[i] ??= {}), { value: value || 0, rawValue: value || 0, text, rawText: text });
  Object.assign(frame, { number: frame.number + 1, timestampMs: Date.now() });
  ctx.measureTextWidth = (text) => ctx.measureText(text).width;
  painter ??= own(datasets, theme, ${JSON.stringify({ id: position, title, columns: 2, sourceId })}, frame, ...Array(${NOTIFYING_FUNCTIONS.length}).fill(() => {}));
  painter.onFrame();
  painter.paint(ctx, width, height);
}
`;
}
