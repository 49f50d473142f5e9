-- What the judge says is a list of phrases, each a code with parameters. What it said before stays as it was written.
ALTER TABLE results RENAME COLUMN message TO phrases;
UPDATE results SET phrases = iif(phrases = '', '[]', json_array(json_object('code', 'text', 'text', phrases)));
ALTER TABLE messages RENAME COLUMN text TO phrases;
UPDATE messages SET phrases = json_array(json_object('code', 'text', 'text', phrases));

UPDATE results
  SET difference = json_set(difference, '$.summary', json_array(json_object('code', 'text', 'text', difference ->> 'summary')))
  WHERE difference IS NOT NULL;
UPDATE test_case_versions
  SET difference = json_set(difference, '$.summary', json_array(json_object('code', 'text', 'text', difference ->> 'summary')))
  WHERE difference IS NOT NULL;
UPDATE rejudge_inputs
  SET difference = json_set(difference, '$.summary', json_array(json_object('code', 'text', 'text', difference ->> 'summary')))
  WHERE difference IS NOT NULL;
