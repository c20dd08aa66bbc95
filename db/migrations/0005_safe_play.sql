-- The times when nobody could reach the bot, which don't count against anyone's time to answer.
CREATE TABLE outages (began INTEGER NOT NULL, ended INTEGER PRIMARY KEY);
CREATE TABLE last_alive (id INTEGER PRIMARY KEY CHECK (id = 1), at INTEGER NOT NULL);
