"""Files and archives in, one table of messages out."""
