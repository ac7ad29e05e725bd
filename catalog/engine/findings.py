"""What an evaluation has to say."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    """In falling order of weight."""

    ERROR = "error"
    UNVERIFIED = "unverified"
    WARNING = "warning"
    NOTE = "note"


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNVERIFIED = "unverified"


@dataclass(frozen=True, slots=True)
class Finding:
    """`where` has the keys of the nodes at fault. `detail` has the numbers when the message is the author's own."""

    severity: Severity
    rule: str
    message: str
    where: tuple[str, ...] = ()
    detail: str = ""

    @property
    def is_fault(self) -> bool:
        """Whether it keeps an army from being legal."""
        return self.severity in (Severity.ERROR, Severity.UNVERIFIED)


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    severities = {finding.severity for finding in findings}
    if Severity.ERROR in severities:
        return Verdict.ILLEGAL
    return Verdict.UNVERIFIED if Severity.UNVERIFIED in severities else Verdict.LEGAL


def by_weight(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    order = list(Severity)
    return tuple(sorted(dict.fromkeys(findings), key=lambda finding: order.index(finding.severity)))
