-- The Nim family. Whatever was stored before is Nim.

ALTER TABLE games ADD COLUMN variant TEXT NOT NULL DEFAULT 'nim';
ALTER TABLE games ADD COLUMN layout TEXT;  -- JSON, for a start taken from the middle of a game
ALTER TABLE invitations ADD COLUMN variant TEXT NOT NULL DEFAULT 'nim';
ALTER TABLE puzzles ADD COLUMN variant TEXT NOT NULL DEFAULT 'nim';

DROP TRIGGER count_result;
ALTER TABLE records RENAME TO nim_records;

-- The key's columns come first, or SQLite 3.40's integrity check finds NULLs that are not there.
CREATE TABLE records (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,             -- 0 for DMs
    variant  TEXT NOT NULL,
    opponent TEXT NOT NULL,                -- a level, or 'friends'
    assisted INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    lost     INTEGER NOT NULL,
    chances  INTEGER NOT NULL,
    kept     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, variant, opponent, assisted)
) STRICT, WITHOUT ROWID;

INSERT INTO records
SELECT user_id, guild_id, 'nim', opponent, assisted, won, lost, chances, kept FROM nim_records;
DROP TABLE nim_records;

-- Seats are freed once their game has its result.
CREATE TRIGGER count_result AFTER UPDATE OF live ON seats WHEN OLD.live AND NOT NEW.live
BEGIN
    INSERT INTO records
    SELECT NEW.user_id, coalesce(guild_id, 0), variant, coalesce(level, 'friends'), NEW.assisted,
           winner = NEW.side, winner != NEW.side, NEW.chances, NEW.kept
    FROM games WHERE id = NEW.game_id AND winner IS NOT NULL
    ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost,
                              chances = chances + excluded.chances, kept = kept + excluded.kept;

    -- A game with no wrong move on offer, as under takes:1, earns nothing.
    INSERT INTO standings
    SELECT NEW.user_id, guild_id, 0, 1
    FROM games WHERE id = NEW.game_id AND guild_id IS NOT NULL AND winner = NEW.side
                 AND level = 'perfect' AND generated AND NOT NEW.assisted AND NEW.chances > 0
                 AND variant = 'nim'
    ON CONFLICT DO UPDATE SET perfect_wins = perfect_wins + 1;
END;
