"""How exploitable is an agent?"""

from dudo._audit.result import AuditResult
from dudo._audit.search import audit

__all__ = ["AuditResult", "audit"]
