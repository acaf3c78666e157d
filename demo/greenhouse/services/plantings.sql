CREATE TABLE plantings (bed TEXT, crop TEXT, sown TEXT, thirst TEXT);
INSERT INTO plantings VALUES
    ('north', 'radish', '2026-03-02', 'low'),
    ('north', 'tomato', '2026-04-20', 'high'),
    ('south', 'thyme', '2026-04-06', 'low');
