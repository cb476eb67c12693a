import { LinkProblem } from './networkLink';

const CLIENT_ID = 'The broker refused the client id. Set another, or leave it empty.';
const VERSION = 'The broker does not speak this MQTT version. Choose the other one.';
const BUSY = 'The broker is busy or unavailable.';
const PASSWORD = 'The broker refused the user name or password.';
const NOT_ALLOWED = 'The broker refused the user name or password, or needs one.';
const TOO_MUCH = "The broker's limit on connections or messages was passed.";
const MOVED = 'The broker has moved to another address.';

/** The codes up to 5 are those of MQTT 3.1.1. Only a `network` problem is tried again. */
const REFUSALS: Record<number, [message: string, code: LinkProblem['code']]> = {
  1: [VERSION, 'refused'],
  2: [CLIENT_ID, 'refused'],
  3: [BUSY, 'network'],
  4: [PASSWORD, 'password'],
  5: [NOT_ALLOWED, 'password'],
  0x84: [VERSION, 'refused'],
  0x85: [CLIENT_ID, 'refused'],
  0x86: [PASSWORD, 'password'],
  0x87: [NOT_ALLOWED, 'password'],
  0x88: [BUSY, 'network'],
  0x89: [BUSY, 'network'],
  0x8a: ['The broker has banned this client.', 'refused'],
  0x8b: ['The broker is shutting down.', 'network'],
  0x8c: ['The broker needs a way of signing in that Sonde does not have.', 'refused'],
  0x8d: ['The broker heard nothing within the keep-alive time.', 'network'],
  0x8e: ['Another client has connected with this client id. Set another, or leave it empty.', 'refused'],
  0x95: ['A message was too long for the broker.', 'network'],
  0x96: [TOO_MUCH, 'network'],
  0x97: [TOO_MUCH, 'network'],
  0x9a: ['The broker does not retain messages. Turn Retain off.', 'refused'],
  0x9b: ['The broker does not support this QoS. Choose a lower one.', 'refused'],
  0x9c: [MOVED, 'refused'],
  0x9d: [MOVED, 'refused'],
  0x9f: [TOO_MUCH, 'network'],
};

export const codeOf = (error: unknown): number | undefined => {
  const { code } = error as { code?: unknown };
  return typeof code === 'number' ? code : undefined;
};

export const refusalOf = (code: number): LinkProblem =>
  new LinkProblem(REFUSALS[code]?.[0] ?? `The broker ended the connection (reason ${code}).`, REFUSALS[code]?.[1]);

export const publishRefusalOf = (code: number | undefined, topic: string): Error =>
  new Error(
    code === 0x87
      ? `The broker does not let this user publish to ${topic}.`
      : `The broker did not take the message${code === undefined ? '' : ` (reason ${code})`}.`,
  );
