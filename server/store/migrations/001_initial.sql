-- Times are milliseconds since 1970. Card time is in microseconds at rate 1.

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    role TEXT NOT NULL,
    display_name TEXT,
    student_number TEXT,
    disabled BOOLEAN NOT NULL DEFAULT FALSE,
    password_hash TEXT,
    has_password BOOLEAN AS (password_hash IS NOT NULL),
    unlimited BOOLEAN NOT NULL,
    -- The ledger's sums, which its trigger keeps.
    balance_us INTEGER NOT NULL DEFAULT 0,
    used_us INTEGER NOT NULL DEFAULT 0,
    created_ms INTEGER NOT NULL
);

CREATE TABLE tokens (
    -- An id is never used again, since an open request remembers its token by it.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash TEXT NOT NULL UNIQUE,
    user_id INTEGER NOT NULL REFERENCES users,
    -- A value of enum token_kind.
    kind INTEGER NOT NULL,
    name TEXT,
    created_ms INTEGER NOT NULL,
    expires_ms INTEGER,
    used_ms INTEGER
);
CREATE INDEX tokens_by_user ON tokens (user_id);

-- The addresses and browsers from which a user has signed in.
CREATE TABLE places (
    user_id INTEGER NOT NULL REFERENCES users,
    place TEXT NOT NULL,
    seen_ms INTEGER NOT NULL,
    PRIMARY KEY (user_id, place)
) WITHOUT ROWID;

CREATE TABLE invites (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    author_id INTEGER NOT NULL REFERENCES users,
    group_id INTEGER REFERENCES groups,
    uses INTEGER NOT NULL DEFAULT 0,
    max_uses INTEGER NOT NULL CHECK (uses <= max_uses),
    expires_ms INTEGER NOT NULL
);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    address TEXT NOT NULL,
    method TEXT NOT NULL,
    path TEXT NOT NULL,
    details JSON TEXT NOT NULL,
    -- The answer's. It stays NULL if the server stopped during the act.
    status INTEGER,
    created_ms INTEGER NOT NULL
);
CREATE TRIGGER audit_forbids_update BEFORE UPDATE ON audit WHEN OLD.status IS NOT NULL BEGIN
    SELECT RAISE(ABORT, 'the audit log is append-only');
END;
CREATE TRIGGER audit_forbids_delete BEFORE DELETE ON audit BEGIN
    SELECT RAISE(ABORT, 'the audit log is append-only');
END;

CREATE TABLE jobs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    user_id INTEGER NOT NULL REFERENCES users,
    state TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'finished')),
    -- What the user asked for: kind, problem, practice, backend, soc, toolkit, time_limit_s,
    -- precheck, label. A replay adds replay_of, and may pin seed and problem_version.
    -- A regrade's has free_of_charge.
    asked JSON TEXT NOT NULL,
    upload_hash TEXT NOT NULL,
    idempotency_key TEXT,
    view_key TEXT NOT NULL,
    -- A higher class goes first.
    priority INTEGER NOT NULL,
    -- The backend that was asked for, or else the default at the time.
    wanted_backend TEXT,
    -- The target. It is NULL where any will do, until the job is routed.
    problem TEXT,
    problem_version INTEGER,
    backend TEXT,
    soc TEXT,
    toolkit TEXT,
    seed TEXT,
    cancel_requested BOOLEAN NOT NULL DEFAULT FALSE,
    lost_leases INTEGER NOT NULL DEFAULT 0,
    sick_chips INTEGER NOT NULL DEFAULT 0,
    created_ms INTEGER NOT NULL,
    started_ms INTEGER,
    finished_ms INTEGER,
    verdict TEXT,
    stopped_by TEXT CHECK (stopped_by IN ('quota', 'precheck')),
    message TEXT,
    message_zh TEXT,
    score REAL,
    exit_code INTEGER,
    log_hash TEXT,
    artifacts_hash TEXT,
    -- Retention sets these.
    upload_removed BOOLEAN NOT NULL DEFAULT FALSE,
    artifacts_removed BOOLEAN NOT NULL DEFAULT FALSE,
    -- The bulk of the result: notes, stages, cases, findings, artifacts.
    report JSON TEXT
);
CREATE INDEX jobs_by_user ON jobs (user_id, number);
CREATE INDEX jobs_by_end ON jobs (finished_ms);
CREATE INDEX queued_jobs ON jobs (number) WHERE state = 'queued';
CREATE INDEX unfinished_jobs ON jobs (user_id) WHERE state != 'finished';
CREATE UNIQUE INDEX jobs_by_key ON jobs (user_id, idempotency_key)
    WHERE idempotency_key IS NOT NULL;

