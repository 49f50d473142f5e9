import type { ContestFields } from '../contests/contest-fields.ts';
import type { Verdicts } from '../contests/contests.ts';
import type { Timing } from '../inputs/manage-attempts.ts';
import { PENALTY_MINUTES } from '../standings/icpc.ts';
// A format only fills in settings. Nothing that runs a contest asks which one it has.

export interface Format {
  title: string;
  sentence: string;
  settings: Pick<ContestFields, 'rule'> & Partial<ContestFields>;
  /** For each problem that joins the contest, by when its verdicts are shown. */
  timing?: Partial<Record<Verdicts, Timing>>;
  /** A problem with several test sets joins as one problem for each, and the large ones' verdicts are withheld. */
  splitsTestSets?: true;
  /** A problem opens so many days after the one before it, unless it follows another. */
  daysApart?: number;
  /** And is due so many days after it opens. */
  daysToSolve?: number;
  /** Little is at stake, so its form does not warn that an example's solver is public. */
  suitsExamples?: true;
  /** The settings that its form shows unfolded, besides the name and the times. */
  shows: (keyof ContestFields)[];
}

/** What a format's ways of playing go back to when another is chosen. Who may enter and who sees stay as they are. */
export const PLAIN_PLAY = {
  verdicts: 'immediate',
  counts: null,
  tieBreak: 'last-gain',
  penaltyMinutes: PENALTY_MINUTES,
  submissionsPerDay: null,
  wrongWaitSeconds: null,
  late: null,
  teamSize: 1,
  personalInputs: false,
  sourceRequired: false,
  editor: false,
  staffSeeCode: false,
  hints: false,
} satisfies Partial<ContestFields>;

export const FORMATS: Record<string, Format> = {
  classroom: {
    title: 'Classroom',
    sentence: 'Your class list, points for each test case, hints on wrong answers, and nothing shown to outsiders.',
    settings: {
      rule: 'points',
      entry: 'roster',
      feedback: 'line',
      scoreboard: 'contestants',
      unlisted: true,
      editor: true,
      staffSeeCode: true,
      hints: true,
    },
    suitsExamples: true,
    shows: ['scoreboard'],
  },
  course: {
    title: 'Course',
    sentence:
      'A problem each week, due a week later, with less credit for late work, and a gradebook in place of a scoreboard.',
    settings: {
      rule: 'points',
      entry: 'roster',
      feedback: 'line',
      scoreboard: 'staff',
      unlisted: true,
      editor: true,
      staffSeeCode: true,
      hints: true,
      late: [
        { minutes: 1440, share: 0.8 },
        { minutes: 4320, share: 0.5 },
      ],
    },
    daysApart: 7,
    daysToSolve: 7,
    shows: ['late', 'problems'],
  },
  icpc: {
    title: 'ICPC',
    sentence: 'Most problems solved wins, and ties go to less time, with 20 minutes for each wrong try.',
    settings: { rule: 'icpc' },
    shows: ['freeze', 'entry'],
  },
  olympiad: {
    title: 'Olympiad',
    sentence: 'Partial points, the best output for each test case, and a scoreboard that only staff see.',
    settings: { rule: 'points', entry: 'roster', scoreboard: 'staff', outputsPerTestCase: 50 },
    shows: ['durationMinutes', 'scoreboard', 'outputsPerTestCase'],
  },
  'hash-code': {
    title: 'Hash Code',
    sentence: 'Teams add up their best value on each input, with as many uploads as they like.',
    settings: { rule: 'points', outputsPerTestCase: null, teamSize: 4 },
    shows: ['freeze', 'entry', 'teamSize'],
  },
  heuristic: {
    title: 'Heuristic',
    sentence: 'Each value is measured against the best that anybody has found.',
    settings: { rule: 'relative', outputsPerTestCase: null },
    shows: ['freeze', 'entry', 'counts'],
  },
  prediction: {
    title: 'Prediction',
    sentence: 'Five uploads a day are measured on public rows, and two chosen ones on private rows at the end.',
    settings: { rule: 'value', counts: 'chosen', submissionsPerDay: 5, outputsPerTestCase: null },
    shows: ['submissionsPerDay', 'entry'],
  },
  'hacker-cup': {
    title: 'Hacker Cup',
    sentence: 'Pass the sample, then six minutes for the full input, once; verdicts come after the end.',
    settings: {
      rule: 'points',
      verdicts: 'after-end',
      tieBreak: 'time-sum',
      penaltyMinutes: 0,
      sourceRequired: true,
      outputsPerTestCase: null,
    },
    timing: { 'after-end': { minutes: 6, mostAttempts: 1, sampleFirst: true } },
    shows: ['entry', 'sourceRequired'],
  },
  'code-jam': {
    title: 'Code Jam',
    sentence:
      'Four minutes and a verdict for each try at a small input; one try of eight for a large one, judged after the end.',
    settings: {
      rule: 'points',
      tieBreak: 'last-time',
      penaltyMinutes: 4,
      personalInputs: true,
      sourceRequired: true,
      outputsPerTestCase: null,
    },
    timing: {
      immediate: { minutes: 4, mostAttempts: undefined, sampleFirst: false, sameInput: true },
      'after-end': { minutes: 8, mostAttempts: 1, sampleFirst: false },
    },
    splitsTestSets: true,
    shows: ['entry', 'sourceRequired', 'problems'],
  },
  advent: {
    title: 'Advent calendar',
    sentence:
      'A puzzle opens each day, with inputs of your own, waits after wrong answers, and more points for solving sooner.',
    settings: {
      rule: 'stars',
      personalInputs: true,
      editor: true,
      wrongWaitSeconds: [60, 60, 60, 300, 300, 300, 600, 600, 600, 600, 900],
    },
    daysApart: 1,
    shows: ['entry', 'problems'],
  },
};
