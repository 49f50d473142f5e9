// The ways to upload that follow a problem's table, and the help on them.

import { bytes } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import { fewUploadsLeft } from '../../domain/contests/stored-outputs.ts';
import { hasEditor } from '../../domain/submissions/saved-code.ts';
import { MAX_SOURCE_BYTES } from '../../domain/submissions/source-file.ts';
import type { Call } from '../http/route.ts';
import { siteAddress } from '../http/site-address.ts';
import type { ProblemState } from './problem-state.ts';
import type { ShownTest } from './shown-tests.ts';

export interface UploadView {
  action: string;
  asksForSource: boolean;
  takesNote: boolean;
  takesFolder: boolean;
  /** For the browser script, which checks files before it sends them. `wholeNames` must come in one upload. */
  checks: { testNames: string; wholeNames: string; outputBytes: number; uploadBytes: number };
  dropLabel: Text;
  pasteOptions: Text[][];
  /** Plain data, since its HTML is shared between contestants. */
  howTo: { name: string; inputName: string; isTable: boolean; hasSamples: boolean; hasEditor: boolean };
  terminal: {
    site: string;
    api: string;
    contest: string;
    problem: string;
    name: string;
    inputName: string;
    outputName: string;
    isTimed: boolean;
    needsSource: boolean;
  };
  commandIntro: Text;
  limits: Text[];
}

const COMMAND_INTRO = say(
  'Or with the <code>linejudge</code> command (your organiser has it), which runs your program on every input and uploads the outputs:',
);

function limitsInWords({ app }: Call, { opened: { contest, contestant, revision } }: ProblemState): Text[] {
  const { outputBytes, uploadBytes, uploadFiles, storedBytes } = app.settings.limits;
  const sentences = [
    revision.rules.comparison.mode === 'exact'
      ? say('This problem compares bytes exactly, line ends included.')
      : say('Line ends do not matter. Save any letters beyond ASCII as UTF-8.'),
    say(
      'Limits: {output} for an output, {upload} in {files, plural, one {# file} other {# files}} for an upload, {uploads, plural, one {# upload} other {# uploads}} a minute, {stored} in this contest.',
      {
        output: bytes(outputBytes),
        upload: bytes(uploadBytes),
        files: uploadFiles,
        uploads: contest.submissionsPerMinute,
        stored: bytes(storedBytes),
      },
    ),
  ];
  if (contest.sourceRequired)
    sentences.unshift(
      say(
        'Send your program with each upload: one file or a zip, up to {limit}. The admins may read it; it is never run.',
        { limit: bytes(MAX_SOURCE_BYTES) },
      ),
    );
  const uploads = fewUploadsLeft(app, contestant?.storedOutputs ?? 0, revision);
  if (uploads !== null)
    sentences.push(
      say(
        'There is room for {uploads, plural, one {# more upload} other {# more uploads}} of yours with all test cases.',
        { uploads },
      ),
    );
  if (contest.endAt !== null) sentences.push(say('An upload counts only if its last byte arrives before the end.'));
  return sentences;
}

/** Null while uploads are refused. `listed` are the test cases on this page of the table. */
export function uploadView(call: Call, state: ProblemState, listed: ShownTest[]): UploadView | null {
  const { tests, isTable } = state;
  const example = tests.find(({ kind }) => kind === 'secret');
  if (state.barrier || !example) return null;
  const { contest, problem } = state.opened;
  const { outputBytes, uploadBytes } = call.app.settings.limits;
  const { name, inputName } = example;
  const outputName = `${name}.${isTable ? 'csv' : 'out'}`;
  const needsSource = contest.sourceRequired;
  const site = siteAddress(call);
  const choices = listed.map((test) => [test.name, test.name]);
  const whole = state.sendsTogether ? tests.filter(({ kind }) => kind === 'secret') : [];
  return {
    action: `${state.address}/submissions`,
    asksForSource: needsSource,
    takesNote: state.isOpenEnded,
    takesFolder: tests.length > 1,
    checks: {
      testNames: tests.map((test) => test.name).join(' '),
      wholeNames: whole.map((test) => test.name).join(' '),
      outputBytes,
      uploadBytes,
    },
    dropLabel:
      tests.length === 1
        ? say('<strong>Or drop your file here.</strong> It may have any name, and be a zip or a gzip.')
        : say(
            '<strong>Several at once:</strong> drop files, a folder, a zip or a gzip here. Name each after its test case, such as <code>{name}</code>.',
            { name: outputName },
          ),
    pasteOptions: tests.length > 1 ? [['', say('Choose one')], ...choices] : choices,
    howTo: {
      name,
      inputName,
      isTable,
      hasEditor: hasEditor(state.opened),
      hasSamples: tests.some(({ kind }) => kind !== 'secret'),
    },
    terminal: {
      site,
      api: `${site}/api/v1/contests/${contest.slug}/problems/${problem.slug}`,
      contest: contest.slug,
      problem: problem.slug,
      name,
      inputName,
      outputName: outputName === inputName ? 'submission.csv' : outputName,
      isTimed: state.attempt !== null,
      needsSource,
    },
    commandIntro: COMMAND_INTRO,
    limits: limitsInWords(call, state),
  };
}
