import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import { codePageNote } from '../../../common/text/code-page.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { invalid } from '../../base/refusal.ts';
import type { StagedFile, Staging } from '../../base/uploads/staging.ts';
import { isLfsPointer, LFS_POINTER, textLinkTarget } from '../problems/git-placeholders.ts';
import { mayBeBinary } from '../problems/input-names.ts';
import type { ProblemRules } from '../problems/model.ts';

const list = new Intl.ListFormat('en-GB');

export interface KeptText {
  blob: BlobRef;
  /** What was changed, and any `doubt`. */
  note: string;
  /** A warning, if the file may have been misread. */
  doubt: string;
}

function refuseStandIn({ name, head }: StagedFile, role: string): void {
  if (isLfsPointer(head)) throw invalid(`${name} is ${LFS_POINTER}.`).at(role);
  const target = textLinkTarget(name, head);
  if (!target) return;
  const remedy = 'Send the file that it points to. If this is the text that you mean, end it with a line break.';
  throw invalid(`${name} holds only the path ${target}, as a link does that Git saved as text. ${remedy}`).at(role);
}

/** Stores an admin's input, answer or program as plain UTF-8 with LF line ends, and says what that changed. */
export async function keepCleaned(staging: Staging, file: StagedFile, role: string): Promise<KeptText> {
  refuseStandIn(file, role);
  const reason = notTextReason(file.head);
  if (reason) throw invalid(`${file.name} is ${reason}.`).at(role);
  const changes = new Set<string>();
  const doubt = await codePageNote(file.name, file.data);
  const blob = await staging.keep(await staging.add(file.name, cleanText(file.data, changes)));
  const tidied = changes.size > 0 ? `Tidied the ${role}, which had ${list.format(changes)}.` : '';
  return { blob, note: `${tidied} ${doubt}`.trim(), doubt };
}

/** An input with a name of its own, such as an archive of images, need not be text. */
export async function keepInput(staging: Staging, file: StagedFile, hasOwnName: boolean): Promise<KeptText> {
  if (hasOwnName && (await mayBeBinary(file))) return { blob: await staging.keep(file), note: '', doubt: '' };
  return keepCleaned(staging, file, 'input');
}

/** Stores an answer. Where bytes are compared exactly, it is stored unchanged. */
export async function keepAnswerFile(
  staging: Staging,
  file: StagedFile,
  { comparison }: ProblemRules,
): Promise<KeptText> {
  if (comparison.mode !== 'exact') return keepCleaned(staging, file, 'answer');
  refuseStandIn(file, 'answer');
  return { blob: await staging.keep(file), note: '', doubt: '' };
}
