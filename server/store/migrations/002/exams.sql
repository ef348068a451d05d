-- Exams, regrades and certificates.

-- A learner's attempts are taken in this order, and then by job_number. It is when the job arrived,
-- which under load is not the order in which jobs are stored.
ALTER TABLE attempts ADD COLUMN order_ms INTEGER NOT NULL DEFAULT 0;

-- Scores have two decimals, so a finer mark could seem missed by one that passes.
UPDATE exams SET pass_mark = CAST(pass_mark * 100 + 1e-7 AS INTEGER) / 100.0;
