-- Duels, and the leaderboard of friends.
--
-- A duel's games are ordinary rows of `games`. The triggers here carry each game's beginning and
-- end over to its duel in the same transaction, so no crash can leave the two out of step.

CREATE TABLE duels (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    stamp         INTEGER NOT NULL,
    guild_id      INTEGER,
    channel_id    INTEGER NOT NULL,
    message_id    INTEGER,
    accepts       INTEGER UNIQUE REFERENCES invitations ON DELETE SET NULL,
    host_id       INTEGER,                 -- Either player is NULL once they are forgotten.
    guest_id      INTEGER,
    clock         INTEGER NOT NULL,
    language      TEXT NOT NULL,
    waiting_since REAL NOT NULL,           -- When the latest wait for a game to start began.
    deadline      REAL,                    -- When that wait runs out. It is NULL during a game.
    outcome       TEXT,                    -- This is NULL while the duel is live.
    winner        INTEGER CHECK (winner IN (0, 1))  -- 0 is the host, and 1 is the guest.
) STRICT;

CREATE INDEX live_duels_by_channel ON duels (channel_id) WHERE outcome IS NULL;
CREATE INDEX live_duels_by_deadline ON duels (deadline) WHERE outcome IS NULL;
CREATE INDEX duels_by_host ON duels (host_id);
CREATE INDEX duels_by_guest ON duels (guest_id);

ALTER TABLE games ADD COLUMN duel_id INTEGER REFERENCES duels;
CREATE INDEX games_by_duel ON games (duel_id) WHERE duel_id IS NOT NULL;

-- After a game, one friend may offer a rematch while the other offers a duel.
ALTER TABLE invitations ADD COLUMN is_duel INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_open_rematch_per_game;
CREATE UNIQUE INDEX one_open_rematch_per_game ON invitations (rematch_of, is_duel)
WHERE state = 'open';

-- A duel's players are busy in its channel, even between its games.

CREATE TRIGGER duellists_are_free_to_begin BEFORE INSERT ON duels
BEGIN
    SELECT RAISE(ABORT, 'a player is in a game') FROM seats
    WHERE channel_id = NEW.channel_id AND user_id IN (NEW.host_id, NEW.guest_id) AND live;
    SELECT RAISE(ABORT, 'a player is in a duel') FROM duels
    WHERE channel_id = NEW.channel_id AND outcome IS NULL
      AND (NEW.host_id IN (host_id, guest_id) OR NEW.guest_id IN (host_id, guest_id));
END;

CREATE TRIGGER a_duellist_plays_nothing_else BEFORE INSERT ON seats WHEN NEW.live
BEGIN
    SELECT RAISE(ABORT, 'the player is in a duel') FROM duels
    WHERE channel_id = NEW.channel_id AND outcome IS NULL AND NEW.user_id IN (host_id, guest_id)
      AND id IS NOT (SELECT duel_id FROM games WHERE id = NEW.game_id);
END;

CREATE TRIGGER a_duellist_invites_nobody BEFORE INSERT ON invitations
BEGIN
    SELECT RAISE(ABORT, 'the host is in a duel') FROM duels
    WHERE channel_id = NEW.channel_id AND outcome IS NULL AND NEW.host_id IN (host_id, guest_id);
END;

-- How a duel goes on, and how it ends.

CREATE TRIGGER duel_game_begun AFTER INSERT ON games WHEN NEW.duel_id IS NOT NULL
BEGIN
    SELECT RAISE(ABORT, 'the duel is over') FROM duels
    WHERE id = NEW.duel_id AND outcome IS NOT NULL;
    UPDATE duels SET deadline = NULL WHERE id = NEW.duel_id;
END;

CREATE TRIGGER duel_game_ended AFTER UPDATE OF outcome ON games
WHEN NEW.duel_id IS NOT NULL AND NEW.outcome IS NOT NULL
BEGIN
    -- A decided game's deadline is the moment at which it ended.
    UPDATE duels SET waiting_since = NEW.deadline, deadline = NEW.deadline + 300
    WHERE id = NEW.duel_id;

    -- A game that is closed with no result closes its duel too.
    UPDATE duels SET outcome = NEW.outcome WHERE id = NEW.duel_id AND NEW.winner IS NULL;

    -- The host chooses sides in the odd games, and the guest in the even ones. Whoever is ahead
    -- after a round has won both of its games, and level after five rounds is a draw.
    UPDATE duels SET outcome = 'played_out',
                     winner = CASE WHEN 2 * host_wins > played THEN 0
                                   WHEN 2 * host_wins < played THEN 1 END
    FROM (
        SELECT count(*) AS played, sum(chooser_won = (number % 2 = 1)) AS host_wins FROM (
            SELECT winner = chooser AS chooser_won, row_number() OVER (ORDER BY id) AS number
            FROM games WHERE duel_id = NEW.duel_id
        )
    )
    WHERE id = NEW.duel_id AND outcome IS NULL
      AND played % 2 = 0 AND (2 * host_wins != played OR played = 10);
