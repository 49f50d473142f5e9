// An organiser's ties to courses of an LMS, and the marks that go there.

import { z } from 'zod';
import { courseFields, coursesOf, tieTypedCourse, untieCourse } from '../../domain/lms/courses.ts';
import { DELIVERY_STATES, deliveriesOf, sendAllAgain } from '../../domain/lms/deliveries.ts';
import type { AuditAction } from '../http/audits.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedContest } from '../http/named.ts';
import { text, whole } from '../http/replies.ts';
import type { Route } from '../http/route.ts';

const COURSES = '/contests/:contest/lms-courses';
const MARKS = '/contests/:contest/lms-marks';

const audits = {
  tie: { words: 'tied a course of an LMS to the contest :contest' },
  untie: { words: 'untied a course of an LMS from the contest :contest' },
  resend: { words: 'sent the marks of the contest :contest to the LMS again' },
} satisfies Record<string, AuditAction>;

export const lmsCoursePages: Route[] = [
  adminForm(`/admin${COURSES}/:id/untie`, 'organiser', audits.untie, (call) => {
    const effect =
      "The course's links to this contest would stop working, and it would get no more marks. Its students stay entered.";
    confirmFirst(call, 'Untie the course', [effect]);
    untieCourse(call.app, namedContest(call), call.param('id'));
    return 'The course is untied.';
  }),
  adminForm(`/admin${MARKS}`, 'organiser', audits.resend, (call) => {
    sendAllAgain(call.app, namedContest(call));
    return 'All marks are being sent again.';
  }),
];

const delivery = z.object({
  username: text,
  problem: text,
  points: z.number(),
  state: z.enum(DELIVERY_STATES),
  error: text,
});

export const lmsCourseApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: COURSES,
    access: 'organiser',
    name: 'listLmsCourses',
    summary: 'The courses of an LMS that are tied to a contest',
    reply: z.object({ courses: z.array(courseFields.extend({ id: whole, title: text })) }),
    handle: (call) => ({ courses: coursesOf(call.app, namedContest(call)) }),
  }),
  endpoint({
    method: 'post',
    path: COURSES,
    access: 'organiser',
    name: 'tieLmsCourse',
    audit: audits.tie,
    summary: 'Let a course of an LMS launch into a contest',
    body: courseFields,
    status: 201,
    reply: z.object({ id: whole }),
    handle: (call, { body }) => ({ id: tieTypedCourse(call.app, namedContest(call), body()) }),
  }),
  endpoint({
    method: 'delete',
    path: `${COURSES}/:id`,
    access: 'organiser',
    name: 'untieLmsCourse',
    audit: audits.untie,
    summary: 'End that',
    handle: (call) => untieCourse(call.app, namedContest(call), call.param('id')),
  }),
  endpoint({
    method: 'get',
    path: MARKS,
    access: 'organiser',
    name: 'listLmsMarks',
    summary: 'What has become of the marks for an LMS',
    reply: z.object({ marks: z.array(delivery) }),
    handle: (call) => ({ marks: deliveriesOf(call.app, namedContest(call)) }),
  }),
  endpoint({
    method: 'post',
    path: MARKS,
    access: 'organiser',
    name: 'resendLmsMarks',
    audit: audits.resend,
    summary: 'Send all of them again',
    status: 202,
    handle: (call) => sendAllAgain(call.app, namedContest(call)),
  }),
];
