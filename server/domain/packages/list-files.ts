import { formatBytes } from '../../../common/format-bytes.ts';
import { pace } from '../../../common/text/pace.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { invalid, tooLarge } from '../../base/refusal.ts';
import type { Limits } from '../../base/settings.ts';
import { LONGEST_TEXT_LINK, textLinkTarget } from '../problems/stand-ins.ts';
import {
  DEEPEST_FOLDER,
  type Entry,
  type FileEntry,
  type FolderEntry,
  type LinkEntry,
  nestedTooDeeply,
  notAPackage,
  tooManyFiles,
} from './entries.ts';

const MOST_LINKS_IN_A_ROW = 40;

/** An entry with the folder that really holds it, which is where `..` leads. The package's own folder has none. */
interface Place {
  entry: FileEntry | FolderEntry;
  parent: Place | null;
}

/** The package's files by path, in order, with links followed and within the limits. */
export async function listFiles(top: FolderEntry, limits: Limits): Promise<Map<string, FileEntry>> {
  const files = new Map<string, FileEntry>();
  const measured = new Set<FileEntry>();
  let bytes = 0;
  let folders = 0;

  function add(path: string, file: FileEntry): void {
    files.set(path, file);
    if (files.size > limits.packageFiles) throw tooManyFiles(limits.packageFiles);
    // A file that links repeat is stored once.
    if (!measured.has(file)) bytes += file.size;
    measured.add(file);
    if (bytes <= limits.packageBytes) return;
    const remedy = 'Remove files, or raise LINEJUDGE_PACKAGE_MIB.';
    throw tooLarge(`With ${path}, the package passes the limit of ${formatBytes(limits.packageBytes)}. ${remedy}`);
  }

  async function walk(folder: FolderEntry, place: Place, prefix: string, above: FolderEntry[]): Promise<void> {
    // Links to folders can multiply empty folders without end, too.
    if (++folders > limits.packageFiles) throw tooManyFiles(limits.packageFiles);
    if (above.length > DEEPEST_FOLDER) throw nestedTooDeeply(prefix);
    for (const [name, child] of [...(await folder.children())].sort(([a], [b]) => (a < b ? -1 : 1))) {
      await pace();
      const path = prefix + name;
      if (/[\p{Cc}\\]/u.test(name) || Buffer.byteLength(name) > 255) {
        throw invalid(`${JSON.stringify(path.slice(0, 300))} cannot be a file's name on every system. Rename it.`);
      }
      const entry = await withTextLinks(name, child);
      const reached = entry.kind === 'link' ? await follow(entry, place, path) : { entry, parent: place };
      if (reached.entry.kind === 'file') add(path, reached.entry);
      else if (reached.entry === folder || above.includes(reached.entry)) throw linkRefusal(path, 'leads in a circle');
      else await walk(reached.entry, reached, `${path}/`, [...above, folder]);
    }
  }

  const root = await findRoot(top);
  await walk(root, { entry: root, parent: null }, '', []);
  return files;
}

/** Where the system has no links, Git saves each as a file that holds its path. */
async function withTextLinks(name: string, entry: Entry): Promise<Entry> {
  if (entry.kind !== 'file' || entry.size > LONGEST_TEXT_LINK) return entry;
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
    if (++linksFollowed > MOST_LINKS_IN_A_ROW) throw linkRefusal(path, 'leads in a circle');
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

/** Looks inside the folders that packing tends to wrap around a package. */
async function findRoot(folder: FolderEntry): Promise<FolderEntry> {
  const children = await folder.children();
  if (children.has('problem.yaml')) return folder;
  const folders = [...children].filter((child): child is [string, FolderEntry] => child[1].kind === 'folder');
  const packages: [string, FolderEntry][] = [];
  for (const child of folders) if ((await child[1].children()).has('problem.yaml')) packages.push(child);
  if (packages.length > 1) {
    throw notAPackage(
      `There are several packages here: ${someOf(packages.map(([name]) => name))}. Give one at a time.`,
    );
  }
  const inner = packages[0] ?? (folders.length === 1 ? folders[0] : undefined);
  if (inner) return findRoot(inner[1]);
  throw notAPackage('There is no problem.yaml here. Give the folder of a problem package, or a zip of that folder.');
}
