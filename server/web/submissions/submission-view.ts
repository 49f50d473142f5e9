import { extname } from 'node:path';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { percent, points, time, value } from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { problemById } from '../../domain/problems/problems.ts';
import { type ShownCode, shownCode } from '../../domain/problems/shown-code.ts';
import { visualiserFaultsOf } from '../../domain/problems/visualiser-faults.ts';
import { maskFor, viewerOf } from '../../domain/standings/mask.ts';
import type { ShownOutput } from '../../domain/standings/read-outputs.ts';
import type { Submission } from '../../domain/standings/read-submissions.ts';
import { ruleOf } from '../../domain/standings/rules.ts';
import { mayStillChoose } from '../../domain/submissions/choose.ts';
import type { OpenedSubmission } from '../../domain/submissions/opened-submission.ts';
import { contestFrame } from '../http/contest-frame.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { guessIn } from './puzzle-view.ts';

const SOURCE_BYTES_SHOWN = 64 * 1024;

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
  pictureAddress: string | null;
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
  } else if (scoresTestCases && output.verdict && output.kind === 'secret') tags.push(points(output.score));
  if (output.finalValue !== null) tags.push(say('final value {value}', { value: value(output.finalValue) }));
  return tags;
}

function outputView({ submission, closure }: OpenedSubmission, output: ShownOutput, fault?: string): OutputView {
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
    pictureAddress: output.picture ? `${home}/pictures/${name}` : null,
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
  const isChoosable = contest.counts === 'chosen' && submission.hasSecret && !submission.sourceFor;
  return {
    title: say('Submission {id}', { id }),
    frame,
    // Staff get no live events about another contestant's submission, so their page has to poll.
    busy: submission.verdict === null && !submission.isWithheld && !owner,
    submission,
    problemAddress: `/contests/${contest.slug}/problems/${submission.problemSlug}#outputs`,
    byline: bylineOf(submission),
    notes: notesOn(opened),
    choice: isChoosable && owner && mayStillChoose(app, owner, submission) ? choiceForm(submission) : null,
    overrule: may(user, 'organise', contest) ? overruleForm(submission) : null,
    outputs: opened.outputs.map((output) => outputView(opened, output, faults?.get(output.testCaseId))),
    source: await sourceView(call, submission),
    guess: await guessView(app, opened),
  };
}