-- Every file that must be in blobs/. Backups, checks and retention go by this alone.
CREATE VIEW kept_blobs AS
SELECT upload_hash AS hash, id AS job, 'upload' AS part FROM jobs WHERE NOT upload_removed
UNION ALL SELECT log_hash, id, 'log' FROM jobs WHERE log_hash IS NOT NULL
UNION ALL SELECT artifacts_hash, id, 'artifacts' FROM jobs
    WHERE artifacts_hash IS NOT NULL AND NOT artifacts_removed;
CREATE INDEX jobs_by_upload ON jobs (upload_hash) WHERE NOT upload_removed;
CREATE INDEX jobs_by_log ON jobs (log_hash) WHERE log_hash IS NOT NULL;
CREATE INDEX jobs_by_artifacts ON jobs (artifacts_hash) WHERE artifacts_hash IS NOT NULL;

-- A version never changes, so that the jobs that it graded can be replayed.
CREATE TABLE problem_versions (
    problem TEXT NOT NULL,
    version INTEGER NOT NULL,
    -- NULL for a version that came with npud.
    author_id INTEGER REFERENCES users,
    created_ms INTEGER NOT NULL,
    -- Equal for versions that grade alike, such as those that differ in their statements.
    grading_hash TEXT NOT NULL,
    document JSON TEXT NOT NULL,
    PRIMARY KEY (problem, version)
);

-- The total time of each accepted job that may be ranked. The trigger follows regrades too.
CREATE TABLE ranked_times (
    job_number INTEGER PRIMARY KEY REFERENCES jobs,
    problem TEXT NOT NULL,
    grading_hash TEXT NOT NULL,
    soc TEXT NOT NULL,
    timing TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    kernel_us REAL NOT NULL
);
CREATE INDEX ranked_times_by_board
    ON ranked_times (problem, grading_hash, soc, timing, user_id, kernel_us);
CREATE TRIGGER jobs_rank_times AFTER UPDATE OF verdict, report, problem_version ON jobs
WHEN NEW.state = 'finished' BEGIN
    DELETE FROM ranked_times WHERE job_number = NEW.number;
    INSERT INTO ranked_times
    SELECT NEW.number, problem, grading_hash, NEW.soc, iif(NEW.backend = 'cpu', 'estimated', 'measured'),
           NEW.user_id, round(total(value ->> 'kernel_us'), 3)
    FROM problem_versions, json_each(NEW.report, '$.cases')
    WHERE problem = NEW.problem AND version = NEW.problem_version AND NEW.verdict = 'accepted'
        AND NOT NEW.asked ->> 'practice'
        AND coalesce(NEW.asked ->> 'replay_of', NEW.asked ->> 'label') IS NULL
    GROUP BY problem HAVING count(value ->> 'kernel_us') = count(*);
END;

-- What a worker made of a graded job's sources, for the similarity report.
CREATE TABLE fingerprints (
    job_number INTEGER PRIMARY KEY REFERENCES jobs,
    -- Rows of [hash, index among the files, first line, last line].
    marks JSON TEXT NOT NULL,
    -- From paths to texts.
    files JSON TEXT NOT NULL
);
CREATE INDEX jobs_by_problem ON jobs (problem);

CREATE TABLE webhooks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    url TEXT NOT NULL,
    secret TEXT NOT NULL,
    events JSON TEXT NOT NULL,
    created_ms INTEGER NOT NULL
);

-- One event on its way to one webhook. It commits with whatever it tells of.
CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    webhook_id INTEGER NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    message_id TEXT NOT NULL DEFAULT ('msg_' || lower(hex(randomblob(12)))),
    event TEXT NOT NULL,
    data JSON TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'delivered', 'failed')),
    attempts INTEGER NOT NULL DEFAULT 0,
    -- Of the last attempt: an HTTP status, or why there was none.
    outcome TEXT,
    created_ms INTEGER NOT NULL,
    -- NULL unless it is pending.
    next_ms INTEGER
);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id);
CREATE INDEX due_deliveries ON deliveries (webhook_id, next_ms) WHERE next_ms IS NOT NULL;
CREATE INDEX deliveries_by_age ON deliveries (created_ms);

CREATE TABLE workers (
    name TEXT PRIMARY KEY,
    -- The latest one, with the chips and their health.
    offer JSON TEXT NOT NULL,
    draining BOOLEAN NOT NULL DEFAULT FALSE
);

-- Every target that a worker has offered.
CREATE TABLE targets (
    backend TEXT NOT NULL,
    soc TEXT NOT NULL,
    toolkit TEXT NOT NULL,
    UNIQUE (backend, soc, toolkit)
);

