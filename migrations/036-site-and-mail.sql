-- The site's own identity. It has exactly one row.
CREATE TABLE site (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  name TEXT NOT NULL DEFAULT '',
  contact TEXT NOT NULL DEFAULT '',
  colour TEXT NOT NULL DEFAULT '',
  front_page TEXT NOT NULL DEFAULT '',
  privacy TEXT NOT NULL DEFAULT '',
  logo_hash TEXT,
  logo_name TEXT NOT NULL DEFAULT '',
  requires_second_factor INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO site (id) VALUES (1);

-- The last version holds. An empty text means that the site has no terms from then on.
CREATE TABLE terms (
  version INTEGER PRIMARY KEY,
  text TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE consents (
  user_id INTEGER NOT NULL REFERENCES users,
  version INTEGER NOT NULL REFERENCES terms,
  given_at INTEGER NOT NULL,
  PRIMARY KEY (user_id, version)
) STRICT, WITHOUT ROWID;

-- A secret counts once a code has proved that the user's app has it. A code of last_step or before is used up.
CREATE TABLE second_factors (
  user_id INTEGER PRIMARY KEY REFERENCES users,
  secret TEXT NOT NULL,
  session_digest TEXT NOT NULL,
  enrolled INTEGER NOT NULL DEFAULT 0,
  last_step INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE recovery_codes (
  user_id INTEGER NOT NULL REFERENCES second_factors ON DELETE CASCADE,
  digest TEXT NOT NULL,
  PRIMARY KEY (user_id, digest)
) STRICT, WITHOUT ROWID;

-- An account whose users.email came from an organiser's roster. Who imported an earlier roster is not known.
CREATE TABLE roster_addresses (
  user_id INTEGER PRIMARY KEY REFERENCES users,
  contest_id INTEGER NOT NULL,
  organiser_id INTEGER REFERENCES users
) STRICT;
INSERT INTO roster_addresses (user_id, contest_id) SELECT id, made_in FROM users WHERE email <> '' AND made_in IS NOT NULL;

-- The addresses that people typed for themselves. copied says that users.email was filled from the confirmed one.
CREATE TABLE own_addresses (
  user_id INTEGER PRIMARY KEY REFERENCES users,
  confirmed TEXT NOT NULL DEFAULT '',
  unconfirmed TEXT NOT NULL DEFAULT '',
  copied INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX own_addresses_by_address ON own_addresses (confirmed);

-- Mail that is owed. Its text is written when it is sent, so that no link is stored. next_try_at is NULL once given up.
CREATE TABLE mail (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  purpose TEXT NOT NULL CHECK (purpose IN ('confirmation', 'reset', 'invitation', 'trial')),
  address TEXT NOT NULL,
  language TEXT NOT NULL,
  user_id INTEGER REFERENCES users,
  contest_id INTEGER REFERENCES contests ON DELETE CASCADE,
  created_at INTEGER NOT NULL,
  next_try_at INTEGER,
  tries INTEGER NOT NULL DEFAULT 0,
  error TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX mail_by_turn ON mail (purpose = 'invitation', next_try_at);
CREATE INDEX mail_by_user ON mail (user_id);

CREATE TABLE mail_links (
  digest TEXT PRIMARY KEY,
  purpose TEXT NOT NULL,
  user_id INTEGER NOT NULL REFERENCES users,
  address TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX mail_links_by_user ON mail_links (user_id);
CREATE INDEX mail_links_by_time ON mail_links (expires_at);
