"""Files of many problems, in and out. No Django: the site and the terminal share this.

`reading` is the way in. It unpacks `sources`, and has each read by the module for its layout:
`tables`, `documents` (JSON), `hands`, `grids` or `logs`. Those only say which text belongs to
which field, as `records`, and `entries` hands that to the engine.
"""
