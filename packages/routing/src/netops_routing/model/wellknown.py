"""The names that routers give to protocols, ports and communities."""


def _table(text: str) -> dict[str, int]:
    """From "name,alias=number ..."."""
    entries = (entry.split("=") for entry in text.split())
    return {name: int(number) for names, number in entries for name in names.split(",")}


COMMUNITIES = {"no-export": "65535:65281", "no-advertise": "65535:65282", "local-as": "65535:65283"}
PROTOCOLS = _table("""
    icmp=1 igmp=2 ipip,ipinip,ipencap=4 tcp=6 egp=8 udp=17 rsvp=46 gre=47 esp,ipsec-esp=50 ah,ahp,ipsec-ah=51
    icmpv6,icmp6,ipv6-icmp=58 eigrp=88 ospf=89 pim=103 vrrp=112 l2tp=115 sctp=132
""")
PORTS = _table("""
    echo=7 discard=9 daytime=13 chargen=19 ftp-data=20 ftp=21 ssh=22 telnet=23 smtp=25 time=37 whois=43
    tacacs=49 tacacs-ds=65 domain=53 bootps,dhcp=67 bootpc=68 tftp=69 gopher=70 finger=79 http,www=80
    kerberos,kerberos-sec=88 pop2=109 pop3=110 sunrpc=111 ident,auth=113 nntp=119 ntp=123 msrpc=135
    netbios-ns=137 netbios-dgm=138 netbios-ss,netbios-ssn=139 imap=143 snmp=161 snmptrap,snmp-trap=162
    xdmcp=177 bgp=179 irc=194 ldap=389 https=443 microsoft-ds=445 pim-auto-rp=496 isakmp=500 exec,biff=512
    login,who=513 cmd,syslog=514 lpd,printer=515 talk=517 rip=520 uucp=540 klogin=543 kshell=544 submission=587
    ldaps=636 msdp=639 ldp=646 imaps=993 pop3s=995 socks=1080 pptp=1723 radius=1812 radacct,radius-acct=1813
    nfs,nfsd=2049 bfd=3784 bfd-echo=3785 non500-isakmp=4500
""")
