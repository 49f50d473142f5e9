import { count } from '../common/format.ts';
import { correctedRules } from './audit/corrected-rules.ts';
import { judgeAgain } from './audit/judge-again.ts';
import { openArchive } from './audit/open-archive.ts';
import { rankAgain } from './audit/rank-again.ts';
import { doneByHand, unequalTerms } from './audit/same-terms.ts';
import { confirm } from './confirm.ts';
import { UsageError } from './errors.ts';
import { temporaryWorkshop } from './temporary-workshop.ts';

const LEADERS_NAMED = 5;

async function confirmUnisolated(): Promise<void> {
  const why = 'This archive holds checkers, and they cannot be isolated on this machine.';
  if (await confirm(`${why} Run them as you?`)) return;
  throw new UsageError(`${why} Install bubblewrap, or add --trust to run them as you.`);
}

function showProgress(what: string, done: number, total: number): void {
  if (done !== total && done % Math.ceil(total / (process.stderr.isTTY ? 100 : 5)) > 0) return;
  process.stderr.write(
    process.stderr.isTTY
      ? `\r\x1b[K${done < total ? `${what}: ${done} of ${total}` : ''}`
      : `${what}: ${done} of ${total}\n`,
  );
}

export async function audit(folder: string, { trust }: { trust?: boolean }): Promise<number> {
  const { record, blobs, faults } = await openArchive(folder, (...step) => showProgress('Checking files', ...step));
  const lines: string[] = [];
  if (record) {
    const workshop = { ...(await temporaryWorkshop(blobs)), blobs };
    const hasPrograms = record.criteria.some(({ checkers }) => checkers.length > 0);
    if (hasPrograms && !workshop.runner.sandbox.isolated && !trust) await confirmUnisolated();
    const { differences, unchecked, judged } = await judgeAgain(workshop, record, (...step) =>
      showProgress('Judging', ...step),
    );
    const misranked = rankAgain(record);
    for (const difference of [...differences, ...unequalTerms(record), ...misranked]) faults.push(difference);
    for (const note of [
      ...(await correctedRules(record, misranked)),
      ...doneByHand(record).map((one) => `by hand: ${one}`),
      ...unchecked.map((one) => `unchecked, as it is erased: ${one}`),
    ])
      lines.push(note);
    const leaders = record.rows.slice(0, LEADERS_NAMED).map(({ rank, username }) => `${rank}. ${username}`);
    const erased = unchecked.length > 0 ? `, not ${unchecked.length} erased` : '';
    lines.push(
      `The pages and packages are not compared with results.json, which begins: ${leaders.join(', ')}`,
      `Judged ${count(judged, 'output')} again${erased}, and ranked ${count(record.contestants.length, 'contestant')}.`,
    );
  }
  const verdict =
    faults.length > 0
      ? `Failed: ${count(faults.length, 'difference')}.`
      : 'Passed: results.json follows from the files.';
  // Text from the archive must not send control codes to the terminal.
  console.log(
    [...faults.map((fault) => `difference: ${fault}`), ...lines, verdict]
      .map((line) => line.replace(/\p{Cc}/gu, '?'))
      .join('\n'),
  );
  return faults.length > 0 ? 1 : 0;
}
