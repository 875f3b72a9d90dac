"""Getting rid of a profile's file when SQLite cannot erase what is in it."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from predictor.errors import PredictorError
from predictor.personal.store import APPLICATION_ID

_OWNER = slice(68, 72)  # where SQLite's header has the application's id
_FIRST_PAGE = 4096  # bytes; it has the header and the tables' definitions
_OUR_TABLE = b"CREATE TABLE state (salt BLOB"


def remove(path: Path, default: Path, refusal: PredictorError) -> Path | None:
    """Delete a profile and its log. Returns the file's new path if it was only moved aside.

    Args:
        path: The file, which is deleted only if it shows itself to be a profile.
        default: The user's own profile. Whatever else stands there is moved aside.
        refusal: What to raise for any other file.
    """
    moved = None
    try:
        if _is_profile(path):
            path.unlink()
        elif path == default:
            names = (Path(f"{path}.damaged{number or ''}") for number in count())
            moved = path.rename(next(name for name in names if not name.exists()))
        else:
            raise refusal
        for ending in ("-wal", "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
    except OSError as error:
        raise PredictorError(
            f"the profile {path} cannot be erased ({error.strerror}); make its folder writable"
        ) from error
    return moved


def _is_profile(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(_FIRST_PAGE)
    return (
        not start or int.from_bytes(start[_OWNER], "big") == APPLICATION_ID or _OUR_TABLE in start
    )
