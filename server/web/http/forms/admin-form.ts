import type { AuditAction } from '../audits.ts';
import { redirect } from '../render.ts';
import type { Call, Route, StaffAccess } from '../route.ts';
import { stampOf } from './stamp.ts';

/** The notice to show, and on which page. By default that is the form's own page. */
export type Outcome = { to: string; notice?: string | undefined } | string | undefined;

/** A form of staff's that ends on a page. */
export function adminForm(
  path: string,
  access: StaffAccess,
  audit: AuditAction,
  act: (call: Call) => Outcome | Promise<Outcome>,
): Route {
  return {
    method: 'post',
    path,
    access,
    audit,
    async handle(call) {
      const outcome = await act(call);
      if (typeof outcome === 'object') redirect(call, outcome.to, outcome.notice);
      else redirect(call, stampOf(call).page, outcome);
    },
  };
}
