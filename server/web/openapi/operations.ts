import type { z } from 'zod';
import { credentials } from '../../domain/accounts/sign-in.ts';
import { newAccount } from '../../domain/accounts/users.ts';
import { naming } from '../../domain/authoring/receive-problem.ts';
import { editFields, newTestFields } from '../../domain/authoring/receive-test-case.ts';
import { rulesFields } from '../../domain/authoring/rules-form.ts';
import { joinFields } from '../../domain/contests/join.ts';
import { exportQuery } from '../../domain/exports/tables.ts';
import { attemptFields } from '../../domain/inputs/manage-attempts.ts';
import { messageFields, replyFields } from '../../domain/messages/questions.ts';
import { attemptFilter } from '../../domain/submissions/list-attempts.ts';
import { accountChange, registrationFields } from '../accounts/api.ts';
import { attemptIds } from '../attempts/api.ts';
import { aftermath, contestantChange, contestChange, newContest } from '../contests/api.ts';
import { holdFields } from '../rejudging/api.ts';
import { range } from '../scoreboard/api.ts';
import { waitQuery } from '../submissions/api.ts';

/** The schemas are the very ones that the route checks its request with. */
export interface Operation {
  summary: string;
  /** 200 unless given. */
  status?: number;
  query?: z.ZodObject;
  /** Query parameters that are read leniently, as text. */
  filters?: string[];
  body?: z.ZodObject;
  /** With these, the body is multipart and these fields are files. */
  files?: string[];
}

const CONTEST = '/contests/:contest';
const SEAT = `${CONTEST}/problems/:problem`;
const PROBLEM = '/problems/:problem';
const page = ['page'];

