"""Memory's tables. They are the truth, vectors included: the Qdrant index can always be made again from them."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text

from gridweave.storage.database import metadata

# One row. Every write to memory locks it first, so revisions are committed in their order.
state = Table(
    "memory_state",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("identity", Text, nullable=False),
    Column("revision", BigInteger, nullable=False),
)

# Each distinct text that can be searched for, under a hash of what it says. One row is one point of the index.
texts = Table(
    "memory_texts",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("scope", Text, nullable=False),
    Column("signature_key", BigInteger, nullable=False),
    Column("embedded", Boolean, nullable=False),
    Column("text", Text, nullable=False),
    Column("vector", LargeBinary),
    Index("memory_texts_pending", "embedded", "kind"),
)

# The texts that were embedded or deleted, in order. `token` tells this history from that of a restored backup.
changes = Table(
    "memory_changes",
    metadata,
    Column("revision", BigInteger, primary_key=True, autoincrement=False),
    Column("token", Text, nullable=False),
    Column("text_id", BigInteger, nullable=False),
)

runs = Table(
    "memory_runs",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("run_id", Text, nullable=False, index=True),
    Column("task_id", BigInteger, nullable=False, index=True),
)

# A column that ends in `_id`, `run_id` aside, names a text. One that ends in `_key` is a hash to compare by.
failures = Table(
    "memory_failures",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("scope", Text, nullable=False),
    Column("run_id", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("message", Text, nullable=False),
    Column("signature_key", BigInteger, nullable=False),
    Column("family_key", BigInteger, nullable=False),
    Column("task_key", BigInteger, nullable=False),
    Column("lesson_key", BigInteger),
    Column("task_id", BigInteger, nullable=False),
    Column("fault_id", BigInteger, nullable=False),
    Column("lesson_id", BigInteger),
    Column("cured_task_id", BigInteger, index=True),
    Index("memory_failures_run", "run_id", "signature_key"),
    Index("memory_failures_family", "family_key", "scope"),
    Index("memory_failures_signature", "signature_key", "lesson_id"),
    Index("memory_failures_task", "task_id", "signature_key", "lesson_id"),
    Index("memory_failures_fault", "fault_id", "signature_key", "lesson_id"),
    Index("memory_failures_lesson", "lesson_id", "signature_key"),
)

# Kept by the lesson's words, so that learning it again does not clear its record.
ratings = Table(
    "memory_ratings",
    metadata,
    Column("lesson_key", BigInteger, primary_key=True, autoincrement=False),
    Column("strikes", Integer, nullable=False),
)
