-- A server's own day, closing its daily puzzle, and the leaderboard of the last 30 days.

-- For the spoiler gate, which asks what was at stake before a puzzle was set.
ALTER TABLE games ADD COLUMN created REAL NOT NULL DEFAULT 0;

-- A server with no row keeps UTC. The day that was open at the last change is held until the new
-- calendar reaches a later date, so that no date comes twice.
CREATE TABLE calendars (
    guild_id     INTEGER PRIMARY KEY,
    hour         INTEGER NOT NULL,
    zone         TEXT NOT NULL,
    held_day     TEXT NOT NULL,
    held_opens   REAL NOT NULL,
    held_closes  REAL NOT NULL,
    held_follows TEXT NOT NULL
) STRICT;

CREATE TABLE outages (began REAL NOT NULL, ended REAL NOT NULL) STRICT;
CREATE INDEX outages_by_end ON outages (ended);

ALTER TABLE puzzles ADD COLUMN closes REAL;
ALTER TABLE puzzles ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
-- The last earlier day that a streak needs. NULL is the day before.
ALTER TABLE puzzles ADD COLUMN follows TEXT;

-- Cards whose day ended before the bot last ran are not edited now: there may be years of them.
UPDATE puzzles SET closes = unixepoch(day) + 86400,
                   closed = unixepoch(day) + 86400 <= (SELECT seen FROM heartbeat)
WHERE day IS NOT NULL;

CREATE INDEX dailies_by_place ON puzzles (coalesce(guild_id, owner_id), day) WHERE day IS NOT NULL;
CREATE INDEX open_dailies ON puzzles (closes) WHERE closes IS NOT NULL AND NOT closed;

CREATE TRIGGER daily_changed AFTER UPDATE OF closes, closed ON puzzles
BEGIN
    INSERT INTO changes
    SELECT DISTINCT NULL, kind, subject, channel_id, iif(NEW.closed, 'closed', 'deadline')
    FROM copies WHERE kind = 'puzzle' AND subject = NEW.id;
END;

ALTER TABLE attempts ADD COLUMN run INTEGER;  -- for a daily puzzle, the streak that it brought

UPDATE attempts SET run = streaks.run FROM puzzles, streaks
WHERE puzzles.id = puzzle_id AND streaks.user_id = attempts.user_id
  AND streaks.guild_id = coalesce(puzzles.guild_id, 0) AND streaks.day = puzzles.day;

DROP TRIGGER count_streak;
CREATE TRIGGER count_streak AFTER INSERT ON attempts
WHEN (SELECT day FROM puzzles WHERE id = NEW.puzzle_id) IS NOT NULL
BEGIN
    UPDATE attempts SET run = NEW.solved * (1 + coalesce((
        SELECT streaks.run FROM puzzles, streaks
        WHERE id = NEW.puzzle_id AND streaks.user_id = NEW.user_id
          AND streaks.guild_id = coalesce(puzzles.guild_id, 0)
          AND streaks.day >= coalesce(follows, date(puzzles.day, '-1 day'))
    ), 0))
    WHERE puzzle_id = NEW.puzzle_id AND user_id = NEW.user_id;

    INSERT INTO streaks
    SELECT user_id, coalesce(guild_id, 0), day, run, run FROM attempts JOIN puzzles ON id = puzzle_id
    WHERE puzzle_id = NEW.puzzle_id AND user_id = NEW.user_id
    ON CONFLICT DO UPDATE SET day = excluded.day, run = excluded.run, best = max(best, excluded.run)
    WHERE excluded.day > day;
END;

-- When the sweep should next look at a schedule, so that it reads only those that are due.
ALTER TABLE schedules ADD COLUMN wakes REAL NOT NULL DEFAULT 0;
UPDATE schedules SET wakes = unixepoch(due) + 86400 + second;
CREATE INDEX schedules_by_waking ON schedules (wakes);
CREATE INDEX schedules_by_server ON schedules (guild_id);

-- The leaderboard's points, by the date on which they were won.
CREATE TABLE points (
    guild_id     INTEGER NOT NULL,
    day          TEXT NOT NULL,
    user_id      INTEGER NOT NULL,
    dailies      INTEGER NOT NULL,
    perfect_wins INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX points_by_player ON points (user_id);

CREATE VIEW perfect_wins AS
SELECT guild_id, date(turn_started, 'unixepoch') AS day, user_id, game_id
FROM games CROSS JOIN seats ON game_id = id AND side = winner
WHERE guild_id IS NOT NULL AND user_id IS NOT NULL AND level = 'perfect' AND generated
  AND variant = 'nim' AND NOT assisted AND chances > 0;

CREATE VIEW daily_solves AS
SELECT guild_id, day, user_id, puzzle_id FROM puzzles CROSS JOIN attempts ON puzzle_id = id
WHERE guild_id IS NOT NULL AND kind = 'daily' AND solved;

INSERT INTO points
SELECT guild_id, day, user_id, sum(is_daily), sum(NOT is_daily) FROM (
    SELECT guild_id, day, user_id, TRUE AS is_daily FROM daily_solves UNION ALL
    SELECT guild_id, day, user_id, FALSE FROM perfect_wins
) GROUP BY guild_id, day, user_id;

CREATE TRIGGER date_win AFTER UPDATE OF live ON seats WHEN OLD.live AND NOT NEW.live
BEGIN
    INSERT INTO points SELECT guild_id, day, user_id, 0, 1 FROM perfect_wins
    WHERE game_id = NEW.game_id AND user_id = NEW.user_id
    ON CONFLICT DO UPDATE SET perfect_wins = perfect_wins + 1;
END;

CREATE TRIGGER date_daily AFTER INSERT ON attempts WHEN NEW.solved
BEGIN
    INSERT INTO points SELECT guild_id, day, user_id, 1, 0 FROM daily_solves
    WHERE puzzle_id = NEW.puzzle_id AND user_id = NEW.user_id
    ON CONFLICT DO UPDATE SET dailies = dailies + 1;
END;

-- Latecomers are paired into a round that has begun already.
CREATE TRIGGER class_game_begun AFTER INSERT ON games WHEN NEW.class_id IS NOT NULL
BEGIN
    INSERT INTO changes VALUES (NULL, 'class', NEW.class_id, NEW.channel_id, NULL);
END;
