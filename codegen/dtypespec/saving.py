"""Replaces a file so that a full disk, a kill or a second writer leaves the old one or the new one, whole."""

import errno
import os
import stat
from pathlib import Path


def replace_file(path: Path, content: str | bytes, *, sync: bool = True) -> None:
    """Text is written as UTF-8. A symlink stays one, and the file keeps its mode. Raises OSError.

    Without `sync` the content may not survive a power cut, which suits files that can be made again.
    """
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # such as /dev/stdout, which holds nothing to lose
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".dtypespec-{os.urandom(8).hex()}")
    try:
        if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            stream.write(data)
            if sync:
                stream.flush()
                os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
