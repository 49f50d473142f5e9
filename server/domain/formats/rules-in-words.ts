import * as format from '../../../common/format.ts';
import type { App } from '../../base/app.ts';
import type { AttemptRules } from '../contests/attempts.ts';
import { attemptRulesOf } from '../contests/attempts.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { prerequisitesOf, problemsOf, verdictsOf } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import { waitsOf } from '../contests/stored-settings.ts';
import type { LateStep } from '../contests/window.ts';
import { latePolicyOf } from '../contests/window.ts';
import { withholdsAny } from '../standings/mask.ts';
import { countsInWords } from '../standings/rule-notes.ts';
import { ruleOf } from '../standings/rules.ts';

const list = new Intl.ListFormat('en-GB');

function verdictWords(
  app: App,
  contest: Contest,
  labels: (has: (problem: ContestProblem) => boolean) => string,
): string | false {
  const isWithheld = (problem: ContestProblem): boolean => verdictsOf(contest, problem) === 'after-end';
  if (!withholdsAny(app, contest)) return false;
  const learn =
    'you learn only that an upload has arrived, until the organisers release the results after the end. Samples are judged at once.';
  return problemsOf(app, contest).every(isWithheld)
    ? `Verdicts are withheld: ${learn}`
    : `For ${labels(isWithheld)}, ${learn}`;
}

function lateWords(steps: LateStep[]): string {
  const each = steps.map(({ minutes, share }) => `${format.percent(share)} up to ${format.length(60 * minutes)} late`);
  return steps.length === 0
    ? 'A problem closes when it is due.'
    : `After a problem is due, an upload earns ${list.format(each)}, and then nothing. It never lowers your score.`;
}

function waitWords(waits: number[]): string | false {
  const [first, last] = [waits[0] ?? 0, waits.at(-1) ?? 0].map(format.length);
  if (waits.length === 0) return false;
  return `After a wrong answer you wait ${first} before the next try at that problem${first === last ? '' : `, and after many ${last}`}.`;
}

/** A contest's rules for its contestants, made from its settings. Before the start they name no problem. */
export function rulesInWords(app: App, contest: Contest): string[] {
  const [rule, problems] = [ruleOf(contest), problemsOf(app, contest)];
  const labels = (has: (problem: ContestProblem) => boolean): string => {
    const chosen = problems.filter(has);
    if (chosen.length === problems.length) return 'every problem';
    return phaseOf(app, contest) === 'scheduled' ? 'some problems' : list.format(chosen.map(({ label }) => label));
  };
  const timers = new Map(problems.map(({ id }) => [id, timerWords(attemptRulesOf(app, contest, id))]));
  const { durationMinutes, freezeAt, outputsPerTestCase: cap, submissionsPerDay: perDay, timeZone } = contest;
  const hidesVerdicts =
    freezeAt !== null || durationMinutes !== null || contest.scoreboard === 'staff' || withholdsAny(app, contest);
  const counting = [...new Set(problems.map((problem) => countsInWords(contest, problem)))];
  const countsFor = (words: string): string =>
    words && `For ${labels((problem) => countsInWords(contest, problem) === words)}: ${words}`;
  return [
    rule.words.explanation,
    problems.some(({ weight }) => weight !== 1) &&
      rule.adjusts === 'score' &&
      'Each problem’s points are multiplied by its weight.',
    ...(counting.length > 1 ? counting.map(countsFor) : [counting[0] ?? countsInWords(contest)]),
    // Whether there are any would tell of hidden verdicts.
    (contest.counts === 'chosen' || (contest.hasFinalValues && !hidesVerdicts)) &&
      'Each output also gets a final value, which is secret until the results are released, and then ranks.',
    verdictWords(app, contest, labels),
    durationMinutes !== null &&
      `You have ${format.length(60 * durationMinutes)} from when you press Start, or until the contest’s end if that is sooner.`,
    problems.some(({ opensAt }) => opensAt !== null) && 'Some problems open later, and their times count from then.',
    problems.some((problem) => prerequisitesOf(problem).length > 0) &&
      'Some problems open once you have solved others.',
    contest.teamSize > 1 && `A team has up to ${contest.teamSize} members, who share its results, limits and messages.`,
    problems.some(({ dueAt }) => dueAt !== null) && lateWords(latePolicyOf(contest)),
    ...[...new Set(timers.values())].map(
      (timer) => timer && `For ${labels(({ id }) => timers.get(id) === timer)}, ${timer}`,
    ),
    contest.personalInputs && 'You may get inputs of your own, which nobody else’s output fits.',
    waitWords(waitsOf(contest)),
    perDay !== null &&
      `You may make ${format.count(perDay, 'upload')} a day for each problem. A day starts at midnight, ${timeZone} time.`,
    rule.capsOutputs && cap !== null && `You may send ${format.count(cap, 'output')} for each test case.`,
    contest.sourceRequired && 'Send your program with each upload. It is never run.',
    {
      public: 'Anybody can see the scoreboard.',
      contestants: 'Only contestants see the scoreboard.',
      staff: 'Only the organisers see the scoreboard.',
    }[contest.scoreboard],
    durationMinutes !== null && contest.scoreboard !== 'staff' && 'It opens when the last clock ends.',
    contest.aliases && contest.scoreboard !== 'staff' && 'It shows aliases in place of names.',
    freezeAt !== null && `From ${format.time(freezeAt, timeZone)} it shows no new results.`,
  ].flatMap((sentence) => sentence || []);
}

function timerWords(rules: AttemptRules | null): string {
  if (!rules) return '';
  const limit = rules.mostAttempts === null ? '' : ` You get ${format.count(rules.mostAttempts, 'attempt')}.`;
  return `taking the secret input starts a timer of ${format.length(rules.seconds)}.${limit}${rules.sampleFirst ? ' Pass the samples first.' : ''}`;
}
