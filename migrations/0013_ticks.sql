-- Someone who finished a lesson before it grew keeps its tick, by having its newer exercises
-- counted as solved. Their ids are negative because a learner's highest id is where they resume.

WITH added (lesson, exercise) AS (
    VALUES (3, 3), (7, 3), (7, 4), (7, 5), (7, 6), (9, 5), (10, 4), (11, 5)
)
INSERT OR IGNORE INTO solved_exercises (id, user_id, lesson, exercise)
SELECT -row_number() OVER (), user_id, lesson, exercise FROM old_ticks JOIN added USING (lesson);

DROP TABLE old_ticks;
