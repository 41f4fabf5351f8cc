"""What one word looks like: something that a network is made of, or a password."""

import re

from netops_security.vocabulary import word_set

# After a secret's name, a longer value is always masked, and so is never read twice.
LONGEST_HARMLESS = 500

ADDRESS = re.compile(
    r"(?i)\d{1,3}(?:\.\d{1,3}){3}(?:[/:]\d{1,5})?|\[?(?:[\da-f]{0,4}:){2,7}[\da-f]{0,4}(?:/\d+|\](?::\d+)?)?"
)
ALGORITHM = re.compile(
    r"(?i)(?:(?:hmac|keyed|ietf|esp|ah|md[45]|sha(?:[123]|224|256|384|512)?|aes(?:128|192|256)?|3?des(?:56)?|cbc|cfb"
    r"|gcm|ctr|cmac|ccmp?|tkip|rsa|dsa|ecdsa|ecdhe|dhe|ed25519|chacha20|poly1305|sm[34]|[bs]crypt|pbkdf2|wpa[23]?|wep"
    r"|psk2?|sae|owe|eap|peap|t?tls|(?:ms)?chap(?:v2)?|pap|ssh2?|dot1x|mixed|personal|enterprise"
    r"|[12]|96|128|160|192|224|256|384|512)(?:[-_+/](?!$)|$))++"
)
_INTERFACE = (
    r"(?:(?:fast|gigabit|ten-?gigabit|[a-z]{3,10}gig(?:abit)?)?e(?:th(?:er(?:net)?)?)?|[fg]a|gi|te|xe|ge|et|ae|po|lo"
    r"|irb|swp|en[ops]|q?sfp[a-z-]*|combo|(?:w?lan|wan|wifi_?)(?!\d{3})"
    r"|radio|ath|phy|vlan(?:if)?|br(?:idge)?|bond|bvi|tun(?:nel)?"
    r"|wg|loopback|serial|dialer|mgmt|management|port(?:-?channel)?|bundle-ether|eth-trunk|pppoe-(?:in|out)"
    r"|[eg]pon(?:-o(?:lt|nu))?_?)-?\d{1,4}(?:[/.:]\d{1,4})*+"
)
_NEVER_A_SECRET = re.compile(
    rf"""(?x) (?=.*/)(?i:{_INTERFACE}) | \[?(?:masked|person|email|phone|address|word)-[\da-f]{{8}}\]?
    | [a-z][a-z\d+]*://.* | ~?(?:/[a-z\d_.-]+){{2,}}/? | [\w-]+\.(?:pem|crt|key|conf|cfg|txt|log|json|ya?ml|toml)
    | \$\{{.* | <[\w -]+> | \{{\{{.* | \W{{1,3}} | \$[A-Z]{{2,}}(?:_[A-Z]+)+  # stands for a value
    """
)
_HARMLESS = re.compile(
    rf"(?ix) {_INTERFACE}"
    r"""| [-*=_.#>]+ | (?-i:[A-Z]{2,}(?:_[A-Z]+)+) | %\w+-\d-\w+ | [\w-]+\.(?:png|jpe?g|pdf|bin)
    | (?:[\da-f]{2}-){5}[\da-f]{2} | [\da-f]{4}(?:[.-][\da-f]{4}){2}  # a MAC
    | [\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}                          # a UUID
    | [-+~<>x\#$]?\d[\d.,]{0,9}(?:[kmgt]?(?:b(?:it|ps|yte)?s?|hz)(?:/s)?|[kmgwvx%]|ms|s|secs?|mins?|h|hrs?|d|days?
        |dbm?|[ap]m|st|nd|rd|th|mega?|-?(?:way|bit|digit|char[a-z]*)s?)
    | \d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:t[\d:.+z-]+)? | \d\d?[:.h]\d\d(?:[ap]m)? | (?:\d{1,3}[wdhms]){2,5}
    | v?\d{1,3}(?:\.\d{1,5})+(?:[a-z(-][\w().-]{0,10})?                   # a version
    | \d+(?::\d+){1,2} | \d{1,3}[-/]\d{1,3}(?:/\d+)* | \#\d+ | 0x[\da-f]{1,8} | as\d+
    | (?:ip|snmp|ike|ospf|tls|ssl|ssh|dhcp|icmp|eap)?v[1-6]c? | wi-?fi[4-7]e?
    | [\w.+-]+@(?:[\w-]+\.)+[a-z]{2,} | (?:[a-z\d-]+\.)+(?:com|net|org|io|example|local|lan|internal)
    """
)
_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_EQUIPMENT = word_set(
    """ap wap uap sw usw switch gw gateway rtr router core edge border dist agg leaf spine hub olt ont onu cpe
    bng nas fw firewall srv server host node pod vlan port unit flat apt room floor bldg building block tower
    sector site rack ipv ssid wlan vpn vrf bgp ospf"""
)
_WORD = re.compile(r"(?:[^\W\d_]|[-'\u2019])++[!?]*")
_SEGMENTS = re.compile(r"[-_./:,]")
_SYMBOL = re.compile(r"[!#$%&*+=?@^~]")
_MIXED = re.compile(r"(?=\D*+\d)(?=[\W\d]*+[^\W\d]).{4}")
# A model, an order's number, a MAC without colons, a pod: RB4011iGS, INC0012345, dns-7d9f8b6c5d-x2k4q.
_CATALOGUE_NUMBER = re.compile(
    r"[A-Z]{1,5}\d{2,}[A-Za-z]{0,4}(?:[-+][A-Z\d+-]*)?|[\da-f]{12}|[\dA-F]{12}|[a-z-]+-[\da-f]{8,10}-\w{5}"
)


