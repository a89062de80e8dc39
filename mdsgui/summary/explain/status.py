"""What became of a candidate. Each value is shown to the analyst as it stands."""

from enum import StrEnum

SCORE_DOES_NOT_COUNT = (
    "What is off the question is set aside before scores are compared, so it stays out even if it scores "
    "higher than a quote."
)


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
        """The status as the window shows it. Exported files keep the paper's word, "jumped"."""
        return "repeats a quote" if self is Status.JUMPED else self.value


STATUSES = list(Status)
