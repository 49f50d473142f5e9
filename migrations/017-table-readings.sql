-- How an answer was read as a table, for its setter. A row names its files by hash, but is no reason to keep them.
CREATE TABLE table_readings (
  answer TEXT NOT NULL,
  input TEXT NOT NULL,
  measure TEXT NOT NULL,
  reading TEXT NOT NULL,
  PRIMARY KEY (answer, input, measure)
) STRICT, WITHOUT ROWID;
