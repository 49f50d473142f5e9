import type { BlobRef } from '../../worker/blobs/blobs.ts';
import { cleanText } from '../../worker/text/clean-text.ts';
import { notTextReason } from '../../worker/text/file-kind.ts';
import type { StagedFile, Staging } from '../http/staging.ts';
import { invalid } from '../refusal.ts';

const list = new Intl.ListFormat('en-GB');

/** Stores an admin's input, answer or program as plain UTF-8 with LF line ends, and says what that changed. */
export async function keepCleaned(
  staging: Staging,
  file: StagedFile,
  role: string,
): Promise<{ blob: BlobRef; note: string }> {
  const reason = notTextReason(file.head);
  if (reason) throw invalid(`${file.name} is ${reason}.`).at(role);
  const changes = new Set<string>();
  const blob = await staging.keep(await staging.add(file.name, cleanText(file.path, changes)));
  return { blob, note: changes.size > 0 ? `Tidied the ${role}, which had ${list.format(changes)}.` : '' };
}
