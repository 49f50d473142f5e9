import { posix } from 'node:path';
import { frequencies, perObject } from '../../../common/maps.ts';
import { detectEncoding, marksLength } from '../../../common/text/encoding.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { withTextFile } from '../../../common/text/text-file.ts';
import type { StagedFile } from '../../base/uploads/staging.ts';
import type { Revision } from './revisions.ts';
import { testName } from './test-names.ts';
import type { TestCase } from './versions.ts';

const GENERIC = /(^[^.]*|\.(in|txt|dat))$/i;

/** Safe to save under on any system. */
export const inputName = testName.refine(
  (name) => !/\.(out|ans)$/i.test(name),
  'That name looks like an output file. Choose another.',
);

/** A file's own name, where that says more than NAME.in would; else null. */
export function ownInputName(path: string): string | null {
  const name = posix.basename(path).replace(/[^\w.-]+/g, '_');
  return GENERIC.test(name) || !inputName.safeParse(name).success ? null : name;
}

/** Cleaning would ruin a binary file, so one with a name of its own is cleaned only if it is surely Unicode text. */
export async function mayBeBinary({ head, data }: Pick<StagedFile, 'head' | 'data'>): Promise<boolean> {
  if (notTextReason(head) || (head.includes(0) && marksLength(head, detectEncoding(head)) === 0)) return true;
  return withTextFile(data, (text) => text.isInCodePage());
}

const namesIn = perObject((testSet: TestCase[]): Map<number, string> => {
  const wanted = ({ name, settings }: TestCase): string => settings.inputName ?? `${name}.in`;
  const bearers = frequencies(testSet.map((test) => wanted(test).toLowerCase()));
  const isShared = (test: TestCase): boolean =>
    test.settings.inputName !== null && bearers.get(wanted(test).toLowerCase()) !== 1;
  return new Map(
    testSet.map((test) => [test.testCaseId, isShared(test) ? `${test.name}-${wanted(test)}` : wanted(test)]),
  );
});

/** The file name that contestants save each input as. Names that would clash get their test case's name in front. */
export const inputNames = ({ testSet }: Revision): Map<number, string> => namesIn(testSet);
