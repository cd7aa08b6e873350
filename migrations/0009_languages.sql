-- A public message stays in the language of whoever started it. Older ones are English.

ALTER TABLE games ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE invitations ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
-- For a message whose row has no language to give: a puzzle's card, or one whose row was erased.
ALTER TABLE copies ADD COLUMN language TEXT;
ALTER TABLE schedules ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
