-- What the coach remembers. Each learner has a few rows, however much they have played.

CREATE TABLE skills (
    user_id INTEGER NOT NULL,
    skill   TEXT NOT NULL,
    tries   TEXT NOT NULL,                 -- the last ten, oldest first: 1 is right, 0 is wrong
    tier    INTEGER NOT NULL,              -- of the next puzzle, from 0 to 5
    seen    INTEGER NOT NULL,              -- the learner's highest is the one last tried
    PRIMARY KEY (user_id, skill)
) STRICT, WITHOUT ROWID;

-- Puzzles used to get harder with every three solved in a game. Nobody starts again.
INSERT INTO skills
SELECT user_id, value, '', min(solved / 3, 5), 0
FROM (
    SELECT user_id, variant, count(*) AS solved FROM attempts JOIN puzzles ON id = puzzle_id
    WHERE solved AND kind IN ('personal', 'practice', 'drill') GROUP BY user_id, variant
), json_each(iif(variant = 'nim', json_array('last_heap', 'equal_pairs', 'small_heaps', 'big_heaps',
                                             'who_starts', 'misere', 'limited_takes'),
                 json_array(variant)));

-- Each kind of game that a player has won against the bot, from random heaps.
CREATE TABLE victories (
    user_id   INTEGER NOT NULL,
    level     TEXT NOT NULL,
    variant   TEXT NOT NULL,
    ending    TEXT NOT NULL,
    takes     TEXT NOT NULL,
    big_heaps INTEGER NOT NULL,
    PRIMARY KEY (user_id, level, variant, ending, takes, big_heaps)
) STRICT, WITHOUT ROWID;

ALTER TABLE games ADD COLUMN big_heaps INTEGER NOT NULL DEFAULT 0;
-- The skills of the mistakes that were taken back, with spaces between. They count at the end.
ALTER TABLE games ADD COLUMN undone TEXT NOT NULL DEFAULT '';

INSERT OR IGNORE INTO victories
SELECT user_id, level, variant, ending, takes, 0
FROM games CROSS JOIN seats ON game_id = id AND side = winner
WHERE level IS NOT NULL AND generated AND user_id IS NOT NULL;

CREATE TRIGGER count_victory AFTER UPDATE OF live ON seats WHEN OLD.live AND NOT NEW.live
BEGIN
    INSERT OR IGNORE INTO victories
    SELECT NEW.user_id, level, variant, ending, takes, big_heaps
    FROM games WHERE id = NEW.game_id AND winner = NEW.side AND level IS NOT NULL AND generated;
END;

-- The lost game that a lesson was opened from, and leads back to.
CREATE TABLE comebacks (
    user_id INTEGER PRIMARY KEY,
    lesson  INTEGER NOT NULL,
    game_id INTEGER NOT NULL
) STRICT;

-- Ticks given for lessons that have since grown.
CREATE TABLE old_ticks (
    user_id INTEGER NOT NULL,
    lesson  INTEGER NOT NULL,
    PRIMARY KEY (user_id, lesson)
) STRICT, WITHOUT ROWID;

WITH grown (lesson, needed) AS (VALUES (3, 3), (7, 3), (9, 5), (10, 4), (11, 5))
INSERT INTO old_ticks
SELECT user_id, lesson FROM solved_exercises JOIN grown USING (lesson)
WHERE exercise < needed GROUP BY user_id, lesson HAVING count(*) = needed;
