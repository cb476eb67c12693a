import { jsonLength } from '../core/attachments/fitting';
import { hasSerialLine } from '../core/lineSpeed';
import type { Case, Finding } from '../core/diagnose/case';
import { SEVERITIES } from '../core/diagnose/case';
import { decodingFindings } from '../core/diagnose/decodingFindings';
import { linkFindings } from '../core/diagnose/linkFindings';
import { looksOf } from '../core/diagnose/looks';
import { summaryOf } from '../core/diagnose/summary';
import type { Screen } from '../core/diagnose/viewFindings';
import { viewFindings } from '../core/diagnose/viewFindings';
import type { ChannelInfo, SourceStatus } from '../core/engine/api';
import { widgetsOf } from '../core/project/autoDashboard';
import type { Context } from './command';
import { entryOf } from './editing';
import { rangesNow, traceKey } from './viewState';

export interface Diagnosis {
  /** The likeliest cause first. With none, data arrives, is decoded and is on screen. */
  findings: Finding[];
  /** By source. */
  evidence: Record<string, Record<string, string>>;
  note?: string;
}

const BYTES_JUDGED = 4096;
const NO_SOURCE: Finding = {
  severity: 'stops',
  cause: 'There is no source.',
  fix: 'Connect a device, try a demo, or open a file.',
};
const OTHER_PAGE: Finding = {
  severity: 'hides',
  cause: 'Another page is in front of the dashboard.',
  fix: 'Turn to the dashboard.',
  action: { label: 'Show it', command: 'view.show', args: {} },
};

export async function diagnose(id: string | undefined, context: Context): Promise<Diagnosis> {
  const { project } = context.project.history;
  if (id !== undefined) entryOf(project.sources, 'source', id);
  const { sources, channels } = await context.engine.snapshot();
  const chosen = sources.filter((source) => (id ?? source.id) === source.id && source.id in project.sources);
  const cases = await Promise.all(chosen.map((status) => caseOf(status, channels, context)));
  const view = context.view.getState();
  const screen: Screen = {
    ...view,
    ranges: rangesNow(view),
    widgets: widgetsOf(project, channels),
    isHidden: (widget, channel) => view.hidden.includes(traceKey(widget, channel)),
  };
  const findings = cases.flatMap((facts) => {
    const [link, decoding] = [linkFindings(facts), decodingFindings(facts)];
    // Of a device that is connected, what it did send says more than that it has since fallen silent.
    const earliest = facts.connection ? [...decoding, ...link] : [...link, ...decoding];
    return earliest
      .concat(viewFindings(facts, screen))
      .map((finding) => Object.assign({ source: facts.status.id }, finding));
  });
  const general = cases.length === 0 ? [NO_SOURCE] : view.page === 'dashboard' ? [] : [OTHER_PAGE];
  const rankOf = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
  const diagnosis = {
    findings: [...general, ...findings].toSorted((a, b) => rankOf(a) - rankOf(b)),
    evidence: Object.fromEntries(cases.map((facts) => [facts.status.id, summaryOf(facts)])),
    ...(general.length + findings.length === 0 && { note: 'Nothing is wrong: data is decoded and on screen.' }),
  };
  return within(diagnosis, context.caller?.resultCharacters ?? Infinity);
}

async function caseOf(status: SourceStatus, channels: ChannelInfo[], { engine, project }: Context): Promise<Case> {
  const { id, state } = status;
  const config = project.history.project.sources[id]!;
  const [evidence, tail, signals] = await Promise.all([
    engine.evidence(id),
    engine.rawTail(id, 0, BYTES_JUDGED),
    // Not every driver reports them.
    state === 'connected' && hasSerialLine(config.link) ? engine.signals(id).catch(() => undefined) : undefined,
  ]);
  // What came before this connection may have been heard at another baud rate.
  const bytes = tail.bytes.subarray(Math.max(0, (tail.connectionOffset ?? 0) - tail.offset));
  return {
    ...evidence,
    config,
    status,
    signals,
    looks: looksOf(bytes),
    infos: channels.filter(({ source }) => source === id),
  };
}

/** Gives up the evidence of other sources, then the least likely findings, then the details of the evidence. */
function within(diagnosis: Diagnosis, mostCharacters: number): Diagnosis {
  if (jsonLength(diagnosis) <= mostCharacters) return diagnosis;
  const id = diagnosis.findings[0]?.source ?? Object.keys(diagnosis.evidence)[0]!;
  const findings = [...diagnosis.findings];
  const lines = Object.entries(diagnosis.evidence[id]!);
  const shortened = (): Diagnosis => ({
    findings,
    evidence: { [id]: Object.fromEntries(lines) },
    note: `${diagnosis.note ?? ''} Shortened to fit, from ${diagnosis.findings.length} findings.`.trim(),
  });
  while (jsonLength(shortened()) > mostCharacters && (findings.length > 2 || lines.length > 0))
    (findings.length > 2 ? findings : lines).pop();
  return shortened();
}
