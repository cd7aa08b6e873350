-- A row's number comes round again after a restore, so each new row also gets a random stamp, which
-- its controls carry. Older rows keep 0, and so do the controls that were posted for them.

ALTER TABLE games ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
ALTER TABLE invitations ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
ALTER TABLE classes ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzles ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
