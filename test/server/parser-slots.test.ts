import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { bytes } from '../../common/words/quantities.ts';
import { inEnglishOr, inLanguage, joined, listed, own, say } from '../../common/words/say.ts';
import { LANGUAGES } from '../../server/base/catalogues.ts';
import { packRefusal, unpackRefusal } from '../../server/base/parsing/packed-refusal.ts';
import { inSlot, parserLanesInUse } from '../../server/base/parsing/slots.ts';
import { Refusal } from '../../server/base/refusal.ts';
import { openJudge } from '../support/judge.ts';

/** Each piece of work is named by its group's letter, its member's digit, and anything more. */
function lane() {
  const app = { clock: () => started.length };
  const started = [];
  const ends = new Map();
  const ask = (name, signal = new AbortController().signal) =>
    inSlot(app, 'imports', { group: name[0], member: name[1], activity: name }, signal, () => {
      started.push(name);
      return new Promise((resolve) => ends.set(name, resolve));
    });
  const end = (name) => nextTurn(ends.get(name)());
  return { app, started, ask, end };
}

it('a member holds one slot, and a group never holds all', async () => {
  const { app, started, ask } = lane();
  for (const name of ['a1', 'a1 again', 'a2', 'a3', 'b1']) void ask(name);
  await nextTurn();
  expect(started).toEqual(['a1', 'a2', 'b1']);
  expect(parserLanesInUse(app)).toMatchObject([{ lane: 'imports', slots: 3, waiting: 2, waitingSince: 0 }]);
});

it('groups take turns, and so do the members of one', async () => {
  const { started, ask, end } = lane();
  for (const name of ['x1', 'y1', 'a1', 'a1 again', 'a2', 'b1']) void ask(name);
  await nextTurn();
  for (const name of ['a1', 'b1', 'a2']) await end(name);
  expect(started.slice(2)).toEqual(['a1', 'b1', 'a2', 'a1 again']);
});

it('work whose client leaves while it waits is never begun', async () => {
  const { app, started, ask, end } = lane();
  const leaving = new AbortController();
  const [, waiting] = [ask('a1'), ask('a1 again', leaving.signal)];
  leaving.abort(new Error('left'));
  await expect(waiting).rejects.toThrow('left');
  await end('a1');
  expect([started, parserLanesInUse(app)]).toEqual([['a1'], []]);
});

it('a refusal reads the same in every language after passing between processes', () => {
  const file = listed([own('a.zip'), inEnglishOr('b', say('This is required.'))]);
  const tooLarge = say('{file} is larger than the limit of {limit} for one file.', { file, limit: bytes(1536) });
  const refusal = new Refusal(413, 'too-large', joined([tooLarge, bytes(5)])).at('files');
  const { status, code, words, fields } = unpackRefusal(structuredClone(packRefusal(refusal)));
  const inAll = (said) => [...LANGUAGES.values()].map((language) => inLanguage(language, said));
  expect([status, code, inAll(words), inAll(fields.files)]).toEqual([
    413,
    'too-large',
    inAll(refusal.words),
    inAll(refusal.words),
  ]);
});

it('the overview names who holds the slots, once somebody has waited long', async () => {
  const site = await openJudge();
  const party = { group: 'sam', member: 'sam', activity: 'reading a package' };
  const ending = new AbortController();
  const work = () => once(ending.signal, 'abort');
  const both = Promise.allSettled([1, 2].map(() => inSlot(site.app, 'imports', party, ending.signal, work)));
  expect((await site.admin.get('/admin')).text).not.toContain('Slow unpacking');
  site.advance(11_000);
  expect((await site.admin.get('/admin')).text).toContain(
    '1 request waits among imports, behind sam: reading a package.',
  );
  ending.abort();
  await both;
  await site.stop();
});
