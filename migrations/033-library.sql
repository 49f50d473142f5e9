ALTER TABLE problems ADD COLUMN level INTEGER CHECK (level BETWEEN 1 AND 4);
ALTER TABLE problems ADD COLUMN topics TEXT NOT NULL DEFAULT '[]';

-- The library's package of which this problem is the judge's copy. The problem may have another short name.
ALTER TABLE problems ADD COLUMN library_slug TEXT;
CREATE UNIQUE INDEX problems_by_library_slug ON problems (library_slug) WHERE library_slug IS NOT NULL;
UPDATE problems SET library_slug = slug WHERE slug IN ('sahara', 'triominos', 'vans') AND example AND owner_id IS NULL;

ALTER TABLE contests ADD COLUMN join_by_name INTEGER NOT NULL DEFAULT 0 CHECK (join_by_name IN (0, 1));
