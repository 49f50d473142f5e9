// A submission's outputs beside their sender's best earlier ones, or beside those of another submission.

import { queryWith } from '../../../common/format.ts';
import { groupedBy } from '../../../common/grouped-by.ts';
import { isMany } from '../../../common/many.ts';
import { beats, type Objective } from '../../../common/values.ts';
import { isValid } from '../../../common/verdict.ts';
import { time, value, valueChange } from '../../../common/words/quantities.ts';
import { joined, own, say, type Text } from '../../../common/words/say.ts';
import { viewerOf } from '../../domain/standings/mask.ts';
import {
  type ListedOutput,
  outputsOfSubmission,
  outputsOnProblem,
  type ShownOutput,
} from '../../domain/standings/read-outputs.ts';
import { listSubmissions, type Submission } from '../../domain/standings/read-submissions.ts';
import type { OpenedSubmission } from '../../domain/submissions/opened-submission.ts';
import { queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';

const MAX_OFFERED = 200;
const OUTCOMES = ['rejected', 'worse', 'better', 'same', 'new'] as const;

export interface Compared {
  output: ShownOutput;
  /** Null if there is nothing to compare it with. */
  other: ListedOutput | null;
  outcome: (typeof OUTCOMES)[number];
}

export interface Comparison {
  /** In the order of their outcomes, with the largest changes first. */
  cases: Compared[];
  /** Null if the contestant has no other submission. */
  form: { chosen: string; options: Text[][]; tally: Text; otherHeading: Text } | null;
}

const shownValue = ({ verdict, value: measured }: ListedOutput): number => (isValid(verdict) ? measured : Number.NaN);

function outcomeOf(objective: Objective, output: ShownOutput, other: ListedOutput | null): Compared['outcome'] {
  if (output.verdict && !isValid(output.verdict)) return 'rejected';
  if (!output.verdict || !other?.verdict) return 'new';
  const mine = shownValue(output);
  const theirs = shownValue(other);
  return beats(objective, mine, theirs) ? 'better' : beats(objective, theirs, mine) ? 'worse' : 'same';
}

const sizeOf = ({ output, other }: Compared): number =>
  (other && Math.abs(shownValue(output) - shownValue(other)) / (Math.abs(other.value) || 1)) || 0;

function optionFor({ id, note, submittedAt, contest }: Submission): Text[] {
  return [
    `${id}`,
    joined([say('No. {id}', { id }), note ? own(note.slice(0, 40)) : time(submittedAt, contest.timeZone)], ' · '),
  ];
}

function othersOf({ app, user }: Call, { contest, contestantId, problemId, id }: Submission): Submission[] {
  const viewer = viewerOf(user, contest, 'owner');
  return listSubmissions(app, () => viewer, { contestantId, problemId }, MAX_OFFERED, 0).filter(
    (other) => other.id !== id && !other.sourceFor && other.hasSecret === 1,
  );
}

/** Totals and tallies leave the samples out, unless a submission has nothing else. */
export function countsAmong(outputs: ListedOutput[]): (output: ListedOutput) => boolean {
  const hasSecret = outputs.some(({ kind }) => kind === 'secret');
  return ({ kind }) => kind === 'secret' || !hasSecret;
}

/** By test case, the outputs of the `chosen` submission, or else the valid ones that were sent earlier. */
function candidatesFor(
  { app, user }: Call,
  submission: Submission,
  chosen: number | undefined,
): Map<number, ListedOutput[]> {
  const { contest, contestantId, problemId, id } = submission;
  const viewer = viewerOf(user, contest, 'owner');
  const whose = { contestId: contest.id, contestantId, problemId };
  const outputs = chosen
    ? outputsOfSubmission(app, contest, viewer, chosen)
    : [...outputsOnProblem(app, contest, viewer, whose).values()]
        .flat()
        .filter(({ submissionId, verdict }) => submissionId < id && isValid(verdict));
  return groupedBy(outputs, ({ testCaseId }) => testCaseId);
}

export function comparisonOf(call: Call, { submission, outputs }: OpenedSubmission, objective: Objective): Comparison {
  const { request } = call;
  const isWorthIt = submission.verdict !== null && (submission.isOpenEnded || isMany(outputs.length));
  const others = isWorthIt ? othersOf(call, submission) : [];
  const chosen = others.find((other) => `${other.id}` === queryText(request, 'with'))?.id;
  const candidates = others.length > 0 ? candidatesFor(call, submission, chosen) : null;
  const cases = outputs.map((output): Compared => {
    const other = (candidates?.get(output.testCaseId) ?? [])
      .filter(({ inputHash }) => inputHash === output.inputHash)
      .reduce<ListedOutput | null>(
        (best, next) => (!best || beats(objective, next.value, best.value) ? next : best),
        null,
      );
    return { output, other, outcome: outcomeOf(objective, output, other) };
  });
  const counts = countsAmong(outputs);
  const counted = cases.filter(({ output }) => counts(output));
  const countOf = (...wanted: Compared['outcome'][]): number =>
    counted.filter(({ other, outcome }) => other && isValid(other.verdict) && wanted.includes(outcome)).length;
  const better = counted.filter(({ outcome }) => outcome === 'better').length;
  return {
    cases: cases.sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome) || sizeOf(b) - sizeOf(a)),
    form: candidates && {
      chosen: `${chosen ?? ''}`,
      options: [['', say('Your best before this one')], ...others.map(optionFor)],
      otherHeading: chosen ? say('No. {id}', { id: chosen }) : say('Best before'),
      tally: say('Better: {better, number}. Worse: {worse, number}. The same: {same, number}.', {
        better,
        worse: countOf('worse', 'rejected'),
        same: countOf('same'),
      }),
    },
  };
}

export interface CaseRow {
  name: string;
  address: string;
  isShown: boolean;
  outcome: Compared['outcome'];
  /** Each has a `value` to show in place of its verdict, where it is valid and open-ended. */
  sides: ((Pick<ListedOutput, 'verdict' | 'isOpenEnded' | 'isWithheld'> & { value: Text }) | null)[];
  change: Text;
}

/** `shown` is the one case that has a card, where not all do. */
export function caseRow({ request }: Call, { output, other, outcome }: Compared, shown: Compared | undefined): CaseRow {
  const { name } = output;
  const change = other ? shownValue(output) - shownValue(other) : 0;
  return {
    name,
    address: shown ? `${queryWith(request.query, { test: name })}#case-${name}` : `#output-${name}`,
    isShown: shown?.output === output,
    outcome,
    sides: [output, other].map(
      (one) => one && { ...one, value: one.isOpenEnded && isValid(one.verdict) ? value(one.value) : '' },
    ),
    change: change ? valueChange(change) : '',
  };
}
