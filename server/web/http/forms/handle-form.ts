import { Refusal } from '../../../base/refusal.ts';
import { requireRole } from '../access.ts';
import { watchSubject } from '../audits.ts';
import { sendRefusal, wantsJson } from '../errors.ts';
import { filesSentWith, type OnReceived, receiveTypedOnly } from '../multipart.ts';
import { rerouted } from '../page-table.ts';
import { refuseCrossSite } from '../protection.ts';
import { type AnyCall, type Call, needsUser, type Route } from '../route.ts';
import { refuseIfStale, takeFormVersion } from './form-version.ts';
import { IdempotencyKey, Repeated } from './idempotency-key.ts';
import { refuseAnothersForm, stampOf } from './stamp.ts';

/** Every posted form goes through here. `act` runs the route, and calls back as soon as the whole request is in. */
export async function handleForm(
  route: Route,
  call: AnyCall,
  act: (whenReceived: OnReceived) => Promise<void>,
): Promise<void> {
  const { request } = call;
  const once = new IdempotencyKey(call);
  try {
    if (needsUser(route) && !call.user) await once.repeatAny();
    refuseAnothersForm(call);
    requireRole(route, call);
    refuseCrossSite(request);
    await act(async (files) => {
      takeFormVersion(request);
      await once.claim(files, route.audit?.subject !== undefined);
      const look = route.audit && watchSubject(route.audit, call);
      if (look) refuseIfStale(request, look());
    });
    once.end(true);
  } catch (error) {
    once.end(false);
    if (error instanceof Repeated) return;
    const isForItsPage =
      error instanceof Refusal && !['not-signed-in', 'account-changed', 'cross-site'].includes(error.code);
    if (!isForItsPage || wantsJson(request)) throw error;
    await showAgain(call, error);
  }
}

async function showAgain(call: AnyCall, refusal: Refusal): Promise<void> {
  const { request, response, pages } = call;
  await receiveTypedOnly(request);
  const version = takeFormVersion(request);
  const { page } = stampOf(call);
  const files = filesSentWith(request);
  const refused = { path: request.path, page, values: request.body ?? {}, files, version, refusal };
  const found = pages.find('get', page.split('?')[0] as string);
  try {
    if (!found) throw refusal;
    const again = { ...rerouted(call, found, page), refused };
    requireRole(found.route, again);
    response.status(refusal.status);
    await found.route.handle(again as Call);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    sendRefusal({ ...call, refused }, refusal);
  }
}
