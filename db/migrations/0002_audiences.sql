-- Where each deed was done, so that the history shows it only to those who can see there.
ALTER TABLE entries ADD COLUMN room INTEGER;
ALTER TABLE entries ADD COLUMN restricted INTEGER NOT NULL DEFAULT 0;

ALTER TABLE outbox ADD COLUMN readers TEXT NOT NULL DEFAULT 'campaign'
    CHECK (readers IN ('campaign', 'channel', 'gms'));
-- A message id from just before a try that may have got through.
ALTER TABLE outbox ADD COLUMN tried_after INTEGER;
UPDATE outbox SET readers = 'channel' WHERE card IS NOT NULL AND channel_id != (
    SELECT json_extract(data, '$.status_channel') FROM campaigns WHERE id = campaign_id
);
UPDATE outbox SET readers = 'gms', due_at = 0 WHERE json_extract(card, '$.audience') != 'public';

-- An import that has been read in and isn't yet in play: its channel, and since when.
ALTER TABLE campaigns ADD COLUMN staged_in INTEGER;
ALTER TABLE campaigns ADD COLUMN staged_at INTEGER;

-- The servers that the bot is in, each with the Discord application that it last saw it as.
CREATE TABLE servers (id INTEGER PRIMARY KEY, application_id INTEGER NOT NULL);

CREATE INDEX large_offers ON offers (user_id) WHERE length(calls) > 8000;

CREATE INDEX entries_by_undo ON entries (campaign_id, undone_by) WHERE undone_by IS NOT NULL;
