-- No draft is applied without a look at the results that it changes, so one in the mode `direct` is now `single`.
ALTER TABLE drafts ADD COLUMN new_mode TEXT NOT NULL DEFAULT 'single' CHECK (new_mode IN ('single', 'kept'));
UPDATE drafts SET new_mode = 'kept' WHERE mode = 'kept';
ALTER TABLE drafts DROP COLUMN mode;
ALTER TABLE drafts RENAME COLUMN new_mode TO mode;
