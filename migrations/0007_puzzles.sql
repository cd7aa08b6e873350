-- Puzzles that ask who wins, sealed puzzles, daily streaks, and daily posts.

ALTER TABLE puzzles ADD COLUMN ask TEXT NOT NULL DEFAULT 'move';
ALTER TABLE puzzles ADD COLUMN sealed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzles ADD COLUMN revealed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzles ADD COLUMN setter_id INTEGER;  -- only while it is theirs to reveal
ALTER TABLE attempts ADD COLUMN answer TEXT;       -- JSON: a move's numbers, or a side alone

CREATE INDEX unrevealed_puzzles ON puzzles (channel_id) WHERE sealed > revealed;
CREATE INDEX puzzles_by_setter ON puzzles (setter_id) WHERE setter_id IS NOT NULL;

CREATE TRIGGER puzzle_revealed AFTER UPDATE OF revealed ON puzzles WHEN NEW.revealed > OLD.revealed
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, NULL FROM copies
    WHERE kind = 'puzzle' AND subject = NEW.id;
END;

CREATE TABLE streaks (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,             -- 0 for DMs
    day      TEXT NOT NULL,                -- of the last daily puzzle attempted
    run      INTEGER NOT NULL,             -- days solved in a row, up to that one
    best     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;

-- The days gone by, less the days solved, stay the same for as long as a run lasts.
INSERT INTO streaks
WITH dailies AS (
    SELECT user_id, coalesce(guild_id, 0) AS place, day, solved,
           julianday(day) - sum(solved) OVER (PARTITION BY user_id, guild_id ORDER BY day) AS missed
    FROM attempts JOIN puzzles ON id = puzzle_id WHERE day IS NOT NULL
), runs AS (
    SELECT user_id, place, max(day) AS day, sum(solved) AS run,
           max(sum(solved)) OVER (PARTITION BY user_id, place) AS best
    FROM dailies GROUP BY user_id, place, missed
)
SELECT user_id, place, max(day), run, best FROM runs GROUP BY user_id, place;

CREATE TRIGGER count_streak AFTER INSERT ON attempts
BEGIN
    INSERT INTO streaks
    SELECT NEW.user_id, coalesce(guild_id, 0), day, NEW.solved, NEW.solved
    FROM puzzles WHERE id = NEW.puzzle_id AND day IS NOT NULL
    ON CONFLICT DO UPDATE
    SET day = excluded.day,
        run = NEW.solved * iif(excluded.day = date(day, '+1 day'), run + 1, 1),
        best = max(best, NEW.solved * iif(excluded.day = date(day, '+1 day'), run + 1, 1))
    WHERE excluded.day > day;
END;

CREATE TABLE schedules (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    second     INTEGER NOT NULL,           -- of the UTC day, at which it falls due
    due        TEXT NOT NULL,              -- the last day on which it fell due
    done       TEXT                        -- the last day that was dealt with
) STRICT;

CREATE INDEX schedules_by_due ON schedules (due, second);

-- A 'deadline' is a chore, so these posts wait behind the moves of games.
CREATE TRIGGER schedule_made AFTER INSERT ON schedules
BEGIN
    INSERT INTO changes VALUES (NULL, 'schedule', NEW.channel_id, NEW.channel_id, 'deadline');
END;

CREATE TRIGGER schedule_due AFTER UPDATE OF due ON schedules
BEGIN
    INSERT INTO changes VALUES (NULL, 'schedule', NEW.channel_id, NEW.channel_id, 'deadline');
END;
