// The gradebook's account of what has reached an LMS.

import { count } from '../../../common/format.ts';
import { groupedBy } from '../../../common/grouped-by.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import type { Grades } from '../../domain/exports/gradebook.ts';
import { coursesOf } from '../../domain/lms/courses.ts';
import { DELIVERY_STATES, type Delivery, deliveriesOf } from '../../domain/lms/deliveries.ts';
import type { Call } from '../http/route.ts';

const TONES = { arrived: 'accepted', waiting: 'pending', refused: 'wrong-answer' };

/** The worst state among one student's marks. */
interface DeliveryCell {
  state: Delivery['state'];
  tone: string;
  error: string;
}

export interface DeliveriesView {
  home: string;
  courses: { id: number; name: string; issuer: string }[];
  summary: string;
  isSending: boolean;
  mayOrganise: boolean;
  cells: Map<string, DeliveryCell>;
}

/** Null where no course is tied. It tells only of `rows`, which are those that the reader may see. */
export function deliveriesView({ app, user }: Call, contest: Contest, rows: Grades[]): DeliveriesView | null {
  const courses = coursesOf(app, contest);
  if (courses.length === 0) return null;
  const shown = new Set(rows.map(({ username }) => username));
  const deliveries = deliveriesOf(app, contest).filter(({ username }) => shown.has(username));
  const inState = (state: string): number => deliveries.filter((one) => one.state === state).length;
  const cells = new Map<string, DeliveryCell>();
  for (const [username, own] of groupedBy(deliveries, ({ username }) => username)) {
    const state = DELIVERY_STATES.findLast((worst) => own.some((one) => one.state === worst)) ?? 'arrived';
    const failed = own.find(({ error }) => error);
    const error = failed ? `${failed.problem || 'The total'}: ${failed.error}` : '';
    cells.set(username, { state, tone: TONES[state], error });
  }
  return {
    home: `/admin/contests/${contest.slug}`,
    courses: courses.map(({ id, title, contextId, issuer }) => ({ id, name: title || `Course ${contextId}`, issuer })),
    summary: `${count(inState('arrived'), 'mark has', 'marks have')} arrived. Waiting: ${inState('waiting')}. Refused: ${inState('refused')}.`,
    isSending: deliveries.some(({ state, error }) => state === 'waiting' && !error),
    mayOrganise: may(user, 'organise', contest),
    cells,
  };
}
