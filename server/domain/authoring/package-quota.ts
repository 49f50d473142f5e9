import type { App } from '../../base/app.ts';
import { holderOf, quotaOf } from '../accounts/staff-quota.ts';
import type { User } from '../accounts/users.ts';
import type { PackageLimits } from '../packages/list-files.ts';

/** With these, a package that is larger than what is left of the quota is refused before it is unpacked. */
export function packageLimitsFor(app: App, user: User): PackageLimits {
  const holder = holderOf(user);
  return { ...app.settings.limits, ...(holder && { quota: quotaOf(app, holder) }) };
}
