import type { App } from '../../base/app.ts';
import { holderOf, quotaOf } from '../accounts/staff-quota.ts';
import type { User } from '../accounts/users.ts';
import type { PackageLimits } from '../packages/list-files.ts';

/** Limits under which a package that exceeds the remaining quota is refused before it is unpacked. */
export function packageLimitsFor(app: App, user: User): PackageLimits {
  const holder = holderOf(user);
  return { ...app.settings.limits, ...(holder && { quota: quotaOf(app, holder) }) };
}
