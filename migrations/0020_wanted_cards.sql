-- A channel that has asked for a puzzle, by a command or by its schedule, and may have no card of it.
CREATE TABLE wanted_cards (
    puzzle_id  INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    nonce      TEXT NOT NULL DEFAULT (hex(randomblob(8))),  -- so that a retry posts nothing twice
    PRIMARY KEY (puzzle_id, channel_id)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER card_wanted AFTER INSERT ON wanted_cards
BEGIN
    INSERT INTO changes VALUES (NULL, 'puzzle', NEW.puzzle_id, NEW.channel_id, 'new');
END;

-- A sealed puzzle that a crash left without a card gets one.
INSERT INTO wanted_cards (puzzle_id, channel_id, language)
SELECT id, channel_id, 'en' FROM puzzles
WHERE sealed > revealed AND created > unixepoch('now', '-7 days')
  AND NOT EXISTS (SELECT * FROM copies WHERE kind = 'puzzle' AND subject = puzzles.id);

-- A schedule now only asks for a card. One whose post was still owed asks again at the next sweep.
DROP TRIGGER schedule_due;
DROP TRIGGER schedule_made;
DROP INDEX schedules_by_due;
DELETE FROM changes WHERE kind = 'schedule';
ALTER TABLE schedules ADD COLUMN unposted INTEGER NOT NULL DEFAULT 0;  -- days in a row with no card
UPDATE schedules
SET unposted = CAST(coalesce(unixepoch(due) - refused_since, 0) / 86400 AS INTEGER),
    due = coalesce(done, ''), wakes = 0
WHERE done IS NOT due;
ALTER TABLE schedules DROP COLUMN done;
ALTER TABLE schedules DROP COLUMN refused_since;
ALTER TABLE schedules DROP COLUMN salt;
