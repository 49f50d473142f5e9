import { count } from '../../../../common/format.ts';
import type { App } from '../../../base/app.ts';
import { invalid } from '../../../base/refusal.ts';
import { unpackedName, unzip } from '../../../base/uploads/archives.ts';
import { Allowance, type StagedFile, Staging } from '../../../base/uploads/staging.ts';
import { chargeUnpacked, refuseUnlessRoom } from '../../accounts/staff-quota.ts';
import type { User } from '../../accounts/users.ts';
import type { TestCaseContent } from '../../problems/model.ts';
import type { Problem } from '../../problems/problems.ts';
import { rulesInDraft } from '../../rejudging/drafts.ts';
import { testStates } from '../../rejudging/test-states.ts';
import { keepAnswerFile, keepInput } from '../admin-text.ts';
import { settingsWith } from '../bulk-tests.ts';
import { addTestCases } from '../propose.ts';
import { faultsIn } from './faults.ts';
import { downloadName } from './file-names.ts';
import { forgetZip, type PendingZip, pendingZip } from './pending-zips.ts';
import { isInput, type Reading, testKey } from './reading.ts';

/** A test case that is being removed, or that only ever failed, gives up its name. */
export function faultsOf(app: App, { problemId, readings }: PendingZip): Map<Reading, string> {
  const staying = testStates(app, problemId).filter(
    ({ change, state, live }) => change !== 'removed' && (state !== 'failed' || live),
  );
  return faultsIn(readings, new Set(staying.map(({ name }) => name.toLowerCase())));
}

/** Adds all of a zip's test cases as they are read, or none. Returns what to tell the setter. */
export async function addZip(
  app: App,
  sender: User,
  problem: Problem,
  zip: PendingZip,
  confirmSender: () => void,
): Promise<string> {
  const { inputBytes, packageBytes, packageFiles } = app.settings.limits;
  const faults = faultsOf(app, zip).size;
  if (faults > 0) throw invalid(`Nothing was added. First settle the ${count(faults, 'file')} marked below.`);
  const used = zip.readings.filter(({ role }) => role !== 'passed-over');
  if (used.length === 0) throw invalid('Nothing was added, as every file is passed over. Choose the inputs below.');
  const paths = new Set(used.map(({ path }) => path));
  refuseUnlessRoom(
    app,
    sender,
    zip.files.filter(({ name }) => paths.has(name)),
  );
  const rules = rulesInDraft(app, problem.id);
  const settings = settingsWith(rules, zip.fields);

  return Staging.during(app.blobs, async (staging) => {
    const allowance = new Allowance({ fileBytes: inputBytes, totalBytes: packageBytes, files: packageFiles });
    const files = await unzip(zip.archive, staging, allowance, (path) => paths.has(unpackedName(path)));
    const byPath = new Map(files.map((file) => [file.name, file]));
    const answers = new Map(
      used.flatMap((one) => (one.role === 'answer' ? [[testKey(one), byPath.get(one.path)]] : [])),
    );

    const tests: { content: TestCaseContent; note: string }[] = [];
    const doubts = { input: '', answer: '' };
    for (const { path, role: kind, test: name } of used) {
      if (!isInput(kind)) continue;
      const [inputName, answerFile] = [downloadName(path), answers.get(testKey({ test: name }))];
      const input = await keepInput(staging, byPath.get(path) as StagedFile, inputName !== null);
      const answer = answerFile && (await keepAnswerFile(staging, answerFile, rules));
      doubts.input ||= input.doubt;
      doubts.answer ||= answer?.doubt ?? '';
      const content = { name, kind, input: input.blob, suppliedAnswer: answer?.blob ?? null };
      tests.push({
        content: { ...content, recipe: null, settings: { ...settings, inputName } },
        note: `${input.note} ${answer?.note ?? ''}`.trim(),
      });
    }
    const blobs = tests.flatMap(({ content }) => [content.input ?? [], content.suppliedAnswer ?? []].flat());
    await chargeUnpacked(app, sender, blobs);
    confirmSender();
    // The setter may have cancelled while the files were stored.
    pendingZip(app, problem, zip.id);
    addTestCases(app, problem.id, 'single', tests);
    forgetZip(app, zip);
    const samples = tests.filter(({ content }) => content.kind === 'sample').length;
    const shown = samples > 0 ? `, with ${count(samples, 'sample')} whose answers contestants see` : '';
    return `Added ${count(tests.length, 'test case')}${shown}. ${doubts.input} ${doubts.answer}`.trim();
  });
}
