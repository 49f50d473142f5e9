import { expect, it, onTestFinished, vi } from 'vitest';
import { checkCredentials } from '../../server/domain/accounts/sign-in.ts';
import { throttled } from '../../server/domain/accounts/throttle.ts';
import { judgeForFile } from '../support/judge.ts';

const { app, admin } = await judgeForFile();

it('an address that is past its tries gains nothing by passwords that are shaped like a slip', async () => {
  await admin.newContestant('ada');
  // With the clock stopped, the tries that wait their turn stay in the queue.
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const address = '127.0.0.1';
  const wrong = () => Promise.reject(new Error('wrong'));
  const tries = Array.from({ length: 3101 }, (_, n) =>
    throttled(app, { address, account: `${n}` }, wrong).catch(() => {}),
  );
  await tries.at(-1);
  const signIn = checkCredentials(app, { address, client: null }, { username: 'ada', password: 'aaaa-bbbb-cccc' });
  await expect(signIn).rejects.toMatchObject({ code: 'too-many-tries' });
});
