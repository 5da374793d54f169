; A language's own query finds its test cases. Their assertions and skips are not read.
