-- Classes: a teacher, the members, and rounds of games from the same heaps.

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

CREATE UNIQUE INDEX one_open_class_per_channel ON classes (channel_id) WHERE state = 'open';
CREATE INDEX open_classes_by_deadline ON classes (deadline) WHERE state = 'open';
CREATE INDEX classes_by_teacher ON classes (teacher_id);

CREATE TABLE members (
    id       INTEGER PRIMARY KEY,                  -- the order of joining
    class_id INTEGER NOT NULL REFERENCES classes,
    user_id  INTEGER NOT NULL,
    UNIQUE (class_id, user_id)
) STRICT;

CREATE INDEX members_by_player ON members (user_id);

CREATE TABLE rounds (
    class_id INTEGER NOT NULL REFERENCES classes,
    number   INTEGER NOT NULL,                     -- from 1
    heaps    TEXT NOT NULL,
    PRIMARY KEY (class_id, number)
) STRICT, WITHOUT ROWID;

ALTER TABLE games ADD COLUMN class_id INTEGER REFERENCES classes;
ALTER TABLE games ADD COLUMN round INTEGER;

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

-- What a class's card shows.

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

-- The card has each game's result and a link to its board, but not its moves.
CREATE TRIGGER class_game_changed AFTER UPDATE OF outcome, message_id ON games
WHEN NEW.class_id IS NOT NULL
     AND (NEW.outcome IS NOT OLD.outcome OR NEW.message_id IS NOT OLD.message_id)
BEGIN
    INSERT INTO changes VALUES (NULL, 'class', NEW.class_id, NEW.channel_id, NULL);
END;
