-- Choosing sides, and leaving in peace someone who has declined an invitation.

-- `chooser` is the side of the player who chose whether to go first, or NULL if nobody was asked.
-- Until they choose, `is_choosing` is set and they sit on side 0, so that it is their turn.
ALTER TABLE games ADD COLUMN chooser INTEGER CHECK (chooser IN (0, 1));
ALTER TABLE games ADD COLUMN is_choosing INTEGER NOT NULL DEFAULT 0;

ALTER TABLE invitations ADD COLUMN declined REAL;  -- When its guest declined it.
CREATE INDEX declined_invitations ON invitations (host_id, guest_id, declined)
WHERE declined IS NOT NULL;
