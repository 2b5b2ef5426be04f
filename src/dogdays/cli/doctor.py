"""`dogdays doctor`"""

from django.conf import settings
from django.db import Error as DatabaseError

from dogdays.cli.common import fail, printable, say
from dogdays.operations.checks import CHECKS, Fault


def doctor() -> None:
    """Check that the installation is ready to go live. Exits with 1 if it is not."""
    faults = 0
    for name, check in CHECKS.items():
        try:
            mark, finding = "ok", check(settings.DOGDAYS)
        except (Fault, DatabaseError, OSError) as fault:
            mark, finding = "FAULT", str(fault)
            faults += 1
        print(printable(f"{mark:<7}{name:<14}{' '.join(finding.split())}"), flush=True)
    if faults:
        fail(f"Faults to mend before going live: {faults}.")
    say("Ready to go live.")
