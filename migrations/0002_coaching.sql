-- Puzzles, lessons and records. Records and standings are running totals kept by triggers,
-- so that stats and the leaderboard cost the same however many games are stored.

CREATE TABLE puzzles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL,
    guild_id INTEGER,
    owner_id INTEGER,                      -- set when only one person can see it
    day      TEXT,                         -- a daily puzzle's UTC date
    heaps    TEXT NOT NULL,
    ending   TEXT NOT NULL,
    takes    TEXT NOT NULL
) STRICT;

CREATE UNIQUE INDEX one_daily_puzzle ON puzzles (day, coalesce(guild_id, owner_id))
WHERE day IS NOT NULL;
CREATE INDEX puzzles_by_owner ON puzzles (owner_id);

-- Only a first attempt is kept: its verdict gives the answer away.
CREATE TABLE attempts (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    solved    INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX attempts_by_player ON attempts (user_id);

CREATE TABLE solved_exercises (
    id       INTEGER PRIMARY KEY,          -- the highest is the latest
    user_id  INTEGER NOT NULL,
    lesson   INTEGER NOT NULL,
    exercise INTEGER NOT NULL,
    UNIQUE (user_id, lesson, exercise)
) STRICT;

CREATE TABLE records (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,             -- 0 for DMs
    opponent TEXT NOT NULL,                -- a level, or 'friends'
    assisted INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    lost     INTEGER NOT NULL,
    chances  INTEGER NOT NULL,
    kept     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, opponent, assisted)
) STRICT, WITHOUT ROWID;

CREATE TABLE standings (
    user_id      INTEGER NOT NULL,
    guild_id     INTEGER NOT NULL,
    dailies      INTEGER NOT NULL,
    perfect_wins INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings_by_rank ON standings (guild_id, dailies DESC, perfect_wins DESC, user_id);

-- Seats are freed once their game has its result.
CREATE TRIGGER count_result AFTER UPDATE OF live ON seats WHEN OLD.live AND NOT NEW.live
BEGIN
    INSERT INTO records
    SELECT NEW.user_id, coalesce(guild_id, 0), coalesce(level, 'friends'), NEW.assisted,
           winner = NEW.side, winner != NEW.side, NEW.chances, NEW.kept
    FROM games WHERE id = NEW.game_id AND winner IS NOT NULL
    ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost,
                              chances = chances + excluded.chances, kept = kept + excluded.kept;

    -- A game with no wrong move on offer, as under takes:1, earns nothing.
    INSERT INTO standings
    SELECT NEW.user_id, guild_id, 0, 1
    FROM games WHERE id = NEW.game_id AND guild_id IS NOT NULL AND winner = NEW.side
                 AND level = 'perfect' AND generated AND NOT NEW.assisted AND NEW.chances > 0
    ON CONFLICT DO UPDATE SET perfect_wins = perfect_wins + 1;
END;

CREATE TRIGGER count_daily AFTER INSERT ON attempts WHEN NEW.solved
BEGIN
    INSERT INTO standings
    SELECT NEW.user_id, guild_id, 1, 0
    FROM puzzles WHERE id = NEW.puzzle_id AND kind = 'daily' AND guild_id IS NOT NULL
    ON CONFLICT DO UPDATE SET dailies = dailies + 1;
END;
