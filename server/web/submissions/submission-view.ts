import { extname } from 'node:path';
import { isMany } from '../../../common/many.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { isValid } from '../../../common/verdict.ts';
import { earnedPoints, percent, time, value } from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { letOthersIn } from '../../base/in-slices.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { problemsOf } from '../../domain/contests/contests.ts';
import { revisionPlayed } from '../../domain/contests/revision-played.ts';
import { objectiveOf } from '../../domain/problems/model.ts';
import { problemById } from '../../domain/problems/problems.ts';
import { type ShownCode, shownCode } from '../../domain/problems/shown-code.ts';
import { inListOrder } from '../../domain/problems/test-names.ts';
import { visualiserFaultsOf } from '../../domain/problems/visualiser-faults.ts';
import { maskFor, viewerOf } from '../../domain/standings/mask.ts';
import { type ShownOutput, withFeedback } from '../../domain/standings/read-outputs.ts';
import type { Submission } from '../../domain/standings/read-submissions.ts';
import { ruleOf } from '../../domain/standings/rules.ts';
import { mayStillChoose, offersChoice } from '../../domain/submissions/choose.ts';
import type { OpenedSubmission } from '../../domain/submissions/opened-submission.ts';
import { progressOf } from '../../domain/submissions/progress.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { mapPage, type Paged, pageOf, queryText } from '../http/paging.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { type CaseRow, type Compared, type Comparison, caseRow, comparisonOf } from './comparison-view.ts';
import { type JudgingView, judgingView, nextLookAt } from './judging-view.ts';
import { guessIn } from './puzzle-view.ts';
import { type Figure, totalsOf } from './total-view.ts';

const SOURCE_BYTES_SHOWN = 64 * 1024;
const CASES_ON_A_PAGE = 200;

interface Note {
  id: string;
  isWarning?: true;
  words: Text;
}

interface OutputView {
  output: ShownOutput;
  tags: Text[];
  /** Null while the problem is closed. `download` is null once the output is erased. */
  files: { download: { address: string; label: Text } | null; inputAddress: string } | null;
  /** The output's own picture, and then that of the output which it is compared with. */
  pictures: { address: string; caption: Text }[];
  /** Only staff are told. */
  visualiserFault: string | null;
  hints: Text[];
  /** The line at which the output first differs. */
  wrongLine: { intro: Text; text: string } | null;
  /** Why the page does not show where the output is wrong. */
  whyNoDifference: Text | null;
}

export interface SubmissionView extends Page {
  submission: Submission;
  problemAddress: string;
  /** What follows the contestant's name: who sent the submission, when, and how it counts. */
  byline: Text;
  notes: Note[];
  /** The form that chooses the submission for the final ranking, or takes that back. */
  choice: { action: string; value: 'yes' | 'no'; label: Text } | null;
  /** Staff's form that sets the submission aside, or lets it count again. */
  overrule: { isSetAside: boolean; action: string; adjustAddress: string } | null;
  judging: JudgingView | null;
  totals: Figure[];
  /** One invalid output among many does not brand them all, so the tally takes the verdict's place. */
  isTallied: boolean;
  compare: Comparison['form'];
  /** Null where each output has a card, and there is nothing to compare. */
  table: Paged<CaseRow> | null;
  /** Of many outputs, only the one that is chosen in the table. */
  outputs: OutputView[];
  /** `code` is null where the file is not text. */
  source: { address: string; label: Text; code: ShownCode | null } | null;
  /** Set in a puzzle, whose page shows it in place of `outputs`. */
  guess: { text: string; remarks: Text[] } | null;
}

const NO_DIFFERENCE = say('This contest does not say where an output is wrong. A sample always shows the difference.');

const downloadLabel = (file: Text): Text => say('Download <bdi>{file}</bdi>', { file });

function bylineOf({ sender, senderName, username, submittedAt, contest, ranked, share }: Submission): Text {
  const sentBy = sender !== username && joined([', ', say('sent by <bdi>{name}</bdi>', { name: senderName })], '');
  const facts = [
    time(submittedAt, contest.timeZone),
    !ranked && say('unranked'),
    share < 1 && say('late, so it earns {share}', { share: percent(share) }),
  ];
  return joined([sentBy, ' · ', joined(facts, ' · ')], '');
}

