// The one way to unpack or parse what a user sent: off the server's thread, in turns, under caps on time and memory.

import * as said from '../../../common/words/quantities.ts';
import { say } from '../../../common/words/say.ts';
import type { App } from '../app.ts';
import type { Client } from '../client.ts';
import { Refusal, tooLarge } from '../refusal.ts';
import type { Staging } from '../uploads/staging.ts';
import { unpackRefusal } from './packed-refusal.ts';
import type { Parser } from './parser.ts';
import { ParserProcess } from './processes.ts';
import { inSlot, type Lane, type Party } from './slots.ts';

/** Nobody reads this status, which is nginx's for a client that has left. */
const CLIENT_LEFT = 499;

export interface Asker extends Party {
  /** The work ends when this client leaves. Null for work that many clients share. */
  client: Client | null;
}

/** A member of staff, at work on something of their own. */
export const staffAsker = ({ username }: { username: string }, client: Client): Asker => ({
  group: username,
  member: username,
  client,
});

/**
 * Refusals are thrown here as they were there. Files that the parser keeps are stored through `staging`, and the others
 * that it stages are removed along with that.
 */
export async function runParser<Input, Output>(
  app: App,
  parser: Parser<Input, Output>,
  input: Input,
  { lane, asker, staging }: { lane: Lane; asker: Asker; staging?: Staging },
): Promise<Output> {
  const { name, activity, seconds, memoryMib } = parser;
  const { client, ...party } = asker;
  const ending = new AbortController();
  const onLeaving = (): void =>
    ending.abort(new Refusal(CLIENT_LEFT, 'client-left', 'The sender left before the reply, so nothing was saved.'));

  const perform = async (): Promise<Output> => {
    ending.signal.throwIfAborted();
    const temporaryFolder = staging?.newFolder() ?? app.blobs.temporaryFolder;
    const task = { name, input, dataFolder: app.settings.dataFolder, temporaryFolder };
    const deadline = setTimeout(() => ending.abort(tooLarge(parser.pastLimit(`${seconds} s`))), seconds * 1000);
    const reply = await ParserProcess.withMemory(memoryMib)
      .perform(task, ending.signal)
      .finally(() => clearTimeout(deadline));
    if (reply === 'out-of-memory')
      throw tooLarge(parser.pastLimit(say('{amount} of memory', { amount: said.bytes(memoryMib * 2 ** 20) })));
    if ('refusal' in reply) throw unpackRefusal(reply.refusal);
    if ('error' in reply) throw Object.assign(reply.error as Error, { code: reply.code });
    // The slot is held meanwhile, so that a sender's next upload finds this one charged in full.
    await staging?.keepAll(reply.toKeep);
    return reply.output as Output;
  };

  if (client?.closed) onLeaving();
  client?.once('close', onLeaving);
  try {
    return await inSlot(app, lane, { ...party, activity }, ending.signal, perform);
  } finally {
    client?.off('close', onLeaving);
  }
}
