// What Git leaves in place of a file that it has not fetched, or of a link where the system has none.
import { posix } from 'node:path';

export const MAX_TEXT_LINK_LENGTH = 255;

export const LFS_POINTER = 'a Git LFS pointer, not the file itself. Run "git lfs pull", and send it again';

export const isLfsPointer = (head: Buffer): boolean =>
  /^version https:\/\/(git-lfs|hawser)\.github\.com\/spec\/v1\r?\n/.test(head.toString('latin1', 0, 64));

/** Where a file points if all that it holds, with no line end, is the path of another of its kind. */
export function textLinkTarget(name: string, content: Buffer): string | null {
  const text = content.length <= MAX_TEXT_LINK_LENGTH ? content.toString() : '';
  const extension = posix.extname(name);
  const isPath = /^[\p{L}\p{N}_./+-]+$/u.test(text) && (/\.\p{L}/u.test(extension) || text.startsWith('../'));
  return isPath && posix.extname(text) === extension ? text : null;
}
