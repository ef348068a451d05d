-- Times are milliseconds since 1970. Card time is in microseconds at rate 1.

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    role TEXT NOT NULL,
    unlimited BOOLEAN NOT NULL,
    -- The ledger's sums, which its trigger keeps.
    balance_us INTEGER NOT NULL DEFAULT 0,
    used_us INTEGER NOT NULL DEFAULT 0,
    created_ms INTEGER NOT NULL
);

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    created_ms INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE jobs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    user_id INTEGER NOT NULL REFERENCES users,
    state TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'finished')),
    -- What the user asked for: kind, problem, practice, backend, soc, time_limit_s.
    asked JSON TEXT NOT NULL,
    upload_hash TEXT NOT NULL,
    idempotency_key TEXT,
    view_key TEXT NOT NULL,
    -- The target. It is NULL where any will do, until the job is routed.
    problem TEXT,
    backend TEXT,
    soc TEXT,
    seed TEXT,
    cancel_requested BOOLEAN NOT NULL DEFAULT FALSE,
    lost_leases INTEGER NOT NULL DEFAULT 0,
    created_ms INTEGER NOT NULL,
    started_ms INTEGER,
    finished_ms INTEGER,
    verdict TEXT,
    message TEXT,
    message_zh TEXT,
    score REAL,
    exit_code INTEGER,
    log_hash TEXT,
    artifacts_hash TEXT,
    -- The bulk of the result: notes, stages, cases, findings, artifacts.
    report JSON TEXT
);
CREATE INDEX jobs_by_user ON jobs (user_id, number);
CREATE INDEX queued_jobs ON jobs (number) WHERE state = 'queued';
CREATE INDEX unfinished_jobs ON jobs (user_id) WHERE state != 'finished';
CREATE UNIQUE INDEX jobs_by_key ON jobs (user_id, idempotency_key)
    WHERE idempotency_key IS NOT NULL;

-- A job has a lease exactly while it is running.
CREATE TABLE leases (
    id TEXT PRIMARY KEY,
    job_id TEXT NOT NULL UNIQUE REFERENCES jobs (id),
    worker_id INTEGER NOT NULL REFERENCES users,
    offer JSON TEXT NOT NULL,
    -- The size of the job's log when the lease began.
    log_start INTEGER NOT NULL
);

-- Every target that a worker has offered.
CREATE TABLE offers (
    backend TEXT NOT NULL,
    soc TEXT NOT NULL,
    UNIQUE (backend, soc)
);

-- A grant is positive and a charge negative.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    job_id TEXT UNIQUE REFERENCES jobs (id),
    amount_us INTEGER NOT NULL CHECK (typeof(amount_us) = 'integer'),
    reason TEXT NOT NULL,
    created_ms INTEGER NOT NULL
);
CREATE TRIGGER ledger_keeps_sums AFTER INSERT ON ledger BEGIN
    UPDATE users
    SET balance_us = balance_us + NEW.amount_us,
        used_us = used_us - iif(NEW.job_id IS NULL, 0, NEW.amount_us)
    WHERE id = NEW.user_id;
END;
CREATE TRIGGER ledger_forbids_update BEFORE UPDATE ON ledger BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;
CREATE TRIGGER ledger_forbids_delete BEFORE DELETE ON ledger BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

-- Spares /metrics a scan of all jobs.
CREATE TABLE verdict_counts (
    verdict TEXT PRIMARY KEY,
    count INTEGER NOT NULL
);
CREATE TRIGGER jobs_count_verdicts AFTER UPDATE OF verdict ON jobs WHEN OLD.verdict IS NULL BEGIN
    INSERT INTO verdict_counts VALUES (NEW.verdict, 1)
    ON CONFLICT (verdict) DO UPDATE SET count = count + 1;
END;
