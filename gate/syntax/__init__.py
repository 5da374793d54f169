"""From a blob to its facts and tokens: the part that every language shares."""
