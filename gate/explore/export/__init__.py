"""The whole graph, as the records that `gate export` prints."""
