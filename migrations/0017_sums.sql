-- Sums of games, in which each heap has takes of its own. bot/storage/columns.py has their JSON.

-- Under `mixed`, each round of a class draws its own takes, and a latecomer must get the same.
ALTER TABLE rounds ADD COLUMN takes TEXT NOT NULL DEFAULT '[]';
UPDATE rounds SET takes = (SELECT takes FROM classes WHERE id = class_id);

-- A win at `mixed` is recorded as it was asked for, so that all of its draws share one row.
-- Any other sum is no rung of the ladder, and is not recorded.
DROP TRIGGER count_victory;
CREATE TRIGGER count_victory AFTER UPDATE OF live ON seats WHEN OLD.live AND NOT NEW.live
BEGIN
    INSERT OR IGNORE INTO victories
    SELECT NEW.user_id, level, variant, ending,
           iif(json_type(takes) = 'object', '{"each": [[]], "mixed": true}', takes), big_heaps
    FROM games WHERE id = NEW.game_id AND winner = NEW.side AND level IS NOT NULL AND generated
                     AND json_extract(takes, '$.mixed') IS NOT 0;
END;
