import { formatBytes } from '../../../common/format-bytes.ts';
import { pace } from '../../../common/text/pace.ts';
import { invalid, Refusal, tooLarge } from '../../base/refusal.ts';
import type { Limits } from '../../base/settings.ts';
import { overQuota, type Quota } from '../../base/storage/over-quota.ts';
import { MAX_TEXT_LINK_LENGTH, textLinkTarget } from '../problems/git-placeholders.ts';
import {
  type Entry,
  type FileEntry,
  type FolderEntry,
  type LinkEntry,
  MAX_FOLDER_DEPTH,
  nestedTooDeeply,
  tooManyFiles,
} from './entries.ts';
import type { FoundPackage, Place } from './find-packages.ts';

const MAX_LINKS_IN_A_ROW = 40;

export interface BrokenLink {
  target: string;
  refusal: Refusal;
}

export type PackageLimits = Limits & { quota?: Quota };

/** What the packages of one upload have taken of its limits. */
export interface Used {
  bytes: number;
  files: number;
}

/** The package's files by path, in order, with links followed and within the limits. */
export async function listFiles(
  root: FoundPackage,
  limits: PackageLimits,
  used: Used,
): Promise<{ files: Map<string, FileEntry>; brokenLinks: Map<string, BrokenLink> }> {
  const files = new Map<string, FileEntry>();
  const brokenLinks = new Map<string, BrokenLink>();
  const measured = new Set<FileEntry>();
  let folders = 0;

  function add(path: string, file: FileEntry): void {
    files.set(path, file);
    if (++used.files > limits.packageFiles) throw tooManyFiles(limits.packageFiles);
    // A file that links repeat is stored once.
    if (!measured.has(file)) used.bytes += file.size;
    measured.add(file);
    if (limits.quota && used.bytes > limits.quota.left) throw overQuota(limits.quota, { neededBytes: used.bytes });
    if (used.bytes <= limits.packageBytes) return;
    const remedy = 'Remove files, or raise LINEJUDGE_PACKAGE_MIB.';
    throw tooLarge(`With ${path}, the package passes the limit of ${formatBytes(limits.packageBytes)}. ${remedy}`);
  }

  async function walk(folder: FolderEntry, place: Place, prefix: string, above: FolderEntry[]): Promise<void> {
    // Links to folders can multiply empty folders without end, too.
    if (++folders > limits.packageFiles) throw tooManyFiles(limits.packageFiles);
    if (above.length > MAX_FOLDER_DEPTH) throw nestedTooDeeply(prefix);
    for (const [name, child] of [...(await folder.children())].sort(([a], [b]) => (a < b ? -1 : 1))) {
      await pace();
      const path = prefix + name;
      if (/[\p{Cc}\\]/u.test(name) || Buffer.byteLength(name) > 255) {
        throw invalid(`${JSON.stringify(path.slice(0, 300))} cannot be a file's name on every system. Rename it.`);
      }
      const entry = await withTextLinks(name, child);
      const noteBroken = async (refusal: unknown): Promise<null> => {
        if (!(refusal instanceof Refusal) || entry.kind !== 'link') throw refusal;
        brokenLinks.set(path, { target: await entry.target(), refusal });
        return null;
      };
      const reached =
        entry.kind === 'link' ? await follow(entry, place, path).catch(noteBroken) : { entry, parent: place };
      if (!reached) continue;
      if (reached.entry.kind === 'file') add(path, reached.entry);
      else if (reached.entry === folder || above.includes(reached.entry)) throw linkRefusal(path, 'leads in a circle');
      else await walk(reached.entry, reached, `${path}/`, [...above, folder]);
    }
  }

  await walk(root.entry, root, '', []);
  return { files, brokenLinks };
}

/** Where the system has no links, Git saves each as a file that holds its path. */
async function withTextLinks(name: string, entry: Entry): Promise<Entry> {
  if (entry.kind !== 'file' || entry.size > MAX_TEXT_LINK_LENGTH) return entry;
  const chunks: Buffer[] = [];
  for await (const chunk of entry.open()) chunks.push(chunk);
  const target = textLinkTarget(name, Buffer.concat(chunks));
  return target ? { kind: 'link', target: async () => target } : entry;
}

const linkRefusal = (path: string, fault: string): Error =>
  invalid(`The link ${path} ${fault}. Point it at a file or folder in the package, or replace it with a copy.`);

async function follow(link: LinkEntry, from: Place, path: string): Promise<Place> {
  const names: string[] = [];
  let linksFollowed = 0;
  const enter = async (next: LinkEntry): Promise<void> => {
    if (++linksFollowed > MAX_LINKS_IN_A_ROW) throw linkRefusal(path, 'leads in a circle');
    const target = await next.target();
    if (/^([a-z]:|\/)/i.test(target)) throw linkRefusal(path, 'leads out of the package');
    names.push(...target.split('/').reverse());
  };

  let place = from;
  await enter(link);
  for (let name = names.pop(); name !== undefined; name = names.pop()) {
    await pace();
    if (name === '' || name === '.') continue;
    if (name === '..') {
      if (!place.parent) throw linkRefusal(path, 'leads out of the package');
      place = place.parent;
      continue;
    }
    const child = place.entry.kind === 'folder' ? (await place.entry.children()).get(name) : undefined;
    if (!child) throw linkRefusal(path, `leads to ${name}, which is not there`);
    const entry = await withTextLinks(name, child);
    if (entry.kind === 'link') await enter(entry);
    else place = { entry, parent: place };
  }
  return place;
}
