-- The request that made an entry. Older entries have none until a start has put account ids in place of their names.
ALTER TABLE audit_log ADD COLUMN request_id TEXT;
CREATE UNIQUE INDEX audit_by_request ON audit_log (request_id);

-- What people wrote, and accounts' own details, lie beside the entry that quotes them, so that erasing need not edit it.
CREATE TABLE audit_quotes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  entry_id INTEGER NOT NULL REFERENCES audit_log,
  place INTEGER NOT NULL,
  -- The account that it is about, and with which it is erased.
  owner_id INTEGER REFERENCES users,
  text TEXT NOT NULL,
  -- Its owner's own name, address or the like, which is no mention of a namesake.
  is_detail INTEGER NOT NULL CHECK (is_detail IN (0, 1)),
  UNIQUE (entry_id, place)
) STRICT;
CREATE INDEX audit_quotes_by_owner ON audit_quotes (owner_id) WHERE owner_id IS NOT NULL;

-- People's text may still mention an account by what it used to be called.
CREATE TABLE former_names (
  id INTEGER PRIMARY KEY,
  user_id INTEGER NOT NULL REFERENCES users,
  kind TEXT NOT NULL CHECK (kind IN ('name', 'identifier')),
  text TEXT NOT NULL
) STRICT;
CREATE INDEX former_names_by_user ON former_names (user_id);

CREATE TRIGGER keep_former_names AFTER UPDATE OF username, name, roster_id, email ON users WHEN NOT new.erased BEGIN
  INSERT INTO former_names (user_id, kind, text)
    SELECT old.id, 'name', old.name WHERE old.name <> new.name
    UNION ALL SELECT old.id, 'identifier', old.username WHERE old.username <> new.username
    UNION ALL SELECT old.id, 'identifier', old.roster_id WHERE old.roster_id NOT IN (new.roster_id, '')
    UNION ALL SELECT old.id, 'identifier', old.email WHERE old.email NOT IN (new.email, '');
END;
