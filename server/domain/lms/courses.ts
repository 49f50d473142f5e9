// Which courses of an LMS may launch into which contests, and what launches have told of them.

import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { requiredLine } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import { findPlatform, type Platform } from './platforms.ts';
import type { Launch } from './verify-launch.ts';

export const courseFields = z.strictObject({
  issuer: requiredLine(500),
  clientId: requiredLine(200),
  contextId: requiredLine(255),
});

export interface Course extends z.output<typeof courseFields> {
  id: number;
  title: string;
}

export function coursesOf({ db }: App, contest: Contest): Course[] {
  const sql = `SELECT c.id, issuer, client_id AS clientId, context_id AS contextId, title
    FROM lms_courses c JOIN platforms p ON p.id = platform_id WHERE contest_id = ? ORDER BY c.id`;
  return db.all(sql, contest.id);
}

/** Returns the tie's id. */
export function tieCourse({ db }: App, contest: Contest, platform: Platform, course: Launch['course']): number {
  const sql = `INSERT INTO lms_courses (contest_id, platform_id, context_id, title) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET title = iif(excluded.title = '', title, excluded.title) RETURNING id`;
  return db.transaction(() => db.number(sql, contest.id, platform.id, course.contextId, course.title));
}

export function tieTypedCourse(app: App, contest: Contest, typed: z.output<typeof courseFields>): number {
  const platform = findPlatform(app, typed.issuer, typed.clientId);
  if (!platform) throw invalid('No platform has this issuer and client id. Ask an admin to register it.').at('issuer');
  return tieCourse(app, contest, platform, { contextId: typed.contextId, title: '' });
}

/** The course's links stop working, and no more marks are sent. Its students stay entered. */
export function untieCourse({ db }: App, contest: Contest, id: string): void {
  db.run('DELETE FROM lms_courses WHERE id = ? AND contest_id = ?', id, contest.id);
}

/** 0 if the launch's course is not tied to this contest. */
export function tieOf({ db }: App, contest: Contest, { platformId, course }: Launch): number {
  const sql = 'SELECT id FROM lms_courses WHERE contest_id = ? AND platform_id = ? AND context_id = ?';
  return db.number(sql, contest.id, platformId, course.contextId);
}

const SAME_COURSE = 'SELECT id FROM lms_courses WHERE platform_id = @platformId AND context_id = @contextId';

/** A teacher may have pointed the link at something else, and its column then follows it. Returns whether it is new. */
export function noteColumn({ db }: App, tieId: number, launch: Launch, problemId: number | null): boolean {
  const { platformId, course, lineItem: url } = launch;
  if (!url) return false;
  const known = { platformId, contextId: course.contextId, url, tieId, problemId };
  const others = `course_id IN (${SAME_COURSE}) AND url = @url AND (course_id, problem_id) IS NOT (@tieId, @problemId)`;
  db.run(`DELETE FROM lms_columns WHERE ${others}`, known);
  const sql = 'INSERT OR IGNORE INTO lms_columns (course_id, url, problem_id) VALUES (?, ?, ?)';
  return db.run(sql, tieId, url, problemId) > 0;
}

export function noteStudent({ db }: App, { platformId, course }: Launch, user: User): void {
  db.run('INSERT OR IGNORE INTO lms_students VALUES (?, ?, ?)', platformId, course.contextId, user.id);
}
