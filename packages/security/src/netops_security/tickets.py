"""Secrets as people paste them into tickets and runbooks: in tables, in commands, beside a user's name."""

from netops_security.cues import Rule

# Not a plain word: it has a digit or a symbol in it.
_ODD_WORD = r"[`\"']?(?=[^\s|]{0,60}[\d!@#$%^&+=])([^\s|`\"'*]{6,}?)[`\"']?(?=[.,;)]?(?:[\s|*]|$))"
_ARGUMENT = r"""['"]?((?<=')[^'\n]+|(?<=")[^"\n]+|[^\s'"]+)"""

PASTED = [
    Rule(
        r"(?i)\b(?:creds|credentials|log(?:ged|s)?[ -]?(?:in|on)|sign(?:ed)? in|user(?:name)? ?/ ?pass\w*)"
        rf"(?::| is| are| with| as| using)? [^\W\d][\w.@-]{{0,60}}(?: ?/ ?|:(?!\w\w:)){_ODD_WORD}",
        *("cred", "login", "log in", "log-in", "logon", "log on", "logged", "logs", "sign in", "signed in"),
        *("user/", "user /", "username/", "username /"),
    ),
    Rule(r"\bWIFI:[^\n]{0,200}?(?<=[;:])P:((?:\\.|[^;\n])+)", "WIFI:"),
    Rule(rf"\bipmitool [^\n]{{0,200}}?-P ?{_ARGUMENT}", "ipmitool"),
    Rule(rf"\bsshpass -p ?{_ARGUMENT}", "sshpass"),
    Rule(rf"\b(?:mysql|mysqldump|mariadb) (?:[^\n]{{0,200}}? )?-p{_ARGUMENT}", "mysql", "mariadb"),
    Rule(rf"\bsnmp\w+ [^\n]{{0,200}}?-A ?{_ARGUMENT}", "snmp"),
    Rule(rf"\bsnmp\w+ [^\n]{{0,200}}?-X ?{_ARGUMENT}", "snmp"),
    Rule(rf"\bradtest (?:-\S+ (?:pap |chap |mschap )?){{0,3}}\S+ {_ARGUMENT} \S+ \d+ ", "radtest"),
    Rule(rf"\bradtest [^\n]{{0,200}}? \S+ \d+ {_ARGUMENT}", "radtest"),
    Rule(rf"\bradclient [^\n]{{0,200}}? (?:auth|acct|status|coa|disconnect) {_ARGUMENT}", "radclient"),
    Rule(rf"--from-literal[= ][\w.-]+={_ARGUMENT}", "--from-literal"),
]