-- A job has a lease exactly while it is running.
CREATE TABLE leases (
    id TEXT PRIMARY KEY,
    job_id TEXT NOT NULL UNIQUE REFERENCES jobs (id),
    user_id INTEGER NOT NULL REFERENCES users,
    -- The account of the worker's token.
    worker_id INTEGER NOT NULL REFERENCES users,
    worker TEXT NOT NULL,
    -- Leases of one ability are on slots that can run the same jobs.
    ability TEXT NOT NULL,
    -- The size of the job's log when the lease began.
    log_start INTEGER NOT NULL,
    -- The price of the job's whole time limit, and what it got of that on taking its device.
    claim_us INTEGER NOT NULL,
    reserved_us INTEGER,
    offer JSON TEXT NOT NULL
);
CREATE INDEX leases_by_user ON leases (user_id);
CREATE INDEX leases_by_ability ON leases (ability);

CREATE TABLE groups (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE
);
CREATE TABLE group_members (
    group_id INTEGER NOT NULL REFERENCES groups,
    user_id INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (group_id, user_id)
) WITHOUT ROWID;

-- What a user gains is positive.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    kind TEXT NOT NULL CHECK (kind IN ('grant', 'charge', 'expiry')),
    job_id TEXT UNIQUE REFERENCES jobs (id),
    amount_us INTEGER NOT NULL CHECK (typeof(amount_us) = 'integer'),
    -- The charges of an unlimited user leave their balance alone.
    moves_balance BOOLEAN NOT NULL DEFAULT TRUE,
    reason TEXT,
    expires_ms INTEGER,
    created_ms INTEGER NOT NULL
);
CREATE INDEX ledger_by_user ON ledger (user_id);
CREATE TRIGGER ledger_keeps_sums AFTER INSERT ON ledger BEGIN
    UPDATE users
    SET balance_us = balance_us + iif(NEW.moves_balance, NEW.amount_us, 0),
        used_us = used_us - iif(NEW.job_id IS NULL, 0, NEW.amount_us)
    WHERE id = NEW.user_id;
END;
CREATE TRIGGER ledger_forbids_update BEFORE UPDATE ON ledger BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;
CREATE TRIGGER ledger_forbids_delete BEFORE DELETE ON ledger BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

-- What is left of each grant that expires. The one that expires first is spent first.
CREATE TABLE expiring_grants (
    id INTEGER PRIMARY KEY REFERENCES ledger,
    user_id INTEGER NOT NULL REFERENCES users,
    expires_ms INTEGER NOT NULL,
    left_us INTEGER NOT NULL
);
CREATE INDEX expiring_grants_by_user ON expiring_grants (user_id);
CREATE INDEX expiring_grants_by_time ON expiring_grants (expires_ms);
CREATE TRIGGER ledger_notes_expiry AFTER INSERT ON ledger WHEN NEW.expires_ms IS NOT NULL BEGIN
    INSERT INTO expiring_grants VALUES (NEW.id, NEW.user_id, NEW.expires_ms, NEW.amount_us);
END;
CREATE TRIGGER ledger_spends_grants AFTER INSERT ON ledger
WHEN NEW.amount_us < 0 AND NEW.moves_balance BEGIN
    UPDATE expiring_grants SET left_us = min(left_us, total_us + NEW.amount_us)
    FROM (SELECT id, sum(left_us) OVER (ORDER BY expires_ms, id) AS total_us
          FROM expiring_grants WHERE user_id = NEW.user_id) AS running
    WHERE running.id = expiring_grants.id;
    DELETE FROM expiring_grants WHERE user_id = NEW.user_id AND left_us <= 0;
END;

-- A user's charges, each decayed up to `at_ms`. Fair share orders users by it.
CREATE TABLE recent_use (
    user_id INTEGER PRIMARY KEY REFERENCES users,
    amount_us REAL NOT NULL,
    at_ms INTEGER NOT NULL
);

-- Spares /metrics a scan of all jobs.
CREATE TABLE verdict_counts (
    verdict TEXT PRIMARY KEY,
    count INTEGER NOT NULL
);
CREATE TRIGGER jobs_count_verdicts AFTER UPDATE OF verdict ON jobs WHEN OLD.verdict IS NULL BEGIN
    INSERT INTO verdict_counts VALUES (NEW.verdict, 1)
    ON CONFLICT (verdict) DO UPDATE SET count = count + 1;
END;

-- A term that is NULL sets no bound.
CREATE TABLE exams (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    title_zh TEXT NOT NULL,
    problems JSON TEXT NOT NULL,
    pass_mark REAL NOT NULL,
    opens_ms INTEGER,
    closes_ms INTEGER,
    attempt_limit INTEGER,
    group_id INTEGER REFERENCES groups,
    backend TEXT,
    soc TEXT
);
INSERT INTO exams (id, title, title_zh, problems, pass_mark)
VALUES ('ascend-c-intermediate', 'Ascend C operator development, intermediate',
        'Ascend C 算子开发（中级）', '["sinh"]', 100);

