// The one form by which a pupil gets into a lesson.
import { queryWith } from '../../../common/format.ts';
import { say } from '../../../common/words/say.ts';
import { Refusal } from '../../base/refusal.ts';
import { actOnProof, browserMarkOf } from '../../domain/accounts/sign-in.ts';
import { admit, checkCode, comeBack, joinAsNew } from '../../domain/lessons/join-lesson.ts';
import { visitorOf } from '../accounts/passwords.ts';
import { signInAs } from '../accounts/sessions.ts';
import { queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';

const hasPasswords = ({ app }: AnyCall): boolean => app.settings.signOn?.contestantsHavePasswords !== false;

/** The code in the address is only filled in. Checking it here would let anybody try codes uncounted. */
function showForm(call: AnyCall): void {
  const code = queryText(call.request, 'code');
  if (!hasPasswords(call) && !call.user) {
    redirect(call, `/sign-in${queryWith({}, { next: `/join${queryWith({}, { code })}` })}`);
    return;
  }
  render(call, 'public/join', { title: say('Join a lesson'), code, hasPasswords: hasPasswords(call) });
}

async function join(call: AnyCall): Promise<void> {
  const { app, request, user } = call;
  const visitor = visitorOf(call);
  const invitation = await checkCode(app, visitor, request.body);
  const { lesson } = invitation;
  const home = `/contests/${lesson.slug}`;
  if (request.body.as === 'signed-in' || !hasPasswords(call)) {
    if (!user) throw new Refusal(401, 'not-signed-in', 'Sign in first.');
    admit(app, invitation, user);
    return redirect(call, home);
  }
  const proof = await (request.body.as === 'returning' ? comeBack : joinAsNew)(app, visitor, lesson, request.body);
  await signInAs(
    call,
    home,
    (act) =>
      actOnProof(app, proof, (pupil) => {
        admit(app, invitation, pupil);
        return act(pupil);
      }),
    { browserMark: browserMarkOf(proof) },
  );
}

export const joinPages: Route[] = [
  { method: 'get', path: '/join', access: 'anyone', handle: showForm },
  { method: 'post', path: '/join', priority: 'last', access: 'anyone', handle: join },
];
