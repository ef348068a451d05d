-- Exams, regrades and certificates.

-- A learner's attempts are taken in this order, and then by job_number. It is when the job arrived,
-- which under load is not the order in which jobs are stored.
ALTER TABLE attempts ADD COLUMN order_ms INTEGER NOT NULL DEFAULT 0;

-- server/store/leaderboards.c ranks a job.
DROP TRIGGER jobs_rank_times;

-- Scores have two decimals, so a finer mark could seem missed by one that passes.
UPDATE exams SET pass_mark = CAST(pass_mark * 100 + 1e-7 AS INTEGER) / 100.0;

-- What staff have done to exams, with all that is needed to undo it. It outlives a removed exam.
CREATE TABLE exam_changes (
    id INTEGER PRIMARY KEY,
    exam_id TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('terms', 'extension', 'removal')),
    -- Whose extension it is.
    user_id INTEGER REFERENCES users,
    -- An exam or an extension, as the API shows it. A removal has nothing after it.
    before JSON TEXT NOT NULL,
    after JSON TEXT,
    -- The rows that went with a removed exam: {attempts, extensions}.
    removed JSON TEXT,
    -- Jobs after this one were entered under the change.
    last_job_number INTEGER NOT NULL,
    author_id INTEGER NOT NULL REFERENCES users,
    created_ms INTEGER NOT NULL,
    undone_ms INTEGER
);
CREATE INDEX exam_changes_by_subject ON exam_changes (exam_id, user_id);
CREATE INDEX exam_removals ON exam_changes (exam_id) WHERE kind = 'removal';

-- Regrades are undone in the reverse of this order. One that kept no old results has no turn.
ALTER TABLE regrades ADD COLUMN applied_turn INTEGER;
ALTER TABLE regrades ADD COLUMN undone_ms INTEGER;
-- Attempts whose uploads were gone.
ALTER TABLE regrades ADD COLUMN skipped INTEGER NOT NULL DEFAULT 0;
-- The old job has the new result, and the new job keeps the old one.
ALTER TABLE regrade_jobs ADD COLUMN is_exchanged BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX regrade_jobs_by_old_job ON regrade_jobs (old_number);

-- Work that an act has left to do, a few learners at a time. Its columns are struct chore's.
CREATE TABLE chores (
    number INTEGER PRIMARY KEY,
    task INTEGER NOT NULL,
    exam_id TEXT,
    user_id INTEGER NOT NULL,
    regrade_id INTEGER NOT NULL,
    enters_from INTEGER NOT NULL,
    done_user_id INTEGER NOT NULL DEFAULT 0
);
