import { count } from '../../../../common/format.ts';
import type { App } from '../../../base/app.ts';
import type { Client } from '../../../base/client.ts';
import { runParser, staffAsker } from '../../../base/parsing/run-parser.ts';
import { invalid } from '../../../base/refusal.ts';
import { Staging } from '../../../base/uploads/staging.ts';
import { chargeWhenKept, refuseUnlessRoom } from '../../accounts/staff-quota.ts';
import type { Actor } from '../../accounts/users.ts';
import type { Problem } from '../../problems/problems.ts';
import { rulesInDraft } from '../../rejudging/drafts.ts';
import { settingsWith } from '../bulk-tests.ts';
import { addTestCases } from '../propose.ts';
import { forgetZip, type PendingZip, pendingZip, reviewZip } from './pending-zips.ts';
import { testsParser } from './zip-parsers.ts';

/** Adds all of a zip's test cases as they are read, or none. Returns what to tell the setter. */
export async function addZip(
  app: App,
  problem: Problem,
  { user: sender, confirm }: Actor,
  client: Client,
  zip: PendingZip,
): Promise<string> {
  const { inputBytes, packageBytes, packageFiles } = app.settings.limits;
  const asker = staffAsker(sender, client);
  const { faults } = await reviewZip(app, asker, zip);
  if (faults > 0) throw invalid(`Nothing was added. First correct the ${count(faults, 'file')} marked below.`);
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
    chargeWhenKept(app, sender, staging);
    const limits = { fileBytes: inputBytes, totalBytes: packageBytes, files: packageFiles };
    const input = { archive: zip.archive, limits, used, rules };
    const { doubts, ...stored } = await runParser(app, testsParser, input, { lane: 'imports', asker, staging }).catch(
      (error: unknown) => {
        // A cancel removes the zip's file, perhaps while this waited for its turn.
        pendingZip(app, problem, zip.id);
        throw error;
      },
    );
    const tests = stored.tests.map(({ inputName, note, ...content }) => ({
      content: { ...content, recipe: null, settings: { ...settings, inputName } },
      note,
    }));
    confirm();
    // The setter may have cancelled while the files were stored.
    pendingZip(app, problem, zip.id);
    addTestCases(app, problem.id, 'single', tests);
    forgetZip(app, zip);
    const samples = tests.filter(({ content }) => content.kind === 'sample').length;
    const shown = samples > 0 ? `, with ${count(samples, 'sample')} whose answers contestants see` : '';
    return `Added ${count(tests.length, 'test case')}${shown}. ${doubts.input} ${doubts.answer}`.trim();
  });
}
