-- Where the bot has been used, so that it can let go of a place that it has been away from.
CREATE TABLE channels (
    id           INTEGER PRIMARY KEY,      -- or a server's id, for what has no channel
    place        INTEGER NOT NULL,         -- its server. A DM between people is a place by itself
    absent_since REAL                      -- the bot's removal, or the last use of a user's install
) STRICT;

CREATE INDEX channels_by_place ON channels (place);
CREATE INDEX absences ON channels (absent_since) WHERE absent_since IS NOT NULL;
CREATE INDEX invitations_by_channel ON invitations (channel_id);
CREATE INDEX shared_puzzles ON puzzles (guild_id) WHERE owner_id IS NULL;

INSERT OR IGNORE INTO channels (id, place)
SELECT channel_id, guild_id FROM games WHERE guild_id
UNION SELECT channel_id, guild_id FROM invitations
UNION SELECT channel_id, guild_id FROM classes
UNION SELECT channel_id, guild_id FROM schedules
UNION SELECT guild_id, guild_id FROM calendars
UNION SELECT coalesce(copies.channel_id, puzzles.channel_id, guild_id), guild_id
      FROM puzzles LEFT JOIN copies ON copies.kind = 'puzzle' AND subject = id
      WHERE guild_id AND owner_id IS NULL;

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

-- What was owed in a server while the bot was away is reported again when it comes back.
CREATE TRIGGER channel_regained AFTER UPDATE OF absent_since ON channels
WHEN NEW.absent_since IS NULL
BEGIN
    INSERT INTO changes
    SELECT DISTINCT NULL, kind, subject, channel_id, NULL FROM changes WHERE channel_id = NEW.id;
END;