export const OPERATIONS: Record<string, Operation> = {
  'get /openapi.json': { summary: 'This document' },
  'post /tokens': { summary: 'Get a token', status: 201, body: credentials },
  'delete /tokens/current': { summary: 'Revoke the token that makes this call', status: 204 },
  'post /users': { summary: 'Create an account', status: 201, body: newAccount },
  'patch /users/:username': { summary: 'Rename, promote or disable an account', status: 204, body: accountChange },
  'post /users/:username/password': { summary: 'Give an account a new random password' },
  'put /registration': { summary: 'Open or close registration', status: 204, body: registrationFields },

  'get /contests': { summary: 'List the contests', filters: page },
  'post /contests': { summary: 'Create a contest', status: 201, body: newContest },
  [`get ${CONTEST}`]: { summary: 'A contest and its problems' },
  [`patch ${CONTEST}`]: { summary: "Change a contest's settings", body: contestChange },
  [`post ${CONTEST}/join`]: { summary: 'Enter a contest', status: 204, body: joinFields },
  [`put ${CONTEST}/contestants/:username`]: {
    summary: 'Enter, hide or give extra time',
    status: 204,
    body: contestantChange,
  },
  [`post ${CONTEST}/rosters`]: { summary: 'Preview a roster', status: 201, files: ['roster'] },
  [`get ${CONTEST}/rosters/:id`]: { summary: "A roster's state, and its passwords once done" },
  [`post ${CONTEST}/rosters/:id/confirm`]: { summary: 'Import a previewed roster', status: 202 },
  [`get ${CONTEST}/messages`]: { summary: 'Announcements and replies to you', filters: page },
  [`post ${CONTEST}/messages`]: { summary: 'Announce to everybody', status: 201, body: messageFields },
  [`get ${CONTEST}/questions`]: { summary: 'Questions that await a reply', filters: page },
  [`post ${CONTEST}/questions`]: { summary: 'Ask a question', status: 201, body: messageFields },
  [`post ${CONTEST}/questions/:id/reply`]: { summary: 'Reply to a question', status: 201, body: replyFields },
  [`get ${CONTEST}/scoreboard`]: { summary: 'The standings', query: range },
  [`patch ${CONTEST}/results`]: {
    summary: 'Thaw, publish the answers or allow practice',
    status: 204,
    body: aftermath,
  },
  [`get ${CONTEST}/results.csv`]: { summary: 'The results as CSV', query: exportQuery },
  [`get ${CONTEST}/results.json`]: { summary: 'The results as JSON', query: exportQuery },
  [`get ${CONTEST}/event-feed`]: { summary: 'The contest as a Contest API event feed' },
  [`get ${CONTEST}/inputs`]: { summary: 'Progress with personal inputs' },
  [`get ${CONTEST}/copies`]: { summary: 'Outputs flagged as copied', filters: page },
  [`get ${CONTEST}/attempts`]: { summary: 'Timed attempts', query: attemptFilter, filters: page },
  [`post ${CONTEST}/attempts/give-back`]: { summary: 'Give attempts back', body: attemptIds },

  [`get ${SEAT}`]: { summary: 'Where you stand on a problem' },
  [`get ${SEAT}/inputs.zip`]: { summary: 'All your inputs' },
  [`get ${SEAT}/tests/:test/input`]: { summary: 'Your input for a test case' },
  [`post ${SEAT}/attempts`]: { summary: 'Start a timed attempt', status: 201 },
  [`put ${SEAT}/timing`]: { summary: 'Set a problem as timed attempts', status: 204, body: attemptFields },
  [`post ${SEAT}/submissions`]: {
    summary: 'Upload outputs: in `files`, matched by name, or each in a field named after its test case',
    status: 202,
    files: ['files', 'source'],
  },
  'get /submissions': { summary: 'List submissions', filters: ['contest', 'problem', 'username', 'verdict', 'page'] },
  'get /submissions/:id': { summary: 'A submission and its verdicts', query: waitQuery },
  'get /submissions/:id/outputs.zip': { summary: 'All its outputs' },
  'get /submissions/:id/outputs/:test': { summary: 'One of its outputs' },
  'get /submissions/:id/source': { summary: 'Its source file' },

  'post /problems': { summary: 'Import a package', status: 202, body: naming, files: ['package'] },
  [`get ${PROBLEM}/package.zip`]: { summary: 'Export a package' },
  [`get ${PROBLEM}/tests`]: { summary: 'Test cases and their states' },
  [`post ${PROBLEM}/tests`]: {
    summary: 'Add a test case',
    status: 202,
    body: newTestFields,
    files: ['input', 'answer'],
  },
  [`put ${PROBLEM}/tests/:test`]: {
    summary: 'Edit a test case',
    status: 202,
    body: editFields,
    files: ['input', 'answer'],
  },
  [`delete ${PROBLEM}/tests/:test`]: { summary: 'Remove a test case', status: 204 },
  [`get ${PROBLEM}/tests/:test/answer`]: { summary: "A test case's answer" },
  [`put ${PROBLEM}/hold`]: { summary: 'Begin or end a hold', body: holdFields },
  [`post ${PROBLEM}/rules`]: {
    summary: 'Try other programs or another comparison, in a rejudge',
    status: 202,
    body: rulesFields,
    files: ['solver', 'checker', 'validator', 'generator'],
  },
  [`get ${PROBLEM}/rejudge`]: { summary: "The open rejudge's progress and preview", filters: page },
  [`post ${PROBLEM}/rejudge/:id/apply`]: { summary: 'Apply a rejudge' },
  [`delete ${PROBLEM}/rejudge/:id`]: { summary: 'Cancel a rejudge', status: 204 },

  'post /judge-errors/retry': { summary: 'Judge every judge error afresh', status: 202 },
  'get /audit-log': { summary: "Admins' actions", filters: page },
  'get /metrics': { summary: 'Prometheus metrics' },
  'post /worker-token': { summary: 'Replace the worker token', status: 201 },
  'get /worker/hello': { summary: "The server's version and queue" },
  'get /worker/blobs/:hash': { summary: 'Fetch a blob' },
  'put /worker/blobs/:hash': { summary: 'Store a blob, sent as the raw body', status: 204 },
};
