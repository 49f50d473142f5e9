// Which of a request's fields, and of a snapshot's parts, are more than the judge's own words.

import { joinLines, type Line, type Part } from './audit-text.ts';

const MAX_USERNAMES = 20;

const WRITTEN = /^(text|excerpt|reason|team|teamName|roster|email|Text|Question|Reply|Team|Set aside because)$/;
const ACCOUNT_DETAIL =
  /^(username|name|affiliation|rosterId|email|loginId|Username|Name|Affiliation|Id|E-mail|Canvas login id)$/;
const USERNAMES = /^(username|contestants)$/;
const ACCOUNT_ROUTE = /^\w+ \/(api\/v1\/users|admin\/accounts)(\/|$)/;

export interface FieldContext {
  /** The request's method and path. */
  action: string;
  /** The account that had this username at the time. */
  idOf(username: string): number | undefined;
}

export const isAccountRoute = (action: string): boolean => ACCOUNT_ROUTE.test(action);

export function usernamePart({ idOf }: FieldContext, username: string): Part {
  const accountId = idOf(username);
  if (accountId !== undefined) return { accountId, shown: 'username' };
  // A team's username is its id already.
  return username.startsWith('_') ? username : { quote: username };
}

/** A value that may name somebody, as an entry holds it. Null for any other. */
export function personalValue(context: FieldContext, field: string, value: string): Line | null {
  if (value === '') return null;
  if (isAccountRoute(context.action) && ACCOUNT_DETAIL.test(field)) return [{ quote: value.trim(), isDetail: true }];
  if (WRITTEN.test(field)) return [{ quote: value.trim() }];
  if (!USERNAMES.test(field)) return null;
  const usernames = value.trim().split(/[\s,;]+/, MAX_USERNAMES + 1);
  const listed = usernames.filter(Boolean).map((username, index): Line => {
    return [index < MAX_USERNAMES ? usernamePart(context, username) : '…'];
  });
  return joinLines(listed, ' ');
}
