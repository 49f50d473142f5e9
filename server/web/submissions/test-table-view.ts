// A problem's table, with a row for each test case.

import { SCORE_DECIMALS } from '../../../common/decimals.ts';
import { bytes, earnedPoints, earnedScore, gain, points, value } from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { ShownOutput } from '../../domain/standings/read-outputs.ts';
import { twinsIn } from '../../domain/submissions/twins.ts';
import type { Paged } from '../http/paging.ts';
import type { ProblemState } from './problem-state.ts';
import type { ShownTest, TestWithFeedback } from './shown-tests.ts';
import { toGain } from './test-order.ts';

type Badge = Pick<ShownOutput, 'verdict' | 'isOpenEnded'>;

/** A cell that has only a few words to show, in place of its usual content. */
interface Placeholder {
  kind: 'placeholder';
  words: Text;
}

interface InputCell {
  kind: 'file';
  address: string;
  fileName: string;
  size: Text;
  bytes: number;
  answerAddress: string | null;
  /** Set where outputs are tables. */
  sampleAddress: string | null;
  isChanged: boolean;
}

/** The output that counts. */
interface CountedCell {
  kind: 'output';
  badge: Badge;
  /** A valid output of an open-ended problem shows its value in place of the badge, and can be downloaded. */
  valid: { value: Text; address: string } | null;
  isUnranked: boolean;
  points: Text | null;
}

interface LatestCell {
  badge: Badge & { isWithheld: boolean };
  value: Text | null;
  isUnranked: boolean;
  message: Text;
  detailsAddress: string;
  pictureAddress: string | null;
}

interface UploadCell {
  kind: 'form';
  action: string;
  /** The answer may be typed, as well as sent as a file. */
  isTyped: boolean;
  labelsOutput: boolean;
  asksForSource: boolean;
  takesNote: boolean;
  outputsLeft: Text | null;
}

interface TestRowView {
  name: string;
  isSample: boolean;
  isPersonal: boolean;
  /** The points that it could still add. Empty where there are none, or that is not known. */
  toGain: Text;
  /** Small print under the name. */
  details: Text[];
  input: InputCell | Placeholder;
  counted: CountedCell | Placeholder;
  /** Null where the table has no columns for these. */
  scores: { best: Text; earned: { points: Text; gain: Text } | null } | null;
  latest: LatestCell | null;
  /** Null while uploads are refused. */
  upload: UploadCell | Placeholder | null;
}

export interface TestTableView {
  countedHeading: Text;
  isByGain: boolean;
  showsBest: boolean;
  showsPoints: boolean;
  takesUploads: boolean;
  rows: TestRowView[];
  paging: { page: number; more: boolean; anchor: string };
}

const placeholder = (words: Text): Placeholder => ({ kind: 'placeholder', words });

function detailsOf({ opened }: ProblemState, test: ShownTest): Text[] {
  const details: Text[] = [];
  const twins = test.personal ? undefined : twinsIn(opened.revision).get(test.id);
  const twin = twins?.find(({ testCaseId }) => testCaseId !== test.id);
  if (twin) details.push(say('same input as {test}: answer either', { test: twin.name }));
  if (test.isScored) {
    const scoring = [
      test.group && say('group {group}', { group: test.group }),
      test.maxScore !== null && say('up to {points}', { points: points(test.maxScore) }),
      test.target !== null && say('target {value}', { value: value(test.target) }),
    ];
    details.push(joined(scoring, ', '));
  }
  return details;
}

function inputCell({ address, attempt, isTable }: ProblemState, test: ShownTest): TestRowView['input'] {
  if (test.inputSize === null) return placeholder(attempt ? say('Comes with an attempt') : say('Being made'));
  return {
    kind: 'file',
    address: `${address}/tests/${test.name}/input`,
    fileName: test.inputName,
    size: bytes(test.inputSize),
    bytes: test.inputSize,
    answerAddress: test.answerOpen ? `${address}/tests/${test.name}/answer` : null,
    sampleAddress: isTable ? `${address}/tests/${test.name}/sample-submission.csv` : null,
    isChanged: test.changed,
  };
}

