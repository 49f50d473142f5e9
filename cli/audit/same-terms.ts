// Judging again shows that each result follows from its own terms. These checks show that all had the same terms.
import { adjustment, count } from '../../common/format.ts';
import { getOrInsert } from '../../common/maps.ts';
import type { ArchivedContestant, ArchiveRecord } from '../../server/domain/exports/archive-record.ts';

export function unequalTerms({ contestants, problems }: ArchiveRecord): string[] {
  const terms = new Map<string, { by: string; place: string }>();
  const differences = [] as string[];
  for (const { username, submissions } of contestants)
    for (const { id, problem, revisionId, outputs } of submissions) {
      const facts = problems.find(({ slug }) => slug === problem)?.facts;
      if (outputs.length > 0 && !facts?.secretIn[revisionId]?.length)
        differences.push(`${username}, submission ${id}: the archive does not say which test cases it had to answer.`);
      for (const { test, testCaseId, versionId, input, answer, criteria, isPersonal } of outputs) {
        const place = `${username}, submission ${id}, test case ${test}`;
        if (!isPersonal && !facts?.inputs[testCaseId]?.some(([one, hash]) => one === versionId && hash === input))
          differences.push(`${place}: its input is not that test case's.`);
        const key = `${testCaseId} ${versionId} ${input}`;
        const by = `${answer} ${criteria}`;
        const first = getOrInsert(terms, key, () => ({ by, place }));
        if (first.by !== by) differences.push(`${place}: its answer or checker is not that of ${first.place}.`);
      }
    }
  return differences;
}

/** The outputs that cost no try, though they repeat no archived one. Their test case may have been a sample then. */
function freeOutputs({ submissions }: ArchivedContestant): string[] {
  const paidFor = new Set(
    submissions.flatMap(({ outputs }) => outputs.flatMap((one) => (one.repeated ? [] : `${one.input} ${one.sha256}`))),
  );
  return submissions.flatMap(({ id, outputs }) =>
    outputs
      .filter(({ repeated, input, sha256 }) => repeated && !paidFor.has(`${input} ${sha256}`))
      .map(({ test }) => `had test case ${test} of submission ${id} counted as free`),
  );
}

/** What staff changed by hand. An audit cannot check these changes, and takes them as given. */
export function doneByHand({ contestants, problems }: ArchiveRecord): string[] {
  const labelOf = (id: number): string | undefined => problems.find((problem) => problem.id === id)?.label;
  const forContestants = contestants.flatMap((contestant) => {
    const { username, extraTime, extensions, adjustments, setAside, submissions } = contestant;
    return [
      ...(extraTime > 0 ? [`had ${extraTime / 60_000} minutes of extra time`] : []),
      ...Object.entries(extensions).map(([id, minutes]) => `had ${minutes} more minutes for ${labelOf(Number(id))}`),
      ...adjustments.map((one) => `had an adjustment on ${labelOf(one.problemId)}: ${adjustment(one)}`),
      ...setAside.map((id) => `had submission ${id} set aside`),
      ...new Set(
        submissions.flatMap(({ attempt }) => (attempt?.givenBack ? `had attempt ${attempt.id} given back` : [])),
      ),
      ...freeOutputs(contestant),
    ].map((change) => `${username} ${change}.`);
  });
  const forProblems = problems.flatMap(({ slug, label, facts }) => {
    const sent = contestants.flatMap(({ submissions }) =>
      submissions.filter(({ problem, outputs }) => problem === slug && outputs.length > 0),
    );
    const lesser = Object.entries(facts.secretIn).filter(([, ids]) => facts.secret.some(([id]) => !ids.includes(id)));
    const early = sent.filter(({ revisionId }) => lesser.some(([one]) => Number(one) === revisionId)).length;
    const personal = sent.filter(({ outputs }) => outputs.some(({ isPersonal }) => isPersonal)).length;
    return [
      ...(early > 0 ? [`${label} gained a test case after ${count(early, 'submission')}.`] : []),
      ...(personal > 0
        ? [`${label} had personal inputs, with answers of their own, in ${count(personal, 'submission')}.`]
        : []),
    ];
  });
  return [...forContestants, ...forProblems];
}
