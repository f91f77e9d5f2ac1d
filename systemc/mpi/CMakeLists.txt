# Dependencies run api -> collectives -> runtime -> loader. `program` is what gets linked into users' programs.
ouro_add_folders(.)
