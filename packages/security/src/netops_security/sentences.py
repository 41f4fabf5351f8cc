"""Secrets in what people write, in many languages: "I reset the PSK to X", "senha: X", "typed X as the password"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from netops_security.cues import CuedSearch, Rule, Span
from netops_security.looks import (
    is_a_setting,
    is_harmless,
    is_never_a_secret,
    is_unlike_a_word,
    looks_like_a_password,
    names_equipment,
)
from netops_security.values import quoted_at
from netops_security.vocabulary import is_grammar, is_ordinary, is_state, word_set

# These mean a password and nothing else. Most take endings.
_PASSWORD = (
    *(
        "password",
        "passwd",
        "passphrase",
        "pass phrase",
        "passcode",
        "pasword",
        "passwort",
        "kennwort",
        "wachtwoord",
    ),
    *(
        "mot de passe",
        "contraseña",
        "contrasena",
        "senha",
        "palavra-passe",
        "lösenord",
        "passord",
        "adgangskode",
    ),
    *(
        "kodeord",
        "salasana",
        "hasło",
        "haslo",
        "heslo",
        "jelsz",
        "lozink",
        "parola",
        "parolă",
        "şifre",
        "sifre",
    ),
    *("kata sandi", "mật khẩu", "парол", "κωδικ", "סיסמ", "كلمة المرور", "كلمة السر", "पासवर्ड", "รหัสผ่าน"),
    *("密码", "密碼", "口令", "パスワード", "비밀번호", "암호"),
)
_ENGLISH = ("password", "passphrase", "passcode", "psk", "pw", "pwd")
_SHORT = ("community string", "psk", "pw", "pwd", "p/w", "mdp")
# These also have everyday meanings, unless a word such as "wifi" stands beside them.
_KEY = (
    "key",
    "pass",
    "pin",
    "secret",
    "token",
    "community",
    "clave",
    "chave",
    "chiave",
    "clé",
    "schlüssel",
    "ключ",
)
_CODE = ("code", "código", "codigo", "codice")
_MARKER = Rule(
    rf"(?i)((?:{'|'.join(_PASSWORD)})[a-zа-яα-ω]{{0,4}}|(?<![^\W_m])(?:{'|'.join(_SHORT)})"  # noqa: RUF001
    rf"|(?:(?<![^\W_])|(?<=api))(?P<everyday>{'|'.join(_KEY + _CODE)})s?)(?![a-z\d_=@-]|[./]\w|\]\()",
    *_PASSWORD,
    *_SHORT,
    *_KEY,
    *_CODE,
)
_QUALIFIER = (
    r"(?:wi-?fi|wlan|wireless|wpa\d?|wep|network|shared|security|access|guest|door|gate|alarm|voucher|verification"
    r"|one-time|2fa|login|radius|snmp|acceso|accès|red|rede|pin)"
)
_QUALIFIER_BEFORE = re.compile(rf"(?i)\b{_QUALIFIER}[ -]?\Z")
_QUALIFIER_AFTER = re.compile(rf"(?i) (?:(?:d\w{{1,4}}|la|for|to|the) ){{0,2}}{_QUALIFIER}\b")
# The scripts that have spaces. Any other ends a word too. Listing those would take longer to compile.
_SPACED = "!-~\u00a1-\u0dff\u1e00-\u1fff\u2010-\u2027\u2192"
WORDS = re.compile(rf"\n|[{_SPACED}]++|[^\s{_SPACED}]++")
_BEFORE_A_WORD, _AFTER_A_WORD = "([{*_>|:\u00bf\u00a1", ".,;:)]}*_|?\"'`\u201d\u2019\u00bb"
# What leads up to a secret.
_IS = word_set(
    """is was are be it's its now reads = : - -> => | \u2013 \u2014 \u2192 es era é è est ist lautet war är er
    jest to je adalah là это"""
)
_COPULAS = word_set("is was : = es é est ist lautet")
_TO = word_set("to from into a por para en auf zu naar in till til na на")
_CHANGE = re.compile(
    r"(?i)set\b|chang|updat|rotat|switch|cambi|mud|tro[cq]|alter|modifi|änder|wijzig|zmieni|мени|змін|новый"
)
_TYPED = word_set(
    """try tried tries trying use uses used using type typed types typing enter entered enters entering"""
)
_ASIDES = word_set(
    """still just actually currently simply definitely apparently always probably either ahora agora jetzt"""
)
_OF_THE_MARKER = word_set("content value string phrase code number wifi wi-fi wlan")
# What leads up to something else: "on ap-3", "for jsmith1984".
_ABOUT = word_set(
    """on at for of by in from via user username login account acct ssid network serial sn s/n device host ap
    switch router client site customer ticket ref id model firmware version error fingerprint de del du für
    von"""
)
# A device may have a name that is shaped like a password: "rebooted Dfw01Cr02", "Dfw01Cr02 is down".
_BEFORE_A_DEVICE = word_set(
    """problem culprit cause suspect behind uplink gateway firewall controller server ping pinging reboot
    rebooted restart restarted"""
)
_AFTER_A_DEVICE = re.compile(
    r"(?i) (?:(?:is|was|are|seems|looks|went|has|gone|been|keeps|shows|also|still|now|just|to be) ){0,3}"
    r"(?:down|offline|online|dead|unreachable|disconnected|flapping|reboot(?:ed|ing)|restart(?:ed|ing)|crashed)\b"
)
_AN_ARTICLE = re.compile(r"\ban? (?:\w+ )?\Z")  # "a temporary password of X"
_JOINED_WORDS = re.compile(r"(?:[A-Za-z][a-z]{2,}[-_.])+\d{2,}!?")  # Otter-Lake-42
_AS_THE = re.compile(r"(?i)\s(?:as|is|was|for|como|comme|als|es|ist|est|é)\s(?:\S+\s){0,3}\S*\Z")
# A configuration is full of these, which are read as commands.
_IN_A_COMMAND = re.compile(r"[a-z]++ \d\d?\s|community(?: (?!is |was |string|for |on |to |has )|\r?\n)")
_NEAR, _FAR = 10, 40
_LONGEST_PHRASE, _LONGEST_WORD = 8, 100


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """Without the punctuation around it."""
    span: Span
    after: str
    is_quoted: bool = False


def words_in(text: str, start: int, end: int) -> Iterator[Word]:
    while found := WORDS.search(text, start, end):
        start, whole = found.end(), found[0]
        lead = len(whole) - len(whole.lstrip(_BEFORE_A_WORD))
        quoted = (
            quoted_at(text, found.start() + lead) if len(whole) > lead and not whole[lead].isalnum() else None
        )
        if quoted and quoted[1] < len(text) and text[quoted[1]] != "\n" and whole[:2] != "'s":
            start = quoted[1] + 1
            yield Word(text[slice(*quoted)], quoted, "", is_quoted=True)
        elif core := whole[lead:].rstrip(_AFTER_A_WORD):
            first = found.start() + lead
            yield Word(core, (first, first + len(core)), whole[lead + len(core) :])
        elif whole != ">":  # a quoted mail's margin
            yield Word(whole.strip("*_)"), found.span(), whole)


def _find(text: str, places: list[int], *, is_a_ticket: bool = False) -> Iterator[Span]:
    if not is_a_ticket:
        places = [place for place in places if not _IN_A_COMMAND.match(text, place)]
    markers = [
        marker
        for marker in _MARKER.matches(text, places)
        if marker[0].lower().removesuffix("s") not in _CODE or _means_password(marker)
    ]
    done = 0
    for at, marker in enumerate(markers):
        if marker.start() < done:
            continue
        # Later markers read what follows them.
        end = markers[at + 3].start() if at + 3 < len(markers) else len(text)
        for span in _after(text, marker, end, is_a_ticket):
            done = span[1]
            yield span
        if is_a_ticket:
            yield from _before(text, marker, markers[at - 3].end() if at > 2 else 0)


def _means_password(marker: re.Match[str]) -> bool:
    text, (start, end) = marker.string, marker.span()
    if not marker["everyday"] or marker[0] == "PIN":
        return True
    return (marker[0] == "secret" and text.startswith((" is ", " was "), end)) or bool(
        _QUALIFIER_BEFORE.search(text, max(0, start - 14), start) or _QUALIFIER_AFTER.match(text, end)
    )


IN_SENTENCES = CuedSearch(_MARKER.cues, _find)
# In a ticket the whole paragraph is near. In a log or an answer it would take in the names of devices.
IN_A_TICKET = CuedSearch(_MARKER.cues, lambda text, places: _find(text, places, is_a_ticket=True))


def _after(text: str, marker: re.Match[str], end: int, is_a_ticket: bool) -> Iterator[Span]:
    most = _FAR if is_a_ticket else _NEAR
    reach, means_password = min(end, marker.end() + 30 * most), _means_password(marker)
    words: list[Word] = []
    link: str | None = ""
    """What ties the next word to the marker. It is empty for the word that follows at once."""
    is_close = in_sentence = True
    is_about = on_a_new_line = False
    for at, word in enumerate(islice(words_in(text, marker.end(), reach), most)):
        words.append(word)
        lower = "" if word.is_quoted else word.text.lower()
        if lower == "\n":
            link = link if link in _COPULAS or link in _TO else None
            if not (link or is_a_ticket):
                return
            in_sentence, on_a_new_line = in_sentence and bool(link), True
        elif is_about and lower in ("number", "no", "name", "is", ":", "#") and not is_close:
            continue
        elif lower == "|" and at:  # the next column
            link, is_close = None, False
        elif _is_a_link(lower, marker, at):
            link, is_about = lower, False
        elif lower in _TYPED and is_a_ticket:
            link, is_about, is_close = lower, False, False
        elif not word.text or lower in _ASIDES or (link == "" and lower in _OF_THE_MARKER):
            link = ":" if ":" in word.after else link
        else:
            is_due = link is not None and is_close
            if not (is_due or is_a_ticket):
                link = None
            # With no word to lead up to it, or on a line of its own, an ordinary word is only the next one.
            may_be_plain = bool(link and not on_a_new_line) or (
                is_a_ticket and not is_ordinary(word.text) and (bool(link) or marker[0].lower() in _ENGLISH)
            )
            if not is_due and link not in _TYPED and _AFTER_A_DEVICE.match(text, word.span[1]):
                link, is_close = None, False
                continue
            if is_due and means_password and may_be_plain and (phrase := _phrase(text, word, link or "")):
                yield phrase
            elif (is_due and _is_odd(word, marker)) or _is_the_secret(
                word, link, is_due and means_password, in_sentence and is_a_ticket and not is_about
            ):
                whole = WORDS.match(text, word.span[0]) if word.span[1] == reach else None
                yield whole.span() if whole else word.span
            elif not word.text.startswith("masked-"):
                # "The password for the guest network is", "the password was changed to"
                is_close = is_close and not on_a_new_line and (not link or is_state(lower))
                is_close = is_close and _stays_on_it(words)
                is_about = lower in _ABOUT or (lower in _TO and at > 0)
                link = ":" if ":" in word.after and (is_close or not is_about) else None
                is_about = is_about or (lower in _BEFORE_A_DEVICE and not word.after)
                if word.after[:1] in (".", "?") or word.text.endswith("!"):
                    if not is_a_ticket:
                        return
                    is_close = in_sentence = False
                continue
            if not is_a_ticket:
                return
            link = None


def _is_a_link(word: str, marker: re.Match[str], at: int) -> bool:
    text, (start, end) = marker.string, marker.span()
    if word in _TO:  # it leads up to the new one, or else to whoever was sent it
        return bool(_CHANGE.search(text, max(0, start - 40), end + 40))
    if word == "of":
        return not at and bool(_AN_ARTICLE.search(text, max(0, start - 20), start))
    # Where there are no spaces, no word can be told from the next.
    return word in _IS or word[:1] >= "\u2e80" or "\u0e00" <= word[:1] < "\u0e80"


def _stays_on_it(words: list[Word]) -> bool:
    """Whether an "is" after these words still has the password for its subject."""
    if len(words) > 6 or words[-1].after[:1] in (",", ";"):
        return False
    said = [word.text.lower() for word in words]
    if said[0] in _ABOUT or said[0] in ("to", "do", "da"):
        return {"and", "but", "not"}.isdisjoint(said)
    return all(word in _IS or word in ("has", "been", "got") or _CHANGE.search(word) for word in said)


def _is_odd(word: Word, marker: re.Match[str]) -> bool:
    """Right after most markers, whatever is not like a word counts."""
    text = word.text
    if re.fullmatch(r"[A-Z]+-\d+|[A-Z]+(?:_\w+)+", text) and marker[0].lower() == "key":
        return False  # an issue's or an event's
    if (
        len(text) < 6
        or ":" in word.after
        or is_a_setting(text)
        or marker[0].lower() in ("pass", "pin", "community")
    ):
        return False
    if re.fullmatch(r"[a-z]+(?:-[a-z]+)+", text):
        return text.count("-") > 1 or not is_ordinary(text)
    return len(text) > _LONGEST_WORD or (" " not in text and is_unlike_a_word(text) and not is_harmless(text))


def _is_the_secret(word: Word, link: str | None, is_due: bool, is_near: bool) -> bool:
    text = word.text
    if text.startswith(("masked-", "[masked-")) or ":" in word.after or is_a_setting(text):
        return False
    if word.is_quoted:
        is_a_message = all(is_grammar(each) or is_ordinary(each) for each in text.split()) and (
            not is_due or any(map(is_state, text.split()))
        )
        if is_due or (link in _TYPED and not names_equipment(text)):
            return not is_a_message and not is_never_a_secret(text)
    if text.isdigit():
        return link is not None and len(text) >= (4 if is_due or link in _COPULAS else 8)
    is_stated = link in _COPULAS or link in _TO
    if is_due and (is_stated or not names_equipment(text) or text.isalnum()):
        return is_unlike_a_word(text) and (is_stated or not (is_ordinary(text) or is_harmless(text)))
    is_a_phrase = _JOINED_WORDS.fullmatch(text) and not names_equipment(text)
    return (link is not None or is_near) and bool(is_a_phrase or looks_like_a_password(text))


def _phrase(text: str, first: Word, link: str) -> Span | None:
    """Plain words that are the password: "sunflower", "correct horse battery staple"."""
    if ":" in first.after or not (_is_plain(first) or link in _COPULAS):
        return None
    end = first.span[1] + len(first.after)
    words = [first, *islice(words_in(text, end, end + 300), _LONGEST_PHRASE)]
    if not _is_plain(first):  # "is router" leads up to a device only if one follows
        is_last = bool(first.after) or not words[1:] or words[1].text in ("\n", "and", "but")
        return first.span if is_last and first.text in _ABOUT and not is_grammar(first.text) else None
    run: list[Word] = []
    for word in takewhile(_is_plain, words[:_LONGEST_PHRASE]):
        run.append(word)
        if word.after or word.text.endswith("!"):
            break
    following = words[len(run)].text.lower() if len(words) > len(run) else "\n"
    ends_there = bool(run[-1].after) or following in ("\n", "and", "but")
    states = [is_state(word.text.rstrip("!")) for word in run]
    if not link:
        return first.span if len(run) == 1 and ends_there and len(first.text) > 5 and not states[0] else None
    if len(run) > 2 and sum(states) < 2 and not all(is_ordinary(word.text) for word in run):
        return run[0].span[0], run[-1].span[1]
    is_too_short = len(first.text) < (3 if ends_there and len(run) == 1 and first.text.islower() else 4)
    if any(states[:2]) or link in ("-", "|", "\u2013", "\u2014") or is_too_short:
        return None
    if ends_there or not is_ordinary(run[0].text):
        return run[0].span[0], run[-1 if ends_there else 0].span[1]
    return None


def _is_plain(word: Word) -> bool:
    text = word.text.rstrip("!").lower()
    if word.is_quoted or not text.replace("-", "").isalpha():
        return False
    return not (is_grammar(text) or text in _ABOUT or text in _TO or is_harmless(text))


def _before(text: str, marker: re.Match[str], start: int) -> Iterator[Span]:
    """ "She is typing X as the password", "I tried X, and it says wrong password"."""
    start = max(start, marker.start() - 120)
    start = max(start, text.rfind("\n", start, marker.start()) + 1)
    earlier = ""
    for word in words_in(text, start, marker.start()):
        is_offered = (
            _AS_THE.match(text, word.span[1] + word.is_quoted, marker.start()) and earlier not in _ABOUT
        )
        if is_offered or earlier in _TYPED:
            is_typed = is_offered and earlier in _TYPED and not is_ordinary(word.text)
            if looks_like_a_password(word.text) or (is_typed and not is_harmless(word.text)):
                yield word.span
        earlier = word.text.lower()