def is_never_a_secret(word: str) -> bool:
    """Not even where one is due: an address, a port, an algorithm, a path, a variable or a mask."""
    return len(word) <= LONGEST_HARMLESS and bool(
        _NEVER_A_SECRET.fullmatch(word) or ADDRESS.fullmatch(word) or ALGORITHM.fullmatch(word)
    )


def is_harmless(word: str) -> bool:
    """Those, and an amount, a time, a version, a MAC or a host's name."""
    return len(word) <= LONGEST_HARMLESS and bool(_HARMLESS.fullmatch(word) or is_never_a_secret(word))


def names_equipment(word: str) -> bool:
    """As jc1-ap-103 and LobbySW01 do."""
    parts = [part.lower() for part in _PARTS.findall(word[:LONGEST_HARMLESS])]
    is_random = len(parts) > 3 and word.isalnum() and not (word.islower() or word.isupper())
    return not (is_random or _SYMBOL.search(word) or _EQUIPMENT.isdisjoint(parts))


def is_unlike_a_word(word: str) -> bool:
    """It has a digit, a symbol or a capital inside. That is enough where a secret is due."""
    is_a_word = _WORD.fullmatch(word) and all(
        part.isupper() or not any(map(str.isupper, part[1:])) for part in word.split("-")
    )
    return len(word) > 3 and not is_a_word and not is_never_a_secret(word)


def is_a_setting(word: str) -> bool:
    """As `name=x` is."""
    name, _, value = word.partition("=")
    return bool(value.strip("=")) and len(name) > 1 and bool(re.fullmatch(r"[a-z_.-]+", name))


def looks_like_a_password(word: str) -> bool:
    """Even where none is due. ap-3, jc1.unit1 and AC-10002 do not."""
    if len(word) < 6 or word.isalpha():
        return len(word) > LONGEST_HARMLESS
    inner = word.rstrip("!?")
    has_symbol = _SYMBOL.search(inner) and re.search(r"[^\W\d]{2}", inner) and re.search(r"[\d!$*^]", inner)
    mixed = [part for part in _SEGMENTS.split(word) if _MIXED.match(part) and not is_harmless(part)]
    is_mixed = any(len(part) > 5 for part in mixed) or (len(mixed) > 1 and not word.islower())
    return bool(has_symbol or is_mixed) and not is_harmless(word) and not names_equipment(word)


def may_be_a_password(word: str) -> bool:
    """With no word of secrets anywhere near."""
    return len(word) > 6 and looks_like_a_password(word) and not _CATALOGUE_NUMBER.fullmatch(word)
