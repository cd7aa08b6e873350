-- A database as format 22 wrote it. Never edit this: later formats must open it whole.
PRAGMA application_id = 1313426786;
PRAGMA user_version = 22;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    solved    INTEGER NOT NULL, answer TEXT, run INTEGER,
    PRIMARY KEY (puzzle_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE beaten (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    loser_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, loser_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "beaten" VALUES(1456074443980800009,1456074443980800004,1456074443980800011);
CREATE TABLE bookmarks (
    user_id  INTEGER PRIMARY KEY,
    lesson   INTEGER NOT NULL,
    exercise INTEGER NOT NULL
) STRICT;
CREATE TABLE calendars (
    guild_id     INTEGER PRIMARY KEY,
    hour         INTEGER NOT NULL,
    zone         TEXT NOT NULL,
    held_day     TEXT NOT NULL,
    held_opens   REAL NOT NULL,
    held_closes  REAL NOT NULL,
    held_follows TEXT NOT NULL
) STRICT;
INSERT INTO "calendars" VALUES(1456074443980800004,0,'UTC+05:30','2026-01-01',1767225600.0,1767292200.0,'2025-12-31');
CREATE TABLE changes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,              -- 'game', 'invitation' or 'puzzle'
    subject    INTEGER NOT NULL,           -- its id. The row itself may have been erased
    channel_id INTEGER NOT NULL,
    event      TEXT                        -- 'new'; 'deadline' if only that moved; or a game's outcome
) STRICT;
INSERT INTO "changes" VALUES(6,'duel',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(7,'duel',1,1456074443980800007,'no hints');
INSERT INTO "changes" VALUES(8,'duel',1,1456074443980800007,'new');
INSERT INTO "changes" VALUES(9,'duel',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(10,'duel',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(11,'duel',1,1456074443980800007,'resigned');
INSERT INTO "changes" VALUES(12,'duel',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(13,'duel',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(14,'game',2,1456074443980800007,'new');
INSERT INTO "changes" VALUES(15,'game',2,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(16,'game',2,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(17,'game',2,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(18,'invitation',2,1456074443980800028,'new');
INSERT INTO "changes" VALUES(19,'invitation',2,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(20,'game',3,1456074443980800028,'new');
INSERT INTO "changes" VALUES(21,'invitation',2,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(22,'game',3,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(23,'game',3,1456074443980800028,'resigned');
INSERT INTO "changes" VALUES(24,'game',3,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(25,'game',3,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(26,'game',3,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(27,'class',1,1456074443980800028,'new');
INSERT INTO "changes" VALUES(28,'class',1,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(29,'class',1,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(30,'class',1,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(31,'class',1,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(32,'class',1,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(33,'game',4,1456074443980800028,'new');
INSERT INTO "changes" VALUES(34,'class',1,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(35,'game',4,1456074443980800028,NULL);
INSERT INTO "changes" VALUES(36,'puzzle',1,1456074443980800007,'new');
CREATE TABLE channels (
    id           INTEGER PRIMARY KEY,      -- or a server's id, for what has no channel
    place        INTEGER NOT NULL,         -- its server. A DM between people is a place by itself
    absent_since REAL                      -- the bot's removal, or the last use of a user's install
) STRICT;
INSERT INTO "channels" VALUES(1456074443980800004,1456074443980800004,NULL);
INSERT INTO "channels" VALUES(1456074443980800007,1456074443980800004,NULL);
INSERT INTO "channels" VALUES(1456074443980800028,1456074443980800004,NULL);
CREATE TABLE classes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old controls carry it
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    teacher_id INTEGER CHECK (teacher_id IS NOT NULL OR state != 'open'),  -- NULL once forgotten
    heaps      TEXT,                               -- NULL draws them for each round
    ending     TEXT NOT NULL,
    takes      TEXT NOT NULL,
    variant    TEXT NOT NULL,
    clock      INTEGER,
    hints      INTEGER NOT NULL,
    language   TEXT NOT NULL,
    created    REAL NOT NULL,
    deadline   REAL NOT NULL,                      -- a week after its last use
    state      TEXT NOT NULL DEFAULT 'open'
, stamp INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "classes" VALUES(1,1456074443980800004,1456074443980800028,1456074444165349377,1456074443980800009,NULL,'normal','{"each": [[]], "mixed": true}','nim',NULL,1,'en',1.76722560004444408411e+09,1.76981760011111092568e+09,'open',1926820261);
CREATE TABLE comebacks (
    user_id INTEGER PRIMARY KEY,
    lesson  INTEGER NOT NULL,
    game_id INTEGER NOT NULL
) STRICT;
CREATE TABLE copies (
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL, language TEXT,
    PRIMARY KEY (kind, subject, channel_id, message_id)
) STRICT, WITHOUT ROWID;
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
INSERT INTO "duels" VALUES(1,487066075,1456074443980800004,1456074443980800007,1456074443980800023,1,1456074443980800009,1456074443980800011,30,'en',1767225600.0,1767225900.0,NULL,NULL);
CREATE TABLE friend_standings (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    people   INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "friend_standings" VALUES(1456074443980800009,1456074443980800004,1);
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
, is_retry INTEGER NOT NULL DEFAULT 0, score TEXT, variant TEXT NOT NULL DEFAULT 'nim', layout TEXT, class_id INTEGER REFERENCES classes, round INTEGER, language TEXT NOT NULL DEFAULT 'en', big_heaps INTEGER NOT NULL DEFAULT 0, undone TEXT NOT NULL DEFAULT '', created REAL NOT NULL DEFAULT 0, stamp INTEGER NOT NULL DEFAULT 0, position TEXT, chooser INTEGER CHECK (chooser IN (0, 1)), is_choosing INTEGER NOT NULL DEFAULT 0, duel_id INTEGER REFERENCES duels) STRICT;
INSERT INTO "games" VALUES(1,1456074443980800004,1456074443980800007,NULL,NULL,'[5, 4, 1]','normal','[]',1,NULL,30,0,'',3,1767225600.0,1767225600.0,'resigned',1,0,NULL,'nim',NULL,NULL,NULL,'en',0,'',1767225600.0,3443077337,'[5, 4, 1]',1,0,1);
INSERT INTO "games" VALUES(2,1456074443980800004,1456074443980800007,1456074443980800025,NULL,'[9, 10, 14]','normal','{"each": [[1, 2, 3], [1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6, 7]], "mixed": false}',0,'perfect',NULL,1,'3A 1A',3,1767225600.0,1767830400.0,NULL,NULL,0,NULL,'nim',NULL,NULL,NULL,'en',0,'',1767225600.0,4274011618,'[5, 10, 14]',0,0,NULL);
INSERT INTO "games" VALUES(3,1456074443980800004,1456074443980800028,1456074443980800034,2,'[3, 4]','normal','[]',0,NULL,NULL,1,'',2,1767225600.0,1767225600.0,'resigned',0,0,'[1, 0]','nim',NULL,NULL,NULL,'en',0,'',1767225600.0,837130804,'[3, 4]',NULL,0,NULL);
INSERT INTO "games" VALUES(4,1456074443980800004,1456074443980800028,1456074444538642432,NULL,'[8, 14, 15, 12]','normal','{"each": [[1, 2], [1, 2, 3, 4], [], []], "mixed": true}',0,NULL,NULL,1,'',1,1.76722560011111092569e+09,1.76783040011111092565e+09,NULL,NULL,0,NULL,'nim',NULL,1,1,'en',0,'',1.76722560011111092569e+09,3724242373,'[8, 14, 15, 12]',NULL,0,NULL);
CREATE TABLE heartbeat (seen REAL NOT NULL, unscrubbed INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "heartbeat" VALUES(1767225600.0,0);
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
, variant TEXT NOT NULL DEFAULT 'nim', language TEXT NOT NULL DEFAULT 'en', stamp INTEGER NOT NULL DEFAULT 0, declined REAL, is_duel INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "invitations" VALUES(1,1456074443980800004,1456074443980800007,1456074443980800017,1456074443980800009,1456074443980800011,NULL,'normal','[]','me',30,0,NULL,1767225600.0,1767229200.0,'accepted','nim','en',2415655021,NULL,1);
INSERT INTO "invitations" VALUES(2,1456074443980800004,1456074443980800028,1456074443980800030,1456074443980800009,NULL,'[3, 4]','normal','[]','random',NULL,1,NULL,1767225600.0,1767229200.0,'accepted','nim','en',101305295,NULL,0);
CREATE TABLE kept_games (
    key     TEXT PRIMARY KEY,
    heaps   TEXT NOT NULL,
    ending  TEXT NOT NULL,
    takes   TEXT NOT NULL,
    variant TEXT NOT NULL,
    layout  TEXT NOT NULL,                 -- JSON, for a start taken from the middle of a game
    moves   TEXT NOT NULL,                 -- JSON, with the numbers of each move
    offered REAL NOT NULL                  -- when a screen last had a button for it
) STRICT;
INSERT INTO "kept_games" VALUES('3cad0765350149ab9dafa52d6f133ee3','[99, 99]','normal','[]','nim','[]','[[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1],[0,1]]',1.76722560015555596349e+09);
CREATE TABLE lapsed_schedules (channel_id INTEGER PRIMARY KEY) STRICT;
CREATE TABLE members (
    id       INTEGER PRIMARY KEY,                  -- the order of joining
    class_id INTEGER NOT NULL REFERENCES classes,
    user_id  INTEGER NOT NULL,
    UNIQUE (class_id, user_id)
) STRICT;
INSERT INTO "members" VALUES(1,1,1456074443980800009);
INSERT INTO "members" VALUES(2,1,1456074443980800011);
CREATE TABLE outages (began REAL NOT NULL, ended REAL NOT NULL) STRICT;
CREATE TABLE pings (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    side       INTEGER NOT NULL,           -- who to tell. An invitation's host is 0
    revision   INTEGER NOT NULL,           -- the one that is news to them
    message_id INTEGER
, board_id INTEGER) STRICT;
CREATE TABLE points (
    guild_id     INTEGER NOT NULL,
    day          TEXT NOT NULL,
    user_id      INTEGER NOT NULL,
    dailies      INTEGER NOT NULL,
    perfect_wins INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day, user_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE puzzles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL,
    guild_id INTEGER,
    owner_id INTEGER,                      -- set when only one person can see it
    day      TEXT,                         -- a daily puzzle's UTC date
    heaps    TEXT NOT NULL,
    ending   TEXT NOT NULL,
    takes    TEXT NOT NULL
, channel_id INTEGER, created REAL, variant TEXT NOT NULL DEFAULT 'nim', ask TEXT NOT NULL DEFAULT 'move', sealed INTEGER NOT NULL DEFAULT 0, revealed INTEGER NOT NULL DEFAULT 0, setter_id INTEGER, closes REAL, closed INTEGER NOT NULL DEFAULT 0, follows TEXT, stamp INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "puzzles" VALUES(1,'daily',1456074443980800004,NULL,'2026-01-01','[2, 1, 5, 8]','normal','[]',NULL,NULL,'nim','move',0,0,NULL,1767292200.0,0,'2025-12-31',1940754874);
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
INSERT INTO "records" VALUES(1456074443980800009,1456074443980800004,'nim','friends',0,2,0,0,0);
INSERT INTO "records" VALUES(1456074443980800011,1456074443980800004,'nim','friends',0,0,2,0,0);
CREATE TABLE rounds (
    class_id INTEGER NOT NULL REFERENCES classes,
    number   INTEGER NOT NULL,                     -- from 1
    heaps    TEXT NOT NULL, takes TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (class_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "rounds" VALUES(1,1,'[8, 14, 15, 12]','{"each": [[1, 2], [1, 2, 3, 4], [], []], "mixed": true}');
CREATE TABLE schedules (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    second     INTEGER NOT NULL,           -- of the UTC day, at which it falls due
    due        TEXT NOT NULL,              -- the last day on which it fell due
    language TEXT NOT NULL DEFAULT 'en', wakes REAL NOT NULL DEFAULT 0, unposted INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "schedules" VALUES(1456074443980800007,1456074443980800004,1308,'2026-01-01','en',0.0,1);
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
INSERT INTO "seats" VALUES(1,0,1456074443980800011,1456074443980800007,0,0,0,0);
INSERT INTO "seats" VALUES(1,1,1456074443980800009,1456074443980800007,0,0,0,0);
INSERT INTO "seats" VALUES(2,0,1456074443980800013,1456074443980800007,1,0,0,0);
INSERT INTO "seats" VALUES(2,1,NULL,1456074443980800007,0,0,0,0);
INSERT INTO "seats" VALUES(3,0,1456074443980800009,1456074443980800028,0,0,0,0);
INSERT INTO "seats" VALUES(3,1,1456074443980800011,1456074443980800028,0,0,0,0);
INSERT INTO "seats" VALUES(4,0,1456074443980800009,1456074443980800028,1,0,0,0);
INSERT INTO "seats" VALUES(4,1,1456074443980800011,1456074443980800028,1,0,0,0);
CREATE TABLE shares (
    message_id INTEGER NOT NULL,
    button     TEXT NOT NULL,
    pressed    REAL NOT NULL,
    PRIMARY KEY (message_id, button)
) STRICT, WITHOUT ROWID;
INSERT INTO "shares" VALUES(1456074444630917121,'nim:share:#3cad0765350149ab9dafa52d6f133ee3',1.76722560015555596349e+09);
CREATE TABLE skills (
    user_id INTEGER NOT NULL,
    skill   TEXT NOT NULL,
    tries   TEXT NOT NULL,                 -- the last ten, oldest first: 1 is right, 0 is wrong
    tier    INTEGER NOT NULL,              -- of the next puzzle, from 0 to 5
    seen    INTEGER NOT NULL,              -- the learner's highest is the one last tried
    PRIMARY KEY (user_id, skill)
) STRICT, WITHOUT ROWID;
INSERT INTO "skills" VALUES(1456074443980800009,'who_starts','1',0,1);
CREATE TABLE solved_exercises (
    id       INTEGER PRIMARY KEY,          -- the highest is the latest
    user_id  INTEGER NOT NULL,
    lesson   INTEGER NOT NULL,
    exercise INTEGER NOT NULL,
    UNIQUE (user_id, lesson, exercise)
) STRICT;
CREATE TABLE standings (
    user_id      INTEGER NOT NULL,
    guild_id     INTEGER NOT NULL,
    dailies      INTEGER NOT NULL,
    perfect_wins INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE streaks (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,             -- 0 for DMs
    day      TEXT NOT NULL,                -- of the last daily puzzle attempted
    run      INTEGER NOT NULL,             -- days solved in a row, up to that one
    best     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE victories (
    user_id   INTEGER NOT NULL,
    level     TEXT NOT NULL,
    variant   TEXT NOT NULL,
    ending    TEXT NOT NULL,
    takes     TEXT NOT NULL,
    big_heaps INTEGER NOT NULL,
    PRIMARY KEY (user_id, level, variant, ending, takes, big_heaps)
) STRICT, WITHOUT ROWID;
CREATE TABLE wanted_cards (
    puzzle_id  INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    nonce      TEXT NOT NULL DEFAULT (hex(randomblob(8))),  -- so that a retry posts nothing twice
    PRIMARY KEY (puzzle_id, channel_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "wanted_cards" VALUES(1,1456074443980800007,'en','99046168BE66F507');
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
CREATE TRIGGER count_daily AFTER INSERT ON attempts WHEN NEW.solved
BEGIN
    INSERT INTO standings
    SELECT NEW.user_id, guild_id, 1, 0
    FROM puzzles WHERE id = NEW.puzzle_id AND kind = 'daily' AND guild_id IS NOT NULL
    ON CONFLICT DO UPDATE SET dailies = dailies + 1;
END;
CREATE INDEX pings_by_subject ON pings (kind, subject);
CREATE TRIGGER game_begun AFTER INSERT ON games
BEGIN
    INSERT INTO changes VALUES (NULL, 'game', NEW.id, NEW.channel_id, 'new');
END;
CREATE TRIGGER game_changed AFTER UPDATE ON games
WHEN NEW.revision != OLD.revision OR NEW.message_id IS NOT OLD.message_id
     OR NEW.clock IS NOT NULL AND NEW.deadline != OLD.deadline
BEGIN
    INSERT INTO changes
    VALUES (NULL, 'game', NEW.id, NEW.channel_id, CASE
        WHEN NEW.revision != OLD.revision THEN NEW.outcome
        WHEN NEW.message_id IS OLD.message_id THEN 'deadline'
    END);

    -- A ping is one more message to look at, so it counts as one more change.
    INSERT INTO changes
    SELECT NULL, kind, subject, channel_id, NULL FROM pings
    WHERE kind = 'game' AND subject = NEW.id AND NEW.revision != OLD.revision;
END;
CREATE TRIGGER board_replaced AFTER UPDATE OF message_id ON games
WHEN NEW.message_id != OLD.message_id
BEGIN
    INSERT OR IGNORE INTO copies (kind, subject, channel_id, message_id)
    VALUES ('game', NEW.id, NEW.channel_id, OLD.message_id);
END;
CREATE TRIGGER player_assisted AFTER UPDATE OF assisted ON seats WHEN NEW.assisted != OLD.assisted
BEGIN
    INSERT INTO changes VALUES (NULL, 'game', NEW.game_id, NEW.channel_id, NULL);
END;
CREATE TRIGGER invitation_made AFTER INSERT ON invitations
BEGIN
    INSERT INTO changes VALUES (NULL, 'invitation', NEW.id, NEW.channel_id, 'new');
END;
CREATE TRIGGER invitation_changed AFTER UPDATE ON invitations
BEGIN
    INSERT INTO changes VALUES (NULL, 'invitation', NEW.id, NEW.channel_id,
                                iif(NEW.deadline != OLD.deadline, 'deadline', NULL));
END;
CREATE TRIGGER invitation_replaced AFTER UPDATE OF message_id ON invitations
WHEN NEW.message_id != OLD.message_id
BEGIN
    INSERT OR IGNORE INTO copies (kind, subject, channel_id, message_id)
    VALUES ('invitation', NEW.id, NEW.channel_id, OLD.message_id);
END;
CREATE TRIGGER attempt_made AFTER INSERT ON attempts
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, NULL FROM copies
    WHERE kind = 'puzzle' AND subject = NEW.puzzle_id;
END;
CREATE TRIGGER copy_added AFTER INSERT ON copies
BEGIN
    INSERT INTO changes VALUES (NULL, NEW.kind, NEW.subject, NEW.channel_id, NULL);
END;
CREATE TRIGGER ping_added AFTER INSERT ON pings
BEGIN
    INSERT INTO changes VALUES (NULL, NEW.kind, NEW.subject, NEW.channel_id, NULL);
END;
CREATE INDEX puzzles_by_channel ON puzzles (channel_id, created) WHERE channel_id IS NOT NULL;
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
CREATE INDEX unrevealed_puzzles ON puzzles (channel_id) WHERE sealed > revealed;
CREATE INDEX puzzles_by_setter ON puzzles (setter_id) WHERE setter_id IS NOT NULL;
CREATE TRIGGER puzzle_revealed AFTER UPDATE OF revealed ON puzzles WHEN NEW.revealed > OLD.revealed
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, NULL FROM copies
    WHERE kind = 'puzzle' AND subject = NEW.id;
END;
CREATE UNIQUE INDEX one_open_class_per_channel ON classes (channel_id) WHERE state = 'open';
CREATE INDEX open_classes_by_deadline ON classes (deadline) WHERE state = 'open';
CREATE INDEX classes_by_teacher ON classes (teacher_id);
CREATE INDEX members_by_player ON members (user_id);
CREATE INDEX games_by_class ON games (class_id, round) WHERE class_id IS NOT NULL;
CREATE TRIGGER a_class_closes_once BEFORE UPDATE OF state ON classes WHEN OLD.state != 'open'
BEGIN
    SELECT RAISE(ABORT, 'the class is closed');
END;
CREATE TRIGGER a_class_is_open_and_has_room BEFORE INSERT ON members
BEGIN
    SELECT RAISE(ABORT, 'the class is closed') FROM classes
    WHERE id = NEW.class_id AND state != 'open';
    SELECT RAISE(ABORT, 'the class is full')
    WHERE (SELECT count(*) FROM members WHERE class_id = NEW.class_id) >= 60;
END;
CREATE TRIGGER a_round_needs_an_open_class BEFORE INSERT ON rounds
BEGIN
    SELECT RAISE(ABORT, 'the class is closed') FROM classes
    WHERE id = NEW.class_id AND state != 'open';
END;
CREATE TRIGGER only_members_are_paired BEFORE INSERT ON seats WHEN NEW.user_id IS NOT NULL
BEGIN
    SELECT RAISE(ABORT, 'the player has left the class') FROM games
    WHERE id = NEW.game_id AND class_id IS NOT NULL AND NOT EXISTS (
        SELECT * FROM members WHERE class_id = games.class_id AND user_id = NEW.user_id
    );
END;
CREATE TRIGGER class_opened AFTER INSERT ON classes
BEGIN
    INSERT INTO changes VALUES (NULL, 'class', NEW.id, NEW.channel_id, 'new');
END;
CREATE TRIGGER class_changed AFTER UPDATE OF message_id, teacher_id, state ON classes
BEGIN
    INSERT INTO changes VALUES (NULL, 'class', NEW.id, NEW.channel_id, NULL);
END;
CREATE TRIGGER class_card_replaced AFTER UPDATE OF message_id ON classes
WHEN NEW.message_id != OLD.message_id
BEGIN
    INSERT OR IGNORE INTO copies (kind, subject, channel_id, message_id)
    VALUES ('class', NEW.id, NEW.channel_id, OLD.message_id);
END;
CREATE TRIGGER member_joined AFTER INSERT ON members
BEGIN
    INSERT INTO changes SELECT NULL, 'class', id, channel_id, NULL FROM classes
    WHERE id = NEW.class_id;
END;
CREATE TRIGGER member_left AFTER DELETE ON members
BEGIN
    INSERT INTO changes SELECT NULL, 'class', id, channel_id, NULL FROM classes
    WHERE id = OLD.class_id;
END;
CREATE TRIGGER round_begun AFTER INSERT ON rounds
BEGIN
    INSERT INTO changes SELECT NULL, 'class', id, channel_id, NULL FROM classes
    WHERE id = NEW.class_id;
END;
CREATE TRIGGER class_game_changed AFTER UPDATE OF outcome, message_id ON games
WHEN NEW.class_id IS NOT NULL
     AND (NEW.outcome IS NOT OLD.outcome OR NEW.message_id IS NOT OLD.message_id)
BEGIN
    INSERT INTO changes VALUES (NULL, 'class', NEW.class_id, NEW.channel_id, NULL);
END;
CREATE TRIGGER attempt_erased AFTER DELETE ON attempts
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, 'erased' FROM copies
    WHERE kind = 'puzzle' AND subject = OLD.puzzle_id;
END;
CREATE TRIGGER puzzle_erased AFTER DELETE ON puzzles
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, 'erased' FROM copies
    WHERE kind = 'puzzle' AND subject = OLD.id;
END;
CREATE INDEX outages_by_end ON outages (ended);
CREATE INDEX dailies_by_place ON puzzles (coalesce(guild_id, owner_id), day) WHERE day IS NOT NULL;
CREATE INDEX open_dailies ON puzzles (closes) WHERE closes IS NOT NULL AND NOT closed;
CREATE TRIGGER daily_changed AFTER UPDATE OF closes, closed ON puzzles
BEGIN
    INSERT INTO changes
    SELECT DISTINCT NULL, kind, subject, channel_id, iif(NEW.closed, 'closed', 'deadline')
    FROM copies WHERE kind = 'puzzle' AND subject = NEW.id;
END;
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
CREATE INDEX schedules_by_waking ON schedules (wakes);
CREATE INDEX schedules_by_server ON schedules (guild_id);
CREATE INDEX points_by_player ON points (user_id);
CREATE VIEW perfect_wins AS
SELECT guild_id, date(turn_started, 'unixepoch') AS day, user_id, game_id
FROM games CROSS JOIN seats ON game_id = id AND side = winner
WHERE guild_id IS NOT NULL AND user_id IS NOT NULL AND level = 'perfect' AND generated
  AND variant = 'nim' AND NOT assisted AND chances > 0;
CREATE VIEW daily_solves AS
SELECT guild_id, day, user_id, puzzle_id FROM puzzles CROSS JOIN attempts ON puzzle_id = id
WHERE guild_id IS NOT NULL AND kind = 'daily' AND solved;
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
CREATE TRIGGER class_game_begun AFTER INSERT ON games WHEN NEW.class_id IS NOT NULL
BEGIN
    INSERT INTO changes VALUES (NULL, 'class', NEW.class_id, NEW.channel_id, NULL);
END;
CREATE INDEX kept_games_by_age ON kept_games (offered);
CREATE INDEX live_games_without_hints ON games (channel_id) WHERE outcome IS NULL AND NOT hints;
CREATE INDEX live_seats_by_player ON seats (user_id, game_id) WHERE live;
CREATE INDEX sealed_puzzles_by_place ON puzzles (coalesce(guild_id, channel_id), created)
WHERE sealed > revealed;
CREATE INDEX cards_by_channel ON copies (channel_id) WHERE kind = 'puzzle';
CREATE TRIGGER game_without_hints_begun AFTER INSERT ON games WHEN NOT NEW.hints
BEGIN
    INSERT INTO changes VALUES (NULL, 'game', NEW.id, NEW.channel_id, 'no hints');
END;
CREATE INDEX shares_by_age ON shares (pressed);
CREATE TRIGGER count_victory AFTER UPDATE OF live ON seats WHEN OLD.live AND NOT NEW.live
BEGIN
    INSERT OR IGNORE INTO victories
    SELECT NEW.user_id, level, variant, ending,
           iif(json_type(takes) = 'object', '{"each": [[]], "mixed": true}', takes), big_heaps
    FROM games WHERE id = NEW.game_id AND winner = NEW.side AND level IS NOT NULL AND generated
                     AND json_extract(takes, '$.mixed') IS NOT 0;
END;
CREATE INDEX declined_invitations ON invitations (host_id, guest_id, declined)
WHERE declined IS NOT NULL;
CREATE INDEX live_duels_by_channel ON duels (channel_id) WHERE outcome IS NULL;
CREATE INDEX live_duels_by_deadline ON duels (deadline) WHERE outcome IS NULL;
CREATE INDEX duels_by_host ON duels (host_id);
CREATE INDEX duels_by_guest ON duels (guest_id);
CREATE INDEX games_by_duel ON games (duel_id) WHERE duel_id IS NOT NULL;
CREATE UNIQUE INDEX one_open_rematch_per_game ON invitations (rematch_of, is_duel)
WHERE state = 'open';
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
CREATE TRIGGER duel_game_changed AFTER INSERT ON changes WHEN NEW.kind = 'game'
BEGIN
    UPDATE changes SET kind = 'duel', subject = games.duel_id FROM games
    WHERE changes.id = NEW.id AND games.id = NEW.subject AND games.duel_id IS NOT NULL;
END;
CREATE INDEX beaten_by_loser ON beaten (loser_id);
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
CREATE TRIGGER card_wanted AFTER INSERT ON wanted_cards
BEGIN
    INSERT INTO changes VALUES (NULL, 'puzzle', NEW.puzzle_id, NEW.channel_id, 'new');
END;
CREATE INDEX channels_by_place ON channels (place);
CREATE INDEX absences ON channels (absent_since) WHERE absent_since IS NOT NULL;
CREATE INDEX invitations_by_channel ON invitations (channel_id);
CREATE INDEX shared_puzzles ON puzzles (guild_id) WHERE owner_id IS NULL;
CREATE TRIGGER channel_of_game AFTER INSERT ON games WHEN NEW.guild_id
BEGIN
    INSERT OR IGNORE INTO channels VALUES (NEW.channel_id, NEW.guild_id, NULL);
END;
CREATE TRIGGER channel_of_invitation AFTER INSERT ON invitations WHEN NEW.guild_id
BEGIN
    INSERT OR IGNORE INTO channels VALUES (NEW.channel_id, NEW.guild_id, NULL);
END;
CREATE TRIGGER channel_of_class AFTER INSERT ON classes
BEGIN
    INSERT OR IGNORE INTO channels VALUES (NEW.channel_id, NEW.guild_id, NULL);
END;
CREATE TRIGGER channel_of_card AFTER INSERT ON wanted_cards
BEGIN
    INSERT OR IGNORE INTO channels
    SELECT NEW.channel_id, guild_id, NULL FROM puzzles WHERE id = NEW.puzzle_id AND guild_id;
END;
CREATE TRIGGER channel_of_calendar AFTER INSERT ON calendars
BEGIN
    INSERT INTO channels SELECT NEW.guild_id, NEW.guild_id, NULL
    WHERE NOT EXISTS (SELECT * FROM channels WHERE id = NEW.guild_id);
END;
CREATE TRIGGER channel_regained AFTER UPDATE OF absent_since ON channels
WHEN NEW.absent_since IS NULL
BEGIN
    INSERT INTO changes
    SELECT DISTINCT NULL, kind, subject, channel_id, NULL FROM changes WHERE channel_id = NEW.id;
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('changes',36);
INSERT INTO "sqlite_sequence" VALUES('invitations',2);
INSERT INTO "sqlite_sequence" VALUES('duels',1);
INSERT INTO "sqlite_sequence" VALUES('pings',2);
INSERT INTO "sqlite_sequence" VALUES('games',4);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('puzzles',1);
COMMIT;
