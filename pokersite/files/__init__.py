"""Files of many problems, in and out. No Django: the site and the terminal share this.

`reading` picks the format. Each format's module yields `RawItem`s, which only say what text
belongs to which field, and `entries` hands those to the engine's parser.
"""
