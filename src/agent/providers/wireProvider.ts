import type { Connection } from './connection';
import { exchange } from './exchange';
import { explainRefusal, Refusal, Unreachable } from './failures';
import type { Completion, ModelRequest, Provider } from './provider';
import { repair } from './repair';
import { explainUnreachable } from './unreachable';
import type { WireRequest } from './wire';
import { WireTools } from './wireTools';

const WIRES = {
  chat: () => import('./chat'),
  responses: () => import('./responses'),
  messages: () => import('./messages'),
};

/** These depend on the transcript and not on the model, so they are not remembered. */
const TRANSCRIPT_CONCESSIONS = {
  native: /signature|encrypted.content (?!is not supported)|required following item|'rs_|reasoning_details/i,
  picturesApart: /\brole|alternate|output of tool call/i,
  pictures: /image|vision|multi-?modal/i,
};
/** OpenRouter refuses a picture with 404, and llama.cpp with 500. */
const NEGOTIABLE_STATUSES = [undefined, 400, 404, 422, 500];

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
  const { system, entries, sampling = {} } = request;
  const { wire } = await WIRES[connection.protocol]();
  const tools = new WireTools(request.tools);
  const hasTools = tools.specs.length > 0;
  // Whatever they speak, local servers work in Chat Completions, and lose or refuse a picture inside a result.
  const { protocol, quirks } = connection;
  const wantsPicturesApart = protocol === 'chat' ? Boolean(quirks.refusesUserAfterTool) : quirks.kind === 'local';
  const bodyWith = (conceded: string[]): object => {
    const concedes = (name: string): boolean => conceded.includes(name);
    const turns = repair(entries, {
      profile,
      model: model.id,
      hasTools,
      seesPictures: !concedes('pictures'),
      wantsPicturesApart: wantsPicturesApart || concedes('picturesApart'),
      takesNative: !concedes('native'),
      wireName: tools.wireName,
    });
    return wire.body({
      connection,
      model,
      system: system.toWellFormed(),
      turns,
      tools: tools.specs,
      sampling,
      concedes,
    });
  };

  const situation = JSON.stringify([model.id, sampling, hasTools]);
  const conceded = [...(experience.concessions.get(situation) ?? [])];
  for (;;) {
    const body = bodyWith(conceded);
    try {
      const completion = await exchange(wire, connection, body, request);
      experience.hasAnswered = true;
      experience.concessions.set(
        situation,
        conceded.filter((name) => name in wire.concessions),
      );
      for (const call of completion.calls) call.name = tools.ownName(call.name);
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
      if (!concession) throw explained;
      conceded.push(concession);
    }
  }
}
