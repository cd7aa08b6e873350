-- What a finished board offers next, and what the spoiler gate needs to know of a puzzle.

ALTER TABLE games ADD COLUMN is_retry INTEGER NOT NULL DEFAULT 0;
-- Between friends: each side's wins over the other in this server, as they stood at the end.
ALTER TABLE games ADD COLUMN score TEXT;

ALTER TABLE puzzles ADD COLUMN channel_id INTEGER;  -- where a set puzzle was posted
ALTER TABLE puzzles ADD COLUMN created REAL;

CREATE INDEX puzzles_by_channel ON puzzles (channel_id, created) WHERE channel_id IS NOT NULL;
