"""Staff accounts. They are made only from the command line, and none has a default password."""

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from dogdays.web.console import throttling


def save(name: str, password: str | None, email: str | None) -> bool:
    """None leaves a value as it is. Returns whether the account is new. Raises ValueError."""
    known = User.objects.filter(username=User.normalize_username(name)).first()
    if known is None and password is None:
        raise ValueError(f"There is no account {name} yet, so it needs a password.")
    user = known or User(username=name, is_staff=True)
    user.email = user.email if email is None else email.strip()
    try:
        user.full_clean(exclude=["password"])
        if password is not None:
            validate_password(password, user)
            user.set_password(password)
    except ValidationError as error:
        raise ValueError(" ".join(error.messages)) from None
    user.save()
    throttling.forgive(user.username, browser="")
    return known is None


def remove(name: str) -> None:
    if not User.objects.filter(username=User.normalize_username(name)).delete()[0]:
        raise ValueError(f"There is no account {name}. `dogdays staff` lists them.")
