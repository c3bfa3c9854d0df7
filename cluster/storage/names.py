"""The names of the files in a run's folder."""

CONFIG = "config.toml"
JOURNAL = "run.json"
STATUS = "status.json"
BEST = "best.toml"
HISTORY = "history.csv"
MIGRATIONS = "migrations.csv"
PROGRESS = "progress.csv"
PLUGINS = "plugins"
HALL_OF_FAME = "hall_of_fame"
CHECKPOINTS = "checkpoint-*.msgpack"

RUN_FILES = (
    CONFIG,
    JOURNAL,
    STATUS,
    BEST,
    HISTORY,
    MIGRATIONS,
    PROGRESS,
    HALL_OF_FAME,
    f"{HALL_OF_FAME}.csv",
)
