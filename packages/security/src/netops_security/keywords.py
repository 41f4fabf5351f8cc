"""The words of devices' commands, by what follows them. They are the same from one maker to the next."""

from functools import lru_cache
from typing import Literal

from netops_security.keys import key_words, secret_word
from netops_security.vocabulary import word_set

Keyword = Literal["secret", "scheme", "server"]
"""A secret follows its own name. One may follow a scheme (`auth md5 X`), or a server's address."""

CUES = (
    *(
        "auth",
        "priv ",
        "priv-",
        "privacy",
        "md0",
        "sha ",
        "sha0",
        "sha-",
        "cipher",
        "enc ",
        "encr",
        "hash",
        "wpa",
        "wep",
        "chap",
        "eap",
    ),
    *("radius", "tacacs", "snmp", "sink", "ipsec"),
)
_SCHEMES = word_set(
    """auth authentication priv privacy md cipher ciphertext enc encrypted encryption hash hashed sha wpa wep
    chap eap
    ipsec xauth"""
)
_IN_CAPITALS = word_set("enc md sha eap xauth")
_SERVERS = word_set("radius tacacs snmp")
# These say how the secret that follows is written.
FORMATS = word_set(
    """ascii ascii-text cipher cipher-text ciphertext clear clear-text cleartext enc encoded encrypt encrypted
    hash hashed hex hexadecimal hidden irreversible-cipher localized obfuscated plain plain-text plaintext
    reversible simple string text unencrypted value securityname secret-string set-key"""
)
# Words of commands. They come before a secret or after it.
SYNTAX = word_set(
    """2c access accounting acct add admin algorithm all always-on any auth authentication authorization both
    config create default delete digest disable enable encryption format global hash2 inbound index informs
    level level-1 level-2 local localizedkey localizedv2key login manager md5 message-digest method mode
    no-xauth none null only operator outbound params port primary priv privacy privilege protocol r read
    read-only read-write readonly readwrite remote restricted ro rw rwa secondary security set super trap
    traps type unrestricted version write"""
)
# These are also what people choose as passwords.
WEAK = word_set("access admin default enable login management manager operator security super")
# These say that there is no secret, or how all of them are kept: `password encryption aes`.
NO_SECRET = word_set(
    "algorithm auth authentication disable encryption format md5 method mode none null priv privacy type"
)
TAKES_A_NUMBER = word_set("index level port privilege version")
# The word after one of these is the name of something else. So it is after `vrf-name` or `source-interface`.
LABELS = word_set(
    """access-list account acl address chain ckn client context domain engineid file fqdn group host hostname
    id identity ifname interface ip ipv4 ipv6 keychain keyring label list map name peer profile proposal realm
    ref role server source ssid template trustpoint user username view vlan vrf"""
)
# These name who or where. After another label may stand the secret after all: `snmp community map X`.
NAMES_A_PARTY = word_set(
    """account address chain client host hostname id interface keychain name peer ssid user username vrf"""
)
# After one of these, the line is about secrets, or has moved on from them.
OTHER_MATTERS = word_set(
    """age aging attempts change-type comment complexity contact description exchange expiration export
    generate generic history import length lifetime location management members mgmt options policy prompt
    pubkey-chain recovery rekey retransmit retries rotation size start-time storage strength timeout
    zeroize"""
)
COMMANDS = word_set(
    """aaa add area authentication bgp client community config configure create crypto dot1x enable ip ipv6
    isis key list md5 neighbor nmcli no ntp option ospf pac passphrase password peer ppp psk radius secret
    security server set snmp tacacs uci user username vrrp vtp wlan"""
)
FREE_TEXT = word_set("description remark comment - *")
# What follows an SNMP community, and never a BGP one.
RIGHTS = word_set(
    """string r ro rw rwa read-only read-write hash hash2 authorization access-permissions unrestricted
    encrypted cipher"""
)


@lru_cache(maxsize=4096)
def keyword(name: str) -> Keyword | None:
    if name.lower() in SYNTAX - _SCHEMES - {"md5"}:
        return None
    if secret_word(name):
        return None if secret_word(name) in ("authorization", "cookie", "x_") else "secret"
    words = key_words(name)
    if (
        not words
        or not (name.islower() or (name.isupper() and words[-1] in _IN_CAPITALS))
        or words[-1] in OTHER_MATTERS
    ):
        return None
    if words[0] in _SERVERS or words[-1].endswith("sink"):
        return "server"
    if words[0] in ("password", "secret", "psk") and words[-1] not in LABELS:
        return "scheme"
    is_scheme = words[-1] in _SCHEMES or (words[0] in _SCHEMES and words[-1] in ("mode", "type", "protocol"))
    return "scheme" if is_scheme else None
