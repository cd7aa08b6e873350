-- Debts that outlast a refusal, and the order in which they are paid.

-- Erasing a player changes the tally of every puzzle that they ever answered. That can wait.
DROP TRIGGER attempt_erased;
CREATE TRIGGER attempt_erased AFTER DELETE ON attempts
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, 'erased' FROM copies
    WHERE kind = 'puzzle' AND subject = OLD.puzzle_id;
END;

DROP TRIGGER puzzle_erased;
CREATE TRIGGER puzzle_erased AFTER DELETE ON puzzles
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, 'erased' FROM copies
    WHERE kind = 'puzzle' AND subject = OLD.id;
END;

ALTER TABLE pings ADD COLUMN board_id INTEGER;  -- the message that it links to

ALTER TABLE schedules ADD COLUMN refused_since REAL;  -- NULL while its cards get through
-- Drawn whenever it is asked for, so that Discord takes a deleted card's successor for a new one.
ALTER TABLE schedules ADD COLUMN salt INTEGER NOT NULL DEFAULT 0;

-- Schedules that ended by themselves, until a moderator there has been told.
CREATE TABLE lapsed_schedules (channel_id INTEGER PRIMARY KEY) STRICT;
