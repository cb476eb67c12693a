// Prints the figures of docs/performance.md. Name some parts to run only those: npm run bench -- decode live
import os from 'node:os';
import { benchAnalysis } from './analysis.mjs';
import { benchBudgets } from './budgets.mjs';
import { benchCan } from './can.mjs';
import { benchChat } from './chat.mjs';
import { benchCommands } from './commands.mjs';
import { benchDashboard } from './dashboard.mjs';
import { benchConsole } from './console.mjs';
import { benchDecode, benchFrames } from './decode.mjs';
import { benchDiscover } from './discover.mjs';
import { benchFiles } from './files.mjs';
import { benchFlood } from './flood.mjs';
import { benchHistory } from './history.mjs';
import { benchInteractions } from './interactions.mjs';
import { benchLive } from './live.mjs';
import { benchMqtt, benchWebSocket } from './network.mjs';
import { benchOperations } from './operations.mjs';
import { benchScripts } from './scripts.mjs';
import { benchSearch } from './search.mjs';
import { benchWidgets } from './widgets.mjs';

const PARTS = {
  decode: benchDecode,
  frames: benchFrames,
  can: benchCan,
  scripts: benchScripts,
  discover: benchDiscover,
  live: benchLive,
  dashboard: benchDashboard,
  flood: benchFlood,
  websocket: benchWebSocket,
  mqtt: benchMqtt,
  history: benchHistory,
  search: benchSearch,
  files: benchFiles,
  analysis: benchAnalysis,
  commands: benchCommands,
  interactions: benchInteractions,
  widgets: benchWidgets,
  operations: benchOperations,
  console: benchConsole,
  chat: benchChat,
  budgets: benchBudgets,
};

function report(title, head, rows) {
  const lines = [head, head.map((_, i) => (i === 0 ? '---' : '--:')), ...rows].map(
    (cells) => `| ${cells.join(' | ')} |`,
  );
  console.log(`## ${title}\n\n${lines.join('\n')}\n`);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (names.some((name) => !PARTS[name])) throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}.`);
console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}\n`);
for (const name of names) await PARTS[name](report);