function notesOn({ submission, closure }: OpenedSubmission): Note[] {
  const { setAside, sourceFor, sourceCorrectedIn } = submission;
  const linkTo = (id: number): { a: string; id: number } => ({ a: `/submissions/${id}`, id });
  const notes: Note[] = [];
  if (setAside) {
    const words = say('It is set aside, and counts for nothing. The reason: <bdi>{reason}</bdi>', { reason: setAside });
    notes.push({ id: 'set-aside', isWarning: true, words });
  }
  if (sourceFor) {
    const words = say('This only brings a new program for <a>submission {id}</a>.', linkTo(sourceFor));
    notes.push({ id: 'source-for', words });
  } else if (sourceCorrectedIn) {
    const words = say('A new program for it came with <a>submission {id}</a>.', linkTo(sourceCorrectedIn));
    notes.push({ id: 'source-corrected', words });
  }
  if (closure) notes.push({ id: 'closed', words: closure.words });
  if (submission.isWithheld) {
    const words = say(
      'It has arrived and could be read. Its verdict is shown once the organisers release the results.',
    );
    notes.push({ id: 'withheld', words });
  }
  return notes;
}

function tagsOf(output: ShownOutput, scoresTestCases: boolean): Text[] {
  const tags: Text[] = [];
  if (output.isOpenEnded) {
    if (output.verdict === 'accepted') tags.push(say('value {value}', { value: value(output.value) }));
  } else if (scoresTestCases && output.verdict && output.kind === 'secret') tags.push(earnedPoints(output.score));
  if (output.finalValue !== null) tags.push(say('final value {value}', { value: value(output.finalValue) }));
  return tags;
}

function picturesOf(
  { app, user }: Call,
  { submission, closure }: OpenedSubmission,
  { output, other }: Compared,
): OutputView['pictures'] {
  const { contest } = submission;
  const beside = other && !closure ? withFeedback(app, contest, viewerOf(user, contest, 'owner'), [other]) : [];
  return (output.picture ? [output, ...beside] : [])
    .filter(({ picture }) => picture)
    .map(({ submissionId: id, name, verdict, isOpenEnded, value: measured }) => ({
      address: `/submissions/${id}/pictures/${name}`,
      caption: joined(
        [say('No. {id}', { id }), isOpenEnded && isValid(verdict) && say('value {value}', { value: value(measured) })],
        ' · ',
      ),
    }));
}

function outputView(call: Call, opened: OpenedSubmission, compared: Compared, fault?: string): OutputView {
  const { submission, closure } = opened;
  const { output } = compared;
  const { contest } = submission;
  const { name, place, verdict } = output;
  const home = `/submissions/${submission.id}`;
  const label = downloadLabel(output.fileName === 'pasted text' ? say('pasted text') : output.fileName);
  const download = output.outputHash ? { address: `${home}/outputs/${name}`, label } : null;
  const hints: Text[] = [];
  if (verdict === 'presentation-error') hints.push(say('This costs no try.'));
  if (output.repeated) hints.push(say('This output had been sent before, so it costs nothing.'));
  const isUnexplained = verdict === 'wrong-answer' && contest.feedback === 'verdict' && !output.message && !closure;
  return {
    output,
    tags: tagsOf(output, ruleOf(contest).scoresTestCases && !ruleOf(contest).byValue),
    files: closure ? null : { download, inputAddress: `${home}/inputs/${name}` },
    pictures: picturesOf(call, opened, compared),
    visualiserFault: fault ?? null,
    hints,
    wrongLine:
      place && place.text !== null
        ? {
            intro: say('Line {line, number} of your output, where a space is shown as · and a tab as →:', {
              line: place.line,
            }),
            text: place.text,
          }
        : null,
    whyNoDifference: isUnexplained ? NO_DIFFERENCE : null,
  };
}

