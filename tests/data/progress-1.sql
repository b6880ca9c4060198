-- A store in schema version 1, which every later release must open whole.
PRAGMA user_version = 1;
CREATE TABLE answers (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, topic TEXT NOT NULL, level INTEGER NOT NULL,
    is_right INTEGER NOT NULL, hinted INTEGER NOT NULL, mistakes TEXT NOT NULL, tested TEXT NOT NULL
);
INSERT INTO answers VALUES
    (1, '2026-12-31T09:00:00+00:00', 'logistic01', 1, 0, 0, 'raw-residual', 'raw-residual sign-flip'),
    (2, '2026-12-31T09:01:00+00:00', 'logistic01', 1, 1, 1, '', 'sign-flip'),
    (3, '2026-12-31T09:02:00+00:00', 'concepts', 2, 1, 0, '', '');
