import type { Connection } from './connection';
import type { Reading } from './exchange';
import { exchange } from './exchange';
import { explainRefusal, Refusal, Unreachable } from './failures';
import type { Completion, ModelRequest, Provider } from './provider';
import { ProviderError } from './provider';
import { repair } from './repair';
import { ReplyBuilder } from './replyBuilder';
import { explainUnreachable } from './unreachable';
import type { WireRequest } from './wire';

const WIRES = {
  chat: () => import('./chat'),
  responses: () => import('./responses'),
  messages: () => import('./messages'),
};

/** These depend on the transcript and not on the model, so they are not remembered. */
const TRANSCRIPT_CONCESSIONS = {
  native:
    /signature|encrypted.content (?!is not supported)|required following item|'(?:rs|ws)_|reasoning_details|server_tool_use|web_search_call|web_\w+_tool_result|encrypted_index/i,
  picturesApart: /\brole|alternate|output of tool call/i,
  pictures: /image|vision|multi-?modal/i,
};
/** OpenRouter refuses a picture with 404, and llama.cpp with 500. */
const NEGOTIABLE_STATUSES = [undefined, 400, 404, 422, 500];

/** How often a reply that the provider pauses during its search is taken up again. */
const MOST_RESUMPTIONS = 4;
const ABOUT_SEARCH = /web.?(?:search|fetch)|browser_search/i;

/** What has been learnt of a server since the page loaded. */
export interface Experience {
  hasAnswered: boolean;
  /** By model and sampling, since a model may refuse one level of reasoning and take another. */
  concessions: Map<string, string[]>;
}

export const noExperience = (): Experience => ({ hasAnswered: false, concessions: new Map() });

export interface Target {
  profile: string;
  connection: Connection;
  model: WireRequest['model'];
  experience: Experience;
}

export const wireProvider = (target: Target): Provider => ({ complete: (request) => complete(target, request) });

/** A refusal that names something optional is answered by one more request without it. */
async function complete(
  { profile, connection, model, experience }: Target,
  request: ModelRequest,
): Promise<Completion> {
  const { system, entries, tools, sampling = {}, maySearch = false } = request;
  const { wire } = await WIRES[connection.protocol]();
  const hasTools = tools.length > 0;
  // Whatever they speak, local servers work in Chat Completions, and lose or refuse a picture inside a result.
  const { protocol, quirks } = connection;
  const wantsPicturesApart = protocol === 'chat' ? Boolean(quirks.refusesUserAfterTool) : quirks.kind === 'local';
  let paused: unknown[] = [];
  const bodyWith = (conceded: string[]): object => {
    const concedes = (name: string): boolean => conceded.includes(name);
    const turns = repair(entries, {
      profile,
      model: model.id,
      hasTools,
      seesPictures: !concedes('pictures'),
      wantsPicturesApart: wantsPicturesApart || concedes('picturesApart'),
      takesNative: !concedes('native'),
    });
    return wire.body({
      connection,
      model,
      system: system.toWellFormed(),
      turns,
      tools,
      sampling,
      maySearch,
      paused,
      concedes,
    });
  };

  const situation = JSON.stringify([model.id, sampling, hasTools]);
  const conceded = [...(experience.concessions.get(situation) ?? [])];
  const startReading = (): Reading => {
    const reply = new ReplyBuilder();
    return { reply, reader: wire.reader(reply) };
  };
  let reading = startReading();
  for (let resumptions = 0; ;) {
    const body = bodyWith(conceded);
    try {
      const completion = await exchange(wire, connection, body, request, reading);
      experience.hasAnswered = true;
      const canResume = reading.reply.end === 'paused' && completion.calls.length === 0 && maySearch;
      if (canResume && resumptions++ < MOST_RESUMPTIONS) {
        paused = reading.reader.resume!();
        continue;
      }
      experience.concessions.set(
        situation,
        conceded.filter((name) => name in wire.concessions),
      );
      return completion;
    } catch (error) {
      if (error instanceof Unreachable)
        throw await explainUnreachable(connection, experience.hasAnswered ? 'transient' : 'lasting');
      if (!(error instanceof Refusal)) throw error;
      experience.hasAnswered = true;
      const explained = explainRefusal(error, connection);
      if (explained.kind === 'overflow' || !NEGOTIABLE_STATUSES.includes(error.status)) throw explained;
      const complaint = `${error.message} ${/"param": ?"([^"]*)/.exec(error.body)?.[1] ?? ''}`;
      const [concession] =
        Object.entries({ ...TRANSCRIPT_CONCESSIONS, ...wire.concessions }).find(
          ([name, pattern]) =>
            pattern.test(complaint) && JSON.stringify(bodyWith([...conceded, name])) !== JSON.stringify(body),
        ) ?? [];
      if (!concession && maySearch && ABOUT_SEARCH.test(complaint))
        throw new ProviderError(
          `${explained.message} Turn off the provider's search, or choose another model.`,
          'lasting',
        );
      if (!concession) throw explained;
      conceded.push(concession);
      [reading, paused] = [startReading(), []];
    }
  }
}
