-- A database as format 9 wrote it. Never edit this: later formats must open it whole.
PRAGMA application_id = 1313426786;
PRAGMA user_version = 9;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    solved    INTEGER NOT NULL, answer TEXT,
    PRIMARY KEY (puzzle_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "attempts" VALUES(1,1456074443980800008,1,'[1]');
INSERT INTO "attempts" VALUES(2,1456074443980800012,0,'[0, 1]');
CREATE TABLE bookmarks (
    user_id  INTEGER PRIMARY KEY,
    lesson   INTEGER NOT NULL,
    exercise INTEGER NOT NULL
) STRICT;
INSERT INTO "bookmarks" VALUES(1456074443980800012,0,0);
CREATE TABLE changes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,              -- 'game', 'invitation' or 'puzzle'
    subject    INTEGER NOT NULL,           -- its id. The row itself may have been erased
    channel_id INTEGER NOT NULL,
    event      TEXT                        -- 'new'; 'deadline' if only that moved; or a game's outcome
) STRICT;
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
) STRICT;
INSERT INTO "classes" VALUES(1,1456074443980800003,1456074443980800006,1456074443980800034,1456074443980800014,'[2, 5, 9]','normal','[]','coins',300,1,'en',1.76722560000000095364e+09,1.7678304000444440842e+09,'open');
CREATE TABLE copies (
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL, language TEXT,
    PRIMARY KEY (kind, subject, channel_id, message_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "copies" VALUES('puzzle',1,1456074443980800006,1456074444446367745,'en');
INSERT INTO "copies" VALUES('puzzle',2,1456074443980800006,1456074444538642433,'en');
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
, is_retry INTEGER NOT NULL DEFAULT 0, score TEXT, variant TEXT NOT NULL DEFAULT 'nim', layout TEXT, class_id INTEGER REFERENCES classes, round INTEGER, language TEXT NOT NULL DEFAULT 'en') STRICT;
INSERT INTO "games" VALUES(1,1456074443980800003,1456074443980800006,1456074443980800026,1,'[5, 3]','normal','[]',0,NULL,NULL,1,'1A3 1B1 1A1',5,1767225600.0,1767830400.0,'resigned',1,0,'[0, 1]','kayles',NULL,NULL,NULL,'en');
INSERT INTO "games" VALUES(2,1456074443980800003,1456074443980800006,1456074443980800032,NULL,'[2, 2, 3]','normal','[]',0,'perfect',NULL,1,'',1,1.76722560000000095364e+09,1.76783040000000095373e+09,NULL,NULL,1,NULL,'kayles','[[0, 1], [0, 4], [1, 1]]',NULL,NULL,'en');
INSERT INTO "games" VALUES(3,1456074443980800003,1456074443980800006,1456074444257624064,NULL,'[2, 5, 9]','normal','[]',0,NULL,300,1,'',1,1.76722560006666707995e+09,1.7672259000666670799e+09,NULL,NULL,0,NULL,'coins',NULL,1,1,'en');
CREATE TABLE heartbeat (seen REAL NOT NULL) STRICT;
INSERT INTO "heartbeat" VALUES(1767225615.0);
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
, variant TEXT NOT NULL DEFAULT 'nim', language TEXT NOT NULL DEFAULT 'en') STRICT;
INSERT INTO "invitations" VALUES(1,1456074443980800003,1456074443980800006,1456074443980800016,1456074443980800008,1456074443980800010,'[5, 3]','normal','[]','me',NULL,1,NULL,1767225600.0,1767229200.0,'accepted','kayles','en');
INSERT INTO "invitations" VALUES(2,1456074443980800003,1456074443980800006,1456074444630917124,1456074443980800014,NULL,NULL,'normal','[2, 3]','random',NULL,1,NULL,1.76722560015555596349e+09,1.76722920015555596349e+09,'open','nim','de');
CREATE TABLE members (
    id       INTEGER PRIMARY KEY,                  -- the order of joining
    class_id INTEGER NOT NULL REFERENCES classes,
    user_id  INTEGER NOT NULL,
    UNIQUE (class_id, user_id)
) STRICT;
INSERT INTO "members" VALUES(1,1,1456074443980800008);
INSERT INTO "members" VALUES(2,1,1456074443980800012);
CREATE TABLE pings (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    side       INTEGER NOT NULL,           -- who to tell. An invitation's host is 0
    revision   INTEGER NOT NULL,           -- the one that is news to them
    message_id INTEGER
) STRICT;
CREATE TABLE puzzles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL,
    guild_id INTEGER,
    owner_id INTEGER,                      -- set when only one person can see it
    day      TEXT,                         -- a daily puzzle's UTC date
    heaps    TEXT NOT NULL,
    ending   TEXT NOT NULL,
    takes    TEXT NOT NULL
