"""What became of a candidate. Each value is shown to the analyst as it stands."""

from enum import StrEnum


class Status(StrEnum):
    PINNED = "pinned"
    CHOSEN = "chosen"
    CONTEXT = "brought in"
    OTHER_VARIANT = "another variant chosen"
    JUMPED = "jumped"
    DISPUTES = "disputes a quote"
    REVISED = "revised later"
    LEANS = "needs context"
    OUTSCORED = "outscored"
    OFF_TOPIC = "off the question"
    TOO_LONG = "too long"
    EXCLUDED = "excluded by you"
    FRAGMENT = "fragment"
    NOT_BODY = "not body text"


STATUSES = list(Status)
