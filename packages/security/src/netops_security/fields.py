"""What a JSON field's name and its neighbours say of its value."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from netops_security.keys import holds_secret, key_words, mentions_secret, secret_word
from netops_security.people import may_be_personal_field
from netops_security.vocabulary import word_set

# Fields that name equipment or a site. These stay readable even when they look like a street address.
READABLE = word_set("name site device hostname upstream peer cut_off_by entities")
NAMES = word_set("name site site_name siteName device device_name deviceName")
LOGINS = word_set("username usernames user login account")
_THINGS = READABLE | word_set(
    """sites devices host hosts router routers neighbor by model firmware version interface port ssid essid
    vrf pod namespace node"""
)
_KINDS = ("site", "gateway", "switch", "access_point", "router")
# Under these, a bare "key" points at something.
_KEY_IS_A_REFERENCE = frozenset({"ref", "tolerations", "taints", "expressions", "tags", "labels", "items"})


@lru_cache(maxsize=4096)
def says_nothing(key: str) -> bool:
    """Most fields are such: only their value can show them to be secret or personal."""
    is_special = key in ("site", "data", "stringData", "value")
    return not (is_special or mentions_secret(key) or may_be_personal_field(key))


def names_a_site_or_device(key: str, fields: Mapping[str, Any], parent: str) -> bool:
    """For a key among NAMES."""
    return key != "name" or fields.get("kind") in _KINDS or parent in ("sites", "devices")


@lru_cache(maxsize=4096)
def names_a_thing(key: str) -> bool:
    """Its value is no password, whatever it looks like. It may be a person's name, as a laptop's often is."""
    words = key_words(key)
    return "serial" in words or (not _THINGS.isdisjoint(words[-1:]) and words[0] != "user")


def is_secret_field(key: str, fields: Mapping[str, Any], parent: str) -> bool:
    value = fields[key]
    if key in ("data", "stringData") and (fields.get("kind") == "Secret" or fields.get("type") == "Opaque"):
        return True
    if key == "value":
        labels = (fields.get(label) for label in ("name", "attribute", "macro", "key"))
        return any(isinstance(label, str) and holds_secret(label, str(value)) for label in labels)
    if key == "key" and ("value" in fields or _KEY_IS_A_REFERENCE & set(key_words(parent)[-1:])):
        return False
    if isinstance(value, list) and secret_word(key):
        return any(not isinstance(item, str) or holds_secret(key, item) for item in value)
    if isinstance(value, int):  # a PIN, but not a key's number or a flag
        return value >= 1000 and secret_word(key) is not None
    return holds_secret(key, value) if isinstance(value, str) else secret_word(key) is not None
