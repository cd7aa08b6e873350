-- A database as format 2 wrote it. Never edit this: later formats must open it whole.
PRAGMA application_id = 1313426786;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    solved    INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "attempts" VALUES(1,1,1);
INSERT INTO "attempts" VALUES(2,2,0);
CREATE TABLE games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER,
    channel_id   INTEGER NOT NULL,
    message_id   INTEGER,
    accepts      INTEGER REFERENCES invitations ON DELETE SET NULL,
    heaps        TEXT NOT NULL,
    ending       TEXT NOT NULL CHECK (ending IN ('normal', 'misere')),
    takes        TEXT NOT NULL,
    generated    INTEGER NOT NULL,
    level        TEXT,
    clock        INTEGER,
    hints        INTEGER NOT NULL,
    moves        TEXT NOT NULL,
    revision     INTEGER NOT NULL,
    turn_started REAL NOT NULL,
    deadline     REAL NOT NULL,
    outcome      TEXT,
    winner       INTEGER CHECK (winner IS NULL OR winner IN (0, 1) AND outcome IS NOT NULL)
) STRICT;
INSERT INTO "games" VALUES(1,10,20,101,NULL,'[3, 5, 2]','normal','[]',1,'perfect',NULL,1,'4B 1A 1B 1A 1C 1A 1C',5,1800000000.0,1800604800.0,'played_out',0);
INSERT INTO "games" VALUES(2,10,20,102,NULL,'[2, 2]','normal','[]',0,NULL,NULL,1,'',2,1800000000.0,1800604800.0,'resigned',0);
INSERT INTO "games" VALUES(3,10,20,103,2,'[5, 0, 7]','misere','[1, 3, 4]',0,NULL,300,1,'3C',2,1800000000.0,1800000300.0,NULL,NULL);
CREATE TABLE heartbeat (seen REAL NOT NULL) STRICT;
INSERT INTO "heartbeat" VALUES(1800000000.0);
CREATE TABLE invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    host_id    INTEGER NOT NULL,
    guest_id   INTEGER,
    heaps      TEXT,
    ending     TEXT NOT NULL,
    takes      TEXT NOT NULL,
    first      TEXT NOT NULL,
    clock      INTEGER,
    hints      INTEGER NOT NULL,
    rematch_of INTEGER REFERENCES games ON DELETE CASCADE,
    created    REAL NOT NULL,
    deadline   REAL NOT NULL,
    state      TEXT NOT NULL DEFAULT 'open'
) STRICT;
INSERT INTO "invitations" VALUES(2,10,20,NULL,1,2,'[5, 0, 7]','misere','[1, 3, 4]','me',300,1,NULL,1800000000.0,1800003600.0,'accepted');
INSERT INTO "invitations" VALUES(3,10,20,104,3,NULL,'[3, 4]','normal','[]','me',NULL,0,NULL,1800000000.0,1800003600.0,'open');
CREATE TABLE puzzles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL,
    guild_id INTEGER,
    owner_id INTEGER,
    day      TEXT,
    heaps    TEXT NOT NULL,
    ending   TEXT NOT NULL,
    takes    TEXT NOT NULL
) STRICT;
INSERT INTO "puzzles" VALUES(1,'daily',10,NULL,'2027-01-15','[5, 7, 7, 2]','normal','[]');
INSERT INTO "puzzles" VALUES(2,'set',10,NULL,NULL,'[3, 5, 7]','normal','[]');
CREATE TABLE records (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    opponent TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    lost     INTEGER NOT NULL,
    chances  INTEGER NOT NULL,
    kept     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, opponent, assisted)
) STRICT, WITHOUT ROWID;
INSERT INTO "records" VALUES(1,10,'perfect',0,1,0,3,3);
INSERT INTO "records" VALUES(2,10,'friends',0,1,0,0,0);
CREATE TABLE seats (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side       INTEGER NOT NULL CHECK (side IN (0, 1)),
    user_id    INTEGER,
    channel_id INTEGER NOT NULL,
    live       INTEGER NOT NULL CHECK (NOT live OR user_id IS NOT NULL),
    assisted   INTEGER NOT NULL DEFAULT 0,
    chances    INTEGER NOT NULL DEFAULT 0,
    kept       INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, side)
) STRICT, WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1,20,0,0,3,3);
INSERT INTO "seats" VALUES(1,1,NULL,20,0,0,0,0);
INSERT INTO "seats" VALUES(2,0,2,20,0,0,0,0);
INSERT INTO "seats" VALUES(2,1,NULL,20,0,0,0,0);
INSERT INTO "seats" VALUES(3,0,1,20,1,1,0,0);
INSERT INTO "seats" VALUES(3,1,2,20,1,0,0,0);
CREATE TABLE solved_exercises (
    id       INTEGER PRIMARY KEY,
    user_id  INTEGER NOT NULL,
    lesson   INTEGER NOT NULL,
    exercise INTEGER NOT NULL,
    UNIQUE (user_id, lesson, exercise)
) STRICT;
INSERT INTO "solved_exercises" VALUES(1,1,0,0);
CREATE TABLE standings (
    user_id      INTEGER NOT NULL,
    guild_id     INTEGER NOT NULL,
    dailies      INTEGER NOT NULL,
    perfect_wins INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "standings" VALUES(1,10,1,1);
CREATE INDEX games_by_channel ON games (channel_id, turn_started);
CREATE UNIQUE INDEX one_game_per_invitation ON games (accepts) WHERE accepts IS NOT NULL;
CREATE INDEX live_games_by_deadline ON games (deadline) WHERE outcome IS NULL;
CREATE TRIGGER one_change_per_revision BEFORE UPDATE OF revision ON games
WHEN NEW.revision != OLD.revision + 1 OR OLD.outcome IS NOT NULL
BEGIN
    SELECT RAISE(ABORT, 'the game has moved on');
END;
CREATE UNIQUE INDEX one_live_game_per_player_and_channel ON seats (channel_id, user_id) WHERE live;
CREATE INDEX seats_by_player ON seats (user_id, game_id) WHERE user_id IS NOT NULL;
CREATE INDEX seats_by_player_and_channel ON seats (user_id, channel_id, game_id)
WHERE user_id IS NOT NULL;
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
CREATE UNIQUE INDEX one_daily_puzzle ON puzzles (day, coalesce(guild_id, owner_id))
WHERE day IS NOT NULL;
CREATE INDEX puzzles_by_owner ON puzzles (owner_id);
CREATE INDEX attempts_by_player ON attempts (user_id);
CREATE INDEX standings_by_rank ON standings (guild_id, dailies DESC, perfect_wins DESC, user_id);
CREATE TRIGGER count_result AFTER UPDATE OF live ON seats WHEN OLD.live AND NOT NEW.live
BEGIN
    INSERT INTO records
    SELECT NEW.user_id, coalesce(guild_id, 0), coalesce(level, 'friends'), NEW.assisted,
           winner = NEW.side, winner != NEW.side, NEW.chances, NEW.kept
    FROM games WHERE id = NEW.game_id AND winner IS NOT NULL
    ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost,
                              chances = chances + excluded.chances, kept = kept + excluded.kept;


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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
INSERT INTO "sqlite_sequence" VALUES('invitations',3);
INSERT INTO "sqlite_sequence" VALUES('puzzles',2);
COMMIT;
