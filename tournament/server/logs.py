import re
from logging import LogRecord


def hide_private_links(record: LogRecord) -> bool:
    """Django names the path of a request that failed, and these paths are keys."""
    record.msg, record.args = re.sub(r"/(join|my|table)/\S+", r"/\1/...", record.getMessage()), None
    return True
