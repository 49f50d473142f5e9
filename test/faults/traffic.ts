import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { openToRead } from '../../server/base/storage/references.ts';
import { until } from '../support/command.ts';
import { DOUBLES, makeProblem } from '../support/problems.ts';
import { League } from './league.ts';

const RECOVERY_MS = 30_000;
const TESTS = { a: 10, b: 14 };

/** Kills the worker that runs it when told to. It can only do so without isolation. */
const DEADLY_CHECKER =
  "if (require('fs').readFileSync(0, 'utf8').startsWith('kill')) process.kill(process.ppid, 'SIGKILL'); process.exit(42)";

/** A steady stream of uploads whose right verdicts are known, and the checks on what became of them. */
export class Traffic {
  /** By submission id: who sent what, and the verdicts that it may have. */
  acknowledged = new Map();
  refusals = new Map();
  serial = 0;
  running = true;
  paused = false;
  inFlight = 0;

  static async start(rig, random, contestants, pauseMs) {
    const traffic = Object.assign(new Traffic(), { rig, random, contestants: [] });
    await makeProblem(rig, 'twice', { solver: [DOUBLES, 's.js'] }, { a: '5', b: '7' });
    await makeProblem(rig, 'deadly', { checker: [DEADLY_CHECKER, 'c.js'] }, { a: '1' });
    const [start, end] = [0, 86_400_000].map((ms) => new Date(Date.now() + ms).toISOString());
    await rig.admin.api('POST', '/contests', {
      slug: 'cup',
      name: 'Cup',
      rule: 'icpc',
      start,
      end,
      problems: ['twice', 'deadly'],
      submissionsPerMinute: 1e6,
    });
    for (let number = 0; number < contestants; number++)
      traffic.contestants.push(await rig.admin.newContestant(`c${number}`));
    traffic.league = await League.start(rig, traffic.contestants);
    traffic.senders = traffic.contestants.map(async (who, index) => {
      for (; traffic.running; await sleep(pauseMs)) if (!traffic.paused) await traffic.sendOne(who, index);
    });
    return traffic;
  }

  /** Each file is new. Every other contestant never gets `b` right, so that penalties keep mattering. */
  sendOne(who, index) {
    if (this.random() < 0.15) {
      const test = this.random() < 0.5 ? 'a' : 'b';
      const value = ++this.serial;
      return this.send(who, 'guess', test, `id,y\n1,${1e6 + ((value * 7919) % 100_003)}\n`, ['accepted'], 'league');
    }
    const test = this.random() < 0.5 ? 'a' : 'b';
    const isRight = this.random() < 0.3 && (test === 'a' || index % 2 === 0);
    const blanks = (++this.serial).toString(2).replace(/./g, (bit) => ' \t'[bit]);
    return this.send(who, 'twice', test, `${isRight ? TESTS[test] : -this.serial}${blanks}\n`, [
      isRight ? 'accepted' : 'wrong-answer',
    ]);
  }

  async send(who, problem, test, text, allowed, contest = 'cup') {
    this.inFlight += 1;
    const reply = await who.send(`${contest}/${problem}`, { [test]: [text, 'x'] }).catch(() => null);
    this.inFlight -= 1;
    if (reply?.status === 202) this.acknowledged.set(reply.body.id, { who, problem, test, text, allowed });
    const code = reply ? reply.body?.error?.code : 'unreachable';
    if (code) this.refusals.set(code, (this.refusals.get(code) ?? 0) + 1);
    return reply;
  }

  /** Waits until more uploads have been acknowledged, which shows that they are being taken. */
  async flows(uploads = 10) {
    const target = this.acknowledged.size + uploads;
    await until('uploads to be taken', () => this.acknowledged.size >= target);
  }

  read(sql) {
    const db = openToRead(this.rig.data);
    try {
      return db.prepare(sql).all();
    } finally {
      db.close();
    }
  }

  /** Every upload acknowledged so far must get its right verdict in time. Returns how long that took. */
  async recovers() {
    const startedAt = performance.now();
    const owed = [...this.acknowledged];
    const last = owed.reduce((highest, [id]) => Math.max(highest, id), 0);
    const isJudged = async () => {
      await sleep(50);
      return (
        this.read(`SELECT 1 FROM judgings WHERE current AND verdict IS NULL AND submission_id <= ${last} LIMIT 1`)
          .length === 0
      );
    };
    await until('every verdict', isJudged, RECOVERY_MS);
    const verdicts = new Map(
      this.read('SELECT submission_id AS id, verdict FROM judgings WHERE current').map(({ id, verdict }) => [
        id,
        verdict,
      ]),
    );
    for (const [id, { allowed, text }] of owed) {
      assert.ok(
        allowed.includes(verdicts.get(id)),
        `Submission ${id} (${JSON.stringify(text)}) is ${verdicts.get(id)}, not ${allowed}.`,
      );
    }
    return performance.now() - startedAt;
  }

  /** Pauses the stream, and holds the scoreboard to a count made here from the stored verdicts. */
  async standingsMatch() {
    this.paused = true;
    await until('the stream to pause', () => this.inFlight === 0);
    await until('the backlog', async () => (await this.rig.admin.get('/healthz')).body.pending === 0, RECOVERY_MS);
    const rows =
      this.read(`SELECT username, t.name AS test, j.verdict, o.repeated FROM submissions s JOIN users u ON u.id = sender_id
      JOIN problems p ON p.id = s.problem_id AND p.slug = 'twice' JOIN judgings j ON j.submission_id = s.id AND j.current
      JOIN outputs o ON o.submission_id = s.id JOIN test_cases t ON t.id = o.test_case_id ORDER BY submitted_at, s.id`);
    for (const { username, problems } of await this.rig.admin.scoreboard('cup')) {
      const wrongBeforeRight = Object.keys(TESTS).map((test) => {
        const verdicts = rows
          .filter((row) => row.username === username && row.test === test && !row.repeated)
          .map(({ verdict }) => verdict);
        const isSolved = verdicts.includes('accepted');
        const counted = isSolved ? verdicts.slice(0, verdicts.indexOf('accepted')) : verdicts;
        return { isSolved, wrong: counted.filter((verdict) => verdict === 'wrong-answer').length };
      });
      const expected = {
        solved: wrongBeforeRight.every(({ isSolved }) => isSolved),
        rejected: Math.max(...wrongBeforeRight.map(({ wrong }) => wrong)),
      };
      assert.deepEqual(
        { solved: problems[0].solved, rejected: problems[0].rejected },
        expected,
        `The row of ${username}`,
      );
    }
    await this.league.standingsMatch((sql) => this.read(sql));
    assert.deepEqual(
      this.read('SELECT submission_id FROM judgings GROUP BY 1 HAVING count(verdict) <> 1'),
      [],
      'Each has exactly one verdict',
    );
    this.paused = false;
  }

  async stop() {
    this.running = false;
    await Promise.all(this.senders);
  }
}
