import { createReadStream } from 'node:fs';
import type { Chunks } from '../../common/blobs/blobs.ts';
import { printsScore } from '../../common/checker-kinds.ts';
import type { CheckerProtocol } from '../../common/jobs.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import { readStart } from '../../common/text/read-start.ts';
import { isValid } from '../../common/verdict.ts';
import type { Finding, JunkTarget } from '../../common/verify/report.ts';
import { assess } from '../handlers/assess.ts';
import { validate } from '../handlers/run-roles.ts';
import { suggestProtocol } from '../handlers/suggest-protocol.ts';
import { dataOf, type Workshop } from '../handlers/workshop.ts';
import type { Bench } from './bench.ts';
import { orFault } from './findings.ts';

const NONSENSE = Buffer.from('qzx #?! vvk ~~ jjw%s\n'.repeat(40));

interface Junk {
  description: string;
  content: Chunks;
  /** Some junk could be right by chance, and only has to be survived. */
  ifAccepted: 'fault' | 'warn' | null;
}

async function junkFor({ blobs }: Workshop, { rightOutput }: JunkTarget, mayBeEmpty: boolean): Promise<Junk[]> {
  async function* withNonsense(path: string): AsyncIterable<Buffer> {
    yield* createReadStream(path);
    yield* [Buffer.from('\n'), NONSENSE];
  }
  const junk: Junk[] = [
    { description: 'an empty output', content: [], ifAccepted: mayBeEmpty ? null : 'fault' },
    { description: 'nonsense words', content: [NONSENSE], ifAccepted: 'fault' },
    { description: 'letters beyond ASCII', content: [Buffer.from('žluť 判定 ✓\n'.repeat(40))], ifAccepted: 'fault' },
    { description: 'huge numbers', content: [Buffer.from(`${'9'.repeat(40)}\n`.repeat(40))], ifAccepted: 'warn' },
    { description: 'negative numbers', content: [Buffer.from('-1000000007\n'.repeat(40))], ifAccepted: null },
  ];
  if (!rightOutput) return junk;
  const description = 'a right output followed by nonsense';
  return [...junk, { description, content: withNonsense(await blobs.locate(rightOutput)), ifAccepted: 'warn' }];
}

/** Where an empty output is right. Answers that are all empty only hold the place of those that a checker never reads. */
async function rightlyEmpty({ blobs }: Workshop, targets: JunkTarget[]): Promise<JunkTarget[]> {
  const empty: JunkTarget[] = [];
  for (const target of targets) {
    const known = target.rightOutput ?? target.against.answer;
    if (known && (await readStart(await blobs.locate(known))) === '') empty.push(target);
  }
  return empty.length < targets.length ? empty : empty.filter(({ rightOutput }) => rightOutput);
}

/** A contestant can upload anything, and the checker must reject it without crashing. */
export async function* junkFindings(
  workshop: Workshop,
  targets: JunkTarget[],
): AsyncIterable<Finding & { weight: 'fault' | 'warn' }> {
  if (targets.every(({ criteria }) => criteria.checkers.length === 0)) return;
  const empty = await rightlyEmpty(workshop, targets);
  const reported = new Set<string>();
  for (const target of targets) {
    const { name, criteria, against } = target;
    const place = criteria.checkers.map(({ program }) => program.path).join(', ');
    for (const { description, content, ifAccepted } of await junkFor(workshop, target, empty.includes(target))) {
      if (reported.has(description)) continue;
      const output = await workshop.blobs.put(content);
      const assessment = await orFault(assess(workshop, criteria, against, output.hash));
      if (assessment instanceof ProgramFault) {
        const message = `It must reject ${description} for test case ${name}, but fails. ${assessment.message}`;
        yield { weight: 'fault', place, message };
      } else if (ifAccepted && (criteria.objective === 'min' ? isValid(assessment.verdict) : assessment.score > 0)) {
        yield { weight: ifAccepted, place, message: `It accepts ${description} for test case ${name}.` };
      } else {
        continue;
      }
      reported.add(description);
    }
  }
}

/** A checker that is taken to print a score rejects all junk whatever its kind, so it is looked at even if it is sound. */
export async function likelierProtocol(
  workshop: Workshop,
  [target]: JunkTarget[],
  isUnsound: boolean,
): Promise<CheckerProtocol | null> {
  if (!target || !(isUnsound || target.criteria.checkers.some(printsScore))) return null;
  const { criteria, against, rightOutput } = target;
  const valid = rightOutput ?? against.answer;
  return suggestProtocol(workshop, criteria, against, valid ? await dataOf(workshop, valid) : NONSENSE);
}

export async function tryJunkOnValidators({ workshop, task, findings, works }: Bench): Promise<void> {
  const validators = task.validators.filter(works);
  if (validators.length === 0) return;
  const input = await workshop.blobs.put([NONSENSE]);
  for (const validator of validators) {
    const args = task.testCases[0]?.validatorArguments ?? [];
    if ((await orFault(validate(workshop, validator, args, input.hash))) !== null) return;
  }
  findings.warn(validators.map(({ path }) => path).join(', '), 'Nonsense words pass as a valid input.');
}
