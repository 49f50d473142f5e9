import type { BlobRef, Chunks } from '../../../common/blobs/blobs.ts';
import { groupedBy } from '../../../common/grouped-by.ts';
import { codePageNote } from '../../../common/text/code-page.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { invalid } from '../../base/refusal.ts';
import type { StagedFile, Staging } from '../../base/uploads/staging.ts';
import { isLfsPointer, LFS_POINTER } from '../problems/git-placeholders.ts';
import { SOURCE_START_BYTES } from '../problems/testlib-header.ts';
import type { FileEntry } from './entries.ts';
import type { BrokenLink } from './list-files.ts';
import { NotUnderstood } from './not-understood.ts';
import { decodedText, requireSmall } from './text-files.ts';

const DECIDES_NO_VERDICT =
  /^((attachments|hints|(problem_)?statement)\/|(problem|analysis)\.pdf$|solution\/.*\.(pdf|png|jpe?g|svg|gif|webp)$)/;

/** A package being read. What is taken from it waits in staging, so a refusal leaves nothing in the store. */
export class PackageFiles {
  readonly paths: string[];
  /** What the package asks for that the judge does not honour. */
  readonly notes = new Set<string>();
  /** The notes that would change a score. */
  readonly doubts = new Set<string>();
  readonly notUnderstood = new NotUnderstood();
  private readonly unaccounted: Set<string>;
  private readonly byStem: Map<string, string[]>;
  private readonly staged = new Map<FileEntry, StagedFile>();
  private readonly taken = new Map<string, StagedFile>();

  constructor(
    private readonly entries: Map<string, FileEntry>,
    readonly brokenLinks: Map<string, BrokenLink>,
    private readonly staging: Staging,
  ) {
    this.paths = [...entries.keys()];
    this.unaccounted = new Set(this.paths);
    this.byStem = groupedBy(this.paths, (path) => path.replace(/\.\w+$/, ''));
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  below(folder: string): string[] {
    const prefix = `${folder}/`;
    return this.paths.filter((path) => path.startsWith(prefix));
  }

  /** The files whose path is `stem` but for an extension. */
  withStem(stem: string): string[] {
    return this.byStem.get(stem) ?? [];
  }

  sizeOf(path: string): number {
    return this.entryAt(path).size;
  }

  doubt(note: string): void {
    this.notes.add(note);
    this.doubts.add(note);
  }

  /** A broken link is refused only in the folders that are read. Elsewhere it is noted. */
  refuseBrokenLinks(read: RegExp): void {
    for (const [path, { refusal }] of this.brokenLinks) if (read.test(path)) throw refusal;
    const paths = [...this.brokenLinks.keys()];
    this.leaveOut(paths, `These links lead to nothing in the package, and are left out: ${someOf(paths)}.`);
  }

  /** Notes why some files are left out, so that they are not listed again as unused. */
  leaveOut(paths: string[], note: string): void {
    if (paths.length > 0) this.notes.add(note);
    this.passOver(paths);
  }

  /** For files whose absence from the problem needs no word. */
  passOver(paths: string[]): void {
    for (const path of paths) this.unaccounted.delete(path);
  }

  /** The files that were neither read nor left out with a note. */
  unused(): string[] {
    return [...this.unaccounted];
  }

  /** A copy of a file, which lasts until the reading ends. */
  async copyOf(path: string): Promise<StagedFile> {
    const entry = this.entryAt(path);
    const copy = this.staged.get(entry) ?? (await this.stage(path, entry.open()));
    this.staged.set(entry, copy);
    this.unaccounted.delete(path);
    if (isLfsPointer(copy.head)) {
      if (!DECIDES_NO_VERDICT.test(path)) throw invalid(`${path} is ${LFS_POINTER}.`);
      this.notes.add(`${path} is ${LFS_POINTER}.`);
    }
    return copy;
  }

  stage(path: string, content: Chunks): Promise<StagedFile> {
    return this.staging.add(path, content);
  }

  async text(path: string): Promise<string> {
    requireSmall(path, this.sizeOf(path));
    await this.noteCodePage([path]);
    return decodedText((await this.copyOf(path)).data);
  }

  /** Notes the first of these files that may have been misread. */
  async noteCodePage(paths: string[]): Promise<void> {
    for (const path of paths) {
      const copy = await this.copyOf(path);
      const note = notTextReason(copy.head) ? '' : await codePageNote(path, copy.data);
      if (!note) continue;
      this.notes.add(note);
      return;
    }
  }

  async headOf(path: string): Promise<Buffer> {
    return (await this.copyOf(path)).head;
  }

  async startOf(path: string): Promise<string> {
    return (await readHead((await this.copyOf(path)).data, SOURCE_START_BYTES)).toString();
  }

  /** Marks a staged file as part of the problem. */
  take(file: StagedFile): BlobRef {
    this.taken.set(file.hash, file);
    return { hash: file.hash, size: file.size };
  }

  async takeAsItIs(path: string): Promise<BlobRef> {
    return this.take(await this.copyOf(path));
  }

  async takeText(name: string, text: string): Promise<BlobRef> {
    return this.take(await this.stage(name, [Buffer.from(text)]));
  }

  async storeTaken(): Promise<void> {
    for (const file of this.taken.values()) await this.staging.keep(file);
  }

  private entryAt(path: string): FileEntry {
    const entry = this.entries.get(path);
    if (!entry) throw invalid(`The package has no ${path}. Add it.`);
    return entry;
  }
}
