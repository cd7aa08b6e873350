-- How many erasures may still have left traces in the file. Those of earlier releases count as one.
ALTER TABLE heartbeat ADD COLUMN unscrubbed INTEGER NOT NULL DEFAULT 0;
UPDATE heartbeat SET unscrubbed = 1 WHERE seen > 0;
