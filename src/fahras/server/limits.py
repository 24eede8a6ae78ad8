"""How much one request may ask for. docs/formats.md states the same figures."""

BODY_BYTES = 20_000_000
TEXT_CHARACTERS = 1_000_000
"""Of one text, and of all the texts of a batch together."""
BATCH_DOCUMENTS = 1000
RESULTS = 1000
"""The largest `top`."""
LABELS = 1000
"""In one list of tags, phrases or names."""
LABEL_CHARACTERS = 1000
JSON_VALUES = 100_000
JSON_DEPTH = 50
HEAD_BYTES = 64_000
"""The URL and the headers."""
SILENT_SECONDS = 30
"""How long a request may pause while it is being sent."""
HELD_BYTES = 10 * BODY_BYTES
"""Of the large bodies that one worker holds at a time."""

STATED = {
    "body_bytes": BODY_BYTES,
    "text_characters": TEXT_CHARACTERS,
    "batch_documents": BATCH_DOCUMENTS,
    "results": RESULTS,
    "labels": LABELS,
    "label_characters": LABEL_CHARACTERS,
}
