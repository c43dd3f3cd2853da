"""The shapes by which an address or a key is told from a name."""

import re
import unicodedata
from itertools import pairwise

MAX_LENGTH = 64
_PUNCTUATION = frozenset(" _-.,()+&'#!\N{RIGHT SINGLE QUOTATION MARK}\N{EN DASH}\N{EM DASH}")
# These are letters to Unicode, and draw nothing.
_FILLERS = frozenset("\N{HANGUL CHOSEONG FILLER}\N{HANGUL JUNGSEONG FILLER}")
# The only uses of ":" and "@" that cannot be part of an address.
_HARMLESS = re.compile(r":(?= )|@(?=(?:hourly|daily|weekly|monthly|reboot)$)")
_LONGEST_TITLE_READ = 400


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(map(re.escape, words.split()))})"


_START, _END = "(?<![a-z0-9])", "(?![a-z0-9])"
# Container names cannot hold "@", ":" or "/", so people spell addresses with "-" and "_" too.
_GAP = "[-_. ]"
_OCTET = r"(?:25[0-5]|2[0-4]\d|[01]?\d?\d)"
_VERSION = r"\d[-_]\d+[-_]\d+[-_]\d(?!\d)"  # With a replica, as in "minecraft-1-20-4-1".
_HEX = "[0-9a-f]"
_DOMAIN_ENDING = "(?:[a-z]{2}|com|net|org|dev|app|info|edu|gov)"
# Endings that make a file, a schedule or a task of "name.ending". Any other makes a host name.
_PLAIN_ENDING = _any_of("""
    js ts sh py rb php cpp sql db yml yaml json bash service timer job cron task
    hourly daily nightly weekly monthly backup backups dump snapshot restore archive scrub
    sync prune clean cleanup purge trim rotate vacuum scan check verify healthcheck update
    upgrade refresh renew reindex index import export digest notify worker main
""")
_MAIL_PROVIDER = _any_of("""
    gmail googlemail gmx yahoo outlook hotmail icloud aol proton protonmail posteo fastmail
    tutanota yandex t-online
""")
_NOT_AFTER_A_PORT = "(?<!serial)(?<!ser2net)(?<!usb)"
# Programs that are named after their website.
_PRODUCT = re.compile(
    _START + _any_of("changedetection.io healthchecks.io draw.io diagrams.net cal.com") + _END,
    re.IGNORECASE,
)

_SHAPES = {
    "IPv4": rf"(?<!\d)(?!{_VERSION}){_OCTET}({_GAP})(?:{_OCTET}\1){{2}}{_OCTET}(?!\d)",
    "short IPv6": rf"{_START}(?:f[cde]{_HEX}{{2}}|2{_HEX}{{3}})(?:[-_.]{_HEX}{{1,4}})*(?:--|__)",
    "IPv6": rf"{_START}{_HEX}{{1,4}}(?:[-_.]{_HEX}{{1,4}}){{7}}",
    "MAC": rf"{_START}{_HEX}{{2}}(?:[-_.]{_HEX}{{2}}){{5}}",
    "host": rf"\w\.(?!{_PLAIN_ENDING}(?![a-z]))[^\W\d_]{{2,}}",
    "spelled host": rf"[a-z0-9]{_NOT_AFTER_A_PORT}[-_](?:com|org){_END}|\w[-_][a-z0-9]+[-_]net$",
    "e-mail": rf"\w[-_. (]+at[-_. )]+[\w-]+{_GAP}{_DOMAIN_ENDING}{_END}",
    "mailbox": rf"\w{_GAP}{_MAIL_PROVIDER}{_GAP}{_DOMAIN_ENDING}{_END}",
    "hash or UUID": rf"{_HEX}{{16}}|{_HEX}{{8}}-{_HEX}{{4}}-{_HEX}{{4}}-",
    "token": rf"{_START}(?:[sprvt]k|hf|gh[pousr]|glpat|tskey|xox[a-z])[-_][\w-]*[a-z0-9]{{14}}",
    "AWS key or JSON web token": r"(?-i:AKIA[0-9A-Z]{12}|eyJ[\w-]{10})",
}
_PRIVATE = re.compile("|".join(_SHAPES.values()), re.IGNORECASE)
_CAPITALISED_WORD = re.compile(r"[A-Z][a-z]{3,}")
_SMALL_WORD = re.compile(r"(?=[a-z]*[aeiou])[a-z]{5,}\d?")


def _is_made_of_words(word: str, pieces: list[str]) -> bool:
    """As `HomeAssistantOSBackupV2` and `addon_a0d7b954_ssh` are."""
    if sum(map(len, _CAPITALISED_WORD.findall(word))) >= 0.75 * len(word):
        return True
    return max(map(len, pieces)) <= 12 and any(map(_SMALL_WORD.fullmatch, pieces))


def _looks_random(word: str) -> bool:
    """Whether a word flits between capitals, small letters and digits as a key does."""
    kinds = [unicodedata.category(character) for character in word if character.isalnum()]
    pieces = re.split(r"[\W_]", word)
    if len(kinds) < 16 or _is_made_of_words(word, pieces):
        return False
    # A capital before a small letter is only the start of a word.
    changes = sum(a != b and (a, b) != ("Lu", "Ll") for a, b in pairwise(kinds)) / len(kinds)
    is_unbroken = max(map(len, pieces)) >= 20
    is_mixed = len(kinds) >= 20 and 0.25 <= kinds.count("Lu") / len(kinds) <= 0.8
    return changes >= 0.35 or (changes >= 0.16 and (is_unbroken or is_mixed))


def _in_alphabet(character: str) -> bool:
    category = unicodedata.category(character)
    is_writing = category[0] in "LMN" or category == "So"  # Emoji are "other symbols".
    return character in _PUNCTUATION or (is_writing and character not in _FILLERS)


def is_plain_name(text: str) -> bool:
    # The compatibility form shows a full-width address for what it is.
    text = unicodedata.normalize("NFKC", text)
    if len(text) > MAX_LENGTH or not all(map(_in_alphabet, _HARMLESS.sub("", text))):
        return False
    text = _PRODUCT.sub("product", text)
    return not (_PRIVATE.search(text) or any(map(_looks_random, text.split())))


def plain_title(text: str) -> str | None:
    """As much of a first line as fits a name, less any word that is an address, path or key."""
    first_line = text.strip()[:_LONGEST_TITLE_READ].partition("\n")[0]
    title = ""
    for word in re.sub(r'["`*?;]', "", first_line).split():
        if not is_plain_name(f"{word} "):
            continue
        if len(title + word) > MAX_LENGTH:
            break
        title += f"{word} "
    title = title.rstrip(": ")
    return title if title and is_plain_name(title) else None
