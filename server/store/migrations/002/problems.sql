-- Problems and accounts.

-- It is not unique, since version 1 let users share a number. server/access/account.c refuses more.
CREATE INDEX users_by_number ON users (student_number COLLATE NOCASE);
