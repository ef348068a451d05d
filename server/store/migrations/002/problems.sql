-- Problems and accounts.

-- The earlier version that this one brought back.
ALTER TABLE problem_versions ADD COLUMN restores INTEGER;

-- A version that is not published yet. Its job checks it, and gives it its id and author.
CREATE TABLE problem_drafts (
    job_id TEXT PRIMARY KEY REFERENCES jobs (id),
    problem TEXT NOT NULL,
    document JSON TEXT NOT NULL
);

-- It is not unique, since version 1 let users share a number. server/accounts/account.c refuses more.
CREATE INDEX users_by_number ON users (student_number COLLATE NOCASE);