END;

CREATE TRIGGER a_duel_closes_once_and_between_games BEFORE UPDATE OF outcome ON duels
WHEN OLD.outcome IS NOT NULL OR OLD.deadline IS NULL
BEGIN
    SELECT RAISE(ABORT, 'the duel has moved on');
END;

-- What a duel's message shows.

CREATE TRIGGER duel_begun AFTER INSERT ON duels
BEGIN
    INSERT INTO changes (kind, subject, channel_id, event)
    VALUES ('duel', NEW.id, NEW.channel_id, 'new');
END;

CREATE TRIGGER duel_changed AFTER UPDATE OF message_id, deadline, outcome ON duels
BEGIN
    INSERT INTO changes (kind, subject, channel_id, event)
    VALUES ('duel', NEW.id, NEW.channel_id,
            iif(NEW.deadline != OLD.deadline, 'deadline', NEW.outcome));
END;

CREATE TRIGGER duel_card_replaced AFTER UPDATE OF message_id ON duels
WHEN NEW.message_id != OLD.message_id
BEGIN
    INSERT OR IGNORE INTO copies (kind, subject, channel_id, message_id)
    VALUES ('duel', NEW.id, NEW.channel_id, OLD.message_id);
END;

-- A duel's game has no message of its own, so a change to it is a change to the duel.
CREATE TRIGGER duel_game_changed AFTER INSERT ON changes WHEN NEW.kind = 'game'
BEGIN
    UPDATE changes SET kind = 'duel', subject = games.duel_id FROM games
    WHERE changes.id = NEW.id AND games.id = NEW.subject AND games.duel_id IS NOT NULL;
END;

-- Who has beaten whom without help, in each server. Only a whole duel counts, and not its games,
-- because each player is handed a forced win in every round.
CREATE TABLE beaten (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    loser_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, loser_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX beaten_by_loser ON beaten (loser_id);

-- A running total of `beaten`. It does not fall when a loser is forgotten.
CREATE TABLE friend_standings (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    people   INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX friend_standings_by_rank ON friend_standings (guild_id, people DESC, user_id);

CREATE TRIGGER count_beaten AFTER INSERT ON beaten
BEGIN
    INSERT INTO friend_standings VALUES (NEW.user_id, NEW.guild_id, 1)
    ON CONFLICT DO UPDATE SET people = people + 1;
END;

CREATE VIEW wins_over_friends AS
SELECT won.user_id, guild_id, lost.user_id AS loser_id, id AS game_id
FROM games
CROSS JOIN seats won ON won.game_id = id AND won.side = winner
CROSS JOIN seats lost ON lost.game_id = id AND lost.side != winner
WHERE level IS NULL AND duel_id IS NULL AND guild_id IS NOT NULL AND NOT won.assisted
  AND won.user_id IS NOT NULL AND lost.user_id IS NOT NULL;

INSERT OR IGNORE INTO beaten SELECT user_id, guild_id, loser_id FROM wins_over_friends;

CREATE TRIGGER note_friend_beaten AFTER UPDATE OF winner ON games WHEN NEW.winner IS NOT NULL
BEGIN
    INSERT OR IGNORE INTO beaten
    SELECT user_id, guild_id, loser_id FROM wins_over_friends WHERE game_id = NEW.id;
END;

CREATE TRIGGER note_duellist_beaten AFTER UPDATE OF winner ON duels
WHEN NEW.winner IS NOT NULL AND NEW.guild_id IS NOT NULL
BEGIN
    INSERT OR IGNORE INTO beaten
    VALUES (iif(NEW.winner, NEW.guest_id, NEW.host_id), NEW.guild_id,
            iif(NEW.winner, NEW.host_id, NEW.guest_id));
END;
