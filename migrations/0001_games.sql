-- Games, their players and invitations. Times are Unix seconds; heaps and takes are JSON.
-- Writes take no locks: the constraints and triggers here refuse whichever one loses a race.

CREATE TABLE games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old controls carry it
    guild_id     INTEGER,                            -- NULL in a DM
    channel_id   INTEGER NOT NULL,
    message_id   INTEGER,
    accepts      INTEGER REFERENCES invitations ON DELETE SET NULL,
    heaps        TEXT NOT NULL,                      -- the start
    ending       TEXT NOT NULL CHECK (ending IN ('normal', 'misere')),
    takes        TEXT NOT NULL,
    generated    INTEGER NOT NULL,                   -- the start was drawn, not chosen
    level        TEXT,                               -- NULL between friends
    clock        INTEGER,
    hints        INTEGER NOT NULL,
    moves        TEXT NOT NULL,                      -- in order, as in '3D 1E'
    revision     INTEGER NOT NULL,                   -- only grows, through undo too
    turn_started REAL NOT NULL,
    deadline     REAL NOT NULL,
    outcome      TEXT,                               -- NULL while live
    winner       INTEGER CHECK (winner IS NULL OR winner IN (0, 1) AND outcome IS NOT NULL)
) STRICT;

CREATE INDEX games_by_channel ON games (channel_id, turn_started);
CREATE UNIQUE INDEX one_game_per_invitation ON games (accepts) WHERE accepts IS NOT NULL;
CREATE INDEX live_games_by_deadline ON games (deadline) WHERE outcome IS NULL;

CREATE TRIGGER one_change_per_revision BEFORE UPDATE OF revision ON games
WHEN NEW.revision != OLD.revision + 1 OR OLD.outcome IS NOT NULL
BEGIN
    SELECT RAISE(ABORT, 'the game has moved on');
END;

CREATE TABLE seats (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side       INTEGER NOT NULL CHECK (side IN (0, 1)),
    user_id    INTEGER,                    -- NULL for the bot, or a forgotten player
    channel_id INTEGER NOT NULL,           -- the game's, repeated for the indexes below
    live       INTEGER NOT NULL CHECK (NOT live OR user_id IS NOT NULL),
    assisted   INTEGER NOT NULL DEFAULT 0,
    chances    INTEGER NOT NULL DEFAULT 0, -- accuracy, filled in when the game ends
    kept       INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, side)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX one_live_game_per_player_and_channel ON seats (channel_id, user_id) WHERE live;
CREATE INDEX seats_by_player ON seats (user_id, game_id) WHERE user_id IS NOT NULL;
CREATE INDEX seats_by_player_and_channel ON seats (user_id, channel_id, game_id)
WHERE user_id IS NOT NULL;

CREATE TABLE invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    host_id    INTEGER NOT NULL,
    guest_id   INTEGER,                    -- NULL invites anyone
    heaps      TEXT,                       -- NULL draws them on acceptance
    ending     TEXT NOT NULL,
    takes      TEXT NOT NULL,
    first      TEXT NOT NULL,              -- as the host sees it
    clock      INTEGER,
    hints      INTEGER NOT NULL,
    rematch_of INTEGER REFERENCES games ON DELETE CASCADE,
    created    REAL NOT NULL,
    deadline   REAL NOT NULL,
    state      TEXT NOT NULL DEFAULT 'open'
) STRICT;

CREATE UNIQUE INDEX one_open_invitation_per_host_and_channel ON invitations (channel_id, host_id)
WHERE state = 'open';
CREATE INDEX open_invitations_by_deadline ON invitations (deadline) WHERE state = 'open';
CREATE INDEX invitations_by_host ON invitations (host_id);
CREATE INDEX invitations_by_guest ON invitations (guest_id);
CREATE INDEX invitations_by_game ON invitations (rematch_of);
CREATE UNIQUE INDEX one_open_rematch_per_game ON invitations (rematch_of) WHERE state = 'open';

CREATE TRIGGER a_host_is_free_when_inviting BEFORE INSERT ON invitations
WHEN EXISTS (SELECT * FROM seats
             WHERE channel_id = NEW.channel_id AND user_id = NEW.host_id AND live)
BEGIN
    SELECT RAISE(ABORT, 'the host is in a game');
END;

CREATE TRIGGER a_rematch_needs_both_players BEFORE INSERT ON invitations
WHEN EXISTS (SELECT * FROM seats WHERE game_id = NEW.rematch_of AND user_id IS NULL)
BEGIN
    SELECT RAISE(ABORT, 'a player has left');
END;

CREATE TRIGGER an_invitation_closes_once BEFORE UPDATE OF state ON invitations
WHEN OLD.state != 'open'
BEGIN
    SELECT RAISE(ABORT, 'the invitation is closed');
END;

-- When the bot was last known to be up, so that time it spent down can be given back.
CREATE TABLE heartbeat (seen REAL NOT NULL) STRICT;
INSERT INTO heartbeat VALUES (0);
