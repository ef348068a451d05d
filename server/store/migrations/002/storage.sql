-- Files and the space that they take. server/store/migrate_files.c has put the contents of
-- workspaces among the blobs, and the sizes of jobs' blobs in the temporary table blob_sizes.

DROP VIEW kept_blobs;
DROP TRIGGER workspace_entries_add_up;
DROP TRIGGER workspace_entries_take_away;
ALTER TABLE workspace_entries RENAME TO old_workspace_entries;

-- A folder needs a row only while it is empty. The version of any other entry names the blob that
-- holds its bytes, or a link's target.
CREATE TABLE workspace_entries (
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    path TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('file', 'program', 'link', 'folder')),
    version TEXT NOT NULL,
    changed_us INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    PRIMARY KEY (workspace_id, path)
) WITHOUT ROWID;
INSERT INTO workspace_entries
SELECT workspace_id, path, kind, version, changed_us, length(content) FROM old_workspace_entries;
DROP TABLE old_workspace_entries;
CREATE INDEX workspace_entries_by_version ON workspace_entries (version) WHERE kind != 'folder';

-- What a running job has done to its workspace. It is merged when the job's result comes.
CREATE TABLE job_changes (
    job_id TEXT NOT NULL REFERENCES leases (job_id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    path TEXT NOT NULL,
    -- An entry's, or 'removed'.
    kind TEXT NOT NULL,
    version TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    -- Its place among the job's modification times.
    time_order INTEGER NOT NULL,
    PRIMARY KEY (job_id, number)
) WITHOUT ROWID;
CREATE INDEX job_changes_by_version ON job_changes (version);

-- Every file that must be in blobs/. Backups, checks and retention go by this alone.
CREATE VIEW kept_blobs AS
SELECT upload_hash AS hash, 'the upload of job ' || id AS purpose FROM jobs WHERE NOT upload_removed
UNION ALL SELECT log_hash, 'the log of job ' || id FROM jobs WHERE log_hash IS NOT NULL
UNION ALL SELECT artifacts_hash, 'the artifacts of job ' || id FROM jobs
    WHERE artifacts_hash IS NOT NULL AND NOT artifacts_removed
UNION ALL SELECT version, path || ' in workspace ' || workspace_id FROM workspace_entries
    WHERE kind != 'folder'
UNION ALL SELECT version, path || ' from job ' || job_id FROM job_changes;

-- Blobs that a row has let go of. Retention removes each, unless another row names it.
CREATE TABLE released_blobs (
    hash TEXT PRIMARY KEY
) WITHOUT ROWID;

CREATE TRIGGER workspace_entries_add_up AFTER INSERT ON workspace_entries BEGIN
    UPDATE workspaces
    SET entry_count = entry_count + 1, bytes = bytes + NEW.bytes, changed_ms = now_ms()
    WHERE id = NEW.workspace_id;
END;
CREATE TRIGGER workspace_entries_take_away AFTER DELETE ON workspace_entries BEGIN
    UPDATE workspaces
    SET entry_count = entry_count - 1, bytes = bytes - OLD.bytes, changed_ms = now_ms()
    WHERE id = OLD.workspace_id;
    INSERT INTO released_blobs VALUES (OLD.version) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER job_changes_release AFTER DELETE ON job_changes BEGIN
    INSERT INTO released_blobs VALUES (OLD.version) ON CONFLICT DO NOTHING;
END;

ALTER TABLE jobs ADD COLUMN upload_removed_ms INTEGER;
-- These are 0 once the file is removed. A regrade's jobs only borrow their uploads, and have 0 too.
ALTER TABLE jobs ADD COLUMN upload_bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN artifact_bytes INTEGER NOT NULL DEFAULT 0;
UPDATE jobs SET
    upload_bytes = iif(upload_removed OR asked ->> 'free_of_charge', 0,
        coalesce((SELECT bytes FROM blob_sizes WHERE hash = upload_hash), 0)),
    artifact_bytes = iif(artifacts_removed, 0,
        coalesce((SELECT bytes FROM blob_sizes WHERE hash = artifacts_hash), 0));
DROP INDEX jobs_by_upload;
CREATE INDEX jobs_by_upload ON jobs (upload_hash, user_id) WHERE NOT upload_removed;
CREATE INDEX jobs_with_files ON jobs (user_id, number) WHERE upload_bytes + artifact_bytes > 0;
CREATE INDEX workspace_jobs_with_files ON jobs (user_id, number)
    WHERE upload_bytes + artifact_bytes > 0 AND asked ->> 'workspace' IS NOT NULL;

-- The sums of each user's jobs, which their triggers keep. An upload sent again counts once.
CREATE TABLE job_space (
    user_id INTEGER PRIMARY KEY REFERENCES users,
    upload_bytes INTEGER NOT NULL,
    artifact_bytes INTEGER NOT NULL
);
CREATE VIEW counted_job_space AS
SELECT user_id, sum(upload_bytes) AS upload_bytes, sum(artifact_bytes) AS artifact_bytes
FROM (SELECT user_id, max(upload_bytes) AS upload_bytes, sum(artifact_bytes) AS artifact_bytes
      FROM jobs GROUP BY user_id, upload_hash)
GROUP BY user_id;
INSERT INTO job_space SELECT * FROM counted_job_space;

CREATE TRIGGER jobs_take_space AFTER INSERT ON jobs
WHEN NOT EXISTS (SELECT 1 FROM jobs WHERE upload_hash = NEW.upload_hash AND user_id = NEW.user_id
                 AND NOT upload_removed AND number != NEW.number) BEGIN
    INSERT INTO job_space VALUES (NEW.user_id, NEW.upload_bytes, 0)
    ON CONFLICT (user_id) DO UPDATE SET upload_bytes = upload_bytes + NEW.upload_bytes;
END;
CREATE TRIGGER jobs_release_uploads AFTER UPDATE OF upload_removed ON jobs
WHEN NOT EXISTS (SELECT 1 FROM jobs WHERE upload_hash = NEW.upload_hash AND user_id = NEW.user_id
                 AND NOT upload_removed) BEGIN
    UPDATE job_space SET upload_bytes = upload_bytes - OLD.upload_bytes WHERE user_id = NEW.user_id;
    INSERT INTO released_blobs VALUES (NEW.upload_hash) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER jobs_change_artifacts AFTER UPDATE OF artifact_bytes ON jobs BEGIN
    UPDATE job_space SET artifact_bytes = artifact_bytes - OLD.artifact_bytes + NEW.artifact_bytes
    WHERE user_id = NEW.user_id AND OLD.artifact_bytes != NEW.artifact_bytes;
    INSERT INTO released_blobs SELECT OLD.artifacts_hash WHERE OLD.artifacts_hash IS NOT NULL
    ON CONFLICT DO NOTHING;
END;

-- Disabling a user now cancels their jobs. These end as soon as a worker takes them.
UPDATE jobs SET cancel_requested = TRUE
WHERE state != 'finished' AND user_id IN (SELECT id FROM users WHERE disabled);
