CREATE TABLE group_rolls (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

CREATE TABLE npcs (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

CREATE TABLE fights (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

CREATE TABLE hits (
    campaign_id TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

-- The next status post tells of what happens from here on.
UPDATE campaigns SET data = json_set(
    data,
    '$.post_state.told_to',
    (SELECT coalesce(max(number), 0) FROM entries WHERE campaign_id = campaigns.id)
);

-- A card can now have several menus. No waiting post has one, but some have an empty list.
UPDATE outbox SET card = json_remove(card, '$.menu');
