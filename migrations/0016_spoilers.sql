-- What the spoiler gate reads, and a longer life for classes.

-- The heaps as they now stand, so that the gate never replays a game. A game that already has
-- moves gets them with its next one.
ALTER TABLE games ADD COLUMN position TEXT;
UPDATE games SET position = heaps WHERE outcome IS NULL AND moves = '';

CREATE INDEX live_games_without_hints ON games (channel_id) WHERE outcome IS NULL AND NOT hints;
CREATE INDEX live_seats_by_player ON seats (user_id, game_id) WHERE live;
CREATE INDEX sealed_puzzles_by_place ON puzzles (coalesce(guild_id, channel_id), created)
WHERE sealed > revealed;
CREATE INDEX cards_by_channel ON copies (channel_id) WHERE kind = 'puzzle';

-- This tells the gate to forget who it knew to be free of such games.
CREATE TRIGGER game_without_hints_begun AFTER INSERT ON games WHEN NOT NEW.hints
BEGIN
    INSERT INTO changes VALUES (NULL, 'game', NEW.id, NEW.channel_id, 'no hints');
END;

-- The Share buttons that have been used, so that each posts once. A button is known by its
-- message and its custom_id.
CREATE TABLE shares (
    message_id INTEGER NOT NULL,
    button     TEXT NOT NULL,
    pressed    REAL NOT NULL,
    PRIMARY KEY (message_id, button)
) STRICT, WITHOUT ROWID;

CREATE INDEX shares_by_age ON shares (pressed);

-- An unused class used to close after 7 days, and now has 30.
UPDATE classes SET deadline = deadline + 23 * 86400 WHERE state = 'open';
