-- Games that are too long for a button to carry. The button holds the key, which is a hash of the
-- game. Nothing here says who typed a game or where.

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

CREATE INDEX kept_games_by_age ON kept_games (offered);
