proofpressPublished({"version":1,"name":"j","form":"value","sha256":"9d79e3f982241b4d48fd4bf7d9784e9dbc1f70ac7d3f0555d9d7bf6af7ab8a6e"},
'{"n":41,"rows":[{"a":1},{"a":2}]}');
