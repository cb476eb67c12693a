import type * as z from 'zod';
import { alarmCommands } from './alarm';
import { addressCommands } from './address';
import { adminCommands } from './admin';
import { analysisCommands } from './analysis';
import { assistantCommands } from './assistant';
import { attachmentCommands } from './attachment';
import { auditCommands } from './audit';
import { backupCommands } from './backup';
import { canCommands } from './can';
import { captureCommands } from './capture';
import { channelCommands } from './channel';
import type { Action, Edit } from './command';
import { computedCommands } from './computed';
import { connectionCommands } from './connection';
import { consoleCommands } from './console';
import { controlCommands } from './control';
import { conversationCommands } from './conversation';
import { dashboardCommands } from './dashboard';
import { decoderCommands } from './decoder';
import { deviceFileCommands } from './deviceFile';
import { diagnoseCommands } from './diagnose';
import { fileCommands } from './file';
import { folderCommands } from './folder';
import { groupCommands } from './group';
import { hardwareCommands } from './hardware';
import { helpCommands } from './help';
import { imageCommands } from './image';
import { importCommands } from './importing';
import { processCommands } from './process';
import { lookCommands } from './look';
import { linkAccessCommands } from './linkAccess';
import { macroCommands } from './macro';
import { mcpCommands } from './mcp';
import { packCommands } from './pack';
import { modbusCommands } from './modbus';
import { projectCommands } from './project';
import { providerCommands } from './provider';
import { reportCommands } from './report';
import { resultCommands } from './result';
import { ruleCommands } from './rule';
import { senderCommands } from './sender';
import { skillCommands } from './skill';
import { sourceCommands } from './source';
import { stopwatchCommands } from './stopwatch';
import { templateCommands } from './template';
import { terminalCommands } from './terminal';
import { transferCommands } from './transfer';
import { viewCommands } from './view';
import { widgetCommands } from './widget';
import { workspaceCommands } from './workspace';

export const ALL_COMMANDS = [
  ...sourceCommands,
  ...connectionCommands,
  ...linkAccessCommands,
  ...hardwareCommands,
  ...terminalCommands,
  ...consoleCommands,
  ...deviceFileCommands,
  ...transferCommands,
  ...decoderCommands,
  ...canCommands,
  ...templateCommands,
  ...channelCommands,
  ...computedCommands,
  ...analysisCommands,
  ...resultCommands,
  ...reportCommands,
  ...widgetCommands,
  ...imageCommands,
  ...processCommands,
  ...alarmCommands,
  ...dashboardCommands,
  ...workspaceCommands,
  ...groupCommands,
  ...stopwatchCommands,
  ...controlCommands,
  ...senderCommands,
  ...modbusCommands,
  ...viewCommands,
  ...addressCommands,
  ...captureCommands,
  ...fileCommands,
  ...importCommands,
  ...projectCommands,
  ...providerCommands,
  ...assistantCommands,
  ...ruleCommands,
  ...auditCommands,
  ...adminCommands,
  ...backupCommands,
  ...conversationCommands,
  ...attachmentCommands,
  ...folderCommands,
  ...lookCommands,
  ...macroCommands,
  ...mcpCommands,
  ...skillCommands,
  ...packCommands,
  ...diagnoseCommands,
  ...helpCommands,
] as const;

type Known = (typeof ALL_COMMANDS)[number];
export type CommandName = Known['name'];
type Named<Name extends CommandName> = Extract<Known, { name: Name }>;
export type InputOf<Name extends CommandName> = z.input<Named<Name>['input']>;
export type ResultOf<Name extends CommandName> =
  Named<Name> extends Action<Name, z.ZodType, infer Result> | Edit<Name, z.ZodType, infer Result>
    ? Awaited<Result>
    : never;

/** The registry's `run`, typed by command name. */
export type Run = <Name extends CommandName>(name: Name, input: InputOf<Name>) => Promise<ResultOf<Name>>;
