-- The exercise that each learner has open. Solving one clears it.

CREATE TABLE bookmarks (
    user_id  INTEGER PRIMARY KEY,
    lesson   INTEGER NOT NULL,
    exercise INTEGER NOT NULL
) STRICT;
