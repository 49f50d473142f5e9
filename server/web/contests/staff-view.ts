import { queryWith } from '../../../common/format.ts';
import { type Group, groupsOf } from '../../domain/contests/groups.ts';
import { staffOf } from '../../domain/contests/staff.ts';
import { managing } from '../http/contest-frame.ts';
import type { Call } from '../http/route.ts';

export interface StaffView {
  home: string;
  /** A role names the groups that it is limited to, as in "assistant for Monday". */
  staff: { username: string; name: string; role: string }[];
  groups: (Group & { scoreboard: string })[];
  codeHint: string;
}

export function staffView(call: Call): StaffView {
  const { managed, home } = managing(call);
  return {
    home,
    staff: staffOf(call.app, managed).map(({ username, name, role, groups }) => ({
      username,
      name,
      role: groups.length > 0 ? `${role} for ${groups.join(', ')}` : role,
    })),
    groups: groupsOf(call.app, managed).map((group) => ({
      ...group,
      scoreboard: `/contests/${managed.slug}/scoreboard${queryWith({}, { group: group.name })}`,
    })),
    codeHint: managed.entry === 'roster' ? 'It works once entry is no longer by roster.' : '',
  };
}
