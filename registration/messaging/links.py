"""Links that open a mail program (RFC 6068) or a phone's messages (RFC 5724) with the text filled in."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

# Windows hands a mail program about 2,080 characters of a link, and drops the rest without a word.
LONGEST_LINK = 2000
# Free mailboxes take a message to many more for spam.
MOST_RECIPIENTS = 50
_ROOM_FOR_ADDRESSES = 500


class Message(NamedTuple):
    subject: str
    text: str

    @property
    def fits_a_link(self) -> bool:
        """If not, the links hold the subject alone, and the text has to be pasted in."""
        return len(_encoded(self.subject) + _encoded(self.text)) <= LONGEST_LINK - _ROOM_FOR_ADDRESSES

    def mail_to(self, address: str) -> str:
        return f"mailto:{quote(address, safe='@')}?{self._query}"

    def sms_to(self, phone: str) -> str:
        return f"sms:{phone}?body={quote(self.text, safe='')}"

    def mails_in_bcc(self, addresses: Iterable[str]) -> list[tuple[str, int]]:
        """As many links as it takes to reach each address once, each with its number of recipients."""
        start = f"mailto:?{self._query}&bcc="
        batches: list[list[str]] = []
        for address in (quote(address, safe="@") for address in addresses):
            longer = [*batches[-1], address] if batches else []
            if longer and len(longer) <= MOST_RECIPIENTS and len(start + ",".join(longer)) <= LONGEST_LINK:
                batches[-1] = longer
            else:
                batches.append([address])
        return [(start + ",".join(batch), len(batch)) for batch in batches]

    @property
    def _query(self) -> str:
        return f"subject={_encoded(self.subject)}" + (f"&body={_encoded(self.text)}" if self.fits_a_link else "")


def _encoded(text: str) -> str:
    return quote(text.replace("\n", "\r\n"), safe="")