async function guessView(
  app: App,
  { submission, outputs: [output] }: OpenedSubmission,
): Promise<SubmissionView['guess']> {
  if (!output || !problemById(app, submission.problemId).isPuzzle) return null;
  const repeat = output.repeated ? say('This answer had been sent before, so it costs nothing.') : '';
  return { text: await guessIn(app, output), remarks: [output.message, repeat, output.adminMessage] };
}

async function sourceView({ app, response, user }: Call, submission: Submission): Promise<SubmissionView['source']> {
  const { id, contest, sourceHash, sourceName } = submission;
  if (!sourceHash) return null;
  const head = await readHead(app.blobs.pathOf(sourceHash), SOURCE_BYTES_SHOWN).catch(() => null);
  const language = extname(sourceName ?? '').slice(1);
  const asker = { group: `contest ${contest.slug}`, member: user.username, client: response };
  return {
    address: `/submissions/${id}/source`,
    label: downloadLabel(sourceName ?? ''),
    code: head && !notTextReason(head) ? await shownCode(app, { text: head.toString(), language }, asker) : null,
  };
}

function choiceForm({ id, isChosen }: Submission): SubmissionView['choice'] {
  const action = `/submissions/${id}/chosen`;
  return isChosen
    ? { action, value: 'no', label: say('Do not count it as chosen') }
    : { action, value: 'yes', label: say('Choose it for the final ranking') };
}

function overruleForm({ id, setAside, contest, username }: Submission): SubmissionView['overrule'] {
  return {
    isSetAside: Boolean(setAside),
    action: `/admin/submissions/${id}/${setAside ? 'count-again' : 'set-aside'}`,
    adjustAddress: `/admin/contests/${contest.slug}/contestants/${username}`,
  };
}

export async function submissionView(call: Call, opened: OpenedSubmission): Promise<SubmissionView> {
  const { app, user } = call;
  const { submission } = opened;
  const { id, contest } = submission;
  const frame = contestFrame(call, contest);
  const owner = submission.contestantId === frame.contestant?.id ? frame.contestant : null;
  const { showsFaults } = maskFor(contest, viewerOf(user, contest, 'owner'));
  const faults = showsFaults ? visualiserFaultsOf(app, id) : null;
  const isChoosable = offersChoice(app, submission) && submission.hasSecret && !submission.sourceFor;
  const problem = problemsOf(app, contest).find((one) => one.id === submission.problemId);
  const objective = (problem && objectiveOf(revisionPlayed(app, problem).rules)) ?? 'max';
  const { cases, form: compare } = comparisonOf(call, opened, objective);
  const isLong = isMany(cases.length);
  const listed = pageOf(call.request, cases, CASES_ON_A_PAGE);
  const wanted = cases.find(({ output }) => output.name === queryText(call.request, 'test'));
  const carded = isLong
    ? [wanted ?? listed.items[0] ?? (cases[0] as Compared)]
    : cases.toSorted((a, b) => inListOrder(a.output, b.output));
  const judging = judgingView(progressOf(app, submission));
  // The comparison and the totals each read the contestant's whole history.
  if (compare) await letOthersIn();
  return {
    title: say('Submission {id}', { id }),
    frame,
    // Staff get no live events about another contestant's submission, so their page has to poll.
    busy: submission.verdict === null && !submission.isWithheld && !owner,
    changesAt: judging ? nextLookAt(app) : undefined,
    judging,
    totals: await totalsOf(call, opened),
    isTallied: isLong && submission.accepted > 0 && submission.verdict === 'wrong-answer',
    compare,
    table: isLong || compare ? mapPage(listed, (one) => caseRow(call, one, isLong ? carded[0] : undefined)) : null,
    submission,
    problemAddress: `/contests/${contest.slug}/problems/${submission.problemSlug}#outputs`,
    byline: bylineOf(submission),
    notes: notesOn(opened),
    choice: isChoosable && owner && mayStillChoose(app, owner, submission) ? choiceForm(submission) : null,
    overrule: may(user, 'organise', contest) ? overruleForm(submission) : null,
    outputs: carded.map((one) => outputView(call, opened, one, faults?.get(one.output.testCaseId))),
    source: await sourceView(call, submission),
    guess: await guessView(app, opened),
  };
}
