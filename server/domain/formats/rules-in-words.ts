import * as said from '../../../common/words/quantities.ts';
import { joined, listed, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { type AttemptRules, attemptRulesOf } from '../contests/attempts.ts';
import { type Contest, type ContestProblem, problemsOf, verdictsOf } from '../contests/contests.ts';
import type { LateStep } from '../contests/late-policy.ts';
import { hasOnlyPublicRows } from '../contests/public-rows.ts';
import { phaseOf } from '../contests/schedule.ts';
import { withholdsAny } from '../standings/mask.ts';
import { countsInWords } from '../standings/rule-notes.ts';
import { outputCap, rulePlayed } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';

type Labels = (has: (problem: ContestProblem) => boolean) => Text;

function verdictWords(app: App, contest: Contest, labels: Labels): Text | false {
  const isWithheld = (problem: ContestProblem): boolean => verdictsOf(contest, problem) === 'after-end';
  if (!withholdsAny(app, contest)) return false;
  const told = problemsOf(app, contest).every(isWithheld)
    ? say(
        'Verdicts are withheld: you learn only that an upload has arrived, until the organisers release the results after the end.',
      )
    : say(
        'For {problems}, you learn only that an upload has arrived, until the organisers release the results after the end.',
        { problems: labels(isWithheld) },
      );
  return joined([told, say('Samples are judged at once.')]);
}

function lateWords(steps: LateStep[]): Text {
  const each = steps.map(({ minutes, share }) =>
    say('{share} up to {length} late', { share: said.percent(share), length: said.length(60 * minutes) }),
  );
  return steps.length === 0
    ? say('A problem closes when it is due.')
    : say('After a problem is due, an upload earns {shares}, and then nothing. It never lowers your score.', {
        shares: listed(each),
      });
}

function waitWords(waits: number[]): Text | false {
  if (waits.length === 0) return false;
  const lengths = { first: said.length(waits[0] ?? 0), last: said.length(waits.at(-1) ?? 0) };
  return waits[0] === waits.at(-1)
    ? say('After a wrong answer you wait {first} before the next try at that problem.', lengths)
    : say('After a wrong answer you wait {first} before the next try at that problem, and after many {last}.', lengths);
}

function timerWords({ seconds, mostAttempts, sampleFirst }: AttemptRules, problems: Text): Text {
  return joined([
    say('For {problems}, taking the secret input starts a timer of {length}.', {
      problems,
      length: said.length(seconds),
    }),
    mostAttempts !== null &&
      say('You get {attempts, plural, one {# attempt} other {# attempts}}.', { attempts: mostAttempts }),
    sampleFirst && say('Pass the samples first.'),
  ]);
}

function capWords(app: App, contest: Contest, labels: Labels): Text | false {
  const capOf = (problem: ContestProblem): number | null => outputCap(contest, testSetFacts(app, problem, contest));
  const problems = problemsOf(app, contest);
  const cap = outputCap(contest, { isOpenEnded: false });
  const capped = problems.filter(capOf);
  if (cap === null || (capped.length === 0 && problems.length > 0)) return false;
  const rule = say('You may send {cap, plural, one {# output} other {# outputs}} for each test case.', { cap });
  return capped.length === problems.length
    ? rule
    : say('For {problems}: {rule}', { problems: labels((problem) => capped.includes(problem)), rule });
}

const BOARD_WORDS = {
  public: say('Anybody can see the scoreboard.'),
  contestants: say('Only contestants see the scoreboard.'),
  staff: say('Only the organisers see the scoreboard.'),
};

/** A contest's rules for its contestants, made from its settings. Before the start they name no problem. */
export function rulesInWords(app: App, contest: Contest): Text[] {
  const rule = rulePlayed(app, contest);
  const problems = problemsOf(app, contest);
  const labels: Labels = (has) => {
    const chosen = problems.filter(has);
    if (chosen.length === problems.length) return say('every problem');
    return phaseOf(app, contest) === 'scheduled' ? say('some problems') : listed(chosen.map(({ label }) => label));
  };
  const timerOf = ({ id }: ContestProblem): AttemptRules | null => attemptRulesOf(app, contest, id);
  const timerKey = (timer: AttemptRules | null): string =>
    `${timer?.seconds} ${timer?.mostAttempts} ${timer?.sampleFirst}`;
  const timers = new Map(problems.map(timerOf).map((timer) => [timerKey(timer), timer]));
  const { durationMinutes, freezeAt, submissionsPerDay: perDay, timeZone } = contest;
  const hidesVerdicts =
    freezeAt !== null || durationMinutes !== null || contest.scoreboard === 'staff' || withholdsAny(app, contest);
  const isAllPublic = problems.length > 0 && problems.every((problem) => hasOnlyPublicRows(app, problem));
  const counting = [...new Set(problems.map((problem) => countsInWords(app, contest, problem)))];
  const countsFor = (rule: Text): Text =>
    rule &&
    say('For {problems}: {rule}', {
      problems: labels((problem) => countsInWords(app, contest, problem) === rule),
      rule,
    });
  return [
    rule.words.explanation,
    problems.some(({ weight }) => weight !== 1) &&
      rule.adjusts === 'score' &&
      say('Each problem’s points are multiplied by its weight.'),
    ...(counting.length > 1 ? counting.map(countsFor) : [counting[0] ?? countsInWords(app, contest)]),
    // Whether there are any would tell of hidden verdicts.
    ((contest.counts === 'chosen' && !isAllPublic) || (contest.hasFinalValues && !hidesVerdicts)) &&
      say('Each output also gets a final value, which is secret until the results are released, and then ranks.'),
    verdictWords(app, contest, labels),
    durationMinutes !== null &&
      say('You have {length} from when you press Start, or until the contest’s end if that is sooner.', {
        length: said.length(60 * durationMinutes),
      }),
    problems.some(({ opensAt }) => opensAt !== null) &&
      say('Some problems open later, and their times count from then.'),
    problems.some((problem) => problem.follows.length > 0) && say('Some problems open once you have solved others.'),
    contest.teamSize > 1 &&
      say(
        'A team has up to {size, plural, one {# member} other {# members}}, who share its results, limits and messages.',
        { size: contest.teamSize },
      ),
    problems.some(({ dueAt }) => dueAt !== null) && lateWords(contest.late),
    ...[...timers].map(
      ([key, timer]) =>
        timer &&
        timerWords(
          timer,
          labels((problem) => timerKey(timerOf(problem)) === key),
        ),
    ),
    contest.personalInputs && say('You may get inputs of your own, which nobody else’s output fits.'),
    waitWords(contest.wrongWaitSeconds),
    perDay !== null &&
      say(
        'You may make {uploads, plural, one {# upload} other {# uploads}} a day for each problem. A day starts at midnight, {timeZone} time.',
        { uploads: perDay, timeZone },
      ),
    capWords(app, contest, labels),
    contest.sourceRequired && say('Send your program with each upload. It is never run.'),
    BOARD_WORDS[contest.scoreboard],
    durationMinutes !== null && contest.scoreboard !== 'staff' && say('It opens when the last clock ends.'),
    contest.aliases && contest.scoreboard !== 'staff' && say('It shows aliases in place of names.'),
    freezeAt !== null && say('From {time} it shows no new results.', { time: said.time(freezeAt, timeZone) }),
  ].flatMap((sentence) => sentence || []);
}
