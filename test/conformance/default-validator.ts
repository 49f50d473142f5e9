import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { compareFiles } from '../../common/compare/compare-files.ts';
import { rulesFromValidatorFlags } from '../../common/compare/validator-flags.ts';
import type { CaseResult, Suite } from './suite.ts';

const EXPECTATION_FILE = 'expected_exit_code.txt';
const ACCEPTED_EXIT_CODE = 42;

/** The tests of problemtools' default validator: folders of judge.ans, user.out, an exit code and perhaps args.txt. */
export const defaultValidator: Suite = {
  name: 'ICPC default validator',
  run(folder) {
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
    const cases = paths.filter((path) => basename(path) === EXPECTATION_FILE);
    return Promise.all(cases.map((path) => runCase(join(folder, dirname(path)))));
  },
};

async function runCase(folder: string): Promise<CaseResult> {
  const read = (name: string) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '');
  const rules = rulesFromValidatorFlags(read('args.txt').match(/\S+/g) ?? []);
  const { verdict } = await compareFiles(join(folder, 'judge.ans'), join(folder, 'user.out'), rules);
  const shouldAccept = Number(read(EXPECTATION_FILE)) === ACCEPTED_EXIT_CODE;
  const agrees = (verdict === 'accepted') === shouldAccept;
  return {
    name: basename(folder),
    disagreement: agrees ? null : `${verdict}, but it should be ${shouldAccept ? 'accepted' : 'rejected'}`,
  };
}
