"""Reading and writing the files that linguists have. Start from `reading` and `writing`."""
