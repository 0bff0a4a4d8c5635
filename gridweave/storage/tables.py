"""The tables of runs, their events, previews, experiments and prompt versions."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, LargeBinary, String, Table, Text

from gridweave.storage.database import metadata

runs = Table(
    "runs",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("kind", String, nullable=False),
    Column("task", Text, nullable=False),
    Column("status", String, nullable=False, index=True),
    Column("batch_id", String, index=True),
    Column("owner", String, nullable=False),
    Column("cancel_requested", Boolean, nullable=False, default=False),
    Column("created_at", Double, nullable=False),
    Column("finished_at", Double),
    Column("last_seq", Integer, nullable=False, default=0),
    Column("acting_usage", JSON, nullable=False, default={}),
    Column("reflection_usage", JSON, nullable=False, default={}),
    Column("preview_id", String),
    Column("generations", Integer),
    Column("message", Text),
    Index("ix_runs_kind", "kind"),
)

# Apart from `runs`, whose rows are rewritten with every event, while a spec may hold 100,000 tasks.
specs = Table(
    "specs",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("data", Text, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("data", Text, nullable=False),
)

previews = Table(
    "previews",
    metadata,
    Column("id", String, primary_key=True),
    Column("created_at", Double, nullable=False),
    Column("language", String, nullable=False),
    Column("hung", Boolean, nullable=False),
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), index=True),  # the run whose events show it
    Column("code", LargeBinary, nullable=False),  # UTF-8, since Postgres stores no NUL in text
    Column("screenshot", LargeBinary),
    Column("place", Text),  # JSON; null on the built-in stack
)

# What a file held before Gridweave replaced it.
originals = Table(
    "originals",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("path", Text, nullable=False, index=True),
    Column("created_at", Double, nullable=False),
    Column("before", LargeBinary, nullable=False),
    Column("after", LargeBinary, nullable=False),
    Column("undone", Boolean, nullable=False),
)

# These three serve several machines. A row with an `owner` counts only while that process lives.
workers = Table(
    "workers",
    metadata,
    Column("owner", String, primary_key=True),
    Column("setup", Text, nullable=False),
    Column("slots", Integer, nullable=False),
)

provider_limits = Table(
    "provider_limits",
    metadata,
    Column("owner", String, primary_key=True),
    Column("model", Text, primary_key=True),
    Column("concurrency", Integer),
    Column("per_minute", Double),
)

provider_clocks = Table(
    "provider_clocks",
    metadata,
    Column("model", Text, primary_key=True),
    Column("not_before", Double, nullable=False),
)

experiments = Table(
    "experiments",
    metadata,
    Column("id", String, primary_key=True),  # also the `task` of its runs
    Column("name", String, nullable=False, index=True),
    Column("file", Text),
    Column("data", Text, nullable=False),
)

prompt_versions = Table(
    "prompt_versions",
    metadata,
    Column("experiment", String, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("data", Text, nullable=False),
)
