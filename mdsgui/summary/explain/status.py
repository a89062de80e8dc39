"""What became of a candidate. Each value is shown to the analyst as it stands."""

from enum import StrEnum


class Status(StrEnum):
    PINNED = "pinned"
    CHOSEN = "chosen"
    CONTEXT = "brought in"
    OTHER_VARIANT = "another variant chosen"
    JUMPED = "jumped"
    DISPUTES = "disputes a quote"
    LEANS = "needs context"
    OUTSCORED = "outscored"
    OFF_TOPIC = "off the question"
    TOO_LONG = "too long"
    EXCLUDED = "excluded by you"
    FRAGMENT = "fragment"
    NOT_BODY = "not body text"

    @property
    def label(self) -> str:
        """In the analyst's words. Files keep the paper's."""
        return "repeats a quote" if self is Status.JUMPED else self.value


STATUSES = list(Status)
