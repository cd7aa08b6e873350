-- Public messages are views of rows. These triggers note every change that a message should show,
-- in the transaction that makes it, so no code can forget to and no crash can lose it.

-- A row is kept here until its messages have caught up.
CREATE TABLE changes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,              -- 'game', 'invitation' or 'puzzle'
    subject    INTEGER NOT NULL,           -- its id. The row itself may have been erased
    channel_id INTEGER NOT NULL,
    event      TEXT                        -- 'new'; 'deadline' if only that moved; or a game's outcome
) STRICT;

-- The messages that show a row, other than the one in its own message_id: every card of a puzzle,
-- and boards and invitations that are owed a last edit.
CREATE TABLE copies (
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (kind, subject, channel_id, message_id)
) STRICT, WITHOUT ROWID;

-- Pings to send, and sent ones that must go when they stop being true.
CREATE TABLE pings (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    side       INTEGER NOT NULL,           -- who to tell. An invitation's host is 0
    revision   INTEGER NOT NULL,           -- the one that is news to them
    message_id INTEGER
) STRICT;

CREATE INDEX pings_by_subject ON pings (kind, subject);

CREATE TRIGGER game_begun AFTER INSERT ON games
BEGIN
    INSERT INTO changes VALUES (NULL, 'game', NEW.id, NEW.channel_id, 'new');
END;

-- A board shows its deadline only if it has a clock.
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
