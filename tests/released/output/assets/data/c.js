proofpressPublished({"version":1,"name":"c","form":"results"},
'{"c.n":41,"len(c.rows)":2}');