CREATE TABLE extensions (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users,
    closes_ms INTEGER,
    extra_attempts INTEGER NOT NULL,
    PRIMARY KEY (exam_id, user_id)
) WITHOUT ROWID;

-- Each exam as it stands for each user.
CREATE VIEW own_exams AS
SELECT exams.id AS exam_id, users.id AS user_id, problems, pass_mark, backend, soc, opens_ms,
       max(exams.closes_ms, coalesce(extensions.closes_ms, 0)) AS closes_ms,
       attempt_limit + coalesce(extra_attempts, 0) AS attempt_limit,
       coalesce(extra_attempts, 0) AS extra_attempts,
       group_id IS NULL OR EXISTS (SELECT 1 FROM group_members AS member
           WHERE member.group_id = exams.group_id AND member.user_id = users.id) AS is_member
FROM exams, users LEFT JOIN extensions ON exam_id = exams.id AND extensions.user_id = users.id;

-- A job is entered as it is submitted, which may be before its problem is known.
CREATE TABLE attempts (
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    job_number INTEGER NOT NULL REFERENCES jobs,
    user_id INTEGER NOT NULL REFERENCES users,
    -- The learner's limit at that moment, so that older jobs cannot use up a later extension.
    allowed INTEGER,
    -- server/exams/judge.c decides it.
    state TEXT NOT NULL DEFAULT 'pending',
    -- A job that was free stays so when a regrade gives it a result, and that result counts.
    stays_free BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (job_number, exam_id)
) WITHOUT ROWID;
CREATE INDEX attempts_by_user ON attempts (exam_id, user_id, state);

CREATE VIEW attempt_results AS
SELECT exam_id, attempts.user_id, job_number, attempts.state, id AS job, problem, upload_hash,
       verdict, score, backend, soc, report,
       attempts.state = 'counted' OR (attempts.state = 'free' AND stays_free) AS counts
FROM attempts CROSS JOIN jobs ON number = job_number
WHERE attempts.state != 'unrelated';

CREATE TABLE regrades (
    id INTEGER PRIMARY KEY,
    exam_id TEXT NOT NULL REFERENCES exams ON DELETE CASCADE,
    problem TEXT,
    outcome TEXT CHECK (outcome IN ('applied', 'dropped')),
    -- What applying it changed.
    changes JSON TEXT,
    created_ms INTEGER NOT NULL
);
CREATE TABLE regrade_jobs (
    regrade_id INTEGER NOT NULL REFERENCES regrades ON DELETE CASCADE,
    old_number INTEGER NOT NULL REFERENCES jobs,
    new_number INTEGER NOT NULL REFERENCES jobs,
    PRIMARY KEY (regrade_id, old_number)
) WITHOUT ROWID;

-- The last row signs. It is kept with the certificates, so that no backup has one without the other.
CREATE TABLE signing_key (
    seed TEXT NOT NULL
);

CREATE TABLE certificates (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    exam_id TEXT NOT NULL REFERENCES exams,
    user_id INTEGER NOT NULL REFERENCES users,
    signed JSON TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'valid' CHECK (state IN ('valid', 'revoked', 'withdrawn')),
    reason TEXT,
    ended_ms INTEGER
);
CREATE INDEX certificates_by_user ON certificates (user_id, exam_id);

CREATE TABLE workspaces (
    id TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users,
    name TEXT NOT NULL,
    problem TEXT,
    last_job TEXT REFERENCES jobs (id),
    -- The sums of its entries, which their triggers keep.
    entry_count INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0,
    created_ms INTEGER NOT NULL,
    changed_ms INTEGER NOT NULL
);
CREATE INDEX workspaces_by_user ON workspaces (user_id);

-- A folder needs a row only while it is empty. A link's content is its target.
CREATE TABLE workspace_entries (
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    path TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('file', 'program', 'link', 'folder')),
    version TEXT NOT NULL,
    changed_us INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (workspace_id, path)
);
CREATE TRIGGER workspace_entries_add_up AFTER INSERT ON workspace_entries BEGIN
    UPDATE workspaces
    SET entry_count = entry_count + 1, bytes = bytes + length(NEW.content), changed_ms = now_ms()
    WHERE id = NEW.workspace_id;
END;
CREATE TRIGGER workspace_entries_take_away AFTER DELETE ON workspace_entries BEGIN
    UPDATE workspaces
    SET entry_count = entry_count - 1, bytes = bytes - length(OLD.content), changed_ms = now_ms()
    WHERE id = OLD.workspace_id;
END;

-- What the latest command started from: an object from paths to versions.
CREATE TABLE workspace_baselines (
    workspace_id TEXT PRIMARY KEY REFERENCES workspaces ON DELETE CASCADE,
    taken_us INTEGER NOT NULL,
    versions JSON TEXT NOT NULL
);
