"""A log that holds no user's text."""

import logging
import traceback
from typing import Any


class Formatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Where each exception arose and its type, without its message, which may quote a request."""
        error, told = ei[1], list[str]()
        while error and len(told) < 5:
            told.append(f"Traceback:\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}")
            error = error.__cause__ or error.__context__
        return "\n".join(reversed(told))


CONFIG = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"()": Formatter, "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "private"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    "loggers": {
        "fahras.server": {"handlers": ["stderr"], "level": "INFO"},
        "uvicorn.error": {"handlers": ["stderr"], "level": "ERROR"},
    },
    # Parsers of forms and pages quote what they could not read.
    "root": {"handlers": ["nowhere"]},
}
