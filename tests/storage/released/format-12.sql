-- A database as format 12 wrote it. Never edit this: later formats must open it whole.
PRAGMA application_id = 1313426786;
PRAGMA user_version = 12;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    solved    INTEGER NOT NULL, answer TEXT, run INTEGER,
    PRIMARY KEY (puzzle_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "attempts" VALUES(1,1456074443980800009,1,'[0, 4]',1);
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
INSERT INTO "calendars" VALUES(1456074443980800004,7,'America/Chicago','2026-01-01',1767225600.0,1767358800.0,'2025-12-31');
CREATE TABLE changes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,              -- 'game', 'invitation' or 'puzzle'
    subject    INTEGER NOT NULL,           -- its id. The row itself may have been erased
    channel_id INTEGER NOT NULL,
    event      TEXT                        -- 'new'; 'deadline' if only that moved; or a game's outcome
) STRICT;
INSERT INTO "changes" VALUES(1,'game',1,1456074443980800007,'new');
INSERT INTO "changes" VALUES(2,'game',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(3,'game',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(4,'game',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(5,'game',1,1456074443980800007,'played_out');
INSERT INTO "changes" VALUES(6,'game',2,1456074443980800007,'new');
INSERT INTO "changes" VALUES(7,'game',2,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(8,'game',2,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(9,'game',2,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(10,'game',2,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(11,'game',2,1456074443980800007,'played_out');
INSERT INTO "changes" VALUES(12,'game',3,1456074443980800007,'new');
INSERT INTO "changes" VALUES(13,'game',3,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(14,'game',3,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(15,'game',3,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(16,'game',3,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(17,'schedule',1456074443980800007,1456074443980800007,'deadline');
INSERT INTO "changes" VALUES(18,'puzzle',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(19,'puzzle',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(20,'puzzle',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(21,'class',1,1456074443980800007,'new');
INSERT INTO "changes" VALUES(22,'class',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(23,'class',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(24,'class',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(25,'class',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(26,'class',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(27,'game',4,1456074443980800007,'new');
INSERT INTO "changes" VALUES(28,'class',1,1456074443980800007,NULL);
INSERT INTO "changes" VALUES(29,'game',4,1456074443980800007,NULL);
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
INSERT INTO "classes" VALUES(1,1456074443980800004,1456074443980800007,1456074443980800041,1456074443980800015,'[2, 5, 6]','normal','"primes"','nim',NULL,1,'en',1767225600.0,1.76783040000000095373e+09,'open');
CREATE TABLE comebacks (
    user_id INTEGER PRIMARY KEY,
    lesson  INTEGER NOT NULL,
    game_id INTEGER NOT NULL
) STRICT;
INSERT INTO "comebacks" VALUES(1456074443980800011,1,2);
CREATE TABLE copies (
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL, language TEXT,
    PRIMARY KEY (kind, subject, channel_id, message_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "copies" VALUES('puzzle',1,1456074443980800007,1456074443980800034,'en');
INSERT INTO "copies" VALUES('puzzle',1,1456074443980800007,1456074443980800036,'en');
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
, is_retry INTEGER NOT NULL DEFAULT 0, score TEXT, variant TEXT NOT NULL DEFAULT 'nim', layout TEXT, class_id INTEGER REFERENCES classes, round INTEGER, language TEXT NOT NULL DEFAULT 'en', big_heaps INTEGER NOT NULL DEFAULT 0, undone TEXT NOT NULL DEFAULT '', created REAL NOT NULL DEFAULT 0) STRICT;
INSERT INTO "games" VALUES(1,1456074443980800004,1456074443980800007,1456074443980800017,NULL,'[2, 4, 5]','normal','[]',1,'easy',NULL,1,'1A 1C 1A 4C 4B',4,1767225600.0,1767830400.0,'played_out',0,0,NULL,'nim',NULL,NULL,NULL,'en',0,'',1767225600.0);
INSERT INTO "games" VALUES(2,1456074443980800004,1456074443980800007,1456074443980800022,NULL,'[3, 5]','normal','[]',0,'perfect',NULL,1,'3A 5B',4,1767225600.0,1767830400.0,'played_out',1,0,NULL,'nim',NULL,NULL,NULL,'en',0,'equal_pairs',1767225600.0);
INSERT INTO "games" VALUES(3,1456074443980800004,1456074443980800007,1456074443980800029,NULL,'[30]','normal','"squares"',0,'perfect',NULL,1,'',3,1767225600.0,1767830400.0,NULL,NULL,0,NULL,'nim',NULL,NULL,NULL,'en',0,'limited_takes',1767225600.0);
INSERT INTO "games" VALUES(4,1456074443980800004,1456074443980800007,1456074444073074688,NULL,'[2, 5, 6]','normal','"primes"',0,NULL,NULL,1,'',1,1.76722560000000095364e+09,1.76783040000000095373e+09,NULL,NULL,0,NULL,'nim',NULL,1,1,'en',0,'',1.76722560000000095364e+09);
CREATE TABLE heartbeat (seen REAL NOT NULL) STRICT;
INSERT INTO "heartbeat" VALUES(1767225600.0);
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
CREATE TABLE lapsed_schedules (channel_id INTEGER PRIMARY KEY) STRICT;
CREATE TABLE members (
    id       INTEGER PRIMARY KEY,                  -- the order of joining
    class_id INTEGER NOT NULL REFERENCES classes,
    user_id  INTEGER NOT NULL,
    UNIQUE (class_id, user_id)
) STRICT;
INSERT INTO "members" VALUES(1,1,1456074443980800009);
INSERT INTO "members" VALUES(2,1,1456074443980800013);
CREATE TABLE old_ticks (
    user_id INTEGER NOT NULL,
    lesson  INTEGER NOT NULL,
    PRIMARY KEY (user_id, lesson)
) STRICT, WITHOUT ROWID;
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
INSERT INTO "points" VALUES(1456074443980800004,'2026-01-01',1456074443980800009,1,0);
CREATE TABLE puzzles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL,
    guild_id INTEGER,
    owner_id INTEGER,                      -- set when only one person can see it
    day      TEXT,                         -- a daily puzzle's UTC date
    heaps    TEXT NOT NULL,
    ending   TEXT NOT NULL,
    takes    TEXT NOT NULL
, channel_id INTEGER, created REAL, variant TEXT NOT NULL DEFAULT 'nim', ask TEXT NOT NULL DEFAULT 'move', sealed INTEGER NOT NULL DEFAULT 0, revealed INTEGER NOT NULL DEFAULT 0, setter_id INTEGER, closes REAL, closed INTEGER NOT NULL DEFAULT 0, follows TEXT) STRICT;
INSERT INTO "puzzles" VALUES(1,'daily',1456074443980800004,NULL,'2026-01-01','[8, 7, 1, 2]','normal','[]',NULL,NULL,'nim','move',0,0,NULL,1767358800.0,0,'2025-12-31');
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
INSERT INTO "records" VALUES(1456074443980800009,1456074443980800004,'nim','easy',0,1,0,3,3);
INSERT INTO "records" VALUES(1456074443980800011,1456074443980800004,'nim','perfect',1,0,1,1,0);
CREATE TABLE rounds (
    class_id INTEGER NOT NULL REFERENCES classes,
    number   INTEGER NOT NULL,                     -- from 1
    heaps    TEXT NOT NULL,
    PRIMARY KEY (class_id, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "rounds" VALUES(1,1,'[2, 5, 6]');
CREATE TABLE schedules (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    second     INTEGER NOT NULL,           -- of the UTC day, at which it falls due
    due        TEXT NOT NULL,              -- the last day on which it fell due
    done       TEXT                        -- the last day that was dealt with
, language TEXT NOT NULL DEFAULT 'en', refused_since REAL, salt INTEGER NOT NULL DEFAULT 0, wakes REAL NOT NULL DEFAULT 0) STRICT;
INSERT INTO "schedules" VALUES(1456074443980800007,1456074443980800004,1308,'2026-01-01','2026-01-01','en',NULL,2112,0.0);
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
INSERT INTO "seats" VALUES(1,0,1456074443980800009,1456074443980800007,0,0,3,3);
INSERT INTO "seats" VALUES(1,1,NULL,1456074443980800007,0,0,0,0);
INSERT INTO "seats" VALUES(2,0,1456074443980800011,1456074443980800007,0,1,1,0);
INSERT INTO "seats" VALUES(2,1,NULL,1456074443980800007,0,0,0,0);
INSERT INTO "seats" VALUES(3,0,1456074443980800011,1456074443980800007,1,1,0,0);
INSERT INTO "seats" VALUES(3,1,NULL,1456074443980800007,0,0,0,0);
INSERT INTO "seats" VALUES(4,0,1456074443980800009,1456074443980800007,1,0,0,0);
INSERT INTO "seats" VALUES(4,1,1456074443980800013,1456074443980800007,1,0,0,0);
CREATE TABLE skills (
    user_id INTEGER NOT NULL,
    skill   TEXT NOT NULL,
    tries   TEXT NOT NULL,                 -- the last ten, oldest first: 1 is right, 0 is wrong
    tier    INTEGER NOT NULL,              -- of the next puzzle, from 0 to 5
    seen    INTEGER NOT NULL,              -- the learner's highest is the one last tried
    PRIMARY KEY (user_id, skill)
) STRICT, WITHOUT ROWID;
INSERT INTO "skills" VALUES(1456074443980800009,'equal_pairs','1',0,2);
INSERT INTO "skills" VALUES(1456074443980800009,'last_heap','1',0,3);
INSERT INTO "skills" VALUES(1456074443980800009,'small_heaps','1',0,1);
INSERT INTO "skills" VALUES(1456074443980800011,'equal_pairs','00',0,1);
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
INSERT INTO "standings" VALUES(1456074443980800009,1456074443980800004,1,0);
CREATE TABLE streaks (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,             -- 0 for DMs
    day      TEXT NOT NULL,                -- of the last daily puzzle attempted
    run      INTEGER NOT NULL,             -- days solved in a row, up to that one
    best     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "streaks" VALUES(1456074443980800009,1456074443980800004,'2026-01-01',1,1);
CREATE TABLE victories (
    user_id   INTEGER NOT NULL,
    level     TEXT NOT NULL,
    variant   TEXT NOT NULL,
    ending    TEXT NOT NULL,
    takes     TEXT NOT NULL,
    big_heaps INTEGER NOT NULL,
    PRIMARY KEY (user_id, level, variant, ending, takes, big_heaps)
) STRICT, WITHOUT ROWID;
INSERT INTO "victories" VALUES(1456074443980800009,'easy','nim','normal','[]',0);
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
CREATE TRIGGER count_victory AFTER UPDATE OF live ON seats WHEN OLD.live AND NOT NEW.live
BEGIN
    INSERT OR IGNORE INTO victories
    SELECT NEW.user_id, level, variant, ending, takes, big_heaps
    FROM games WHERE id = NEW.game_id AND winner = NEW.side AND level IS NOT NULL AND generated;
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('changes',29);
INSERT INTO "sqlite_sequence" VALUES('games',4);
INSERT INTO "sqlite_sequence" VALUES('puzzles',1);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
COMMIT;
