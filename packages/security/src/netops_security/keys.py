"""Which field names hold secrets. One answer serves JSON, YAML, XML and configuration files."""

import re
from functools import lru_cache

from netops_security.looks import LONGEST_HARMLESS, looks_like_a_password
from netops_security.vocabulary import word_set

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")

# The last word decides: "password-encryption" and "secretKeyRef" are about secrets, and hold none.
_SECRET_ENDINGS = re.compile(
    r"(?:passwords?|passwd|passphrases?|secrets?|psks?|credentials?|token|community|passcode|[a-z]pwd|phash"
    r"|(?:api|auth|vwire|priv|private|secret|access|shared|master|enc)keys|(?<!pub)(?<!public)(?<!host)(?<!mon)"
    r"(?<!tur)(?<!hoc)(?<!hot)(?<!turn)(?<!^re)(?<!^o)key"
    r"|(?:auth|priv|user|admin|root|wifi|db|ppp|pppoe|bind)(?:pass|pw)"
    r"|passwort|kennwort|wachtwoord|^senha|contrasena)$"
)
_SECRET_WORDS = frozenset(
    {"pass", "pwd", "pw", "pin", "authorization", "cookie", "dockerconfigjson", "key", "cak"}
)
# These say in which form a secret is, or which of several.
_FORMS = word_set(
    """value data hash hashed string str text plain plaintext clear cipher enc encrypted base b hex ascii md
    content material phrase old new ro rw g ghz"""
)
_NEVER_ANYTHING_ELSE = word_set("password passwd passphrase pwd psk secret")
# Beside a secret, or with its name in theirs, fields with these endings only describe it.
DESCRIPTIVE = word_set("name username id type mode ref vlan mac")
_ABOUT_A_SECRET = DESCRIPTIVE | word_set("file path dir url version at time date by user env")
_HARMLESS = {
    "key": {"public", "pub", "host", "sort", "primary", "foreign", "partition", "cache", "routing", "item"}
    | {"topology", "idempotency", "dedup", "group", "issue", "project", "label", "tag", "event", "trusted"},
    "token": {"page", "next", "continuation", "continue", "cursor"},
    "community": {"bgp", "ext", "extended", "large", "send"},
}
# These are everyone's, and masking them in "public wifi" would only say that they are in use.
WELL_KNOWN_COMMUNITIES = ("public", "private")
_NOT_A_VALUE = frozenset({"", "true", "false", "yes", "no", "none", "null", "nil"})
# An event's code, a metric's name or a label, as found under a bare "key".
_IDENTIFIER = re.compile(r"[A-Z]{2,}(?:-\d+|(?:_[A-Za-z0-9]+)+)|[a-z]+(?:[./][a-z-]+)+(?:\[.*\])?")
_BGP_COMMUNITY = re.compile(r"(?:[\w.]++(?::[\d.]++){1,2}(?: |$))+|no-(?:export|advertise)|internet|local-as")


@lru_cache(maxsize=4096)
def key_words(key: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORDS.findall(key))


@lru_cache(maxsize=4096)
def secret_word(key: str) -> str | None:
    """The word that makes this the name of a secret, if any does."""
    words = list(key_words(key))
    while len(words) > 1 and words[-1] in _FORMS:
        words.pop()
    if not words:
        return None
    last, before = words[-1], words[-2] if len(words) > 1 else ""
    if before in _HARMLESS.get(last, ()):
        return None
    if last in _SECRET_WORDS or _SECRET_ENDINGS.search(last) or (before, last) == ("app", "sec"):
        return last
    if last == "keys" and _SECRET_ENDINGS.search(before + last):
        return last
    return "x_" if key.startswith("x_") else None  # UniFi's mark for a private field


@lru_cache(maxsize=4096)
def mentions_secret(key: str) -> bool:
    """Such a field holds one if its value looks like it: `psk_guest`."""
    words = key_words(key)
    return bool(secret_word(key)) or (
        not _NEVER_ANYTHING_ELSE.isdisjoint(words) and words[-1] not in _ABOUT_A_SECRET
    )


def holds_secret(key: str, value: str) -> bool:
    word = secret_word(key)
    if word is None:
        return mentions_secret(key) and " " not in value and looks_like_a_password(value)
    if value.strip().lower() in _NOT_A_VALUE:
        return False
    if len(value) > LONGEST_HARMLESS:
        return True
    if word == "community":
        is_a_place = " " in value and value.istitle()
        return len(value) > 200 or not (is_a_place or _BGP_COMMUNITY.fullmatch(value))
    if word == "pass":  # also a test's result
        return not re.fullmatch(r"\d+(?:\.\d+){3}", value)
    if word == "authorization":  # also Junos's word for an SNMP community's rights
        return value not in ("read-only", "read-write")
    return not (key.lower() == "key" and _IDENTIFIER.fullmatch(value))
