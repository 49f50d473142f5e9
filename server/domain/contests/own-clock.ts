import { own, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { conflict, Refusal } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { contestBarrier } from './access.ts';
import { contestantOf, enter } from './contestants.ts';
import type { Contest } from './contests.ts';
import { shownName } from './practice.ts';
import { isUnderWay } from './window.ts';
export function startClock(app: App, contest: Contest, user: User): Promise<void> {
  return app.db.sharedTransaction(() => {
    const now = app.clock();
    const contestant = contestantOf(app, contest.id, user.id);
    if (contest.durationMinutes === null)
      throw conflict(say('This contest has one clock for everybody, so there is none to start.'));
    if (contestant?.startedAt) return;
    const barrier = contestBarrier(app, contest, user, contestant);
    if (barrier && barrier.code !== 'clock-not-started') throw barrier;
    if (!isUnderWay(contest, now))
      throw new Refusal(
        403,
        'contest-over',
        say('A clock can be started only while {contest} runs.', { contest: own(shownName(contest)) }),
      );
    const contestantId = enter(app, contest, user);
    app.db.run('UPDATE contestants SET started_at = ? WHERE id = ?', now, contestantId);
  });
}
