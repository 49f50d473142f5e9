import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, sep } from 'node:path';
import type { Tool } from '../../common/programs/toolchain.ts';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
const TOOL_SETTINGS = /^(alternatives|ld\.so\..*|java.*)$/;

/** Cuts a program off from everything but the system's own files. Ubuntu 22.04's bubblewrap knows all of these. */
export function isolationArguments(): string[] {
  const system = SYSTEM_FOLDERS.flatMap((path) => {
    const entry = lstatSync(path, { throwIfNoEntry: false });
    if (!entry) return [];
    return entry.isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path];
  });
  const settings = readdirSync('/etc')
    .filter((name) => TOOL_SETTINGS.test(name))
    .flatMap((name) => ['--ro-bind', `/etc/${name}`, `/etc/${name}`]);
  return [
    ...['--unshare-all', '--die-with-parent', '--new-session', '--as-pid-1', '--cap-drop', 'ALL'],
    ...system,
    ...settings,
    ...['--proc', '/proc', '--dev', '/dev'],
  ];
}

/** Shows a tool that lies outside the system's folders. `secretFolder` stays hidden even inside one that is shown. */
export function toolArguments({ path, realPath, links, folders }: Tool, secretFolder: string): string[] {
  // The folder above a tool's `bin` holds its libraries.
  const homes = [...[path, realPath].map((file) => dirname(dirname(file))), ...folders];
  const shown = [...SYSTEM_FOLDERS];
  const isShown = (place: string): boolean => shown.some((folder) => isInside(place, folder));
  const binds = [...homes.filter((home) => home !== sep && !isInside(homedir(), home)), realPath].flatMap((place) => {
    if (isShown(place)) return [];
    shown.push(place);
    return ['--ro-bind', place, place];
  });
  return [
    ...binds,
    ...links
      .filter((link) => !isShown(link) && !isInside(link, '/etc/alternatives'))
      .flatMap((link) => ['--symlink', realPath, link]),
    ...(isShown(secretFolder) ? ['--tmpfs', secretFolder, '--remount-ro', secretFolder] : []),
  ];
}

function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder + sep);
}
