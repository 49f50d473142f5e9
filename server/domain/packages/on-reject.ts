// "on_reject: break", the legacy format's default: once a member of a group is rejected, later ones are not judged.
import type { Group } from '../problems/model.ts';
import { inherited, parentOf, type SettingsByFolder } from './data-settings.ts';

interface Breaks {
  /** For each folder, the one before it, which must be accepted for it to score. */
  previous: Map<string, string[]>;
  /** The folders whose break no such requirement can express. */
  unhonoured: string[];
}

/** `secret` has the places of the secret test cases, in the order in which they are judged originally. */
export function breaksOf(
  folders: SettingsByFolder,
  secret: string[],
  aggregationOf: (folder: string) => Group['aggregation'],
  checkerScores: boolean,
): Breaks {
  const membersOf = new Map<string, Set<string>>();
  for (const place of secret)
    for (let member = place; parentOf(member) !== ''; member = parentOf(member))
      membersOf.set(parentOf(member), (membersOf.get(parentOf(member)) ?? new Set()).add(member));

  const needsEveryTest = (place: string): boolean => {
    const members = [...(membersOf.get(place) ?? [])];
    const flags = members.length > 0 ? (inherited(folders, place, 'grader_flags') ?? []) : [];
    const isLenient =
      flags.includes('always_accept') || (members.length > 1 && flags.includes('accept_if_any_accepted'));
    return !isLenient && members.every(needsEveryTest);
  };

  const breaks: Breaks = { previous: new Map(), unhonoured: [] };
  for (const [folder, { size }] of membersOf) {
    if (size < 2 || inherited(folders, folder, 'on_reject') === 'continue' || aggregationOf(folder) === 'min') continue;
    const members = [...(membersOf.get(folder) ?? [])].sort();
    const areGroups = members.every((member) => membersOf.has(member));
    if (areGroups && !checkerScores && aggregationOf(folder) !== 'avg' && members.slice(0, -1).every(needsEveryTest))
      for (const [index, member] of members.slice(1).entries())
        breaks.previous.set(member, members.slice(index, index + 1));
    else breaks.unhonoured.push(folder);
  }
  return breaks;
}
