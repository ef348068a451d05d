-- What was answered to a request that carried an Idempotency-Key.
CREATE TABLE receipts (
    id TEXT PRIMARY KEY, -- A hash of the user and the key.
    user_id INTEGER NOT NULL REFERENCES users,
    request_hash TEXT NOT NULL,
    -- The size of all the user's receipts up to this one. A difference says what lies between two.
    total_bytes INTEGER NOT NULL,
    expires_ms INTEGER NOT NULL,
    sealed_answer BLOB NOT NULL -- Empty while the act has begun and has no answer.
);
CREATE INDEX receipts_by_user ON receipts (user_id, total_bytes);
CREATE INDEX receipts_by_expiry ON receipts (expires_ms);
