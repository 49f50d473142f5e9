-- A first sign-in through the identity provider asks whether any roster gave its address or id.
CREATE INDEX roster_identifiers_by_email ON roster_identifiers (email) WHERE email <> '';
CREATE INDEX roster_identifiers_by_roster_id ON roster_identifiers (roster_id) WHERE roster_id <> '';
