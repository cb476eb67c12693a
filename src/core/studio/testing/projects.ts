// Projects in Serial Studio's format, made up for the tests.

export const dataset = (title, index, more = {}) => ({ title, index, units: '', widget: '', graph: false, ...more });

export const columns = (count) => Array.from({ length: count }, (_, i) => dataset(`c${i + 1}`, i + 1));

export const projectWith = (source, datasets, more = {}) => ({
  title: 'Bench',
  schemaVersion: 3,
  nextUniqueId: 900,
  sources: [{ sourceId: 0, title: 'Dev', busType: 0, frameEnd: '\\n', connection: { baudRate: 57600 }, ...source }],
  groups: [{ title: 'All', widget: 'datagrid', uniqueId: 800, datasets }],
  ...more,
});

const range = (min, max) => ({ widgetMin: min, widgetMax: max, plotMin: min, plotMax: max });

/** Something of every kind. Its frames are `<level,rpm,state,ax,ay,az,lat,lon,pump>`. */
export const PUMP_STATION = {
  title: 'Pump station',
  schemaVersion: 3,
  nextUniqueId: 100,
  passwordHash: 'c0ffee5ec4e7',
  glitter: true,
  controlScriptCode: 'function setup() {\n  system.exec("pumpsim", []);\n}\n',
  sources: [
    {
      sourceId: 0,
      title: 'Station',
      busType: 1,
      connection: { socketTypeIndex: 1, udpLocalPort: 7100, password: 'hunter2-in-the-file' },
      frameDetection: 1,
      frameStart: '<',
      frameEnd: '>',
      frameParserLanguage: 1,
      frameParserCode:
        'function parse(frame)\n  local cells = frame:split(",")\n  tableSet("Plant/Tank", "raw", tonumber(cells[1]))\n  return cells\nend\n',
    },
  ],
  tableFolders: [{ folderId: 3, title: 'Plant' }],
  tables: [
    {
      name: 'Tank',
      parentFolderId: 3,
      registers: [
        { name: 'raw', type: 'computed' },
        { name: 'area', value: 2.5 },
      ],
    },
  ],
  actions: [
    { title: 'Prime', txData: 'PRIME {1}\\t', eol: '\\r\\n', autoExecuteOnConnect: true },
    { title: 'Ping', txData: 'a5 01', binary: true, timerMode: 1, timerIntervalMs: 500 },
  ],
  groups: [
    {
      title: 'Tank',
      widget: 'datagrid',
      uniqueId: 50,
      datasets: [
        dataset('Level', 1, {
          uniqueId: 1,
          units: 'm',
          widget: 'bar',
          graph: true,
          ...range(0, 4),
          transformLanguage: 0,
          transformCode: 'function transform(value) { return value / 100; }',
          alarmBands: [
            { min: 0, max: 0.5, label: 'Dry' },
            { min: 3, max: 3.5, label: 'High' },
            { min: 3.5, max: 4, severity: 3, label: 'Overflow' },
          ],
        }),
        dataset('Volume', 0, {
          uniqueId: 2,
          units: 'm³',
          widget: 'meter',
          virtual: true,
          ...range(0, 10),
          transformCode:
            'function transform(value)\n  return tableGet("Plant/Tank", "raw") * tableGet("Plant/Tank", "area") / 100\nend',
        }),
        dataset('Speed', 2, { uniqueId: 3, units: 'rpm', widget: 'gauge', graph: true, fft: true, ...range(0, 3000) }),
        dataset('State', 3, { uniqueId: 4 }),
        dataset('Pump', 9, { uniqueId: 5, led: true, ledHigh: 1 }),
      ],
    },
    {
      title: 'Housing',
      widget: 'accelerometer',
      uniqueId: 51,
      datasets: ['x', 'y', 'z'].map((widget, i) =>
        dataset(`Shake ${widget}`, 4 + i, { uniqueId: 6 + i, units: 'g', widget }),
      ),
    },
    {
      title: 'Site',
      widget: 'map',
      uniqueId: 52,
      datasets: [
        dataset('Latitude', 7, { uniqueId: 9, widget: 'lat' }),
        dataset('Longitude', 8, { uniqueId: 10, widget: 'lon' }),
      ],
    },
    {
      title: 'Sight glass',
      widget: 'painter',
      uniqueId: 53,
      painterCode: `const ink = theme.accent;
function paint(ctx, w, h) {
  const { value, max, title } = datasets[0];
  ctx.fillStyle = '#33ff0000';
  if (ctx.fillStyle !== 'rgba(255, 0, 0, 0.2)') throw new Error('The opacity comes first.');
  ctx.fillStyle = ink;
  ctx.fillRect(w / 3, h - (h * value) / max, w / 3, h);
  ctx.fillStyle = theme.widget_text;
  ctx.fillText(title, (w - ctx.measureTextWidth(title)) / 2, 20);
}`,
      datasets: [dataset('Raw level', 1, { uniqueId: 11, ...range(0, 400) })],
    },
    {
      title: 'Panel',
      groupType: 1,
      uniqueId: 54,
      outputWidgets: [
        {
          title: 'Valve',
          outputType: 1,
          outputMax: 90,
          transmitFunction: 'function transmit(value) { return "V" + value + "\\n"; }',
        },
      ],
    },
  ],
};
