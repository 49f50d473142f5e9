// The admin's first page: is judging healthy, and what needs attention?

import { DateTime } from 'luxon';
import { count, duration, time } from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import { lastBackupAt } from '../../base/storage/backup/last-backup.ts';
import { freeBytes, LOW_DISK_BYTES } from '../../base/storage/disk.ts';
import { openLessons } from '../../domain/contests/lessons.ts';
import { type NeedingAttention, needingAttention } from '../../domain/operations/attention.ts';
import { type FirstSteps, firstStepsOf } from '../../domain/operations/first-steps.ts';
import { backlogAge, healthOf, jobsOwed, judgeErrorCount, judgingState } from '../../domain/operations/health.ts';
import { submissionsOpenTo } from '../../domain/submissions/opened-submission.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { READY_LINKS, type ReadyLink } from '../lessons/new-lesson-view.ts';
import { type SuspicionView, suspicionView } from '../rejudging/suspicion-view.ts';

const MAX_RECENT_SUBMISSIONS = 10;
const MAX_OPEN_LESSONS = 5;
const MAX_SUSPICIONS_PER_PROBLEM = 5;
/** Long enough that a nightly backup is never late. */
const MAX_BACKUP_AGE_MS = 2 * 24 * 3600_000;

type Step = 'try' | 'write' | 'create' | 'open' | 'invite' | 'run';

interface FirstStepsView extends Pick<FirstSteps, 'contest' | 'unfinished'> {
  steps: { name: Step; isDone: boolean; isNext: boolean }[];
}

interface FiguresView {
  judging: { words: string; tone: string; queue: string };
  workers: { total: number; note: string };
  backlog: { jobs: string; note: string };
  disk: { free: number; isLow: boolean };
  backup: { age: string; isOverdue: boolean } | null;
}

interface AttentionView extends Omit<NeedingAttention, 'suspected'> {
  suspicions: SuspicionView[];
  lacksIsolation: boolean;
  judgeErrorCount: number;
  isEmpty: boolean;
}

export interface OverviewView extends Page {
  lessons: { ready: ReadyLink[]; open: { href: string; name: string; start: string }[] };
  firstSteps: FirstStepsView | null;
  figures: FiguresView;
  attention: AttentionView;
  recent: ReturnType<typeof submissionsOpenTo>;
}

function nextStep({ contest, contestants, isPrivate, ownProblem, tried, unfinished }: FirstSteps): Step {
  if (contest && isPrivate) return 'open';
  if (contest) return contestants ? 'run' : 'invite';
  // The examples will do for a first contest, so writing comes next only if a problem was begun and has no test cases.
  if (unfinished) return 'write';
  return ownProblem || tried ? 'create' : 'try';
}

export function firstStepsView(done: FirstSteps): FirstStepsView {
  const { contest, unfinished } = done;
  const steps: [Step, boolean][] = [
    ['try', done.tried],
    ['write', done.ownProblem],
    ['create', contest !== null],
    ['open', !done.isPrivate],
    ['invite', done.contestants],
    ['run', false],
  ];
  const next = nextStep(done);
  return { contest, unfinished, steps: steps.map(([name, isDone]) => ({ name, isDone, isNext: name === next })) };
}

/** Only a judge behind a proxy is expected to have backups. A teacher's laptop is never reminded. */
function backupView({ settings, clock }: App): FiguresView['backup'] {
  const takenAt = lastBackupAt(settings.dataFolder);
  if (takenAt === null) return settings.behindProxy ? { age: 'None yet', isOverdue: true } : null;
  const now = clock();
  const age =
    now - takenAt < 60_000
      ? null
      : DateTime.fromMillis(takenAt).toRelative({ base: DateTime.fromMillis(now), locale: 'en' });
  return { age: age ?? 'Just now', isOverdue: settings.behindProxy && now - takenAt > MAX_BACKUP_AGE_MS };
}

function figuresView(app: App, { blockages }: NeedingAttention): FiguresView {
  const health = healthOf(app);
  const isOnRedis = health.queue === 'redis';
  const hosts = [...new Set(app.dispatcher.workers().map(({ host }) => host))].join(', ');
  const noWorker = `${isOnRedis ? 'Redis may be down: linejudge doctor tells. ' : ''}Uploads are kept until one is back.`;
  const jobs = jobsOwed(app);
  const free = freeBytes(app.settings.dataFolder);
  return {
    judging: { ...judgingState(health, blockages), queue: isOnRedis ? 'BullMQ on Redis' : 'Embedded queue' },
    workers: { total: health.workers, note: hosts || noWorker },
    backlog: {
      jobs: count(jobs, 'job'),
      note: jobs > 0 ? `The oldest has waited ${duration(backlogAge(app))}.` : 'Nothing is waiting.',
    },
    disk: { free, isLow: free < LOW_DISK_BYTES },
    backup: backupView(app),
  };
}

function attentionView(call: Call, attention: NeedingAttention): AttentionView {
  const { suspected, ...lists } = attention;
  const lacksIsolation = call.app.dispatcher.workers().some(({ isolated }) => !isolated);
  return {
    ...lists,
    suspicions: suspected.flatMap(({ problem, found }) =>
      found.slice(0, MAX_SUSPICIONS_PER_PROBLEM).map((suspicion) => suspicionView(call, problem, suspicion)),
    ),
    lacksIsolation,
    judgeErrorCount: judgeErrorCount(call.app),
    isEmpty: !lacksIsolation && Object.values(attention).flat().length === 0,
  };
}

export async function overviewView(call: Call): Promise<OverviewView> {
  const { app, user } = call;
  const attention = await needingAttention(app);
  const firstSteps = firstStepsOf(app);
  return {
    title: 'Overview',
    busy: true,
    awaited: attention.asked.reduce((sum, { questions }) => sum + questions, 0),
    lessons: {
      ready: READY_LINKS,
      open: openLessons(app, MAX_OPEN_LESSONS).map(({ slug, name, startAt, timeZone }) => ({
        start: time(startAt, timeZone),
        href: `/admin/contests/${slug}/lesson`,
        name,
      })),
    },
    firstSteps: firstSteps && firstStepsView(firstSteps),
    figures: figuresView(app, attention),
    attention: attentionView(call, attention),
    recent: submissionsOpenTo(app, user, {}, MAX_RECENT_SUBMISSIONS, 0),
  };
}
