import * as z from 'zod';
import type { CaptureInfo } from '../capture/entry';
import { LIMITS } from '../limits';
import { clockConfig, decoderConfig } from '../project/decoding';
import { displayName } from '../project/ids';
import type { Project } from '../project/project';
import { checkProject } from '../project/projectSchema';
import type { Outputs } from '../results/contents';
import { parseOrExplain } from '../validation';
import { carriedResults } from './carriedResults';

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

const headerLine = z.object({
  kind: z.literal('header'),
  columns: z.array(z.object({ name: z.string(), unit: z.string() })),
  separator: z.string(),
});

const bundledCapture = z.object({
  name: displayName,
  notes: z.string().max(LIMITS.notesLength),
  source: z.string().max(64),
  kind: z.enum(['stream', 'file']),
  originMs: z.number(),
  startS: z.number(),
  periods: z.array(z.object({ offset: z.int().min(0), decoder: decoderConfig, clock: clockConfig })).min(1),
  markers: z.array(z.object({ timeS: z.number(), text: z.string().max(LIMITS.markerLength) })).max(LIMITS.markers),
  learned: z.object({ auto: headerLine.optional() }).catchall(z.string()).optional(),
  encoding: z.string().max(32).refine(isEncoding, 'It names no known text encoding.').optional(),
  shownBy: z.string().optional(),
});

const bundleHead = z.object({
  project: z.unknown().optional(),
  captures: z.array(bundledCapture).max(LIMITS.sources),
  results: carriedResults.default({}),
});

export interface BundleHead {
  project: Project | undefined;
  captures: (CaptureInfo & { shownBy?: string | undefined })[];
  /** By digest. */
  results: Record<string, Outputs>;
}

export function checkBundleHead(content: unknown): BundleHead {
  const { project, captures, results } = parseOrExplain(bundleHead, content);
  return { project: project === undefined ? undefined : checkProject(project), captures, results };
}
