import * as z from 'zod';
import type { ImportReport } from '../core/project/script';
import { reportText } from '../core/studio/reportText';
import { bytesOf } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { into, saveAs } from './files/saving';
import { nothing } from './inputs';

function reportOf({ project }: Context): ImportReport {
  const report = project.history.project.imports?.studio;
  if (!report) throw new Error('This project was not imported. Open a Serial Studio .ssproj file to import one.');
  return report;
}

export const importCommands = [
  defineCommand({
    name: 'import.report',
    summary:
      'What was not carried over from the Serial Studio project (.ssproj) that this one was imported from, and why.',
    input: nothing,
    effects: ['read'],
    run: (_input, context) => structuredClone(reportOf(context)),
  }),
  defineCommand({
    name: 'import.saveReport',
    summary: 'Save the report of a Serial Studio import as Markdown.',
    input: z.strictObject({ into }),
    effects: ['private'],
    role: 'user',
    run(input, context) {
      const text = reportText(reportOf(context));
      const title = `${context.project.history.project.name} import report`;
      return saveAs(context.files, title, 'md', input.into, (write) => write(bytesOf(text)));
    },
  }),
] as const;