function countedCell({ isOpenEnded, showsBest }: ProblemState, test: ShownTest): TestRowView['counted'] {
  const { standing, own } = test;
  if (!standing) return placeholder(test.latest?.isWithheld ? say('Not known yet') : say('None yet'));
  return {
    kind: 'output',
    badge: { verdict: standing.verdict, isOpenEnded },
    valid:
      isOpenEnded && standing.verdict === 'accepted'
        ? {
            value: value(standing.finalValue ?? standing.value),
            address: `/submissions/${standing.submissionId}/outputs/${test.name}`,
          }
        : null,
    isUnranked: !standing.isRanked,
    points: own && own.points !== null && !showsBest ? earnedPoints(own.points) : null,
  };
}

/** The target stands in for the best value until somebody beats it, though nobody may have reached it. */
function bestInWords({ own, target }: ShownTest): Text {
  if (!own || own.best === null) return '';
  return own.best === target ? say('target {value}', { value: value(target) }) : value(own.best);
}

function scoreCells({ rule, isCompact }: ProblemState, test: ShownTest): TestRowView['scores'] {
  const { own } = test;
  const best = bestInWords(test);
  if (rule.byValue) return { best, earned: null };
  if (!own || own.points === null) return { best, earned: { points: '', gain: '' } };
  const earned = isCompact ? earnedScore(own.points, SCORE_DECIMALS) : earnedScore(own.points);
  return { best, earned: { points: earned, gain: own.gain ? gain(own.gain) : '' } };
}

function latestCell({ isOpenEnded }: ProblemState, { name, latest }: TestWithFeedback): LatestCell | null {
  if (!latest) return null;
  const submission = `/submissions/${latest.submissionId}`;
  return {
    badge: { verdict: latest.verdict, isOpenEnded: latest.isOpenEnded, isWithheld: latest.isWithheld },
    value: isOpenEnded && latest.verdict === 'accepted' ? value(latest.value) : null,
    isUnranked: !latest.isRanked,
    message: latest.message,
    detailsAddress: `${submission}?test=${name}#output-${name}`,
    pictureAddress: latest.picture ? `${submission}/pictures/${name}` : null,
  };
}

export function uploadCell(state: ProblemState, test: ShownTest, hasShortAnswers: boolean): TestRowView['upload'] {
  const { attempt } = state;
  const isSecret = test.kind === 'secret';
  if (state.barrier) return null;
  if (isSecret && attempt && attempt.status !== 'open') return placeholder(say('Only during an attempt'));
  if (isSecret && state.sendsTogether) return placeholder(say('With the others, below'));
  const needsSource = state.opened.contest.sourceRequired;
  return {
    kind: 'form',
    action: `${state.address}/submissions`,
    isTyped: hasShortAnswers && !needsSource,
    labelsOutput: needsSource,
    asksForSource: needsSource && isSecret,
    takesNote: state.isOpenEnded && isSecret,
    outputsLeft:
      test.remaining === null
        ? null
        : say('{outputs, plural, one {# output} other {# outputs}} left', { outputs: test.remaining }),
  };
}

function countedHeading({ counts, opened, showsBest }: ProblemState): Text {
  // Until the release, the best public value stands whatever was chosen.
  if (counts === 'last' || (counts === 'chosen' && opened.contest.thawedAt !== null)) return say('Counts');
  return showsBest ? say('Your best') : say('Best');
}

export function testTableView(
  state: ProblemState,
  { items, page, more }: Paged<TestWithFeedback>,
  hasShortAnswers: boolean,
  isByGain: boolean,
): TestTableView {
  return {
    isByGain,
    countedHeading: countedHeading(state),
    showsBest: state.showsBest,
    showsPoints: state.showsBest && !state.rule.byValue,
    takesUploads: !state.barrier,
    rows: items.map((test) => ({
      name: test.name,
      isSample: test.kind === 'sample',
      isPersonal: test.personal,
      toGain: typeof test.own?.points === 'number' && toGain(test) > 0 ? earnedScore(toGain(test), SCORE_DECIMALS) : '',
      details: detailsOf(state, test),
      input: inputCell(state, test),
      counted: countedCell(state, test),
      scores: state.showsBest ? scoreCells(state, test) : null,
      latest: latestCell(state, test),
      upload: uploadCell(state, test, hasShortAnswers),
    })),
    paging: { page, more, anchor: '#outputs' },
  };
}
