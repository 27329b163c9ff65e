export const firstSchema = `
CREATE TABLE state (key TEXT PRIMARY KEY, value ANY) STRICT, WITHOUT ROWID;

-- Facts. They outlive their logs.

CREATE TABLE sources (
  id INTEGER PRIMARY KEY,
  machine TEXT NOT NULL,
  kind TEXT NOT NULL,
  path TEXT NOT NULL,
  UNIQUE (machine, kind, path)
) STRICT;

CREATE TABLE files (
  path TEXT PRIMARY KEY,
  source INTEGER NOT NULL,
  size INTEGER NOT NULL,
  modified_at REAL NOT NULL,
  offset INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  carry TEXT,
  bad_lines INTEGER NOT NULL,
  parser INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE threads (
  id INTEGER PRIMARY KEY,
  source INTEGER NOT NULL,
  session_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  started_at INTEGER,
  cwd TEXT,
  version TEXT,
  entrypoint TEXT,
  opened_at INTEGER,
  UNIQUE (session_id, agent_id, source)
) STRICT;
CREATE INDEX threads_by_agent ON threads (agent_id) WHERE agent_id <> '';

-- A request is stored once, under the first thread that showed it. Which thread made it is derived.
CREATE TABLE requests (
  thread INTEGER NOT NULL,
  id TEXT NOT NULL UNIQUE,
  at INTEGER NOT NULL,
  model TEXT NOT NULL,
  effort TEXT,
  skill TEXT,
  input INTEGER NOT NULL,
  output INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  cache_write_1h INTEGER NOT NULL,
  cache_read INTEGER NOT NULL,
  searches INTEGER NOT NULL,
  tariff INTEGER NOT NULL,
  seen INTEGER NOT NULL,
  reported_usd REAL,
  PRIMARY KEY (thread, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE request_copies (
  thread INTEGER NOT NULL,
  request_id TEXT NOT NULL,
  PRIMARY KEY (thread, request_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE events (
  thread INTEGER NOT NULL,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  at INTEGER NOT NULL,
  data TEXT NOT NULL,
  parser INTEGER NOT NULL,
  PRIMARY KEY (thread, kind, key)
) STRICT, WITHOUT ROWID;

-- Sessions that share a request or a helper, or hand over to each other. Stored in both directions.
CREATE TABLE session_links (
  session_id TEXT NOT NULL,
  other_id TEXT NOT NULL,
  PRIMARY KEY (session_id, other_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE config_copies (
  machine TEXT NOT NULL,
  path TEXT NOT NULL,
  stamp TEXT NOT NULL,
  root TEXT NOT NULL,
  from_git INTEGER NOT NULL,
  stood_from INTEGER NOT NULL,
  stood_until INTEGER,
  gone_by INTEGER,
  content TEXT NOT NULL,
  PRIMARY KEY (machine, path, root, stamp, stood_from)
) STRICT, WITHOUT ROWID;

-- When each configuration folder was last looked at: the end of what a copy found changed can prove.
CREATE TABLE config_checks (
  machine TEXT NOT NULL,
  root TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (machine, root)
) STRICT, WITHOUT ROWID;

CREATE TABLE shown_levels (
  helper_key TEXT PRIMARY KEY,
  description TEXT NOT NULL,
  status TEXT,
  model TEXT,
  level TEXT
) STRICT, WITHOUT ROWID;

-- The key leaves out the time, so figures that an idle terminal repeats are no new reading.
CREATE TABLE plan_readings (
  session_id TEXT NOT NULL,
  api_ms REAL NOT NULL,
  name TEXT NOT NULL,
  used_percent REAL NOT NULL,
  resets_at INTEGER NOT NULL,
  at INTEGER NOT NULL,
  folder TEXT NOT NULL,
  machine TEXT NOT NULL,
  UNIQUE (session_id, api_ms, name, used_percent, resets_at)
) STRICT;

CREATE INDEX plan_readings_by_time ON plan_readings (at);

CREATE TABLE session_variables (
  session_id TEXT NOT NULL,
  value TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (session_id, value)
) STRICT, WITHOUT ROWID;

-- Derived. Rebuilt from facts, one family of linked sessions at a time.

CREATE TABLE digests (
  revision INTEGER PRIMARY KEY AUTOINCREMENT,
  family TEXT NOT NULL UNIQUE,
  rollup TEXT NOT NULL
) STRICT;

CREATE TABLE digest_work (revision INTEGER PRIMARY KEY, work TEXT NOT NULL) STRICT;
CREATE TABLE stale_sessions (session_id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The user's own. Keyed by natural ids; no re-read touches them.

CREATE TABLE preferences (
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  UNIQUE (kind, key)
) STRICT;

CREATE TABLE forgotten (kind TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (kind, key)) STRICT, WITHOUT ROWID;
-- Alerts raised and inbox files read.
CREATE TABLE done_once (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
`
