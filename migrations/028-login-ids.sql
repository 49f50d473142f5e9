-- Canvas's SIS Login ID, which need not be an e-mail address. It is kept and hidden as an account's id is.
ALTER TABLE users ADD COLUMN login_id TEXT NOT NULL DEFAULT '';
ALTER TABLE roster_identifiers ADD COLUMN login_id TEXT NOT NULL DEFAULT '';

CREATE TRIGGER keep_former_login_ids AFTER UPDATE OF login_id ON users
WHEN NOT new.erased AND old.login_id NOT IN (new.login_id, '') BEGIN
  INSERT INTO former_names (user_id, kind, text) VALUES (old.id, 'identifier', old.login_id);
END;
