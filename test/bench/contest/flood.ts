import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { ms, report } from './figures.ts';
import { call, json, timed } from './http.ts';

const FLOOD = 2000;

/** A pupil signs in with a slip just after somebody at the same address has sent a flood of forms. */
export async function flood({ url, others, admin }) {
  const { hostname, port, host } = new URL(url);
  const slipOf = async ({ username }) => ({
    username,
    ...(await json(`${url}/api/v1/users/${username}/password`, { method: 'POST', headers: admin.api })),
  });
  // A reset ends their sign-ins, so the other scenarios must not use these two.
  const [pupil, rival] = await Promise.all(others.splice(-2).map(slipOf));
  const floods = [
    ['wrong slips', '/sign-in', () => ({ ...pupil, password: 'aaaa-bbbb-cccc' })],
    ['right slips', '/sign-in', () => rival],
    ['registrations', '/register', (turn) => ({ username: `new${turn}`, name: 'New', password: 'long enough' })],
  ];
  for (const [what, path, fieldsOf] of floods) {
    const sockets = Array.from({ length: FLOOD }, (_, turn) => {
      const body = `${new URLSearchParams(fieldsOf(turn))}`;
      const head = `Host: ${host}\r\nOrigin: ${url}\r\nContent-Type: application/x-www-form-urlencoded`;
      const socket = connect(Number(port), hostname).on('error', () => {});
      socket.write(`POST ${path} HTTP/1.1\r\n${head}\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
      return socket;
    });
    try {
      await sleep(3000);
      const signIn = () => call(`${url}/api/v1/tokens`, { method: 'POST', body: JSON.stringify(pupil), status: 201 });
      report(`A slip after ${FLOOD} ${what}`, ms(await timed(signIn)));
    } finally {
      for (const socket of sockets) socket.destroy();
    }
  }
}