, channel_id INTEGER, created REAL, variant TEXT NOT NULL DEFAULT 'nim', ask TEXT NOT NULL DEFAULT 'move', sealed INTEGER NOT NULL DEFAULT 0, revealed INTEGER NOT NULL DEFAULT 0, setter_id INTEGER) STRICT;
INSERT INTO "puzzles" VALUES(1,'set',1456074443980800003,NULL,NULL,'[3, 5]','normal','[]',1456074443980800006,1.76722560011111092569e+09,'wythoff','winner',1,0,1456074443980800014);
INSERT INTO "puzzles" VALUES(2,'daily',1456074443980800003,NULL,'2026-01-01','[1, 7, 1, 4]','normal','[]',NULL,NULL,'nim','move',0,0,NULL);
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
INSERT INTO "records" VALUES(1456074443980800008,1456074443980800003,'kayles','friends',0,0,1,2,0);
INSERT INTO "records" VALUES(1456074443980800010,1456074443980800003,'kayles','friends',0,1,0,1,0);
CREATE TABLE rounds (
    class_id INTEGER NOT NULL REFERENCES classes,
    number   INTEGER NOT NULL,                     -- from 1
    heaps    TEXT NOT NULL,
    PRIMARY KEY (class_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "rounds" VALUES(1,1,'[2, 5, 9]');
CREATE TABLE schedules (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    second     INTEGER NOT NULL,           -- of the UTC day, at which it falls due
    due        TEXT NOT NULL,              -- the last day on which it fell due
    done       TEXT                        -- the last day that was dealt with
, language TEXT NOT NULL DEFAULT 'en') STRICT;
INSERT INTO "schedules" VALUES(1456074443980800006,1456074443980800003,890,'2026-01-01',NULL,'en');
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
INSERT INTO "seats" VALUES(1,0,1456074443980800008,1456074443980800006,0,0,2,0);
INSERT INTO "seats" VALUES(1,1,1456074443980800010,1456074443980800006,0,0,1,0);
INSERT INTO "seats" VALUES(2,0,1456074443980800010,1456074443980800006,1,1,0,0);
INSERT INTO "seats" VALUES(2,1,NULL,1456074443980800006,0,0,0,0);
INSERT INTO "seats" VALUES(3,0,1456074443980800008,1456074443980800006,1,0,0,0);
INSERT INTO "seats" VALUES(3,1,1456074443980800012,1456074443980800006,1,0,0,0);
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
INSERT INTO "streaks" VALUES(1456074443980800012,1456074443980800003,'2026-01-01',0,0);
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
CREATE TRIGGER attempt_erased AFTER DELETE ON attempts
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, NULL FROM copies
    WHERE kind = 'puzzle' AND subject = OLD.puzzle_id;
END;
CREATE TRIGGER puzzle_erased AFTER DELETE ON puzzles
BEGIN
    INSERT INTO changes SELECT DISTINCT NULL, kind, subject, channel_id, NULL FROM copies
    WHERE kind = 'puzzle' AND subject = OLD.id;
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
CREATE INDEX schedules_by_due ON schedules (due, second);
CREATE TRIGGER schedule_made AFTER INSERT ON schedules
BEGIN
    INSERT INTO changes VALUES (NULL, 'schedule', NEW.channel_id, NEW.channel_id, 'deadline');
END;
CREATE TRIGGER schedule_due AFTER UPDATE OF due ON schedules
BEGIN
    INSERT INTO changes VALUES (NULL, 'schedule', NEW.channel_id, NEW.channel_id, 'deadline');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('changes',36);
INSERT INTO "sqlite_sequence" VALUES('invitations',2);
INSERT INTO "sqlite_sequence" VALUES('games',3);
INSERT INTO "sqlite_sequence" VALUES('pings',1);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('puzzles',2);
COMMIT;
