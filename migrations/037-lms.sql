-- A learning management system (LMS) that launches into the judge by LTI 1.3. An empty deployment_id allows any.
CREATE TABLE platforms (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  issuer TEXT NOT NULL,
  client_id TEXT NOT NULL,
  deployment_id TEXT NOT NULL,
  auth_url TEXT NOT NULL,
  token_url TEXT NOT NULL,
  keys_url TEXT NOT NULL,
  site_url TEXT NOT NULL,
  UNIQUE (issuer, client_id)
) STRICT;

-- The single-use addresses by which a platform may register itself.
CREATE TABLE platform_invitations (
  digest TEXT PRIMARY KEY,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- An organiser has allowed launches from this course into this contest.
CREATE TABLE lms_courses (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
  platform_id INTEGER NOT NULL REFERENCES platforms ON DELETE CASCADE,
  context_id TEXT NOT NULL,
  title TEXT NOT NULL,
  UNIQUE (contest_id, platform_id, context_id)
) STRICT;

-- Whoever has launched from a course, into any contest.
CREATE TABLE lms_students (
  platform_id INTEGER NOT NULL REFERENCES platforms ON DELETE CASCADE,
  context_id TEXT NOT NULL,
  user_id INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (platform_id, context_id, user_id)
) STRICT, WITHOUT ROWID;

-- A column of a course's gradebook, which LTI calls a line item. With no problem, it holds the contest's total.
CREATE TABLE lms_columns (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  course_id INTEGER NOT NULL REFERENCES lms_courses ON DELETE CASCADE,
  url TEXT NOT NULL,
  problem_id INTEGER,
  UNIQUE (course_id, url)
) STRICT;

-- The latest mark for each column and account. It is owed while it has a next_try_at, and refused if it then has an error.
CREATE TABLE lms_marks (
  column_id INTEGER NOT NULL REFERENCES lms_columns ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users,
  points REAL,
  maximum REAL,
  next_try_at INTEGER,
  tries INTEGER NOT NULL DEFAULT 0,
  error TEXT NOT NULL DEFAULT '',
  stamped_at INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (column_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX lms_marks_owed ON lms_marks (next_try_at) WHERE next_try_at IS NOT NULL;
CREATE INDEX lms_marks_by_user ON lms_marks (user_id);
CREATE INDEX lms_students_by_user ON lms_students (user_id);
