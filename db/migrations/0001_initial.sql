-- A record is one validated JSON value. Columns generated from it let SQLite hold the invariants.

CREATE TABLE campaigns (
    id TEXT PRIMARY KEY,
    data TEXT NOT NULL,
    guild_id INTEGER GENERATED ALWAYS AS (json_extract(data, '$.guild_id')) STORED,
    wake_at INTEGER, -- the real time of its next deadline
    removed_at INTEGER, -- when Discord reported the bot's removal from its server
    discard INTEGER NOT NULL DEFAULT 0 -- half imported, or half deleted
);
CREATE INDEX campaigns_by_wake ON campaigns (wake_at)
    WHERE wake_at IS NOT NULL AND removed_at IS NULL AND NOT discard;
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX channels_by_campaign ON channels (campaign_id);

CREATE TABLE characters (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    user_id INTEGER GENERATED ALWAYS AS (json_extract(data, '$.user_id')),
    credits INTEGER GENERATED ALWAYS AS (coalesce(json_extract(data, '$.credits'), 0))
        CHECK (credits >= 0),
    PRIMARY KEY (campaign_id, id),
    UNIQUE (campaign_id, user_id)
);

CREATE TABLE droids (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    -- A hidden droid takes no name from the players.
    visible_name TEXT GENERATED ALWAYS AS (
        iif(json_extract(data, '$.hidden'), NULL, json_extract(data, '$.name'))
    ),
    PRIMARY KEY (campaign_id, id),
    UNIQUE (campaign_id, visible_name)
);

CREATE TABLE vessels (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

CREATE TABLE requests (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

CREATE TABLE designs (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

-- The ledger: the history, and the means of undoing it.
CREATE TABLE entries (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL, -- never shown, as a gap would give a secret entry away
    ref TEXT NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT, -- a character; NULL for a timer
    action TEXT NOT NULL,
    audience TEXT NOT NULL CHECK (audience IN ('public', 'private', 'gm')),
    text TEXT NOT NULL,
    dice TEXT NOT NULL,
    link TEXT,
    undone_by INTEGER,
    interaction_id INTEGER, -- so that a repeat of one is harmless
    PRIMARY KEY (campaign_id, number)
);
CREATE UNIQUE INDEX entries_by_interaction ON entries (interaction_id)
    WHERE interaction_id IS NOT NULL;

-- The fields of each record that an entry changed. NULL is a record that didn't exist.
CREATE TABLE changes (
    campaign_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    record_id TEXT NOT NULL,
    before TEXT,
    after TEXT,
    credits INTEGER NOT NULL, -- what a character gained
    PRIMARY KEY (campaign_id, number, record_id),
    FOREIGN KEY (campaign_id, number) REFERENCES entries ON DELETE CASCADE
);
CREATE INDEX changes_by_record ON changes (campaign_id, record_id, number);

-- Posts waiting for Discord, written in the same transaction as what they tell of.
CREATE TABLE outbox (
    nonce TEXT PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    card TEXT, -- NULL for the board, which is drawn when it is sent
    entry INTEGER,
    due_at INTEGER, -- NULL while its channel refuses the bot
    attempts INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX outbox_by_due ON outbox (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_by_campaign ON outbox (campaign_id);

-- What the buttons of one card do, where that is too long for Discord or must happen only once.
CREATE TABLE offers (
    id TEXT PRIMARY KEY,
    campaign_id TEXT REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    calls TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    used INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX offers_by_campaign ON offers (campaign_id);

-- Posts made as a droid, so that their authors can be named and can edit them.
CREATE TABLE speeches (
    message_id INTEGER PRIMARY KEY,
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    author TEXT NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX speeches_by_campaign ON speeches (campaign_id);
