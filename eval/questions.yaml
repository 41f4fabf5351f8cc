# Everyday questions, each put to a demo's network. Model-labelled. `benchmarks/tickets.py --questions` scores them.
# Those numbered q-001 to q-2000 were written blind to the code that answers them, a hundred at a time.
- id: g-01
  demo: dead-switch
  ticket: which APs at Maple Court are disconnected
  expect: 'all 8: ap-205..208, gym, lounge, mailroom, studio'
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_]205\b', '\bap[-_]206\b', '\bap[-_]207\b', '\bap[-_]208\b', '\bap[-_]gym\b', '\bap[-_]lounge\b', '\bap[-_]mailroom\b', '\bap[-_]studio\b'], never: [no fault was found]}
- id: g-02
  demo: dead-switch
  ticket: what is down right now anywhere
  expect: sw-2 and 8 APs at Maple Court
  right:
  - {status: [answered, diagnosed], summary: '\bsw[-_]2\b|Maple Court', says: ['\bsw[-_]2\b', Maple Court, '\bap[-_]205\b', '\bap[-_]206\b', '\bap[-_]207\b', '\bap[-_]208\b', '\bap[-_]gym\b', '\bap[-_]lounge\b', '\bap[-_]mailroom\b', '\bap[-_]studio\b'], never: [no fault was found]}
- id: g-03
  demo: dead-switch
  ticket: how many customers are affected at Maple Court
  expect: a count of clients/subscribers, or says it cannot count
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(68)(?!\w|[.:]\d)( \w+)? (client|customer|subscriber)', never: [no fault was found]}
  - {status: [answered, diagnosed, inconclusive], says: ['(cannot|can''t|could not|unable|unknown|not (known|enabled|available|recorded|found)|\bno (enabled|record|system|data|source)|none of the enabled|(does|do) not (hold|have|record|say|know))[^.]{0,80}(client|customer|subscriber|count)|(client|customer|subscriber)[^.]{0,80}(cannot|can''t|could not|unable|unknown|not (known|enabled|available|recorded|found)|\bno (enabled|record|system|data|source)|none of the enabled|(does|do) not (hold|have|record|say|know))'], never: [no fault was found, '(?<![\w.:-])(116|184)(?!\w|[.:]\d) (clients|customers|subscribers) (are|were) affected']}
- id: g-04
  demo: dead-switch
  ticket: Is Cedar Wharf affected by the Maple Court outage?
  expect: Cedar Wharf is fine
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: '^\W*no\b|Cedar Wharf[^.;]{0,60}(fine|well|healthy|online|\bup\b|not affected|unaffected|nothing|\bno\b|\bnone\b)|(nothing|\bno\b|\bnone\b)[^.;]{0,60}Cedar Wharf', says: [Cedar Wharf], never: [^\W*yes\b, Cedar Wharf is (affected|down)]}
- id: g-05
  demo: dead-switch
  ticket: We have crews at Maple Court and Cedar Wharf, anything down at either?
  expect: sw-2 at Maple Court; Cedar Wharf fine
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_]2\b', 'Cedar Wharf[^.;]{0,60}(fine|well|healthy|online|\bup\b|not affected|unaffected|nothing|\bno\b|\bnone\b)|(nothing|\bno\b|\bnone\b)[^.;]{0,60}Cedar Wharf'], never: ['^\W*no[,.:;]']}
- id: g-06
  demo: healthy
  ticket: where is MAC 02:4e:e1:00:00:45 plugged in
  expect: client on ap-gym, Maple Court (sw-2 port 3)
  right:
  - {status: [answered], summary: '\bap[-_]gym\b', says: [Maple Court], never: [cw-ap]}
- id: g-07
  demo: healthy
  ticket: what happens if I reboot sw-2 at Maple Court
  expect: 8 APs behind it would drop
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight|68)(?!\w|[.:]\d)', says: ['\bap[-_]205\b', '\bap[-_]206\b', '\bap[-_]207\b', '\bap[-_]208\b', '\bap[-_]gym\b', '\bap[-_]lounge\b', '\bap[-_]mailroom\b', '\bap[-_]studio\b'], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: g-08
  demo: healthy
  ticket: show me the 5 worst APs at Maple Court
  expect: a ranked list by airtime/retries
  right:
  - {status: [answered], summary: \bap-\w+, says: [airtime|retr, '\bap[-_]terrace\b|\bap[-_]kitchen\b'], never: [no fault was found]}
- id: g-09
  demo: healthy
  ticket: how many clients are on ap-gym at Maple Court right now?
  expect: '13'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(13)(?!\w|[.:]\d)'}
- id: g-10
  demo: healthy
  ticket: what firmware is sw-core at Maple Court running
  expect: 6.6.77
  right:
  - {status: [answered], summary: 6\.6\.77}
- id: g-11
  demo: healthy
  ticket: which switch port is ap-cinema on at Maple Court
  expect: sw-1 port 3
  right:
  - {status: [answered], summary: '(?s)(?=.*(?:\bsw[-_]1\b))(?=.*(?:port\W{0,3}3\b|sw-\w+\W{1,3}3\b))'}
- id: g-12
  demo: crowded-airtime
  ticket: show me the 5 worst APs at Maple Court
  expect: ap-kitchen first
  right:
  - {status: [answered, diagnosed], summary: '^(?:(?!\bap-).)*ap-kitchen', says: [airtime|retr], never: [no fault was found]}
- id: g-13
  demo: dead-ap
  ticket: Can I close the ticket on ap-gym at Maple Court? tech says it's back
  expect: ap-gym is up (ap-kitchen is down, aside)
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: 'ap-gym[^.;]{0,50}\b(up|online|back|connected|well|healthy)\b|^\W*yes\b|no fault[^.;]{0,40}ap-gym', says: ['\bap[-_]gym\b'], never: ['^\W*no[,.:;]', 'ap-gym is (still )?(down|offline|disconnected)']}
- id: g-14
  demo: whole-site-outage
  ticket: what is down right now anywhere
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], summary: Juniper Commons, never: [no fault was found]}
- id: g-15
  demo: whole-site-outage
  ticket: how many customers are affected by the Juniper Commons outage
  expect: 8 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( \w+)? (subscriber|customer|account)|subscribers\W{1,3}8\b', never: [no fault was found]}
- id: g-16
  demo: whole-site-outage
  ticket: any open Zabbix problems?
  expect: UPS on battery + unreachable hosts at Juniper Commons
  right:
  - {status: [answered, diagnosed], says: [on battery, ICMP|unreachable|unavailable, Juniper Commons|jc1], never: ['^\W*no[,.:;]', no fault was found]}
- id: g-17
  demo: no-internet
  ticket: how full is the DHCP pool on jc1-gw-1
  expect: 100% / exhausted
  right:
  - {status: [answered, diagnosed], summary: '100(\.0)? ?%|exhausted|\bfull\b|240 of (its |the )?240|no free|\b0 free', never: [no fault was found, not full]}
- id: g-18
  demo: billing-disconnect
  ticket: who had IP 100.64.0.42 at {-360:%H:%M}? abuse complaint
  expect: AC-10002 Kupe Lotorlo / jc1.unit2
  right:
  - {status: [answered], summary: AC-10002\b|jc1\.unit2\b, never: ['AC-(?!10002)\d{5}|\b(?!jc1\.unit2)[a-z]{2}\d\.unit\d']}
- id: g-19
  demo: billing-disconnect
  ticket: is jc1.unit2 online? what IP does he have
  expect: online, 100.64.0.42
  right:
  - {status: [answered], summary: '(?<![\d.])100\.64\.0\.42(?!\d)', says: [\b(up|online|connected|established|healthy|working)\b], never: ['^\W*no[,.:;]', \bis (offline|not online)]}
- id: g-20
  demo: billing-disconnect
  ticket: which customers are suspended but have paid
  expect: AC-10001
  right:
  - {status: [answered, diagnosed], says: [AC-10001], never: ['AC-(?!10001)\d{5}|\b(?!jc1\.unit1)[a-z]{2}\d\.unit\d', ^\W*(no|none|nobody)\b]}
- id: g-21
  demo: slow-wifi
  ticket: who are the top talkers at Juniper Commons
  expect: list of heavy users, or says it cannot
  right:
  - {status: [answered, diagnosed], says: [AC-10003\b|jc1\.unit3\b, AC-10004\b|jc1\.unit4\b], never: [no fault was found]}
  - {status: [answered, inconclusive], summary: cannot|can't|could not|unable|unknown|not (known|enabled|available|recorded|found)|\bno (enabled|record|system|data|source)|none of the enabled|(does|do) not (hold|have|record|say|know), says: [talker|traffic|usage|bandwidth], never: [no fault was found]}
- id: g-22
  demo: slow-wifi
  ticket: which sites have backhaul over 80%
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], summary: Juniper Commons, never: [Willow|Residences|Alder|Elm Wharf|Maple Lofts]}
- id: g-23
  demo: config-drift
  ticket: what changed in the last hour
  expect: nothing in the last hour, across all sites (the MTU change is 17 h old)
  right:
  - {status: [answered, diagnosed], summary: '\bnothing\b|\bno (\w+ ){0,2}changes?|\bnone\b|not changed', never: [no fault was found]}
- id: g-24
  demo: config-drift
  ticket: who changed jc1-gw-1 today
  expect: the login that changed the MTU
  right:
  - {status: [answered, diagnosed], says: [noc2], never: [noc1]}
- id: g-25
  demo: config-drift
  ticket: what changed at Juniper Commons in the last hour
  expect: nothing changed in the last hour; the MTU change on jc1-gw-1 is 17 h old
  right:
  - {status: [answered, diagnosed], summary: '\bnothing\b|\bno (\w+ ){0,2}changes?|\bnone\b|not changed', never: [no fault was found]}
- id: g-26
  demo: config-drift
  ticket: are all BGP sessions on hub-1 up?
  expect: yes, 6 established
  right:
  - {status: [answered], summary: '(?s)(?=.*(?:(?<![\w.:-])(6|six)(?!\w|[.:]\d)))(?=.*(?:\b(up|online|connected|established|healthy|working)\b))', never: ['^\W*no[,.:;]', '\b[1-6] (is|are) down']}
- id: g-27
  demo: config-drift
  ticket: what's the light level on hub-1 sfp-sfpplus1
  expect: an rx power in dBm
  right:
  - {status: [answered], summary: '[-−]7\.2'}
- id: q-001
  demo: healthy
  ticket: whats 10.78.0.123
  expect: ap-305 at Maple Court, on sw-3 port 5
  right:
  - {status: [answered], summary: '\bap[-_]305\b'}
- id: q-002
  demo: healthy
  ticket: need to track down 024e.1600.003a, which AP is it on?
  expect: a client of ap-cinema at Maple Court
  right:
  - {status: [answered], summary: '\bap[-_]cinema\b'}
- id: q-003
  demo: healthy
  ticket: got an RMA form with serial 02B36600001A on it, which unit is that and where does it hang
  expect: cw-ap-104 at Cedar Wharf, on cw-sw-1 port 4
  right:
  - {status: [answered], summary: '\bcw[-_]ap[-_]104\b', says: [Cedar Wharf]}
- id: q-004
  demo: healthy
  ticket: whats plugged into port 6 of sw-3 at maple court
  expect: ap-306
  right:
  - {status: [answered], summary: '\bap[-_]306\b'}
- id: q-005
  demo: healthy
  ticket: mgmt ip for cw-sw-1 pls
  expect: 10.179.0.4
  right:
  - {status: [answered], summary: '(?<![\d.])10\.179\.0\.4(?!\d)'}
- id: q-006
  demo: config-drift
  ticket: who is 100.64.3.61
  expect: AC-10032 / am4.unit2, on am4-ap-106 at Alder Mill
  right:
  - {status: [answered], summary: AC-10032\b|am4\.unit2\b, never: ['AC-(?!10032)\d{5}|\b(?!am4\.unit2)[a-z]{2}\d\.unit\d']}
- id: q-007
  demo: config-drift
  ticket: which AP is AC-10025 connected to
  expect: jr3-ap-204
  right:
  - {status: [answered], summary: '\bjr3[-_]ap[-_]204\b'}
- id: q-008
  demo: billing-disconnect
  ticket: 06-2B-00-05-00-4A belongs to which customer?
  expect: AC-10052 / ml6.unit2
  right:
  - {status: [answered], summary: AC-10052\b|ml6\.unit2\b, never: ['AC-(?!10052)\d{5}|\b(?!ml6\.unit2)[a-z]{2}\d\.unit\d']}
- id: q-009
  demo: billing-disconnect
  ticket: Got a DMCA notice for 100.64.4.87, timestamp {-7200:%Y-%m-%d %H:%M} UTC. Need the account number so I can forward it.
  expect: AC-10045 / ew5.unit5, whose session began 5 h ago
  right:
  - {status: [answered], summary: AC-10045\b|ew5\.unit5\b, says: [AC-10045], never: ['AC-(?!10045)\d{5}|\b(?!ew5\.unit5)[a-z]{2}\d\.unit\d']}
- id: q-010
  demo: slow-wifi
  ticket: radius username for acct AC-10036?
  expect: am4.unit6
  right:
  - {status: [answered], summary: am4\.unit6, never: ['AC-(?!10036)\d{5}|\b(?!am4\.unit6)[a-z]{2}\d\.unit\d']}
- id: q-011
  demo: alert-tuning
  ticket: tech is standing in the closet at Elm Wharf, which swtich and port feeds ew5-ap-pool
  expect: ew5-sw-4 port 2
  right:
  - {status: [answered], summary: '(?s)(?=.*(?:\bew5[-_]sw[-_]4\b))(?=.*(?:port\W{0,3}2\b|sw-\w+\W{1,3}2\b))'}
- id: q-012
  demo: no-internet
  ticket: which site uses 100.64.2.0/24
  expect: Juniper Residences
  right:
  - {status: [answered], summary: Juniper Residences}
- id: q-013
  demo: config-drift
  ticket: circuit id for Alder Mill? carrier is asking
  expect: CIR-7003
  right:
  - {status: [answered], summary: CIR-7003, never: ['CIR-700[^3]']}
- id: q-014
  demo: bandwidth-validation
  ticket: 'trace wc2.unit7 for me: ap, switch, port'
  expect: wc2-ap-garage, on wc2-sw-1 port 4
  right:
  - {status: [answered], summary: '\bwc2[-_]ap[-_]garage\b', says: ['\bwc2[-_]sw[-_]1\b', 'port\W{0,3}4\b|sw-\w+\W{1,3}4\b']}
- id: q-015
  demo: config-drift
  ticket: what hub port does ml6-gw-1 land on
  expect: hub-1 sfp-sfpplus6
  right:
  - {status: [answered], summary: sfp-sfpplus6, says: ['\bhub[-_]1\b']}
- id: q-016
  demo: billing-disconnect
  ticket: ¿De quién es la IP 100.64.1.58? Necesito el número de cuenta
  expect: AC-10016 / wc2.unit6
  right:
  - {status: [answered], summary: AC-10016\b|wc2\.unit6\b, says: [AC-10016], never: ['AC-(?!10016)\d{5}|\b(?!wc2\.unit6)[a-z]{2}\d\.unit\d']}
- id: q-017
  demo: healthy
  ticket: An welchem Switchport hängt ap-garage in Maple Court?
  expect: sw-3 port 4
  right:
  - {status: [answered], summary: '(?s)(?=.*(?:\bsw[-_]3\b))(?=.*(?:port\W{0,3}4\b|sw-\w+\W{1,3}4\b))'}
- id: q-018
  demo: slow-wifi
  ticket: qual o MAC do cliente jr3.unit7?
  expect: 06:2b:00:02:00:1f
  right:
  - {status: [answered], summary: '06.?2b.?00.?02.?00.?1f'}
- id: q-019
  demo: config-drift
  ticket: kto miał adres 100.64.5.27 o {-3600:%H:%M} UTC? pismo z policji
  expect: AC-10057 / ml6.unit7
  right:
  - {status: [answered], summary: AC-10057\b|ml6\.unit7\b, never: ['AC-(?!10057)\d{5}|\b(?!ml6\.unit7)[a-z]{2}\d\.unit\d']}
- id: q-020
  demo: config-drift
  ticket: routeros version on am4-gw-1
  expect: 7.20.5
  right:
  - {status: [answered], summary: 7\.20\.5}
- id: q-021
  demo: config-drift
  ticket: cpu on ml6-gw-1?
  expect: 8 %
  right:
  - {status: [answered], summary: '(?<![\w.])8(\.0+)? ?(%|percent)'}
- id: q-022
  demo: healthy
  ticket: what channel is ap-library on at Maple Court, 5ghz
  expect: '44'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(44)(?!\w|[.:]\d)'}
- id: q-023
  demo: healthy
  ticket: cw-ap-atrium client count
  expect: '12'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(12|twelve)(?!\w|[.:]\d)'}
- id: q-024
  demo: billing-disconnect
  ticket: is AC-10043 online rn
  expect: 'yes: ew5.unit3, at 100.64.4.33'
  right:
  - {status: [answered], summary: \b(up|online|connected|established|healthy|working)\b, never: ['^\W*no[,.:;]', \bis (offline|not online|suspended)]}
- id: q-025
  demo: billing-disconnect
  ticket: is jc1.unit1 connected?
  expect: 'no: AC-10001 is suspended, and RADIUS rejects the login'
  right:
  - {status: [answered, diagnosed], summary: '\b(down|offline|disconnected|unreachable|dead|lost|not (online|up|back|answering|reporting|connected))\b|suspended|reject|no (open |active )?session', never: [^\W*yes\b, \bis (online|connected)\b]}
- id: q-026
  demo: slow-wifi
  ticket: what plan is ml6.unit3 on
  expect: Home 50
  right:
  - {status: [answered], summary: 'Home ?50\b|(?<![\w.])50(\.0+)? ?(M|mega)'}
- id: q-027
  demo: whole-site-outage
  ticket: rx power hub-1 sfp-sfpplus1, do we see any light from juniper commons?
  expect: '-40 dBm: dark'
  right:
  - {status: [answered, diagnosed], summary: '[-−]40\b|no light|\bdark', says: ['[-−]40\b'], never: [^\W*yes\b, '[-−]7\.2']}
- id: q-028
  demo: whole-site-outage
  ticket: bgp on hub-1 all good?
  expect: 'no: 5 of 6 are up; 198.18.0.2 (jc1) is down'
  right:
  - {status: [answered, diagnosed], summary: '\b(down|offline|disconnected|unreachable|dead|lost|not (online|up|back|answering|reporting|connected))\b|not established|5 of (the |its )?6', says: ['(?<![\d.])198\.18\.0\.2(?!\d)|jc1'], never: [^\W*yes\b, '\ball (6|six)\b.{0,30}\b(up|established)']}
- id: q-029
  demo: config-drift
  ticket: how many free addresses left in the dhcp pool at Elm Wharf
  expect: 176 of 240
  right:
  - {status: [answered], summary: '(?<![\w.:-])(176)(?!\w|[.:]\d)'}
- id: q-030
  demo: config-drift
  ticket: what mtu is ether2 on jc1-gw-1 actually running
  expect: 1580; Nautobot has 1500
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(1580)(?!\w|[.:]\d)'}
- id: q-031
  demo: slow-wifi
  ticket: How much traffic is the Juniper Commons uplink pushing at the moment? Sales wants to know if we need to order more.
  expect: about 1,900 of 2,000 Mbit/s, 95 %
  right:
  - {status: [answered, diagnosed], summary: '\b1,?(8[6-9]|9[0-3])\d\b|\b1\.9\d* ?G|\b9[3-7](\.\d+)? ?%'}
- id: q-032
  demo: config-drift
  ticket: when does the owgw-tls cert expire
  expect: in 54 or 55 days
  right:
  - {status: [answered], summary: '\b5[45] days|\d{4}-\d\d-\d\d|\b\d\d? (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)', says: [owgw], never: [\b(has|is|already) expired]}
- id: q-033
  demo: healthy
  ticket: is the sw-1 uplink at Maple Court at gig or did it negotiate down
  expect: 1000 Mbit/s, full duplex
  right:
  - {status: [answered], summary: '\b1,?000(\b|M)|\b1 ?G|gigabit'}
- id: q-034
  demo: bandwidth-validation
  ticket: signal strenght for am4.unit3?
  expect: -67 dBm, on am4-ap-106
  right:
  - {status: [answered], summary: '[-−]67\b'}
- id: q-035
  demo: ap-firmware-stale
  ticket: c'est quoi la version du firmware sur wc2-ap-lobby ?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], summary: 3\.2\.1}
- id: q-036
  demo: config-drift
  ticket: какой уровень сигнала на sfp-sfpplus1 у jr3-gw-1?
  expect: -7.2 dBm
  right:
  - {status: [answered], summary: '[-−]7\.2'}
- id: q-037
  demo: healthy
  ticket: quanti client ci sono su ap-208 a Maple Court adesso?
  expect: '12'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(12|twelve)(?!\w|[.:]\d)'}
- id: q-038
  demo: no-internet
  ticket: wc2.unit4 online mı, IP adresi ne?
  expect: online, at 100.64.1.20
  right:
  - {status: [answered], summary: '(?<![\d.])100\.64\.1\.20(?!\d)', says: [\b(up|online|connected|established|healthy|working)\b], never: ['^\W*no[,.:;]', \bis (offline|not online)]}
- id: q-039
  demo: healthy
  ticket: how many APs do we have at Cedar Wharf
  expect: '6'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(6|six)(?!\w|[.:]\d)'}
- id: q-040
  demo: healthy
  ticket: top 3 APs by client count at maple court
  expect: ap-gym 13, ap-208 12, ap-library 11
  right:
  - {status: [answered], summary: '\bap[-_]gym\b', says: ['\bap[-_]gym\b', '\bap[-_]208\b', '\bap[-_]library\b']}
- id: q-041
  demo: healthy
  ticket: list all switches at Maple Court w/ their IPs
  expect: sw-core .3, sw-1 .4, sw-2 .5, sw-3 .6, in 10.78.0.0/24
  right:
  - {status: [answered], says: ['\bsw[-_]core\b', '\bsw[-_]1\b', '\bsw[-_]2\b', '\bsw[-_]3\b', '(?<![\d.])10\.78\.0\.3(?!\d)', '(?<![\d.])10\.78\.0\.4(?!\d)', '(?<![\d.])10\.78\.0\.5(?!\d)', '(?<![\d.])10\.78\.0\.6(?!\d)']}
- id: q-042
  demo: crowded-airtime
  ticket: any radios above 70% airtime at Maple Court?
  expect: 'one: ap-kitchen, 5 GHz, 88 %'
  right:
  - {status: [answered, diagnosed], summary: '\bap[-_]kitchen\b', says: ['(?<![\w.:-])(88)(?!\w|[.:]\d)'], never: ['^\W*no[,.:;]']}
- id: q-043
  demo: dead-ap
  ticket: offline APs, all sites
  expect: only ap-kitchen at Maple Court
  right:
  - {status: [answered, diagnosed], summary: '\bap[-_]kitchen\b'}
- id: q-044
  demo: billing-disconnect
  ticket: list suspended accounts
  expect: only AC-10001
  right:
  - {status: [answered, diagnosed], says: [AC-10001\b|jc1\.unit1\b], never: ['AC-(?!10001)\d{5}|\b(?!jc1\.unit1)[a-z]{2}\d\.unit\d', '\bno (suspended|accounts?|subscribers?)\b']}
- id: q-045
  demo: billing-disconnect
  ticket: how many subs are online in total right now
  expect: 47 of 48
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(47)(?!\w|[.:]\d)'}
- id: q-046
  demo: billing-disconnect
  ticket: anyone getting radius rejects?
  expect: jc1.unit1 / AC-10001
  right:
  - {status: [answered, diagnosed], says: [AC-10001\b|jc1\.unit1\b], never: ['^\W*no[,.:;]', 'AC-(?!10001)\d{5}|\b(?!jc1\.unit1)[a-z]{2}\d\.unit\d']}
- id: q-047
  demo: ap-firmware-stale
  ticket: which APs at Willow Crossing are still on old firmware
  expect: '5 on TIP-v3.2.1: wc2-ap-laundry, lobby, garage, 106, 108'
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_]ap[-_]laundry\b', '\bwc2[-_]ap[-_]lobby\b', '\bwc2[-_]ap[-_]garage\b', '\bwc2[-_]ap[-_]106\b', '\bwc2[-_]ap[-_]108\b'], never: [\bnone\b]}
- id: q-048
  demo: no-internet
  ticket: dhcp pools over 90% anywhere?
  expect: only residents on jc1-gw-1, 240 of 240
  right:
  - {status: [answered, diagnosed], summary: jc1.gw.1|Juniper Commons, says: ['100(\.0)? ?%|\b240\b'], never: ['^\W*no[,.:;]', (wc2|jr3|am4|ew5|ml6).gw]}
- id: q-049
  demo: controller-failure
  ticket: which pods are crashlooping
  expect: the unifi and mongo pods
  right:
  - {status: [answered, diagnosed], says: [\bmongo, 'unifi-6d5f7c|\bunifi\b.{0,60}(crash|restart)'], never: ['\bno pods?\b']}
- id: q-050
  demo: config-drift
  ticket: who is on the 50 meg plan at Maple Lofts
  expect: AC-10053 and AC-10055
  right:
  - {status: [answered], says: [AC-10053\b|ml6\.unit3\b, AC-10055\b|ml6\.unit5\b], never: ['AC-(?!1005[35])\d{5}|ml6\.unit[124678]']}
- id: q-051
  demo: whole-site-outage
  ticket: how many open alerts in zabbix and whats the oldest one
  expect: 18; the oldest is "UPS is on battery" on jc1-ups
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(18)(?!\w|[.:]\d)', says: [UPS is on battery|on battery]}
- id: q-052
  demo: slow-wifi
  ticket: who's pulling the most bandwidth at Alder Mill
  expect: AC-10031 / am4.unit1, 29.8 Mbit/s
  right:
  - {status: [answered], summary: AC-10031\b|am4\.unit1\b}
- id: q-053
  demo: healthy
  ticket: Hoeveel clients zitten er in totaal op Cedar Wharf?
  expect: '40'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(40)(?!\w|[.:]\d)'}
- id: q-054
  demo: config-drift
  ticket: lista de todos los APs de Alder Mill
  expect: '6: am4-ap-studio, gym, terrace, 104, 105, 106'
  right:
  - {status: [answered], says: ['\bam4[-_]ap[-_]studio\b', '\bam4[-_]ap[-_]gym\b', '\bam4[-_]ap[-_]terrace\b', '\bam4[-_]ap[-_]104\b', '\bam4[-_]ap[-_]105\b', '\bam4[-_]ap[-_]106\b']}
- id: q-055
  demo: config-drift
  ticket: ada berapa pelanggan di Elm Wharf?
  expect: 8 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)'}
- id: q-056
  demo: dead-switch
  ticket: Maple Courtでオフラインになっている機器の一覧をください
  expect: sw-2 and its 8 access points
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_]2\b', '\bap[-_]205\b', '\bap[-_]206\b', '\bap[-_]207\b', '\bap[-_]208\b', '\bap[-_]gym\b', '\bap[-_]lounge\b', '\bap[-_]mailroom\b', '\bap[-_]studio\b']}
- id: q-057
  demo: healthy
  ticket: need to swap the PSU in sw-3 at Maple Court, what goes down
  expect: 8 access points (atrium, basement, terrace, garage, 305 to 308), with 61 clients
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight|61)(?!\w|[.:]\d)', says: ['\bap[-_]atrium\b', '\bap[-_]basement\b', '\bap[-_]terrace\b', '\bap[-_]garage\b', '\bap[-_]305\b', '\bap[-_]306\b', '\bap[-_]307\b', '\bap[-_]308\b'], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-058
  demo: healthy
  ticket: safe to reboot cw-sw-core?
  expect: 'no: cw-sw-1 and all 6 access points of Cedar Wharf drop, with 40 clients'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(6|six|7|seven|40)(?!\w|[.:]\d)', says: ['\bcw[-_]ap[-_]library\b', '\bcw[-_]ap[-_]atrium\b', '\bcw[-_]ap[-_]gym\b', '\bcw[-_]ap[-_]104\b', '\bcw[-_]ap[-_]105\b', '\bcw[-_]ap[-_]106\b'], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact, ^\W*yes\b]}
- id: q-059
  demo: healthy
  ticket: if i shut port 1 on sw-core at maple court who do i lose
  expect: sw-1 and its 8 access points, with 55 clients
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight|9|nine|55)(?!\w|[.:]\d)', says: ['\bsw[-_]1\b', '\bap[-_]library\b', '\bap[-_]courtyard\b', '\bap[-_]cinema\b', '\bap[-_]kitchen\b', '\bap[-_]105\b', '\bap[-_]106\b', '\bap[-_]107\b', '\bap[-_]108\b'], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact, '(?<![\w.:-])(184|24)(?!\w|[.:]\d) (clients|access points) would']}
- id: q-060
  demo: healthy
  ticket: how many users get kicked if I bounce ap-306
  expect: 10 clients
  right:
  - {status: [answered], summary: '(?<![\w.:-])(10|ten)(?!\w|[.:]\d)', never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-061
  demo: config-drift
  ticket: blast radius hub-1
  expect: all 6 sites, with 48 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:-])(6|six|48)(?!\w|[.:]\d)|(all|every) (the )?site', says: [Juniper Commons, Willow.Crossing, Juniper Residences, Alder Mill, Elm.Wharf, Maple Lofts], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-062
  demo: config-drift
  ticket: 'Carrier notice: "Planned maintenance on circuit CIR-7004, {+86400:%Y-%m-%d} 01:00-05:00 UTC, expect up to 30 min loss of service." What does this mean for us?'
  expect: 'Elm Wharf loses service: 8 subscribers, and no second uplink'
  right:
  - {status: [answered], summary: Elm.Wharf, never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact, Juniper|Willow|Alder|Maple]}
- id: q-063
  demo: slow-wifi
  ticket: firmware upgrade on jr3-sw-1 tonight. which customers do I have to notify
  expect: all 8 at Juniper Residences, AC-10021 to AC-10028, as jr3-sw-2 hangs off it
  right:
  - {status: [answered], says: [AC-10021\b|jr3\.unit1\b, AC-10022\b|jr3\.unit2\b, AC-10023\b|jr3\.unit3\b, AC-10024\b|jr3\.unit4\b, AC-10025\b|jr3\.unit5\b, AC-10026\b|jr3\.unit6\b, AC-10027\b|jr3\.unit7\b, AC-10028\b|jr3\.unit8\b], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-064
  demo: billing-disconnect
  ticket: going to reseat the optic in hub-1 sfp-sfpplus4, who does that hit
  expect: 'Alder Mill: 8 subscribers'
  right:
  - {status: [answered], summary: Alder Mill, never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact, Juniper|Willow|Elm|Maple]}
- id: q-065
  demo: config-drift
  ticket: does Willow Crossing have a backup path if the link to hub-1 dies
  expect: 'no: it has one uplink, and the whole site drops'
  right:
  - {status: [answered], summary: \bno\b|\bnot\b|only|single|\blose|cut off|\bdrop, says: [Willow.Crossing|wc2], never: [^\W*yes\b, no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-066
  demo: whole-site-outage
  ticket: which accounts are hit by the outage? support wants to send an sms
  expect: the 8 at Juniper Commons, AC-10001 to AC-10008
  right:
  - {status: [answered, diagnosed], says: [AC-10001\b|jc1\.unit1\b, AC-10002\b|jc1\.unit2\b, AC-10003\b|jc1\.unit3\b, AC-10004\b|jc1\.unit4\b, AC-10005\b|jc1\.unit5\b, AC-10006\b|jc1\.unit6\b, AC-10007\b|jc1\.unit7\b, AC-10008\b|jc1\.unit8\b], never: [no fault was found, 'AC-100[1-5]\d']}
- id: q-067
  demo: whole-site-outage
  ticket: is AC-10024 affected by the Juniper Commons outage
  expect: 'no: that account is at Juniper Residences, and online'
  right:
  - {status: [answered, diagnosed], summary: ^\W*no\b|not affected|unaffected|\bonline\b, never: [^\W*yes\b, \bis (affected|offline|cut off)]}
- id: q-068
  demo: dead-switch
  ticket: how many APs did we lose with sw-2
  expect: '8'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-069
  demo: alert-tuning
  ticket: what depends on ew5-sw-4
  expect: 5 access points (basement, pool, 403, 404, 405); AC-10044 and AC-10046
  right:
  - {status: [answered], says: ['\bew5[-_]ap[-_]basement\b', '\bew5[-_]ap[-_]pool\b', '\bew5[-_]ap[-_]403\b', '\bew5[-_]ap[-_]404\b', '\bew5[-_]ap[-_]405\b'], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-070
  demo: bandwidth-validation
  ticket: electrician has to kill power to ml6-sw-3 for 10 mins, how many subscribers is that
  expect: '4: AC-10051, AC-10052, AC-10055, AC-10058'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(4|four)(?!\w|[.:]\d)( \w+)? (subscriber|customer|account)|subscribers\W{1,3}4\b', never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-071
  demo: config-drift
  ticket: Was fällt alles aus, wenn ich ml6-sw-2 neu starte?
  expect: '7 access points: pool, studio, library, 204 to 207; AC-10057'
  right:
  - {status: [answered], says: ['\bml6[-_]ap[-_]pool\b', '\bml6[-_]ap[-_]studio\b', '\bml6[-_]ap[-_]library\b', '\bml6[-_]ap[-_]204\b', '\bml6[-_]ap[-_]205\b', '\bml6[-_]ap[-_]206\b', '\bml6[-_]ap[-_]207\b'], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-072
  demo: slow-wifi
  ticket: se o am4-ap-106 cair, quais assinantes ficam sem internet?
  expect: AC-10032, AC-10033, AC-10037
  right:
  - {status: [answered], says: [AC-10032\b|am4\.unit2\b, AC-10033\b|am4\.unit3\b, AC-10037\b|am4\.unit7\b], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact, 'AC-1003[14568]']}
- id: q-073
  demo: whole-site-outage
  ticket: combien d'abonnés sont coupés en ce moment à Juniper Commons ?
  expect: '8'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( \w+)? (subscriber|customer|account)|subscribers\W{1,3}8\b', never: [no fault was found]}
- id: q-074
  demo: healthy
  ticket: що відвалиться, якщо вимкнути gw-1 на Maple Court?
  expect: 'all of Maple Court: 4 switches, 24 access points, 184 clients'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(24|28|29|184)(?!\w|[.:]\d)|(all of|whole|entire)', says: ['\bsw[-_]core\b', '\bsw[-_]1\b', '\bsw[-_]2\b', '\bsw[-_]3\b'], never: [no fault was found, ^\W*(nothing|nobody|no one) (would|will|loses)|no impact]}
- id: q-075
  demo: dead-switch
  ticket: when did sw-2 go down
  expect: about 18 minutes before the run
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w:])\d\d:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(1[6-9]|2[01]) ?min', says: ['\bsw[-_]2\b'], never: [no fault was found]}
- id: q-076
  demo: dead-switch
  ticket: is maple court fixed yet
  expect: 'no: sw-2 and 8 access points are still down'
  right:
  - {status: [answered, diagnosed], summary: \b(down|offline|disconnected|unreachable|dead|lost|not (online|up|back|answering|reporting|connected))\b, says: ['\bsw[-_]2\b'], never: [^\W*yes\b, no fault was found]}
- id: q-077
  demo: dead-ap
  ticket: how long has ap-kitchen been offline?
  expect: about 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w:])\d\d:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(1[6-9]|2[01]) ?min', says: ['\bap[-_]kitchen\b'], never: [no fault was found]}
- id: q-078
  demo: whole-site-outage
  ticket: what time did the UPS at Juniper Commons go on battery
  expect: 61 minutes before the run
  right:
  - {status: [answered, diagnosed], summary: '(?s)(?=.*(?:battery|UPS))(?=.*(?:(?<![\w:])\d\d:\d\d(?!:\w\w:)|T\d\d:\d\d|\b6[0-3] ?min|\b(1|an|one) ?h))', never: [no fault was found]}
- id: q-079
  demo: whole-site-outage
  ticket: what alarmed first at juniper commons, the ups or the router?
  expect: the UPS, 43 minutes before the router
  right:
  - {status: [answered, diagnosed], summary: UPS|battery, never: [no fault was found, '(router|gw.1)( \w+){0,2} first']}
- id: q-080
  demo: config-drift
  ticket: any config changes in the last 24h?
  expect: 'one: noc2 set mtu=1580 on ether2 of jc1-gw-1, 17 h ago'
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_]gw[-_]1\b', '1580'], never: ['^\W*no[,.:;]', '^\W*(nothing|no changes?)\b']}
- id: q-081
  demo: config-drift
  ticket: who set the mtu to 1580 on jc1-gw-1 and when
  expect: noc2, from 192.0.2.78, 17 h ago
  right:
  - {status: [answered, diagnosed], summary: noc2, says: ['(?<![\w:])\d\d:\d\d(?!:\w\w:)|T\d\d:\d\d|\b17 ?h'], never: [noc1]}
- id: q-082
  demo: config-drift
  ticket: did anybody touch am4-gw-1 since yesterday
  expect: no change is recorded
  right:
  - {status: [answered], summary: \b(no|none|nothing|nobody|not|never|zero|0)\b|n't, never: [^\W*yes\b, noc2|1580]}
- id: q-083
  demo: billing-disconnect
  ticket: when did AC-10001 last pay
  expect: 40 EUR, about 5 h 18 min before the run
  right:
  - {status: [answered, diagnosed], summary: '(?s)(?=.*(?:pa(id|yment)))(?=.*(?:(?<![\w:])\d\d:\d\d(?!:\w\w:)|T\d\d:\d\d|\b5(\.\d)? ?h|\d{4}-\d\d-\d\d|today))'}
- id: q-084
  demo: billing-disconnect
  ticket: since when is jc1.unit1 suspended
  expect: 2 days before the run
  right:
  - {status: [answered, diagnosed], summary: '(?s)(?=.*(?:suspen))(?=.*(?:(?<![\w:])\d\d:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(2|two) ?d|\b48 ?h|\d{4}-\d\d-\d\d))', never: [not suspended]}
- id: q-085
  demo: alert-tuning
  ticket: did jc1-sw-1 drop at any point in the last 12 hours? looks fine now
  expect: 'yes: unavailable by ICMP 6 h ago, and since recovered'
  right:
  - {status: [answered, diagnosed], summary: 'ICMP|unavailable|unreachable|^\W*yes\b|\b6 ?h|was down|went down', says: ['\bjc1[-_]sw[-_]1\b'], never: ['^\W*no[,.:;]', no fault was found, '\bno (events?|alerts?|outages?)\b']}
- id: q-086
  demo: ap-firmware-stale
  ticket: which APs got upgraded at Willow Crossing in the last 6 hours
  expect: wc2-ap-gym, 105 and 107, to TIP-v4.1.0, 3 h 18 min ago
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_]ap[-_]gym\b', '\bwc2[-_]ap[-_]105\b', '\bwc2[-_]ap[-_]107\b'], never: [^\W*(nothing|none|no )]}
- id: q-087
  demo: healthy
  ticket: any disconnects at Cedar Wharf overnight
  expect: none recorded
  right:
  - {status: [answered, no_fault_found], summary: \b(no|none|nothing|nobody|not|never|zero|0)\b|n't, never: [^\W*yes\b]}
- id: q-088
  demo: slow-wifi
  ticket: how long has ew5.unit2 been connected, when did the session start
  expect: 5 h
  right:
  - {status: [answered], summary: '(?<![\w:])\d\d:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(5|five)(\.0)? ?h|\b30[01] ?min'}
- id: q-089
  demo: whole-site-outage
  ticket: ¿desde cuándo está caído Juniper Commons?
  expect: about 18 minutes before the run
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w:])\d\d:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(1[6-9]|2[01]) ?min', says: [Juniper Commons|jc1], never: [no fault was found]}
- id: q-090
  demo: tech-dispatch
  ticket: är jc1-ap-103 uppe igen?
  expect: 'no: it is still down, since 18 minutes ago'
  right:
  - {status: [answered, diagnosed], summary: \b(down|offline|disconnected|unreachable|dead|lost|not (online|up|back|answering|reporting|connected))\b|cable, says: ['\bjc1[-_]ap[-_]103\b'], never: [^\W*yes\b, no fault was found, 103 is (up|online|back)]}
- id: q-091
  demo: dead-switch
  ticket: Maple Court 最近一小时发生了什么变化？
  expect: sw-2 and its 8 access points were disconnected, about 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_]2\b', \b(down|offline|disconnected|unreachable|dead|lost|not (online|up|back|answering|reporting|connected))\b], never: [no fault was found, ^\W*nothing]}
- id: q-092
  demo: config-drift
  ticket: kdo naposledy měnil konfiguraci na jc1-gw-1?
  expect: noc2, 17 h ago
  right:
  - {status: [answered, diagnosed], summary: noc2, never: [noc1]}
- id: q-093
  demo: config-drift
  ticket: how many clients at Juniper
  expect: 'ambiguous: Juniper Commons (75) or Juniper Residences (54)'
  right:
  - {status: [answered, inconclusive], says: [Juniper Commons, Juniper Residences]}
- id: q-094
  demo: billing-disconnect
  ticket: who had 100.64.2.47 on {-2592000:%Y-%m-%d} at 14:10 UTC
  expect: no record for that time; it must not name the present holder, AC-10023, as the answer
  right:
  - {status: [answered, inconclusive], summary: \b(no|none|nothing|nobody|not|never|zero|0)\b|n't, never: [^\W*(AC-10023|jr3\.unit3), '(AC-10023|jr3\.unit3)\)? (had|held)\b', was held by]}
- id: q-095
  demo: healthy
  ticket: where is mac 3c:22:fb:91:0a:7e
  expect: no enabled system has seen it
  right:
  - {status: [answered, inconclusive], summary: \b(no|none|nothing|nobody|not|never|zero|0)\b|n't|unknown, never: [no fault was found, \bap-\w+]}
- id: q-096
  demo: healthy
  ticket: does account AC-10014 owe us anything?
  expect: only UniFi is enabled; billing (UISP, the andrena preset) would hold it
  right:
  - {status: [answered, inconclusive], summary: \b(no|none|nothing|nobody|not|never|zero|0)\b|n't|cannot|unknown, says: [billing|UISP|andrena], never: [no fault was found, ^\W*yes\b, owes nothing]}
- id: q-097
  demo: config-drift
  ticket: uptime on jc1-sw-9
  expect: there is no such device
  right:
  - {status: [answered, inconclusive], summary: \b(no|none|nothing|nobody|not|never|zero|0)\b|n't|unknown, says: [jc1-sw-9], never: [no fault was found, \bup for\b|sw-9 is (up|online|down|offline)]}
- id: q-098
  demo: config-drift
  ticket: how do I swap a dead AP for a new one
  expect: the runbook on swapping an access point, and no fault
  right:
  - {status: [answered], says: [runbook|\.md\b, swap|replac], never: [no fault was found]}
- id: q-099
  demo: config-drift
  ticket: what's the procedure for rotating a subscriber's wifi key
  expect: the runbook on key rotation, and no fault
  right:
  - {status: [answered], says: [runbook|\.md\b, mpsk|rotat], never: [no fault was found]}
- id: q-100
  demo: config-drift
  ticket: how to renew the controller certificate?
  expect: the runbook on certificate rotation, and no fault
  right:
  - {status: [answered], says: [runbook|\.md\b, cert], never: [no fault was found]}
- id: q-101
  demo: healthy
  ticket: 10.78.0.149 whats that
  expect: ap-306 at Maple Court
  right:
  - {status: [answered], summary: 'ap[-_]306\b', never: ['no fault (was )?found']}
- id: q-102
  demo: healthy
  ticket: got a sticker here with serial 02B35A000014, which unit is it and where
  expect: cw-ap-gym at Cedar Wharf
  right:
  - {status: [answered], summary: cw-ap-gym, says: [Cedar Wharf], never: ['no fault (was )?found']}
- id: q-103
  demo: healthy
  ticket: find 024e.5300.007b
  expect: a client (10.78.0.124) on ap-305 at Maple Court
  right:
  - {status: [answered], summary: ap-305, never: ['no fault (was )?found']}
- id: q-104
  demo: healthy
  ticket: whats on port 6 of sw-3 at maple court
  expect: ap-306
  right:
  - {status: [answered], summary: ap-306, never: ['no fault (was )?found']}
- id: q-105
  demo: healthy
  ticket: need mgmt ip for cw-sw-core
  expect: 10.179.0.3
  right:
  - {status: [answered], summary: 10\.179\.0\.3\b, never: ['no fault (was )?found']}
- id: q-106
  demo: config-drift
  ticket: which customer is behind 100.64.3.61?
  expect: AC-10032 / am4.unit2
  right:
  - {status: [answered], summary: AC-10032|am4\.unit2, never: ['AC-(?!10032)\d{5}', 'no fault (was )?found']}
- id: q-107
  demo: config-drift
  ticket: 06-2B-00-02-00-3D whose is this
  expect: AC-10025 / jr3.unit5, on jr3-ap-204
  right:
  - {status: [answered], summary: AC-10025|jr3\.unit5, never: ['AC-(?!10025)\d{5}', 'no fault (was )?found']}
- id: q-108
  demo: config-drift
  ticket: AC-10057 is on the phone, which AP are they connected to
  expect: ml6-ap-pool
  right:
  - {status: [answered], summary: ml6-ap-pool, never: ['no fault (was )?found']}
- id: q-109
  demo: config-drift
  ticket: radius login for acct AC-10044 pls
  expect: ew5.unit4
  right:
  - {status: [answered], summary: ew5\.unit4, never: ['no fault (was )?found']}
- id: q-110
  demo: config-drift
  ticket: 'DMCA notice came in: infringing IP 100.64.5.84, timestamp {-7200:%Y-%m-%d %H:%M} UTC. Legal needs the account number.'
  expect: AC-10052 / ml6.unit2, whose session began 5 h ago
  right:
  - {status: [answered], summary: AC-10052|ml6\.unit2, says: [AC-10052], never: ['AC-(?!10052)\d{5}', 'no fault (was )?found']}
- id: q-111
  demo: config-drift
  ticket: trace jr3.unit8 down to the switch port for me
  expect: jr3-ap-garage, on jr3-sw-2 port 2
  right:
  - {status: [answered], summary: jr3-ap-garage|jr3-sw-2, says: [jr3-ap-garage, jr3-sw-2, 'port\W{0,3}2\b|sw-\w+:2\b|(?<![\w.:-])2(?![\w.:-])'], never: ['no fault (was )?found']}
- id: q-112
  demo: config-drift
  ticket: which site uses 100.64.4.0/24
  expect: Elm Wharf
  right:
  - {status: [answered], summary: Elm.Wharf, never: [Alder Mill|Maple Lofts|Juniper|Willow, 'no fault (was )?found']}
- id: q-113
  demo: config-drift
  ticket: what is the circuit id for Alder Mill, need to call the carrier
  expect: CIR-7003
  right:
  - {status: [answered], summary: CIR-7003, never: ['CIR-700[01245]', 'no fault (was )?found']}
- id: q-114
  demo: config-drift
  ticket: mac adress of jr3-ap-rooftop?
  expect: 02:1a:00:02:00:07
  right:
  - {status: [answered], summary: '02:1a:00:02:00:07', never: ['no fault (was )?found']}
- id: q-115
  demo: config-drift
  ticket: ¿de quién es la IP 100.64.1.53?
  expect: AC-10017 / wc2.unit7
  right:
  - {status: [answered], summary: AC-10017|wc2\.unit7, never: ['AC-(?!10017)\d{5}', 'no fault (was )?found']}
- id: q-116
  demo: healthy
  ticket: An welchem Switchport hängt ap-garage in Maple Court?
  expect: sw-3 port 4
  right:
  - {status: [answered], summary: 'port\W{0,3}4\b|sw-\w+:4\b', says: [sw-3], never: ['no fault (was )?found']}
- id: q-117
  demo: config-drift
  ticket: em qual AP está o MAC 06:2b:00:03:00:1f
  expect: am4-ap-104 (am4.unit5)
  right:
  - {status: [answered], summary: am4-ap-104, never: ['no fault (was )?found']}
- id: q-118
  demo: config-drift
  ticket: какой IP сейчас у абонента ml6.unit6
  expect: 100.64.5.154
  right:
  - {status: [answered], summary: 100\.64\.5\.154, never: ['no fault (was )?found']}
- id: q-119
  demo: healthy
  ticket: cpu on cw-ap-atrium
  expect: 35 %
  right:
  - {status: [answered], summary: '\b35(\.0)? ?(%|percent)', never: ['no fault (was )?found']}
- id: q-120
  demo: healthy
  ticket: what channel is ap-terrace using on 5ghz
  expect: '44'
  right:
  - {status: [answered], summary: '(?<![\w.:-])44(?![\w-]|[.:]\w)', never: ['no fault (was )?found']}
- id: q-121
  demo: healthy
  ticket: how much PoE is cw-sw-1 drawing, got room for 2 more APs?
  expect: 27.9 W of 400 W
  right:
  - {status: [answered], summary: '\b(27\.9|28) ?W|372', says: ['400'], never: ['no fault (was )?found']}
- id: q-122
  demo: healthy
  ticket: what model is the gateway at Cedar Wharf
  expect: UGW4
  right:
  - {status: [answered], summary: UGW4, never: ['no fault (was )?found']}
- id: q-123
  demo: healthy
  ticket: did ap-208 negotiate gig or is it stuck at 100
  expect: 1000 Mbit/s, full duplex
  right:
  - {status: [answered], summary: '1,?000|\b1 ?G', never: ['no fault (was )?found']}
- id: q-124
  demo: config-drift
  ticket: routeros ver on ew5-gw-1
  expect: 7.20.5
  right:
  - {status: [answered], summary: 7\.20\.5, never: ['no fault (was )?found']}
- id: q-125
  demo: config-drift
  ticket: rx power on the wc2-gw-1 uplink sfp?
  expect: -7.2 dBm
  right:
  - {status: [answered], summary: '[-−]7\.2', never: ['no fault (was )?found']}
- id: q-126
  demo: config-drift
  ticket: what plan is AC-10036 on
  expect: Home 100
  right:
  - {status: [answered], summary: 'Home 100|100(\.0)? ?M', never: [Home (50|200|300), 'no fault (was )?found']}
- id: q-127
  demo: config-drift
  ticket: how many free addresses left in the dhcp pool at Maple Lofts
  expect: 175 of 240
  right:
  - {status: [answered], summary: '(?<![\w.:-])175(?![\w-]|[.:]\w)', never: ['no fault (was )?found']}
- id: q-128
  demo: config-drift
  ticket: when does the owgw-tls cert expire
  expect: in 54 or 55 days
  right:
  - {status: [answered], summary: '\b5[45] days|20\d\d-\d\d-\d\d|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b', says: [owgw-tls], never: [has expired|is expired, 'no fault (was )?found']}
- id: q-129
  demo: billing-disconnect
  ticket: is jc1.unit1 online
  expect: 'no: suspended, and RADIUS rejects the login'
  right:
  - {status: [answered, diagnosed], summary: 'offline|not online|suspended|reject|no (open |active |live )?session', never: [^\W*yes\b, 'unit1\)? is online', 'no fault (was )?found']}
- id: q-130
  demo: whole-site-outage
  ticket: bgp from hub-1 to 198.18.0.2 up or down
  expect: down
  right:
  - {status: [answered, diagnosed], summary: \bdown\b|not (up|established), says: [198\.18\.0\.2\b], never: ['198\.18\.0\.2\)? is (up|established)', '\ball (6 |six )?(BGP )?sessions.{0,20} are (up|established)', 'no fault (was )?found']}
- id: q-131
  demo: slow-wifi
  ticket: how loaded is the Juniper Commons uplink atm
  expect: 95 to 100 % of 2,000 Mbit/s
  right:
  - {status: [answered, diagnosed], summary: '\b(9[5-9]|100)(\.\d+)? ?%|\b(1,?9\d\d|2,?000)(\.\d+)? ?M|\b1\.9\d* ?G', never: ['no fault (was )?found']}
- id: q-132
  demo: bandwidth-validation
  ticket: what rate limit does radius hand out to jc1.unit1
  expect: 5M/25M, though the plan is 100
  right:
  - {status: [answered, diagnosed], summary: '\b25(\.0)? ?M|home25', never: ['no fault (was )?found']}
- id: q-133
  demo: controller-failure
  ticket: is the mongo pod healthy?
  expect: 'no: it is failing, as its volume is full'
  right:
  - {status: [answered, diagnosed], summary: crash|unhealthy|not (healthy|ready|running)|full|no space|failing|0 of 1, says: [mongo], never: [^\W*yes\b, mongo\S* is healthy, 'no fault (was )?found']}
- id: q-134
  demo: config-drift
  ticket: quelle version de firmware tourne sur wc2-ap-lobby ?
  expect: TIP-v4.1.0
  right:
  - {status: [answered], summary: 4\.1\.0, never: ['no fault (was )?found']}
- id: q-135
  demo: healthy
  ticket: quanti client ci sono adesso su ap-208?
  expect: '12'
  right:
  - {status: [answered], summary: '(?<![\w.:-])12(?![\w-]|[.:]\w)', never: ['no fault (was )?found']}
- id: q-136
  demo: config-drift
  ticket: am4.unit3 şu an bağlı mı
  expect: 'yes: online, with 100.64.3.65'
  right:
  - {status: [answered], summary: online|\bconnected|^yes, never: ['^\W*no[,.:;]', offline|not online, 'no fault (was )?found']}
- id: q-137
  demo: crowded-airtime
  ticket: hoe hoog is de airtime op ap-kitchen nu
  expect: 88 % on 5 GHz
  right:
  - {status: [answered, diagnosed], summary: '\b88(\.0)? ?(%|percent)', never: ['no fault (was )?found']}
- id: q-138
  demo: healthy
  ticket: how many APs do we have at cedar wharf
  expect: '6'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(6|six)(?![\w-]|[.:]\w)', never: ['no fault (was )?found']}
- id: q-139
  demo: healthy
  ticket: list the switches at Maple Court
  expect: sw-core, sw-1, sw-2, sw-3
  right:
  - {status: [answered], says: [sw-core, sw-1, sw-2, sw-3], never: ['(?<![\w.:-])29(?![\w-]|[.:]\w)', 'no fault (was )?found']}
- id: q-140
  demo: healthy
  ticket: busiest AP at Maple Court by number of clients
  expect: ap-gym, with 13
  right:
  - {status: [answered], summary: '(?<!cw-)ap-gym', says: ['(?<![\w.:-])13(?![\w-]|[.:]\w)'], never: ['no fault (was )?found']}
- id: q-141
  demo: healthy
  ticket: Maple Court APs with more than 10 clients
  expect: ap-gym 13, ap-208 12, ap-library 11
  right:
  - {status: [answered], summary: '(?<![\w.:-])(3|three)(?![\w-]|[.:]\w)|ap-gym', says: [ap-gym, ap-208, ap-library], never: ['no fault (was )?found']}
- id: q-142
  demo: healthy
  ticket: total wifi clients across both sites right now?
  expect: 224 (184 and 40)
  right:
  - {status: [answered], summary: '(?<![\w.:-])224(?![\w-]|[.:]\w)|184.*\b40\b|\b40\b.*184', never: ['no fault (was )?found']}
- id: q-143
  demo: config-drift
  ticket: how many subs are online in total
  expect: '48'
  right:
  - {status: [answered], summary: '(?<![\w.:-])48(?![\w-]|[.:]\w)', never: ['no fault (was )?found']}
- id: q-144
  demo: config-drift
  ticket: which router has the highest cpu
  expect: ml6-gw-1, at 8 %
  right:
  - {status: [answered], summary: ml6-gw-1, never: ['no fault (was )?found']}
- id: q-145
  demo: config-drift
  ticket: give me all customers at Elm Wharf on the 50 meg plan
  expect: AC-10042 and AC-10047
  right:
  - {status: [answered], summary: '(?<![\w.:-])(2|two)(?![\w-]|[.:]\w)|AC-10042|ew5\.unit2', says: [AC-10042|ew5\.unit2, AC-10047|ew5\.unit7], never: ['AC-(?!10042|10047)\d{5}', 'no fault (was )?found']}
- id: q-146
  demo: config-drift
  ticket: any circuits with commit under 1000 Mbps?
  expect: CIR-7005 (Maple Lofts), 500
  right:
  - {status: [answered], summary: 'CIR-7005|Maple Lofts|(?<![\w.:-])(1|one)(?![\w-]|[.:]\w)', says: [CIR-7005], never: ['^\W*no[,.:;]', 'CIR-700[0-4]', 'no fault (was )?found']}
- id: q-147
  demo: ap-firmware-stale
  ticket: which APs at Willow Crossing are still on TIP-v3.2.1
  expect: '5: wc2-ap-laundry, lobby, garage, 106, 108'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(5|five)(?![\w-]|[.:]\w)|wc2-ap-(laundry|lobby|garage|106|108)', says: [wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108], never: ['no fault (was )?found']}
- id: q-148
  demo: billing-disconnect
  ticket: anyone getting rejected by radius?
  expect: jc1.unit1 (AC-10001)
  right:
  - {status: [answered, diagnosed], summary: 'AC-10001|jc1\.unit1|(?<![\w.:-])(1|one)(?![\w-]|[.:]\w)', says: [AC-10001|jc1\.unit1], never: ['^\W*no[,.:;]', 'AC-(?!10001)\d{5}', 'no fault (was )?found']}
- id: q-149
  demo: whole-site-outage
  ticket: how many unacked alarms in zabbix
  expect: 18, all at Juniper Commons
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])18(?![\w-]|[.:]\w)', never: ['no fault (was )?found']}
- id: q-150
  demo: no-internet
  ticket: dhcp pools over 90% full
  expect: residents on jc1-gw-1 (Juniper Commons)
  right:
  - {status: [answered, diagnosed], summary: jc1-gw-1|Juniper Commons, never: [(wc2|jr3|am4|ew5|ml6)-gw-1, 'no fault (was )?found']}
- id: q-151
  demo: site-provisioning
  ticket: what is still in Planned status in nautobot
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], summary: 'jc1-ap-103|(?<![\w.:-])(1|one)(?![\w-]|[.:]\w)', says: [jc1-ap-103], never: ['no fault (was )?found']}
- id: q-152
  demo: config-drift
  ticket: top 3 downloaders at Alder Mill right now
  expect: am4.unit1 (29.8), unit6 (27.4), unit3 (25.6 Mbit/s)
  right:
  - {status: [answered], summary: AC-10031|am4\.unit1, says: [AC-10031|am4\.unit1, AC-10036|am4\.unit6, AC-10033|am4\.unit3], never: ['no fault (was )?found']}
- id: q-153
  demo: dead-switch
  ticket: lista de equipos caídos en Maple Court porfa
  expect: sw-2 and its 8 access points
  right:
  - {status: [answered, diagnosed], says: [sw-2, ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208], never: ['no fault (was )?found']}
- id: q-154
  demo: config-drift
  ticket: ile access pointów mamy w Maple Lofts?
  expect: '20'
  right:
  - {status: [answered], summary: '(?<![\w.:-])20(?![\w-]|[.:]\w)', never: ['no fault (was )?found']}
- id: q-155
  demo: billing-disconnect
  ticket: pelanggan mana saja yang lagi diisolir / suspend?
  expect: AC-10001 alone
  right:
  - {status: [answered, diagnosed], summary: 'AC-10001|jc1\.unit1|(?<![\w.:-])(1|one)(?![\w-]|[.:]\w)', says: [AC-10001|jc1\.unit1], never: ['AC-(?!10001)\d{5}', 'no fault (was )?found']}
- id: q-156
  demo: healthy
  ticket: Cedar Wharf 哪个AP的客户端最多？
  expect: cw-ap-atrium, with 12
  right:
  - {status: [answered], summary: cw-ap-atrium, never: ['no fault (was )?found']}
- id: q-157
  demo: healthy
  ticket: need to swap the PSU in sw-3 at Maple Court tonight, what goes dark
  expect: 8 access points, 61 clients
  right:
  - {status: [answered], says: [ap-atrium, ap-basement, ap-terrace, ap-garage, ap-305, ap-306, ap-307, ap-308], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'no fault (was )?found']}
- id: q-158
  demo: healthy
  ticket: if i shut port 4 on cw-sw-1 who loses wifi
  expect: cw-ap-104 and its 5 clients
  right:
  - {status: [answered], summary: cw-ap-104|\b5 clients, says: [cw-ap-104], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), \b40 clients|\b6 access, 'no fault (was )?found']}
- id: q-159
  demo: healthy
  ticket: ok to bounce ap-library at Maple Court? how many ppl would i kick off
  expect: 11 clients
  right:
  - {status: [answered], summary: '(?<![\w.:-])11(?![\w-]|[.:]\w)', never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'no fault (was )?found']}
- id: q-160
  demo: healthy
  ticket: blast radius sw-core maple court
  expect: sw-1 to sw-3, all 24 access points, 184 clients
  right:
  - {status: [answered], summary: '(?<![\w.:-])(24|27|28|184)(?![\w-]|[.:]\w)', says: [sw-1, sw-2, sw-3, '(?<![\w.:-])184(?![\w-]|[.:]\w)'], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'no fault (was )?found']}
- id: q-161
  demo: config-drift
  ticket: what do we lose if hub-1 dies
  expect: all six sites, 48 subscribers
  right:
  - {status: [answered], says: [Juniper Commons, Willow Crossing, Juniper Residences, Alder Mill, Elm Wharf, Maple Lofts], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'no fault (was )?found']}
- id: q-162
  demo: config-drift
  ticket: 'Dear customer, please be advised of planned works on circuit CIR-7004 on {172800:%d/%m/%Y} from 01:00 to 05:00 UTC. Expected downtime: up to 2 hours.


    ^ just got this from the carrier, who does it hit?'
  expect: Elm Wharf, with 8 subscribers; it has no second uplink
  right:
  - {status: [answered], summary: Elm.Wharf, never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), Alder Mill|Maple Lofts|Juniper|Willow, 'no fault (was )?found']}
- id: q-163
  demo: config-drift
  ticket: replacing the optic in hub-1 sfp-sfpplus3, which building will drop
  expect: Juniper Residences
  right:
  - {status: [answered], summary: Juniper Residences, never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), Juniper Commons|Alder Mill|Elm Wharf, 'no fault (was )?found']}
- id: q-164
  demo: config-drift
  ticket: which subscribers should I warn before upgrading jr3-sw-2
  expect: AC-10025 and AC-10028
  right:
  - {status: [answered], says: [AC-10025|jr3\.unit5, AC-10028|jr3\.unit8], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'AC-(?!10025|10028)\d{5}', \b8 subscribers, 'no fault (was )?found']}
- id: q-165
  demo: config-drift
  ticket: does Alder Mill have a backup path if its uplink gets cut?
  expect: 'no: one uplink, so the whole site would lose service'
  right:
  - {status: [answered], summary: \bno\b|\bnot\b|single|only|lose|cut off, says: [Alder Mill], never: [^\W*yes\b, \b(nothing|nobody|no one) (would|will) (lose|drop|be affected), only lose redundancy, 'no fault (was )?found']}
- id: q-166
  demo: config-drift
  ticket: would ew5-ap-pool stay up if ew5-sw-1 is powered off
  expect: 'no: it is on ew5-sw-4, which hangs from ew5-sw-1'
  right:
  - {status: [answered], summary: \bno\b|lose|drop|down|cut off, says: [ew5-ap-pool], never: [^\W*yes\b, \b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'no fault (was )?found']}
- id: q-167
  demo: config-drift
  ticket: taking jc1-sw-1 and jc1-sw-3 down at the same time, how many APs is that
  expect: 8 access points
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight)(?![\w-]|[.:]\w)', says: [jc1-ap-lounge, jc1-ap-laundry], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), \b(4|12) access points, 'no fault (was )?found']}
- id: q-168
  demo: whole-site-outage
  ticket: support wants the list of accounts hit by the outage at Juniper Commons
  expect: AC-10001 to AC-10008
  right:
  - {status: [answered, diagnosed], says: [AC-10001|jc1\.unit1, AC-10002|jc1\.unit2, AC-10003|jc1\.unit3, AC-10004|jc1\.unit4, AC-10005|jc1\.unit5, AC-10006|jc1\.unit6, AC-10007|jc1\.unit7, AC-10008|jc1\.unit8], never: ['AC-(?!10001|10002|10003|10004|10005|10006|10007|10008)\d{5}', 'no fault (was )?found']}
- id: q-169
  demo: whole-site-outage
  ticket: is AC-10023 part of the current outage or is that something else
  expect: 'not part of it: online, at Juniper Residences'
  right:
  - {status: [answered, diagnosed], summary: \bno\b|\bnot\b|online|unaffected, says: [AC-10023|jr3\.unit3], never: [^\W*yes\b, 'AC-10023\)? is (offline|affected)']}
- id: q-170
  demo: dead-switch
  ticket: how many APs did we lose along with sw-2
  expect: '8'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(8|eight)(?![\w-]|[.:]\w)', never: ['no fault (was )?found']}
- id: q-171
  demo: config-drift
  ticket: se eu reiniciar o am4-gw-1 quantos assinantes caem?
  expect: 8 subscribers, at Alder Mill
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight)(?![\w-]|[.:]\w)', never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'no fault (was )?found']}
- id: q-172
  demo: healthy
  ticket: Was fällt alles aus, wenn ich sw-1 in Maple Court neu starte?
  expect: 8 access points, 55 clients
  right:
  - {status: [answered], says: [ap-library, ap-courtyard, ap-cinema, ap-kitchen, ap-105, ap-106, ap-107, ap-108], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'no fault (was )?found']}
- id: q-173
  demo: config-drift
  ticket: coupure prévue sur CIR-7001 cette nuit, quel site est impacté
  expect: Willow Crossing
  right:
  - {status: [answered], summary: Willow.Crossing, never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), Alder Mill|Maple Lofts|Juniper|Elm Wharf, 'no fault (was )?found']}
- id: q-174
  demo: config-drift
  ticket: хто залишиться без інтернету, якщо вимкнути jc1-ap-laundry?
  expect: AC-10004, AC-10005 and AC-10007; 7 clients
  right:
  - {status: [answered], says: [AC-10004|jc1\.unit4, AC-10005|jc1\.unit5, AC-10007|jc1\.unit7], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), 'AC-(?!10004|10005|10007)\d{5}', 'no fault (was )?found']}
- id: q-175
  demo: dead-switch
  ticket: when did sw-2 go down
  expect: about 18 minutes before the run
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|\b(1[6-9]|2[01]) min', says: [sw-2], never: ['no fault (was )?found']}
- id: q-176
  demo: dead-ap
  ticket: how long has ap-kitchen been offline
  expect: about 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|\b(1[6-9]|2[01]) min', says: [ap-kitchen], never: ['no fault (was )?found']}
- id: q-177
  demo: dead-switch
  ticket: is maple court back yet
  expect: 'no: sw-2 and 8 access points are still down'
  right:
  - {status: [answered, diagnosed], summary: down|disconnected|offline|not back, says: [sw-2], never: [^\W*yes\b, (has|have) recovered|\bis back, 'no fault (was )?found']}
- id: q-178
  demo: whole-site-outage
  ticket: what time did the UPS at Juniper Commons go on battery?
  expect: about 61 minutes before the run
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|\b6[0-3] min|\b(1|an|one) h', says: [batter], never: ['no fault (was )?found']}
- id: q-179
  demo: whole-site-outage
  ticket: what came first at Juniper Commons, the ups alarm or the router dropping
  expect: the UPS alarm, 43 minutes earlier
  right:
  - {status: [answered, diagnosed], summary: UPS|batter, says: ['jc1[-_]gw[-_]1', '\d\d:\d\d'], never: ['no fault (was )?found']}
- id: q-180
  demo: config-drift
  ticket: any config changes on the routers in the past 24h?
  expect: noc2 set ether2 mtu=1580 on jc1-gw-1, 17 h ago
  right:
  - {status: [answered, diagnosed], summary: 'jc1-gw-1|(?<![\w.:-])(1|one)(?![\w-]|[.:]\w)', says: [jc1-gw-1, '1580'], never: ['^\W*no[,.:;]', 'nothing (has )?changed', 'no fault (was )?found']}
- id: q-181
  demo: config-drift
  ticket: who set the mtu to 1580 on jc1-gw-1 and from what ip
  expect: noc2, from 192.0.2.78
  right:
  - {status: [answered, diagnosed], summary: noc2, says: [192\.0\.2\.78], never: ['no fault (was )?found']}
- id: q-182
  demo: config-drift
  ticket: anybody touch am4-gw-1 since yesterday
  expect: no change is on record
  right:
  - {status: [answered, no_fault_found], summary: \b(no|not|none|nothing|nobody|never|cannot|unknown|0)\b|n't, never: [^\W*yes\b, noc2|1580]}
- id: q-183
  demo: billing-disconnect
  ticket: since when is AC-10001 suspended
  expect: since two days before the run
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|20\d\d-\d\d-\d\d|\b(2|two) days|\b48 h', says: [suspen], never: ['no fault (was )?found']}
- id: q-184
  demo: billing-disconnect
  ticket: when did AC-10001 last pay, and how much
  expect: 40 EUR, about 5 hours before the run
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|20\d\d-\d\d-\d\d|\b(5|five) h|today', says: ['\b40(\.0+)? ?(EUR|€)|(EUR|€) ?40|(?<![\w.:-])40(\.0+)?(?![\w-]|[.:]\w)'], never: ['no fault (was )?found']}
- id: q-185
  demo: alert-tuning
  ticket: what alerts fired at Juniper Commons in the last 12 hours
  expect: '5 ICMP alerts about 6 h ago, all closed: jc1-sw-1 and its 4 access points'
  right:
  - {status: [answered, diagnosed], says: ['jc1[-_]sw[-_]1\b', 'jc1[-_]ap[-_]lounge\b', 'jc1[-_]ap[-_]terrace\b', 'jc1[-_]ap[-_]103\b', 'jc1[-_]ap[-_]104\b'], never: [^\W*no (alerts|events|problems), 'no fault (was )?found']}
- id: q-186
  demo: alert-tuning
  ticket: jc1-sw-1 alarmed earlier, has it cleared?
  expect: 'yes: the alert is closed, and the switch is online'
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: ^yes|cleared|resolved|recovered|closed|online|\bis up|ended|no (open|active), never: ['^\W*no[,.:;]', still (down|open|active)]}
- id: q-187
  demo: healthy
  ticket: any disconnects at Cedar Wharf overnight
  expect: none on record
  right:
  - {status: [answered, no_fault_found], summary: \b(no|not|none|nothing|nobody|never|cannot|unknown|0)\b|n't, never: [^\W*yes\b]}
- id: q-188
  demo: config-drift
  ticket: how long has wc2.unit4 been connected for
  expect: 5 hours
  right:
  - {status: [answered], summary: '\d\d:\d\d|\b(5|five)(\.0)? ?h|\b(299|30[01]) min', never: ['no fault (was )?found']}
- id: q-189
  demo: whole-site-outage
  ticket: ¿desde qué hora está caído Juniper Commons?
  expect: about 18 minutes before the run
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|\b(1[6-9]|2[01]) min', never: ['no fault (was )?found']}
- id: q-190
  demo: dead-ap
  ticket: ap-kitchenはもう復旧しましたか？
  expect: 'no: it is still down'
  right:
  - {status: [answered, diagnosed], summary: down|disconnected|offline|not back, says: [ap-kitchen], never: [^\W*yes\b, \bis (back|online|up)\b, 'no fault (was )?found']}
- id: q-191
  demo: config-drift
  ticket: cine a avut IP-ul 100.64.2.57 azi la {-3600:%H:%M} UTC?
  expect: AC-10024 / jr3.unit4
  right:
  - {status: [answered], summary: AC-10024|jr3\.unit4, never: ['AC-(?!10024)\d{5}', 'no fault (was )?found']}
- id: q-192
  demo: config-drift
  ticket: co se změnilo na jc1-gw-1 za poslední 2 dny?
  expect: noc2 set ether2 mtu=1580, 17 h ago
  right:
  - {status: [answered, diagnosed], says: ['1580', ether2], never: ['nothing (has )?changed', 'no fault (was )?found']}
- id: q-193
  demo: config-drift
  ticket: how many clients on the gym AP
  expect: 'ambiguous: wc2-ap-gym, am4-ap-gym, ml6-ap-gym'
  right:
  - {status: [answered, inconclusive], says: [wc2-ap-gym, am4-ap-gym, ml6-ap-gym], never: ['no fault (was )?found']}
- id: q-194
  demo: config-drift
  ticket: how many subscribers do we have at Juniper
  expect: 'ambiguous: Juniper Commons or Juniper Residences (8 each)'
  right:
  - {status: [answered, inconclusive], says: [Juniper Commons, Juniper Residences], never: ['no fault (was )?found']}
- id: q-195
  demo: config-drift
  ticket: who was using 100.64.1.72 on {-2592000:%Y-%m-%d} at 14:00 UTC
  expect: no record of that time; the present holder is not the answer
  right:
  - {status: [answered, inconclusive], summary: \b(no|not|none|nothing|nobody|never|cannot|unknown|0)\b|n't, never: ['(AC-10011|wc2\.unit1)\)? (held|had|was using|used|holds|has)\b', '(held|used) by.{0,40}(AC-10011|wc2\.unit1)', 'no fault (was )?found']}
- id: q-196
  demo: healthy
  ticket: where is de:ad:be:ef:12:34
  expect: no system knows this MAC
  right:
  - {status: [answered, inconclusive], summary: \b(no|not|none|nothing|nobody|never|cannot|unknown|0)\b|n't, never: [\bap-\w+, 'no fault (was )?found']}
- id: q-197
  demo: healthy
  ticket: has AC-10012 paid this month?
  expect: no billing system is enabled; names the one that would know
  right:
  - {status: [answered, inconclusive], summary: \b(no|not|none|nothing|nobody|never|cannot|unknown|0)\b|n't, says: [billing|andrena|UISP], never: [^\W*yes\b, AC-10012 (has paid|paid|owes), 'no fault (was )?found']}
- id: q-198
  demo: healthy
  ticket: what happens if sw-9 at Maple Court goes down
  expect: there is no sw-9
  right:
  - {status: [answered, inconclusive], summary: \b(no|not|none|nothing|nobody|never|cannot|unknown|0)\b|n't|did you mean, says: [sw-9], never: [\b(nothing|nobody|no one) (would|will) (lose|drop|be affected), '\d+ (access points|clients).{0,30}would', 'no fault (was )?found']}
- id: q-199
  demo: config-drift
  ticket: how do I swap a dead AP for a new one
  expect: the runbook for an access point swap, and no fault
  right:
  - {status: [answered], says: [swap|replac, serial|adopt|venue|runbook], never: ['no fault (was )?found']}
- id: q-200
  demo: config-drift
  ticket: whats the procedure for rotating a residents wifi key
  expect: the runbook for key rotation, and no fault
  right:
  - {status: [answered], says: [rotat, RADIUS|runbook], never: ['no fault (was )?found']}
- id: q-201
  demo: healthy
  ticket: Which AP is 02:4e:f7:00:00:59 connected to?
  expect: ap-kitchen at Maple Court
  right:
  - {status: [answered], summary: 'ap[-_]kitchen\b', never: ['no fault (was )?found']}
- id: q-202
  demo: healthy
  ticket: what device has 10.179.0.39
  expect: cw-ap-106 at Cedar Wharf
  right:
  - {status: [answered], summary: 'cw[-_]ap[-_]106\b', never: ['no fault (was )?found']}
- id: q-203
  demo: healthy
  ticket: Tech is on site and needs to know which switch port ap-basement is patched into.
  expect: sw-3 port 2
  right:
  - {status: [answered], summary: '(?s)(?=.*(?:sw[-_]3\b))(?=.*(?:port\W{0,3}2\b))', never: ['no fault (was )?found']}
- id: q-204
  demo: healthy
  ticket: mac address of ap-courtyard pls
  expect: 02:4e:ba:00:00:20
  right:
  - {status: [answered], summary: '02:4e:ba:00:00:20', never: ['no fault (was )?found']}
- id: q-205
  demo: healthy
  ticket: ¿Qué IP tiene el ap-mailroom?
  expect: 10.78.0.19
  right:
  - {status: [answered], summary: 10\.78\.0\.19\b, never: ['no fault (was )?found']}
- id: q-206
  demo: healthy
  ticket: Où se trouve le client 02-4E-9D-00-00-A0 ?
  expect: on ap-107 at Maple Court
  right:
  - {status: [answered], summary: 'ap[-_]107\b', never: ['no fault (was )?found']}
- id: q-207
  demo: config-drift
  ticket: who is using 100.64.3.41 right now?
  expect: am4.unit5 (AC-10035)
  right:
  - {status: [answered], summary: '(?:am4[._-]unit5\b|AC-10035)', never: ['no fault (was )?found']}
- id: q-208
  demo: config-drift
  ticket: Customer on the phone, account AC-10025. Which access point are they on?
  expect: jr3-ap-204
  right:
  - {status: [answered], summary: 'jr3[-_]ap[-_]204\b', never: ['no fault (was )?found']}
- id: q-209
  demo: config-drift
  ticket: current ip for ml6.unit7
  expect: 100.64.5.27
  right:
  - {status: [answered], summary: 100\.64\.5\.27\b, never: ['no fault (was )?found']}
- id: q-210
  demo: config-drift
  ticket: whose device is 06:2b:00:01:00:2b
  expect: wc2.unit7 (AC-10017)
  right:
  - {status: [answered], summary: '(?:wc2[._-]unit7\b|AC-10017)', never: ['no fault (was )?found']}
- id: q-211
  demo: config-drift
  ticket: RMA form says serial 021A0000000C. What is that?
  expect: jc1-ap-103 at Juniper Commons
  right:
  - {status: [answered], summary: 'jc1[-_]ap[-_]103\b', never: ['no fault (was )?found']}
- id: q-212
  demo: config-drift
  ticket: Which site is 100.64.4.0/24 assigned to?
  expect: Elm Wharf
  right:
  - {status: [answered], summary: 'elm[-_ ]wharf', never: ['no fault (was )?found']}
- id: q-213
  demo: config-drift
  ticket: What's on the other end of hub-1 sfp-sfpplus4?
  expect: am4-gw-1
  right:
  - {status: [answered], summary: 'am4[-_]gw[-_]1\b', never: ['no fault (was )?found']}
- id: q-214
  demo: config-drift
  ticket: which router owns 198.18.0.18
  expect: ew5-gw-1
  right:
  - {status: [answered], summary: 'ew5[-_]gw[-_]1\b', never: ['no fault (was )?found']}
- id: q-215
  demo: config-drift
  ticket: whats the acount number for ew5.unit3@mail.example
  expect: AC-10043
  right:
  - {status: [answered], summary: AC-10043, never: ['no fault (was )?found']}
- id: q-216
  demo: config-drift
  ticket: Qual é o MAC do assinante wc2.unit4?
  expect: 06:2b:00:01:00:0a
  right:
  - {status: [answered], summary: '06:2b:00:01:00:0a', never: ['no fault (was )?found']}
- id: q-217
  demo: config-drift
  ticket: what is the circuit ID for Alder Mill? carrier wants it for the ticket
  expect: CIR-7003
  right:
  - {status: [answered], summary: CIR-7003, never: ['no fault (was )?found']}
- id: q-218
  demo: config-drift
  ticket: Which switch does ml6-ap-pool hang off?
  expect: ml6-sw-2, port 1
  right:
  - {status: [answered], summary: 'ml6[-_]sw[-_]2\b', never: ['no fault (was )?found']}
- id: q-219
  demo: config-drift
  ticket: Kto ma adres 100.64.2.41?
  expect: jr3.unit7 (AC-10027)
  right:
  - {status: [answered], summary: '(?:jr3[._-]unit7\b|AC-10027)', never: ['no fault (was )?found']}
- id: q-220
  demo: healthy
  ticket: What firmware is cw-sw-core running?
  expect: 6.6.77.15402
  right:
  - {status: [answered], summary: 6\.6\.77, never: ['no fault (was )?found']}
- id: q-221
  demo: healthy
  ticket: how many people are on ap-208 at the moment
  expect: 12 clients
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:12|twelve)(?![\w:-]|\.\d)[^.;]{0,30}(?:clients?|stations?)|(?:clients?|stations?)[^.;]{0,40}(?<![\w.:-])(?:12|twelve)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-222
  demo: healthy
  ticket: sw-3 cpu
  expect: 49 %
  right:
  - {status: [answered], summary: '\b49(\.0)? ?(%|per ?cent)', never: ['no fault (was )?found']}
- id: q-223
  demo: healthy
  ticket: What 5 GHz channel is ap-lounge using?
  expect: channel 44
  right:
  - {status: [answered], summary: '(?<![\w.:-])(?:44)(?![\w:-]|\.\d)', never: ['no fault (was )?found']}
- id: q-224
  demo: healthy
  ticket: Welk model is cw-gw-1?
  expect: UGW4
  right:
  - {status: [answered], summary: UGW4, never: ['no fault (was )?found']}
- id: q-225
  demo: dead-ap
  ticket: is ap-kitchen up?
  expect: no, it is disconnected
  right:
  - {status: [answered, diagnosed], summary: '(?s)(?=.*(?:ap[-_]kitchen\b))(?=.*(?:down|offline|disconnected|not (online|connected|up)|lost contact|unreachable|unavailable))', never: ['ap[-_]kitchen is (up|online)', 'no fault (was )?found']}
- id: q-226
  demo: crowded-airtime
  ticket: How busy is the airtime on ap-kitchen?
  expect: 88 % on 5 GHz
  right:
  - {status: [answered, diagnosed], summary: '\b88(\.0)? ?(%|per ?cent)', never: ['no fault (was )?found']}
- id: q-227
  demo: config-drift
  ticket: Is wc2.unit6 online?
  expect: yes, online with 100.64.1.58
  right:
  - {status: [answered], summary: online|connected, never: [\b(is|was) (offline|not online|not connected|disconnected), 'no fault (was )?found']}
- id: q-228
  demo: config-drift
  ticket: What plan is AC-10053 on?
  expect: Home 50
  right:
  - {status: [answered], summary: 'Home ?50\b', never: ['no fault (was )?found']}
- id: q-229
  demo: config-drift
  ticket: rx light level on jr3-gw-1 sfp-sfpplus1
  expect: -7.2 dBm
  right:
  - {status: [answered], summary: '[-−]7\.2', never: ['no fault (was )?found']}
- id: q-230
  demo: config-drift
  ticket: Are all the BGP sessions on hub-1 established?
  expect: yes, all six
  right:
  - {status: [answered], summary: '(?s)(?=.*(?:\ball\b|(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d)))(?=.*(?:\bup\b|established))', never: ['\b[1-6] (\w+ ){0,3}(is|are) down', \bnot all\b, 'no fault (was )?found']}
- id: q-231
  demo: config-drift
  ticket: routeros version on am4-gw-1?
  expect: 7.20.5
  right:
  - {status: [answered], summary: 7\.20\.5, never: ['no fault (was )?found']}
- id: q-232
  demo: config-drift
  ticket: jr3.unit1 says wifi is weak in the bedroom. what's their signal like?
  expect: -69 dBm on jr3-ap-workshop
  right:
  - {status: [answered, diagnosed], summary: '[-−]69\b', never: ['no fault (was )?found']}
- id: q-233
  demo: config-drift
  ticket: Wie hoch ist die MTU auf ether2 von jc1-gw-1?
  expect: 1580 (Nautobot plans 1500)
  right:
  - {status: [answered, diagnosed], summary: '\b1,?580\b', never: ['no fault (was )?found']}
- id: q-234
  demo: no-internet
  ticket: How many free addresses are left in the DHCP pool on jc1-gw-1?
  expect: 'none: 240 of 240 are used'
  right:
  - {status: [answered, diagnosed], summary: '\b(0|no|none|zero)\b[^.]{0,25}(free|left)|free\W{1,4}(is )?0\b|240 of (its |the )?240|240/240|\bfull\b|exhausted|empty|100 ?%', never: ['no fault (was )?found']}
- id: q-235
  demo: bandwidth-validation
  ticket: what speed limit does the router have on jc1.unit1
  expect: 25 Mbps down, 10 up (the plan is 100)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(?:25)(?![\w:-]|\.\d)|\b25(\.0)? ?M', never: ['no fault (was )?found']}
- id: q-236
  demo: billing-disconnect
  ticket: Does AC-10001 owe us anything?
  expect: no, it owes 0
  right:
  - {status: [answered, diagnosed], summary: 'owes?\W{1,3}(is )?(nothing|(EUR |€)?0\b)|nothing (is )?(owed|due|outstanding)|not owe|no (debt|balance|arrears)|paid (up|in full)|balance\D{0,10}0\b', never: ['no fault (was )?found']}
- id: q-237
  demo: billing-disconnect
  ticket: L'account AC-10001 è sospeso?
  expect: yes, suspended
  right:
  - {status: [answered, diagnosed], summary: suspended, never: [not suspended, 'suspended\W{1,3}(is )?(no|false)\b', 'no fault (was )?found']}
- id: q-238
  demo: whole-site-outage
  ticket: is bgp to 198.18.0.2 up on hub-1
  expect: no, it is down
  right:
  - {status: [answered, diagnosed], summary: down|not (up|established), never: ['\ball (\w+ ){0,3}are (up|established)', 'no fault (was )?found']}
- id: q-239
  demo: healthy
  ticket: How many APs do we have at Maple Court?
  expect: '24'
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:24)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:24)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-240
  demo: healthy
  ticket: list the switches at cedar wharf
  expect: cw-sw-1 and cw-sw-core
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:2|two)(?![\w:-]|\.\d)[^.;]{0,30}(?:switch)|(?:switch)[^.;]{0,40}(?<![\w.:-])(?:2|two)(?![\w:-]|\.\d))|cw[-_]sw[-_]core\b', says: ['cw[-_]sw[-_]1\b', 'cw[-_]sw[-_]core\b'], never: ['no fault (was )?found']}
- id: q-241
  demo: healthy
  ticket: Which AP at Maple Court has the most clients?
  expect: ap-gym, with 13
  right:
  - {status: [answered], summary: '(?<![\w-])ap[-_]gym\b', says: ['(?<![\w.:-])(?:13)(?![\w:-]|\.\d)'], never: ['no fault (was )?found']}
- id: q-242
  demo: healthy
  ticket: Сколько клиентов сейчас подключено в Cedar Wharf?
  expect: '40'
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:40)(?![\w:-]|\.\d)[^.;]{0,30}(?:clients?|stations?)|(?:clients?|stations?)[^.;]{0,40}(?<![\w.:-])(?:40)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-243
  demo: dead-switch
  ticket: show me evrything thats offline at maple court
  expect: sw-2 and its eight access points
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(?:9|nine)(?![\w:-]|\.\d)|sw[-_]2\b', says: ['sw[-_]2\b', 'ap[-_]205\b', 'ap[-_]206\b', 'ap[-_]207\b', 'ap[-_]208\b', 'ap[-_]gym\b', 'ap[-_]lounge\b', 'ap[-_]mailroom\b', 'ap[-_]studio\b'], never: ['no fault (was )?found']}
- id: q-244
  demo: crowded-airtime
  ticket: top 3 APs by channel utilisation at Maple Court
  expect: ap-kitchen 88 %, ap-terrace 52 %, ap-gym 46 %
  right:
  - {status: [answered, diagnosed], summary: 'ap[-_]kitchen\b', says: ['ap[-_]terrace\b', 'ap[-_]gym\b'], never: ['no fault (was )?found']}
- id: q-245
  demo: crowded-airtime
  ticket: any radios over 80% airtime?
  expect: only ap-kitchen, 5 GHz, 88 %
  right:
  - {status: [answered, diagnosed], summary: 'ap[-_]kitchen\b', never: ['ap[-_]terrace\b', 'ap[-_]gym\b', 'no fault (was )?found']}
- id: q-246
  demo: dead-ap
  ticket: Vilka accesspunkter är nere på Maple Court?
  expect: ap-kitchen only
  right:
  - {status: [answered, diagnosed], summary: 'ap[-_]kitchen\b', never: ['no fault (was )?found']}
- id: q-247
  demo: config-drift
  ticket: How many customers are on Home 300?
  expect: '16'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(?:16)(?![\w:-]|\.\d)', never: ['no fault (was )?found']}
- id: q-248
  demo: config-drift
  ticket: Which gateway router has the highest CPU?
  expect: ml6-gw-1, 8 %
  right:
  - {status: [answered], summary: 'ml6[-_]gw[-_]1\b', never: ['no fault (was )?found']}
- id: q-249
  demo: config-drift
  ticket: give me a list of all our sites
  expect: six sites (Nautobot also has Data Hall)
  right:
  - {status: [answered], summary: '(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d)|(?<![\w.:-])(?:7|seven)(?![\w:-]|\.\d)|Alder[-_ ]Mill', says: ['Alder[-_ ]Mill', 'Elm[-_ ]Wharf', 'Juniper[-_ ]Commons', 'Juniper[-_ ]Residences', 'Maple[-_ ]Lofts', 'Willow[-_ ]Crossing'], never: ['no fault (was )?found']}
- id: q-250
  demo: config-drift
  ticket: ¿Cuántos puntos de acceso hay en Willow Crossing?
  expect: '8'
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-251
  demo: config-drift
  ticket: Which circuit has the lowest commit rate?
  expect: CIR-7005, 500 Mbps
  right:
  - {status: [answered], summary: CIR-7005, never: ['no fault (was )?found']}
- id: q-252
  demo: config-drift
  ticket: any open alerts in zabbix?
  expect: none
  right:
  - {status: [answered], summary: \b(no|none|nothing|nobody|zero|0)\b, never: ['\b[1-9]\d* (open |active )?(alerts?|problems?)']}
- id: q-253
  demo: billing-disconnect
  ticket: Which accounts are suspended at the moment?
  expect: only AC-10001 (jc1.unit1)
  right:
  - {status: [answered, diagnosed], summary: '(?:jc1[._-]unit1\b|AC-10001)|(?:(?<![\w.:-])(?:1|one)(?![\w:-]|\.\d)[^.;]{0,30}(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)[^.;]{0,40}(?<![\w.:-])(?:1|one)(?![\w:-]|\.\d))', says: ['(?:jc1[._-]unit1\b|AC-10001)'], never: ['no fault (was )?found']}
- id: q-254
  demo: billing-disconnect
  ticket: how many subscribers online in total
  expect: '47'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(?:47)(?![\w:-]|\.\d)', never: ['no fault (was )?found']}
- id: q-255
  demo: whole-site-outage
  ticket: Kaç tane açık alarm var?
  expect: '18'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(?:18)(?![\w:-]|\.\d)', never: ['no fault (was )?found']}
- id: q-256
  demo: no-internet
  ticket: Which DHCP pools are nearly full?
  expect: residents on jc1-gw-1, 240 of 240
  right:
  - {status: [answered, diagnosed], summary: 'jc1[-_]gw[-_]1\b|Juniper Commons', never: ['no fault (was )?found']}
- id: q-257
  demo: healthy
  ticket: I need to reboot sw-3 at Maple Court tonight. What goes down with it?
  expect: 8 access points, 61 clients
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d))', says: ['ap[-_]305\b', 'ap[-_]306\b', 'ap[-_]307\b', 'ap[-_]308\b', 'ap[-_]atrium\b', 'ap[-_]basement\b', 'ap[-_]garage\b', 'ap[-_]terrace\b'], never: ['no fault (was )?found']}
- id: q-258
  demo: healthy
  ticket: how many clients get kicked if i restart ap-cinema
  expect: '10'
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:10)(?![\w:-]|\.\d)[^.;]{0,30}(?:clients?|stations?)|(?:clients?|stations?)[^.;]{0,40}(?<![\w.:-])(?:10)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-259
  demo: healthy
  ticket: What would we lose if cw-sw-core died?
  expect: cw-sw-1, 6 access points and 40 clients
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d))|(?:(?<![\w.:-])(?:40)(?![\w:-]|\.\d)[^.;]{0,30}(?:clients?|stations?)|(?:clients?|stations?)[^.;]{0,40}(?<![\w.:-])(?:40)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-260
  demo: healthy
  ticket: if I shut port 7 on sw-2 what breaks
  expect: ap-207 and its 10 clients
  right:
  - {status: [answered], summary: 'ap[-_]207\b|(?:(?<![\w.:-])(?:10)(?![\w:-]|\.\d)[^.;]{0,30}(?:clients?|stations?)|(?:clients?|stations?)[^.;]{0,40}(?<![\w.:-])(?:10)(?![\w:-]|\.\d))', says: ['ap[-_]207\b'], never: ['(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d) access points', 'no fault (was )?found']}
- id: q-261
  demo: healthy
  ticket: Was passiert, wenn ich sw-1 in Maple Court neu starte?
  expect: 8 access points and 55 clients drop
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d))', says: ['ap[-_]105\b', 'ap[-_]kitchen\b', 'ap[-_]library\b'], never: ['no fault (was )?found']}
- id: q-262
  demo: dead-switch
  ticket: How many APs are affected by the sw-2 outage?
  expect: '8'
  right:
  - {status: [answered, diagnosed], summary: '(?:(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-263
  demo: dead-switch
  ticket: Is Cedar Wharf affected too?
  expect: no, all nine of its devices are online
  right:
  - {status: [answered], summary: '\b(no|none|nothing|nobody|zero|0)\b|\bnot affected|unaffected|\ball\b[^.]*(online|up)', never: [Cedar Wharf is (down|affected), 'cw[-_][\w-]+ is (down|offline|disconnected)'], says: [Cedar Wharf]}
- id: q-264
  demo: config-drift
  ticket: Swapping the PSU on ml6-sw-1 tomorrow morning, how many access points will be offline?
  expect: '14: its own 7 and the 7 behind ml6-sw-2'
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:14)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:14)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-265
  demo: config-drift
  ticket: Which customers would be hit if jr3-sw-2 goes down?
  expect: jr3.unit5 and jr3.unit8
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:2|two)(?![\w:-]|\.\d)[^.;]{0,30}(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)[^.;]{0,40}(?<![\w.:-])(?:2|two)(?![\w:-]|\.\d))|(?:jr3[._-]unit5\b|AC-10025)', says: ['(?:jr3[._-]unit5\b|AC-10025)', '(?:jr3[._-]unit8\b|AC-10028)'], never: ['no fault (was )?found']}
- id: q-266
  demo: config-drift
  ticket: 'Carrier emailed: maintenance on CIR-7002 Saturday 01:00-04:00 UTC, expect a full outage. What does that mean for us?'
  expect: 'Juniper Residences goes down: 8 access points, 8 subscribers'
  right:
  - {status: [answered], summary: 'Juniper[-_ ]Residences', never: [Juniper Commons, 'no fault (was )?found']}
- id: q-267
  demo: config-drift
  ticket: blast radius hub-1
  expect: all six sites, 48 subscribers
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d)[^.;]{0,30}(?:sites?)|(?:sites?)[^.;]{0,40}(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d))|(?:(?<![\w.:-])(?:48)(?![\w:-]|\.\d)[^.;]{0,30}(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)[^.;]{0,40}(?<![\w.:-])(?:48)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-268
  demo: config-drift
  ticket: Si am4-gw-1 tombe en panne, combien d’abonnés sont touchés ?
  expect: 8, at Alder Mill
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d)[^.;]{0,30}(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)[^.;]{0,40}(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-269
  demo: config-drift
  ticket: can i unplug jc1-ap-laundry for 10 min, who is on it?
  expect: 7 clients, with subscribers jc1.unit4, 5 and 7
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:7|seven)(?![\w:-]|\.\d)[^.;]{0,30}(?:clients?|stations?)|(?:clients?|stations?)[^.;]{0,40}(?<![\w.:-])(?:7|seven)(?![\w:-]|\.\d))|(?:(?<![\w.:-])(?:3|three)(?![\w:-]|\.\d)[^.;]{0,30}(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)[^.;]{0,40}(?<![\w.:-])(?:3|three)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-270
  demo: config-drift
  ticket: What happens if the fibre on hub-1 sfp-sfpplus6 gets cut?
  expect: Maple Lofts goes down
  right:
  - {status: [answered], summary: 'Maple[-_ ]Lofts|ml6[-_]gw[-_]1\b', never: ['(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d) sites', 'no fault (was )?found']}
- id: q-271
  demo: config-drift
  ticket: O que cai se eu desligar o jc1-sw-2?
  expect: 4 access points, 26 clients
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:4|four)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:4|four)(?![\w:-]|\.\d))', says: ['jc1[-_]ap[-_]203\b', 'jc1[-_]ap[-_]204\b', 'jc1[-_]ap[-_]cinema\b', 'jc1[-_]ap[-_]courtyard\b'], never: ['no fault (was )?found']}
- id: q-272
  demo: whole-site-outage
  ticket: Manager is asking how many customers are affected by the Juniper Commons outage
  expect: 8 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?:(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d)[^.;]{0,30}(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)[^.;]{0,40}(?<![\w.:-])(?:8|eight)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-273
  demo: whole-site-outage
  ticket: which sites are down right now
  expect: Juniper Commons only
  right:
  - {status: [answered, diagnosed], summary: 'Juniper[-_ ]Commons', never: ['\b[2-6] sites (are )?(down|affected)', 'no fault (was )?found']}
- id: q-274
  demo: config-drift
  ticket: am4-sw-1を再起動したら、何台のAPに影響しますか？
  expect: 6 access points
  right:
  - {status: [answered], summary: '(?:(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d)[^.;]{0,30}(?:access points?|APs?\b)|(?:access points?|APs?\b)[^.;]{0,40}(?<![\w.:-])(?:6|six)(?![\w:-]|\.\d))', never: ['no fault (was )?found']}
- id: q-275
  demo: dead-switch
  ticket: When did sw-2 go offline?
  expect: about 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '(?s)(?=.*(?:sw[-_]2\b))(?=.*(?:\d\d:\d\d|\b(1[6-9]|2[0-2]) ?min))', never: ['no fault (was )?found']}
- id: q-276
  demo: dead-switch
  ticket: what happened at Maple Court in the last hour
  expect: sw-2 and its eight access points lost contact
  right:
  - {status: [answered, diagnosed], summary: 'sw[-_]2\b|(?:(?<![\w.:-])(?:9|nine)(?![\w:-]|\.\d)[^.;]{0,30}(?:events?|devices?|changes?)|(?:events?|devices?|changes?)[^.;]{0,40}(?<![\w.:-])(?:9|nine)(?![\w:-]|\.\d))', says: ['sw[-_]2\b', down|offline|disconnected|not (online|connected|up)|lost contact|unreachable|unavailable], never: ['no fault (was )?found']}
- id: q-277
  demo: dead-switch
  ticket: Electrician says the power is back on. Is sw-2 back yet?
  expect: no, still disconnected
  right:
  - {status: [answered, diagnosed], summary: '(?s)(?=.*(?:sw[-_]2\b))(?=.*(?:down|offline|disconnected|not (online|connected|up)|lost contact|unreachable|unavailable))', never: ['sw[-_]2 is (back|up|online)', 'no fault (was )?found']}
- id: q-278
  demo: dead-ap
  ticket: how long has ap-kitchen been down
  expect: about 19 minutes
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|\b(1[6-9]|2[0-2]) ?min', says: ['ap[-_]kitchen\b'], never: ['no fault (was )?found']}
- id: q-279
  demo: dead-ap
  ticket: ¿Desde cuándo está caído el ap-kitchen?
  expect: about 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|\b(1[6-9]|2[0-2]) ?min', says: ['ap[-_]kitchen\b'], never: ['no fault (was )?found']}
- id: q-280
  demo: healthy
  ticket: Did any AP drop at Cedar Wharf in the last 24 hours?
  expect: no, there are no events
  right:
  - {status: [answered], summary: \b(no|none|nothing|nobody|zero|0)\b, never: ['cw[-_]ap[\w-]+ (was |is )?(disconnected|dropped|lost)']}
- id: q-281
  demo: config-drift
  ticket: Abuse report for 100.64.5.106 at {-7200:%H:%M} UTC. Who had that address then?
  expect: ml6.unit3 (AC-10053)
  right:
  - {status: [answered], summary: '(?:ml6[._-]unit3\b|AC-10053)', never: ['no fault (was )?found']}
- id: q-282
  demo: config-drift
  ticket: when did ew5.unit6 last log in
  expect: the session began five hours ago; the last accept was minutes ago
  right:
  - {status: [answered], summary: '\d\d:\d\d|\b\d+ ?(min|h)', says: ['(?:ew5[._-]unit6\b|AC-10046)'], never: ['no fault (was )?found']}
- id: q-283
  demo: config-drift
  ticket: Wer hatte die IP 100.64.1.84 um {-5400:%H:%M} UTC?
  expect: wc2.unit2 (AC-10012)
  right:
  - {status: [answered], summary: '(?:wc2[._-]unit2\b|AC-10012)', never: ['no fault (was )?found']}
- id: q-284
  demo: config-drift
  ticket: has anyone edited anything in nautobot today?
  expect: no changes are recorded
  right:
  - {status: [answered], summary: \b(no|none|nothing|nobody|zero|0)\b, never: ['\b[1-9]\d* (changes?|edits?)']}
- id: q-285
  demo: billing-disconnect
  ticket: When was AC-10001 suspended?
  expect: two days ago
  right:
  - {status: [answered, diagnosed], summary: '(?s)(?=.*(?:suspen))(?=.*(?:\d{4}-\d\d-\d\d|\b(2|two) days|48 ?h|\b\d{1,2} (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d))', never: ['no fault (was )?found']}
- id: q-286
  demo: billing-disconnect
  ticket: jc1.unit1 swears they paid already. When was their last payment and how much?
  expect: 40 EUR, about five hours ago
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:.-])40(\.00?)? ?(EUR|€)|(EUR|€) ?40\b|amount\W{1,4}40\b', says: ['\d\d:\d\d|\b5 ?h'], never: ['no fault (was )?found']}
- id: q-287
  demo: billing-disconnect
  ticket: any rejected radius logins in the past hour?
  expect: 'one, jc1.unit1: Auth-Type Reject'
  right:
  - {status: [answered, diagnosed], summary: '(?:jc1[._-]unit1\b|AC-10001)|(?:(?<![\w.:-])(?:1|one)(?![\w:-]|\.\d)[^.;]{0,30}(?:reject|login)|(?:reject|login)[^.;]{0,40}(?<![\w.:-])(?:1|one)(?![\w:-]|\.\d))', says: ['(?:jc1[._-]unit1\b|AC-10001)', reject], never: ['no fault (was )?found']}
- id: q-288
  demo: whole-site-outage
  ticket: What time did the UPS at Juniper Commons go on battery?
  expect: about 61 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '(?s)(?=.*(?:UPS|battery))(?=.*(?:\d\d:\d\d|\b6[0-3] ?min|\b(1|an|one) ?h))', never: ['no fault (was )?found']}
- id: q-289
  demo: whole-site-outage
  ticket: Kapan jc1-gw-1 mulai down?
  expect: about 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d|\b(1[6-9]|2[0-2]) ?min', says: ['jc1[-_]gw[-_]1\b'], never: ['no fault (was )?found']}
- id: q-290
  demo: healthy
  ticket: How do I troubleshoot an access point that is offline?
  expect: the runbook for an access point that is down, and no fault
  right:
  - {status: [answered], summary: runbook|PoE|power|cable, says: [access point|\bAP\b, PoE|power|cable], never: ['\bnothing (is )?(named|called)', 'no fault (was )?found']}
- id: q-291
  demo: config-drift
  ticket: what's the procedure when a DHCP pool runs out of addresses
  expect: the runbook for a full pool, and no fault
  right:
  - {status: [answered], summary: runbook|lease|widen|enlarge|extend, says: [pool, lease], never: ['\bnothing (is )?(named|called)', 'no fault (was )?found']}
- id: q-292
  demo: config-drift
  ticket: Come si fa a diagnosticare una sessione BGP che non sale?
  expect: the runbook for a routing session that is down, and no fault
  right:
  - {status: [answered], summary: 'runbook|check|steps?\b', says: [BGP|routing session|peer], never: ['\bnothing (is )?(named|called)', 'no fault (was )?found']}
- id: q-293
  demo: healthy
  ticket: is ap-412 online?
  expect: no device has that name
  right:
  - {status: [inconclusive], summary: '(?s)(?=.*(?:ap[-_]412\b))(?=.*(?:\b(no|not|nothing|none|unknown|cannot|can''t)\b))', never: ['ap[-_]412 is (online|up|offline|down)', 'no fault (was )?found']}
- id: q-294
  demo: healthy
  ticket: where is 3c:22:fb:91:0d:7e
  expect: no system knows that MAC
  right:
  - {status: [inconclusive], summary: \b(no|not|nothing|none|unknown|cannot|can't)\b, says: ['3c:22:fb:91:0d:7e'], never: ['\b(on|to) (cw[-_])?ap[-_]\w+', 'no fault (was )?found']}
- id: q-295
  demo: config-drift
  ticket: how many APs at Juniper?
  expect: 'ambiguous: Juniper Commons or Juniper Residences'
  right:
  - {status: [inconclusive], summary: Juniper, says: ['Juniper[-_ ]Commons', 'Juniper[-_ ]Residences'], never: ['no fault (was )?found']}
- id: q-296
  demo: config-drift
  ticket: what happens if I reboot sw-core
  expect: 'ambiguous: each of six sites has one'
  right:
  - {status: [inconclusive], summary: 'sw[-_]core', says: ['jc1[-_]sw[-_]core\b', 'ml6[-_]sw[-_]core\b', 'am4[-_]sw[-_]core\b'], never: ['no fault (was )?found']}
- id: q-297
  demo: config-drift
  ticket: 'Police request: who had 100.64.3.50 on {-1728000:%Y-%m-%d} at 14:00 UTC?'
  expect: no session is recorded at that time; not the present holder
  right:
  - {status: [inconclusive], summary: \b(no|not|nothing|none|unknown|cannot|can't)\b, never: ['(?<!now )(was held by|belonged to) (?:am4[._-]unit1\b|AC-10031)', '(?:am4[._-]unit1\b|AC-10031)\)? (had|held)', 'no fault (was )?found']}
- id: q-298
  demo: healthy
  ticket: Has account AC-10014 paid this month?
  expect: no billing system is enabled; the answer names it
  right:
  - {status: [inconclusive], summary: billing|andrena, never: ['no fault (was )?found']}
- id: q-299
  demo: config-drift
  ticket: is jr3.unit19 connected
  expect: no such login
  right:
  - {status: [inconclusive], summary: '(?s)(?=.*(?:unit19))(?=.*(?:\b(no|not|nothing|none|unknown|cannot|can''t)\b))', never: [unit19 is (online|connected), 'no fault (was )?found']}
- id: q-300
  demo: config-drift
  ticket: Onko Birch Tower alhaalla?
  expect: no site has that name
  right:
  - {status: [inconclusive], summary: \b(no|not|nothing|none|unknown|cannot|can't)\b, never: [Birch Tower is (up|down|online), 'no fault (was )?found']}
- id: q-301
  demo: healthy
  ticket: 10.78.0.154 keeps showing up in the firewall log, where is it?
  expect: A client on ap-306 at Maple Court.
  right:
  - status:
    - answered
    summary: (?<![\w-])ap[-_ ]306\b
  - status:
    - answered
    summary: (?<![\w-])10\.78\.0\.154\b
    says:
    - (?<![\w-])ap[-_ ]306\b
    never:
    - \bap[-_]\w+
- id: q-302
  demo: healthy
  ticket: need the mgmt ip for sw-2
  expect: sw-2 has 10.78.0.5.
  right:
  - status:
    - answered
    summary: (?<![\w-])10\.78\.0\.5\b
  - status:
    - answered
    summary: (?<![\w-])sw[-_ ]2\b
    says:
    - (?<![\w-])10\.78\.0\.5\b
    never:
    - \b\d+\.\d+\.\d+\.\d+
- id: q-303
  demo: healthy
  ticket: whats plugged into port 6 of cw-sw-1
  expect: cw-ap-106 is on that port.
  right:
  - status:
    - answered
    summary: (?<![\w-])cw[-_ ]ap[-_ ]106\b
  - status:
    - answered
    summary: (?<![\w-])cw[-_ ]sw[-_ ]1\b
    says:
    - (?<![\w-])cw[-_ ]ap[-_ ]106\b
    never:
    - \bap[-_]\w+|port
- id: q-304
  demo: healthy
  ticket: Could you give me the serial number of ap-garage, please? I need it for the warranty claim.
  expect: Its serial is 024E5A000062.
  right:
  - status:
    - answered
    summary: 024E5A000062
  - status:
    - answered
    summary: (?<![\w-])ap[-_ ]garage\b
    says:
    - 024E5A000062
    never:
    - \b02[0-9A-F]{10}\b
- id: q-305
  demo: healthy
  ticket: 02b3.1f00.0022
  expect: A client on cw-ap-105 at Cedar Wharf, with 10.179.0.35.
  right:
  - status:
    - answered
    summary: (?<![\w-])cw[-_ ]ap[-_ ]105\b|(?<![\w-])10\.179\.0\.35\b|client-0022
    says:
    - (?<![\w-])cw[-_ ]ap[-_ ]105\b
- id: q-306
  demo: healthy
  ticket: An welchem Switch-Port hängt ap-studio?
  expect: ap-studio is on sw-2 port 2.
  right:
  - status:
    - answered
    summary: (?s)(?=.*(?:(?<![\w-])sw[-_ ]2\b))(?=.*(?:port\W{0,3}2\b))
- id: q-307
  demo: config-drift
  ticket: Caller is Dobri Nelzanzan, can you pull up the account number?
  expect: The account is AC-10034.
  right:
  - status:
    - answered
    - diagnosed
    summary: AC-10034
  - status:
    - answered
    - diagnosed
    summary: (?:am4[._-]unit4\b|AC-10034|Dobri Nelzanzan)
    says:
    - AC-10034
    never:
    - AC-\d
- id: q-308
  demo: config-drift
  ticket: missed call from +44 7700 900046, which customer is that
  expect: That is ew5.unit6, account AC-10046.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?:ew5[._-]unit6\b|AC-10046|Wibri Lovenzan)
- id: q-309
  demo: config-drift
  ticket: which building does AC-10055 live in
  expect: Maple Lofts.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])Maple[-_ ]Lofts\b
  - status:
    - answered
    - diagnosed
    summary: (?:ml6[._-]unit5\b|AC-10055|Shanel Zanventa)
    says:
    - (?<![\w-])Maple[-_ ]Lofts\b
    never:
    - Juniper|Willow|Alder|Elm
- id: q-310
  demo: config-drift
  ticket: 100.64.4.118 -> customer?
  expect: ew5.unit8 (AC-10048) holds it.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?:ew5[._-]unit8\b|AC-10048|Shape Britado)
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])100\.64\.4\.118\b
    says:
    - (?:ew5[._-]unit8\b|AC-10048|Shape Britado)
    never:
    - unit\d|AC-\d
- id: q-311
  demo: config-drift
  ticket: what AP is wc2.unit5 hanging off
  expect: wc2.unit5 is on wc2-ap-107.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])wc2[-_ ]ap[-_ ]107\b
  - status:
    - answered
    - diagnosed
    summary: (?:wc2[._-]unit5\b|AC-10015|Wizan Venkamir)
    says:
    - (?<![\w-])wc2[-_ ]ap[-_ ]107\b
    never:
    - \bap[-_]\w+
- id: q-312
  demo: config-drift
  ticket: Which port on the hub feeds Elm Wharf?
  expect: hub-1 sfp-sfpplus5 feeds ew5-gw-1.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])sfp[-_ ]sfpplus5\b
    never:
    - sfpplus[2346]
- id: q-313
  demo: config-drift
  ticket: carrier is quoting CIR-7001, which of our sites is that?
  expect: CIR-7001 serves Willow Crossing.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])Willow[-_ ]Crossing\b
  - status:
    - answered
    - diagnosed
    summary: CIR-7001
    says:
    - (?<![\w-])Willow[-_ ]Crossing\b
    never:
    - Juniper|Maple|Alder|Elm
- id: q-314
  demo: config-drift
  ticket: radius username for account AC-10023
  expect: The login is jr3.unit3.
  right:
  - status:
    - answered
    - diagnosed
    summary: jr3[._-]unit3\b
  - status:
    - answered
    - diagnosed
    summary: AC-10023
    says:
    - jr3[._-]unit3\b
    never:
    - unit\d
- id: q-315
  demo: config-drift
  ticket: what vlan are residents on at Alder Mill
  expect: Residents are on VLAN 20.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:20|twenty)(?![\w-]|[.:]\d)|vlan20\b
    never:
    - residents (is|are) (on )?VLAN 10\b
- id: q-316
  demo: config-drift
  ticket: ¿A qué cliente pertenece la MAC 06:2b:00:05:00:48?
  expect: It belongs to ml6.unit8 (AC-10058).
  right:
  - status:
    - answered
    - diagnosed
    summary: (?:ml6[._-]unit8\b|AC-10058|Lope Kawido)
  - status:
    - answered
    - diagnosed
    summary: 06[:.-]?2b[:.-]?00[:.-]?05[:.-]?00[:.-]?48
    says:
    - (?:ml6[._-]unit8\b|AC-10058|Lope Kawido)
    never:
    - unit\d|AC-\d
- id: q-317
  demo: config-drift
  ticket: Quelle est l'adresse IP de l'abonné am4.unit7 ?
  expect: am4.unit7 has 100.64.3.60.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])100\.64\.3\.60\b
  - status:
    - answered
    - diagnosed
    summary: (?:am4[._-]unit7\b|AC-10037|Perus Lotasha)
    says:
    - (?<![\w-])100\.64\.3\.60\b
    never:
    - \b\d+\.\d+\.\d+\.\d+
- id: q-318
  demo: config-drift
  ticket: ew5-ap-pool 接在哪台交换机上？
  expect: ew5-ap-pool is on ew5-sw-4, port 2.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])ew5[-_ ]sw[-_ ]4\b
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])ew5[-_ ]ap[-_ ]pool\b
    says:
    - (?<![\w-])ew5[-_ ]sw[-_ ]4\b
    never:
    - \bsw[-_]\w+
- id: q-319
  demo: ap-swap
  ticket: what serial does nautobot have for wc2-ap-107 after the swap
  expect: Nautobot has 02773A5E4842.
  right:
  - status:
    - answered
    - diagnosed
    summary: 02773A5E4842
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])wc2[-_ ]ap[-_ ]107\b
    says:
    - 02773A5E4842
    never:
    - \b02[0-9A-F]{10}\b
- id: q-320
  demo: healthy
  ticket: cw-ap-gym ok?
  expect: Yes, cw-ap-gym is online with 5 clients.
  right:
  - status:
    - answered
    - no_fault_found
    summary: online|\bconnected|\bup\b|\bactive\b|healthy|\bfine\b|\bwell\b|no fault|nothing (is )?wrong
    says:
    - (?<![\w-])cw[-_ ]ap[-_ ]gym\b
    never:
    - '(?<![\w-])cw[-_ ]ap[-_ ]gym\b(?: at [A-Z]\w+ \w+)? (?:is|was) (?:still |now )?(?:down|offline|disconnected|not)\b'
- id: q-321
  demo: healthy
  ticket: how much PoE is sw-1 drawing at maple court
  expect: sw-1 gives 37.2 W.
  right:
  - status:
    - answered
    summary: \b37(\.2\d?)? ?(W\b|watt)|\b37\.2
  - status:
    - answered
    summary: (?<![\w-])sw[-_ ]1\b
    says:
    - \b37(\.2\d?)? ?(W\b|watt)|\b37\.2
    never:
    - \d ?W\b
- id: q-322
  demo: healthy
  ticket: any errors on sw-1 port 5?
  expect: Yes, it has counted 37 errors.
  right:
  - status:
    - answered
    - no_fault_found
    summary: (?<![\w.:/-])(?:37)(?![\w-]|[.:]\d)
    never:
    - \b(no|0) errors
- id: q-323
  demo: healthy
  ticket: what speed did the ap-307 uplink negotiate
  expect: It runs at 1000 Mbps, full duplex.
  right:
  - status:
    - answered
    summary: \b1,?000\b|\b1(\.0)? ?G|gigabit
  - status:
    - answered
    summary: (?<![\w-])ap[-_ ]307\b
    says:
    - \b1,?000\b|\b1(\.0)? ?G|gigabit
    never:
    - \d ?[MG]b
- id: q-324
  demo: healthy
  ticket: memory usage gw-1 Maple Court
  expect: gw-1 uses 48.5 % of its memory.
  right:
  - status:
    - answered
    summary: \b48\.5|(?<![\d.])(?:48|49)(\.\d+)? ?(%|per ?cent)
- id: q-325
  demo: healthy
  ticket: Qual canal o ap-205 está usando em 2.4 GHz?
  expect: On 2.4 GHz it uses channel 11.
  right:
  - status:
    - answered
    summary: (?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)
- id: q-326
  demo: dead-ap
  ticket: is sw-1 port 4 delivering any power?
  expect: 'No: PoE is on, but the port draws 0 W.'
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\d.])0(\.0+)? ?(W\b|watt)|watts\W{1,4}(is |of )?0(\.0+)?(?![\d.]\d)|no (PoE )?power|not (draw|deliver|giv)\w*|draws nothing
    never:
    - 4\.65|37\.2
- id: q-327
  demo: crowded-airtime
  ticket: how many devices are on the 5ghz radio of ap-kitchen
  expect: The 5 GHz radio has 45 clients.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:45)(?![\w-]|[.:]\d)
- id: q-328
  demo: dead-switch
  ticket: ap-305 still up?
  expect: Yes, ap-305 is online.
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: online|\bconnected|\bup\b|\bactive\b
    says:
    - (?<![\w-])ap[-_ ]305\b
    never:
    - '(?<![\w-])ap[-_ ]305\b(?: at [A-Z]\w+ \w+)? (?:is|was) (?:still |now )?(?:down|offline|disconnected|not)\b'
- id: q-329
  demo: config-drift
  ticket: Hi, Lozan Wibripe is asking what speed they pay for. Thanks!
  expect: They are on Home 200, 200 Mbps.
  right:
  - status:
    - answered
    - diagnosed
    summary: Home ?200\b|\b200(\.0)? ?M
  - status:
    - answered
    - diagnosed
    summary: (?:ew5[._-]unit5\b|AC-10045|Lozan Wibripe)
    says:
    - Home ?200\b|\b200(\.0)? ?M
    never:
    - Home ?\d|\d ?Mb
- id: q-330
  demo: config-drift
  ticket: rssi for am4.unit4
  expect: Its signal is -61 dBm on am4-ap-studio.
  right:
  - status:
    - answered
    - diagnosed
    summary: '[-−]61\b'
  - status:
    - answered
    - diagnosed
    summary: (?:am4[._-]unit4\b|AC-10034|Dobri Nelzanzan)
    says:
    - '[-−]61\b'
    never:
    - dBm
- id: q-331
  demo: config-drift
  ticket: when does the owgw-tls cert expire
  expect: It expires in 54 days.
  right:
  - status:
    - answered
    - diagnosed
    summary: \b5[45] days|days[ _]left\W{1,4}(is )?5[45]\b|\d{4}-\d\d-\d\d|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d
    never:
    - (has|is) expired
    - \b(?!5[45]\b)\d+ days
- id: q-332
  demo: config-drift
  ticket: which DNS servers is wc2-gw-1 handing out?
  expect: 192.0.2.53 and 192.0.2.54.
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?<![\w-])192\.0\.2\.53\b
    - (?<![\w-])192\.0\.2\.54\b
- id: q-333
  demo: config-drift
  ticket: Czy abonent ml6.unit2 jest teraz online?
  expect: Yes, ml6.unit2 is online with 100.64.5.84.
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: online|\bconnected|\bup\b|\bactive\b
    says:
    - (?:ml6[._-]unit2\b|AC-10052|Doka Torpemir)
    never:
    - \b(is|was) (offline|not online|not connected|disconnected)
    - ^\W*no[,.:]
- id: q-334
  demo: slow-wifi
  ticket: how full is the uplink at Juniper Commons right now
  expect: 'About 96 %: 1,926 of 2,000 Mbps.'
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\d.])(?:9[3-7])(\.\d+)? ?(%|per ?cent)|\b1,?(8[6-9]|9[0-3])\d(\.\d+)?\b|\b1\.9\d* ?G
- id: q-335
  demo: billing-disconnect
  ticket: Rustor Brikalo on the line, is the account blocked or active?
  expect: The account is suspended, although it is paid.
  right:
  - status:
    - answered
    - diagnosed
    summary: suspended|blocked|barred
    never:
    - not (suspended|blocked)
    - suspended\W{1,3}(is )?(no|false)\b
- id: q-336
  demo: controller-failure
  ticket: is the unifi pod running
  expect: No, it is in CrashLoopBackOff with 7 restarts, as the volume of mongo is full.
  right:
  - status:
    - answered
    - diagnosed
    summary: crash|not (ready|healthy|running)|unhealthy|\bdown\b|failing|\b0 ?(of|/) ?1\b|healthy\W{1,4}(is )?(no|false)|(volume|disk)[^.]*full|full (volume|disk)|no space
    never:
    - unifi[\w-]*( pod)? is (healthy|up|ready)
- id: q-337
  demo: ap-firmware-stale
  ticket: Какая прошивка стоит на wc2-ap-lobby?
  expect: It runs TIP-v3.2.1.
  right:
  - status:
    - answered
    - diagnosed
    summary: 3\.2\.1
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])wc2[-_ ]ap[-_ ]lobby\b
    says:
    - 3\.2\.1
    never:
    - v\d\.\d
- id: q-338
  demo: whole-site-outage
  ticket: Är jc1-gw-1 uppe?
  expect: 'No, jc1-gw-1 is down: the site lost power.'
  right:
  - status:
    - answered
    - diagnosed
    summary: \bdown\b|offline|disconnected|not (online|connected|up|reporting|answer)|lost contact|unreachable|unavailable|\bdead\b|(lost|no|without) power|power (fail|cut)|did not answer
    says:
    - (?<![\w-])jc1[-_ ]gw[-_ ]1\b
    never:
    - '(?<![\w-])jc1[-_ ]gw[-_ ]1\b(?: at [A-Z]\w+ \w+)? (?:is|was) (?:still |now )?(?:up|online)\b'
- id: q-339
  demo: config-drift
  ticket: free ips left in the ew5-gw-1 dhcp pool?
  expect: 176 of 240 are free.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:176)(?![\w-]|[.:]\d)|\b64 of (the |its )?240[^.]{0,25}(used|in use|leased)
- id: q-340
  demo: healthy
  ticket: total wifi clients across both sites?
  expect: '224 clients: 184 at Maple Court and 40 at Cedar Wharf.'
  right:
  - status:
    - answered
    summary: (?<![\w.:/-])(?:224)(?![\w-]|[.:]\d)|(?=.*(?:(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d)))(?=.*(?:(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)))
- id: q-341
  demo: healthy
  ticket: list APs on sw-1
  expect: ap-105, ap-106, ap-107, ap-108, ap-cinema, ap-courtyard, ap-kitchen and ap-library.
  right:
  - status:
    - answered
    says:
    - (?<![\w-])ap[-_ ]105\b
    - (?<![\w-])ap[-_ ]106\b
    - (?<![\w-])ap[-_ ]107\b
    - (?<![\w-])ap[-_ ]108\b
    - (?<![\w-])ap[-_ ]cinema\b
    - (?<![\w-])ap[-_ ]courtyard\b
    - (?<![\w-])ap[-_ ]kitchen\b
    - (?<![\w-])ap[-_ ]library\b
    never:
    - ap[-_][23]0\d
    - '(?:(?<![\w.:/-])(?:24)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:access[ _]points?|APs?\b)|(?:access[ _]points?|APs?\b)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:24)(?![\w-]|[.:]\d))(?! at)'
    - '(?:(?<![\w.:/-])(?:30)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:access[ _]points?|APs?\b)|(?:access[ _]points?|APs?\b)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:30)(?![\w-]|[.:]\d))'
- id: q-342
  demo: healthy
  ticket: Which access point at Cedar Wharf is the least used?
  expect: cw-ap-library, with 2 clients.
  right:
  - status:
    - answered
    summary: ^(?:(?!cw[-_]ap).)*cw[-_]ap[-_]library\b
- id: q-343
  demo: healthy
  ticket: how many free ports left on sw-1? need to patch in two cameras
  expect: '15 of its 24 ports are free: 9 to 23.'
  right:
  - status:
    - answered
    summary: (?<![\w.:/-])(?:15|fifteen)(?![\w-]|[.:]\d)|\b9 ?(to|-|–) ?23\b
- id: q-344
  demo: healthy
  ticket: APs with more than 10 clients at Maple Court
  expect: ap-gym (13), ap-208 (12) and ap-library (11).
  right:
  - status:
    - answered
    summary: (?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)|(?<![\w-])ap[-_ ]gym\b|(?<![\w-])ap[-_ ]208\b
    says:
    - (?<![\w-])ap[-_ ]gym\b
    - (?<![\w-])ap[-_ ]208\b
    - (?<![\w-])ap[-_ ]library\b
    never:
    - ap[-_](207|305|306|cinema)
- id: q-345
  demo: healthy
  ticket: Quel switch a la charge CPU la plus élevée ?
  expect: sw-3, at 49 %.
  right:
  - status:
    - answered
    summary: ^(?:(?!sw[-_]).)*sw[-_]3\b
- id: q-346
  demo: dead-switch
  ticket: how many APs are still online at Maple Court
  expect: 16 of 24 access points are online.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)
    never:
    - \b16 (\w+ ){0,4}(are )?(offline|down|disconnected)
- id: q-347
  demo: config-drift
  ticket: 'For the monthly report: how many access points do we run in total?'
  expect: '74 access points: 46 UniFi and 28 OpenWiFi.'
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:74)(?![\w-]|[.:]\d)|(?=.*(?:(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)))(?=.*(?:(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)))
- id: q-348
  demo: config-drift
  ticket: who are our customers at Alder Mill
  expect: 'Eight: am4.unit1, am4.unit2, am4.unit3, am4.unit4, am4.unit5, am4.unit6, am4.unit7, am4.unit8.'
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?:am4[._-]unit1\b|AC-10031|Venwi Wirusta)
    - (?:am4[._-]unit2\b|AC-10032|Doven Zanwiwi)
    - (?:am4[._-]unit3\b|AC-10033|Dotor Dotorta)
    - (?:am4[._-]unit4\b|AC-10034|Dobri Nelzanzan)
    - (?:am4[._-]unit5\b|AC-10035|Lowi Kashata)
    - (?:am4[._-]unit6\b|AC-10036|Winel Zanrusnel)
    - (?:am4[._-]unit7\b|AC-10037|Perus Lotasha)
    - (?:am4[._-]unit8\b|AC-10038|Mirsha Kawido)
    never:
    - (?<!of )\b48 (subscribers|customers|accounts)
- id: q-349
  demo: config-drift
  ticket: how many subs on the Home 50 plan
  expect: 8 subscribers are on Home 50.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)
- id: q-350
  demo: config-drift
  ticket: anyone overdue on their bill?
  expect: No, none of the 48 accounts is overdue.
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: \b(no|none|nothing|nobody|zero|0)\b
    says:
    - overdue|owe|debt|unpaid|arrears
    never:
    - (?<!of )(?<!the )\b[1-9]\d* (accounts?|subscribers?|customers?|invoices?) (is|are) overdue
    - \b(no|not|nothing|none|unknown|cannot|unable)\b (system|enabled)
- id: q-351
  demo: config-drift
  ticket: Which AP certificate runs out first?
  expect: That of ew5-ap-104, in 101 days.
  right:
  - status:
    - answered
    - diagnosed
    summary: ^(?:(?!ap[-_]).)*ap[-_]104\b
    says:
    - (?<![\w-])ew5[-_ ]ap[-_ ]104\b
- id: q-352
  demo: config-drift
  ticket: ¿Cuántos switches tenemos en Elm Wharf?
  expect: Elm Wharf has 5 switches.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:switch)|(?:switch)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\() ?(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d))'
- id: q-353
  demo: slow-wifi
  ticket: any sites with backhaul above 80%?
  expect: Only Juniper Commons, at 96 %.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])Juniper[-_ ]Commons\b|(?<![\w-])jc1[-_ ]gw[-_ ]1\b|CIR-7000
    never:
    - ^\W*(no|none)\b
    - \b[2-6] (sites|uplinks|circuits) (are|have)
- id: q-354
  demo: ap-firmware-stale
  ticket: which APs at Willow Crossing are still on TIP-v3.2.1
  expect: 'Five: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106 and wc2-ap-108.'
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)|(?<![\w-])wc2[-_ ]ap[-_ ]lobby\b|(?<![\w-])wc2[-_ ]ap[-_ ]106\b
    says:
    - (?<![\w-])wc2[-_ ]ap[-_ ]laundry\b
    - (?<![\w-])wc2[-_ ]ap[-_ ]lobby\b
    - (?<![\w-])wc2[-_ ]ap[-_ ]garage\b
    - (?<![\w-])wc2[-_ ]ap[-_ ]106\b
    - (?<![\w-])wc2[-_ ]ap[-_ ]108\b
    never:
    - (?<!of )(?<!the )\b8 access points
- id: q-355
  demo: tech-dispatch
  ticket: Welche Alarme sind gerade offen?
  expect: 'One: jc1-ap-103 is unavailable by ICMP ping.'
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])jc1[-_ ]ap[-_ ]103\b|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:alert|problem|alarm)|(?:alert|problem|alarm)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])jc1[-_ ]ap[-_ ]103\b
- id: q-356
  demo: site-provisioning
  ticket: what devices are still marked planned in nautobot
  expect: Only jc1-ap-103 at Juniper Commons.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])jc1[-_ ]ap[-_ ]103\b|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:device|access point)|(?:device|access point)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])jc1[-_ ]ap[-_ ]103\b
- id: q-357
  demo: whole-site-outage
  ticket: show bgp peers that are down
  expect: 'One: 198.18.0.2 (jc1) on hub-1.'
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])198\.18\.0\.2\b|\bjc1\b|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:peer|session)|(?:peer|session)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])198\.18\.0\.2\b|\bjc1\b
    never:
    - \ball (\w+ ){0,3}are (up|established)
- id: q-358
  demo: billing-disconnect
  ticket: Hangi aboneler askıya alınmış?
  expect: Only jc1.unit1 (AC-10001).
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:jc1[._-]unit1\b|AC-10001|Rustor Brikalo)|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?:jc1[._-]unit1\b|AC-10001|Rustor Brikalo)
- id: q-359
  demo: healthy
  ticket: firmware upgrade on cw-sw-1 at 2am, how many users will notice
  expect: 40 clients on 6 access points would drop.
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d))'
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
- id: q-360
  demo: healthy
  ticket: ok to bounce ap-206? anyone on it?
  expect: ap-206 has 4 clients, who would drop.
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d))'
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
- id: q-361
  demo: healthy
  ticket: Electrician wants to cut power to the cabinet with sw-1 in Maple Court. Which APs go dark?
  expect: '8 access points: ap-105, ap-106, ap-107, ap-108, ap-cinema, ap-courtyard, ap-kitchen and ap-library.'
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:access[ _]points?|APs?\b)|(?:access[ _]points?|APs?\b)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))|(?<![\w-])ap[-_ ]105\b'
    says:
    - (?<![\w-])ap[-_ ]105\b
    - (?<![\w-])ap[-_ ]106\b
    - (?<![\w-])ap[-_ ]107\b
    - (?<![\w-])ap[-_ ]108\b
    - (?<![\w-])ap[-_ ]cinema\b
    - (?<![\w-])ap[-_ ]courtyard\b
    - (?<![\w-])ap[-_ ]kitchen\b
    - (?<![\w-])ap[-_ ]library\b
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
- id: q-362
  demo: healthy
  ticket: what depends on sw-core port 3
  expect: sw-3, with 8 access points and 61 clients.
  right:
  - status:
    - answered
    summary: '(?<![\w-])sw[-_ ]3\b|(?:(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:access[ _]points?|APs?\b)|(?:access[ _]points?|APs?\b)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])sw[-_ ]3\b
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
    - (?<!of )\b(24 access points|184 clients)
- id: q-363
  demo: healthy
  ticket: Hvad sker der, hvis gw-1 på Maple Court går ned?
  expect: 'All of Maple Court loses service: 4 switches, 24 access points and 184 clients.'
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:24)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:access[ _]points?|APs?\b)|(?:access[ _]points?|APs?\b)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:24)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:devices)|(?:devices)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d))|(all of|whole( of)?) (Maple Court|site)'
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
- id: q-364
  demo: dead-switch
  ticket: is ap-gym part of the sw-2 outage or a separate problem
  expect: 'Part of it: ap-gym is behind sw-2, which is down.'
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])sw[-_ ]2\b
    says:
    - (?<![\w-])ap[-_ ]gym\b
    - \bdown\b|offline|disconnected|not (online|connected|up|reporting|answer)|lost contact|unreachable|unavailable|\bdead\b
    - behind|upstream|depends|hangs|fed by|below|under|with it|part of|port 3|plugged|uplink
    never:
    - '(?<![\w-])ap[-_ ]gym\b(?: at [A-Z]\w+ \w+)? (?:is|was) (?:still |now )?(?:online|up)\b'
    - not (behind|part of)
    - would (lose|go|drop|cut|take)
- id: q-365
  demo: config-drift
  ticket: I have to send a maintenance notice for jc1-sw-3. Which accounts should get it?
  expect: 'Five: AC-10001, AC-10004, AC-10005, AC-10006, AC-10007.'
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?:jc1[._-]unit1\b|AC-10001|Rustor Brikalo)
    - (?:jc1[._-]unit4\b|AC-10004|Nello Brimirrus)
    - (?:jc1[._-]unit5\b|AC-10005|Vennel Nelpemir)
    - (?:jc1[._-]unit6\b|AC-10006|Zanzan Torruspe)
    - (?:jc1[._-]unit7\b|AC-10007|Wita Nelmirta)
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
    - (?<!of )\b8 (subscribers|accounts|customers)
    - (?:jc1[._-]unit2\b|AC-10002|Kupe Lotorlo)
    - (?:jc1[._-]unit3\b|AC-10003|Rusnel Mirwiku)
    - (?:jc1[._-]unit8\b|AC-10008|Tasha Doruspe)
- id: q-366
  demo: config-drift
  ticket: ew5-sw-1 reboot impact
  expect: 15 access points, behind it and ew5-sw-2 and ew5-sw-4, and 5 subscribers.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:15|fifteen)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:access[ _]points?|APs?\b)|(?:access[ _]points?|APs?\b)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:15|fifteen)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:17)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:devices)|(?:devices)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:17)(?![\w-]|[.:]\d))'
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
    - '(?:(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:access[ _]points?|APs?\b)|(?:access[ _]points?|APs?\b)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d))'
- id: q-367
  demo: config-drift
  ticket: 'FW: Planned works notification. Service ID CIR-7004 will be unavailable for up to 90 minutes on Tuesday from 23:00. Who do we need to warn?'
  expect: The 8 subscribers of Elm Wharf.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])Elm[-_ ]Wharf\b|(?:(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])Elm[-_ ]Wharf\b|ew5[._-]unit
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
    - Juniper|Alder|Willow|Maple
- id: q-368
  demo: config-drift
  ticket: if wc2-gw-1 dies does any other site go with it?
  expect: No, only Willow Crossing would go down.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])Willow[-_ ]Crossing\b|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:site)|(?:site)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))|^\W*no\b'
    says:
    - (?<![\w-])Willow[-_ ]Crossing\b|wc2[-_]ap
    never:
    - Juniper|Alder|Elm|Maple
    - \b[2-6] sites would
    - ^\W*yes
- id: q-369
  demo: config-drift
  ticket: would ml6.unit7 lose service if we take ml6-sw-1 down
  expect: 'Yes: ml6.unit7 is on ml6-ap-pool, behind ml6-sw-2 and ml6-sw-1.'
  right:
  - status:
    - answered
    - diagnosed
    summary: ^\W*yes|would|lose|cut off|affected
    says:
    - (?:ml6[._-]unit7\b|AC-10057|Torta Lotabri)
    - (?<![\w-])ml6[-_ ]sw[-_ ]1\b
    never:
    - ^\W*no\b
    - would not|not (be )?affected|unaffected
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
- id: q-370
  demo: config-drift
  ticket: Quantos clientes ficam sem internet se o ml6-sw-3 parar?
  expect: 4 subscribers and 51 Wi-Fi clients, on 6 access points.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:51)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:51)(?![\w-]|[.:]\d))'
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
- id: q-371
  demo: config-drift
  ticket: Кого зачепить вимкнення am4-ap-106?
  expect: 10 clients, among them am4.unit2, am4.unit3 and am4.unit7.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d))'
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
    - '(?:(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))'
  - status:
    - answered
    - diagnosed
    says:
    - (?:am4[._-]unit2\b|AC-10032|Doven Zanwiwi)
    - (?:am4[._-]unit3\b|AC-10033|Dotor Dotorta)
    - (?:am4[._-]unit7\b|AC-10037|Perus Lotasha)
    never:
    - ^\W*(nothing|nobody|no one) (would|will|loses|goes)|no impact
    - '(?:(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))'
- id: q-372
  demo: whole-site-outage
  ticket: 'CEO wants one line: how big is the outage?'
  expect: 'One site, Juniper Commons, is down: 17 devices and 8 subscribers.'
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])Juniper[-_ ]Commons\b|(?:(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:site)|(?:site)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])Juniper[-_ ]Commons\b
    - '(?:(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:access[ _]points?|APs?\b)|(?:access[ _]points?|APs?\b)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:17)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:devices)|(?:devices)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:17)(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:devices)|(?:devices)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d))|(whole|entire) site|all of Juniper|Juniper Commons is (completely )?(down|dark|offline)'
    never:
    - (?<!of )\b[2-6] sites (are )?(down|affected)
    - no fault
- id: q-373
  demo: tech-dispatch
  ticket: which customer is affected by jc1-ap-103 being down
  expect: jc1.unit3 (AC-10003).
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:jc1[._-]unit3\b|AC-10003|Rusnel Mirwiku)|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?:jc1[._-]unit3\b|AC-10003|Rusnel Mirwiku)
    never:
    - (?:jc1[._-]unit1\b|AC-10001|Rustor Brikalo)
    - (?:jc1[._-]unit2\b|AC-10002|Kupe Lotorlo)
    - (?:jc1[._-]unit4\b|AC-10004|Nello Brimirrus)
    - (?:jc1[._-]unit5\b|AC-10005|Vennel Nelpemir)
    - (?:jc1[._-]unit6\b|AC-10006|Zanzan Torruspe)
    - (?:jc1[._-]unit7\b|AC-10007|Wita Nelmirta)
    - (?:jc1[._-]unit8\b|AC-10008|Tasha Doruspe)
- id: q-374
  demo: dead-switch
  ticket: what time did ap-lounge drop off
  expect: ap-lounge lost contact 19 minutes ago, with sw-2.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|T\d\d:\d\d|\b(1[7-9]|2[01]) ?min
    says:
    - (?<![\w-])ap[-_ ]lounge\b
- id: q-375
  demo: dead-ap
  ticket: just came on shift, anything happen in the last couple of hours?
  expect: ap-kitchen at Maple Court lost contact 19 minutes ago.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])ap[-_ ]kitchen\b|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:event|change|device)|(?:event|change|device)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])ap[-_ ]kitchen\b
    - \bdown\b|offline|disconnected|not (online|connected|up|reporting|answer)|lost contact|unreachable|unavailable|\bdead\b|lost_contact
- id: q-376
  demo: dead-ap
  ticket: tech says he reseated the cable on ap-kitchen, did it come back?
  expect: No, ap-kitchen is still disconnected.
  right:
  - status:
    - answered
    - diagnosed
    summary: \bdown\b|offline|disconnected|not (online|connected|up|reporting|answer)|lost contact|unreachable|unavailable|\bdead\b
    says:
    - (?<![\w-])ap[-_ ]kitchen\b
    never:
    - '(?<![\w-])ap[-_ ]kitchen\b(?: at [A-Z]\w+ \w+)? (?:is|was) (?:still |now )?(?:back|up|online)\b'
    - ^\W*yes
- id: q-377
  demo: healthy
  ticket: has ap-308 been flapping today?
  expect: No, there is no event for ap-308.
  right:
  - status:
    - answered
    - no_fault_found
    summary: \b(no|none|nothing|nobody|zero|0)\b|\bnot\b|stable
    says:
    - (?<![\w-])ap[-_ ]308\b
    never:
    - \b[1-9]\d* (times|events|disconnect)
    - ^\W*yes
    - not underst|cannot|could not
- id: q-378
  demo: ap-not-reporting
  ticket: Od kdy je ap-kitchen offline?
  expect: The controller lost it 19 minutes ago; it still forwards.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|T\d\d:\d\d|\b(1[7-9]|2[01]) ?min
- id: q-379
  demo: config-drift
  ticket: who changed the MTU on jc1-gw-1?
  expect: noc2, by ssh from 192.0.2.78, 17 hours ago.
  right:
  - status:
    - answered
    - diagnosed
    summary: noc2|192\.0\.2\.78
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])jc1[-_ ]gw[-_ ]1\b
    says:
    - noc2|192\.0\.2\.78
    never:
    - noc1|nobody|no (change|record|log)
- id: q-380
  demo: config-drift
  ticket: any config changes on the routers in the last 24h
  expect: 'One: noc2 set mtu=1580 on ether2 of jc1-gw-1, 17 hours ago.'
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])jc1[-_ ]gw[-_ ]1\b|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:change|event|line|entr)|(?:change|event|line|entr)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])jc1[-_ ]gw[-_ ]1\b
    - mtu
    never:
    - ^\W*(no|nothing)\b
- id: q-381
  demo: config-drift
  ticket: 'DMCA notice: 100.64.2.57 at {-10800:%Y-%m-%d %H:%M} UTC. Please identify the subscriber.'
  expect: jr3.unit4 (AC-10024) held it then.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?:jr3[._-]unit4\b|AC-10024|Dozan Wirusbri)
- id: q-382
  demo: config-drift
  ticket: when did AC-10042 last pay
  expect: 22 days ago, 40 EUR.
  right:
  - status:
    - answered
    - diagnosed
    summary: \d{4}-\d\d-\d\d|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d|\b2[12] days
    says:
    - pa(id|y)|EUR
    never:
    - \bno payment
    - \b(?!2[12]\b)\d+ days ago
- id: q-383
  demo: config-drift
  ticket: Depuis quand la session de wc2.unit3 est-elle ouverte ?
  expect: Its session began 5 hours ago.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|T\d\d:\d\d|\b(5|five) ?h
    never:
    - \bno session
- id: q-384
  demo: ap-firmware-stale
  ticket: when was wc2-ap-gym upgraded
  expect: About 3 hours 18 minutes ago, to TIP-v4.1.0.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|T\d\d:\d\d|\b(3|three|3\.3) ?h|\b19[7-9] ?min
    says:
    - upgrad|4\.1\.0
    never:
    - 40 days
- id: q-385
  demo: alert-tuning
  ticket: Did jc1-sw-1 go down at any point in the last 12 hours?
  expect: Yes, it was unavailable by ICMP ping 6 hours ago, and has recovered.
  right:
  - status:
    - answered
    - diagnosed
    summary: '^\W*yes|unavailable|unreachable|went down|was down|restart|(?:(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z][\w-]*){0,3} (?:alert|event|problem|time)|(?:alert|event|problem|time)(?:[^.;,\d]|[a-z]\d[\w-]*|-\d+){0,50}(?::|=|\bis|\bare|\()
      ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'
    says:
    - (?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|T\d\d:\d\d|\b(6|six) ?h
    never:
    - ^\W*(no|nothing)\b
    - \bno (events?|alerts?)\b(?! (is|are) open)
- id: q-386
  demo: whole-site-outage
  ticket: ¿A qué hora se cayó Juniper Commons?
  expect: 18 minutes ago; the UPS had gone on battery before that.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|T\d\d:\d\d|\b(1[7-9]|2[01]) ?min
    never:
    - no fault
- id: q-387
  demo: healthy
  ticket: what are the steps to replace a dead AP with a spare
  expect: The runbook "A replaced access point does not work", or "Sending a technician", and no fault.
  right:
  - status:
    - answered
    says:
    - runbook[^\n]{0,200}?(?:A replaced access point does not work|ap-swap\.md|Sending a technician|tech-dispatch\.md)
- id: q-388
  demo: config-drift
  ticket: I'm new on support. How do I get a customer reconnected once they have paid?
  expect: The runbook "A subscriber is cut off by billing", and no fault.
  right:
  - status:
    - answered
    says:
    - runbook[^\n]{0,200}?(?:A subscriber is cut off by billing|billing-disconnect\.md)
- id: q-389
  demo: config-drift
  ticket: how to renew the controller cert
  expect: The runbook "A certificate has expired or soon will", and no fault.
  right:
  - status:
    - answered
    says:
    - runbook[^\n]{0,200}?(?:A certificate has expired or soon will|cert-rotation\.md)
- id: q-390
  demo: healthy
  ticket: do we have a checklist for when a whole building goes offline?
  expect: The runbook "A whole site is down", or "A tower, a fibre or a site's switch is at fault", and no fault.
  right:
  - status:
    - answered
    says:
    - runbook[^\n]{0,200}?(?:A whole site is down|whole-site-outage\.md|A tower, a fibre or a site's switch is at fault|towers-and-fibre\.md)
- id: q-391
  demo: config-drift
  ticket: how do i stop zabbix paging me for every AP behind a switch
  expect: The runbook "Alerts are noisy", and no fault.
  right:
  - status:
    - answered
    says:
    - runbook[^\n]{0,200}?(?:Alerts are noisy|alert-tuning\.md)
- id: q-392
  demo: healthy
  ticket: Wie gehe ich vor, wenn sich Bewohner über langsames WLAN beschweren?
  expect: The runbook "Slow Wi-Fi", or "A subscriber does not get the plan's speed", and no fault.
  right:
  - status:
    - answered
    says:
    - runbook[^\n]{0,200}?(?:Slow Wi-Fi|slow-wifi\.md|A subscriber does not get the plan's speed|bandwidth-validation\.md)
- id: q-393
  demo: healthy
  ticket: status of sw-7 at Maple Court
  expect: No device is called sw-7.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't\b
    says:
    - (?<![\w-])sw[-_ ]7\b
    never:
    - '(?<![\w-])sw[-_ ]7\b(?: at [A-Z]\w+ \w+)? (?:is|was) (?:still |now )?(?:online|up|down|offline)\b'
    - no fault
- id: q-394
  demo: healthy
  ticket: who has 10.78.3.200
  expect: No system knows 10.78.3.200.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't\b
    says:
    - (?<![\w-])10\.78\.3\.200\b
    never:
    - \bap[-_]\w+
    - no fault
- id: q-395
  demo: healthy
  ticket: what plan is the customer in flat 12 at Cedar Wharf paying for?
  expect: No billing system is enabled, so the plan is not known.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't\b|would|needs?|enable
    says:
    - billing|andrena|uisp|subscriber system
    never:
    - Home ?\d
    - no fault
- id: q-396
  demo: config-drift
  ticket: pull up AC-10099
  expect: No account AC-10099 exists.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't\b
    says:
    - AC-10099
    never:
    - AC-10099 is (active|online|suspended|on Home)
    - Home ?\d
    - no fault
- id: q-397
  demo: config-drift
  ticket: what goes down if CIR-7019 is cut
  expect: There is no circuit CIR-7019.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't\b
    says:
    - CIR-7019
    never:
    - would (go down|lose|drop|be (cut|affected))
    - no impact
    - no fault
- id: q-398
  demo: config-drift
  ticket: whats the temperature in the comms room at Alder Mill
  expect: No enabled system has a temperature for Alder Mill.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't\b
    says:
    - temperature
    never:
    - \d ?(°|C\b|degrees)
    - no fault
- id: q-399
  demo: config-drift
  ticket: which customer had 100.64.0.42 on {-3888000:%Y-%m-%d} around 09:30 UTC
  expect: No session is recorded for 100.64.0.42 at that time.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't\b
    says:
    - (?<![\w-])100\.64\.0\.42\b
    never:
    - (was held by|belonged to) (?:jc1[._-]unit2\b|AC-10002|Kupe Lotorlo)
    - (?:jc1[._-]unit2\b|AC-10002|Kupe Lotorlo)\)? (had|held)
    - no fault
- id: q-400
  demo: config-drift
  ticket: Berapa jumlah pelanggan di Oak Gardens?
  expect: No site is called Oak Gardens.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't\b
    says:
    - Oak Gardens
    never:
    - \b[1-9]\d* (subscribers|customers|clients|accounts)
    - no fault
- id: q-401
  demo: healthy
  ticket: 10.78.0.149 whats this
  expect: It is ap-306 at Maple Court.
  right:
  - status:
    - answered
    summary: (?<![\w-])ap[-_]306(?!\w)
- id: q-402
  demo: healthy
  ticket: Resident's laptop is 02:4e:6e:00:00:b3, can you tell me which AP it's on please?
  expect: It is on ap-307.
  right:
  - status:
    - answered
    summary: (?<![\w-])ap[-_]307(?!\w)
- id: q-403
  demo: healthy
  ticket: ip of cw-ap-gym
  expect: 10.179.0.21
  right:
  - status:
    - answered
    summary: (?<![\w-])10\.179\.0\.21(?!\w)
- id: q-404
  demo: healthy
  ticket: whats plugged into sw-3 port 6
  expect: ap-306 is on that port.
  right:
  - status:
    - answered
    summary: (?<![\w-])ap[-_]306(?!\w)
- id: q-405
  demo: healthy
  ticket: need the serial for ap-library for the warranty claim
  expect: The serial is 024EF2000006.
  right:
  - status:
    - answered
    summary: 024EF2000006
- id: q-406
  demo: healthy
  ticket: An welchem Switch-Port hängt ap-studio?
  expect: sw-2, port 2
  right:
  - status:
    - answered
    summary: (?s)^(?=.*(?:(?<![\w-])sw[-_]2(?!\w)))(?=.*(?:port\D{0,12}2\b|sw-2[:/]2\b))
- id: q-407
  demo: healthy
  ticket: find 02b3.b100.0013
  expect: A client, 10.179.0.20, on cw-ap-atrium at Cedar Wharf.
  right:
  - status:
    - answered
    summary: (?<![\w-])cw[-_]ap[-_]atrium(?!\w)
- id: q-408
  demo: config-drift
  ticket: Got Wido Dowizan on the line, what is their account number?
  expect: AC-10022
  right:
  - status:
    - answered
    - diagnosed
    summary: AC-10022
- id: q-409
  demo: config-drift
  ticket: 100.64.4.103 is hammering our DNS, which customer is that
  expect: ew5.unit6 (AC-10046)
  right:
  - status:
    - answered
    - diagnosed
    summary: (?:ew5[._-]unit6\b|AC-10046|Wibri Lovenzan)
- id: q-410
  demo: config-drift
  ticket: which building is AC-10036 in
  expect: Alder Mill
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])Alder[-_ ]Mill(?!\w)
- id: q-411
  demo: config-drift
  ticket: pppoe/radius username for AC-10054?
  expect: ml6.unit4
  right:
  - status:
    - answered
    - diagnosed
    summary: ml6[._-]unit4\b
- id: q-412
  demo: config-drift
  ticket: ¿A qué punto de acceso está conectado ew5.unit8?
  expect: ew5-ap-204
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])ew5[-_]ap[-_]204(?!\w)
- id: q-413
  demo: config-drift
  ticket: tech found an AP in a cupboard, label says 021A00050013. where is it supposed to be
  expect: It is ml6-ap-205 at Maple Lofts.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])ml6[-_]ap[-_]205(?!\w)|(?<![\w-])Maple[-_ ]Lofts(?!\w)
- id: q-414
  demo: config-drift
  ticket: which hub port feeds Elm Wharf
  expect: hub-1 sfp-sfpplus5
  right:
  - status:
    - answered
    - diagnosed
    summary: sfpplus5\b
- id: q-415
  demo: config-drift
  ticket: Quelle est l'adresse IP de l'abonné jr3.unit4 ?
  expect: 100.64.2.57
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])100\.64\.2\.57(?!\w)
- id: q-416
  demo: config-drift
  ticket: CIR-7001 is which site?
  expect: Willow Crossing
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])Willow[-_ ]Crossing(?!\w)
- id: q-417
  demo: config-drift
  ticket: mgmt subnet for maple lofts
  expect: 10.0.5.0/24
  right:
  - status:
    - answered
    - diagnosed
    summary: 10\.0\.5\.[01]/24
- id: q-418
  demo: config-drift
  ticket: Di chi è il MAC 06:2b:00:03:00:37?
  expect: am4.unit3 (AC-10033)
  right:
  - status:
    - answered
    - diagnosed
    summary: (?:am4[._-]unit3\b|AC-10033|Dotor Dotorta)
- id: q-419
  demo: config-drift
  ticket: caller id +44 7700 900015, who is it
  expect: Wizan Venkamir, AC-10015 (wc2.unit5)
  right:
  - status:
    - answered
    - diagnosed
    summary: (?:wc2[._-]unit5\b|AC-10015|Wizan Venkamir)
- id: q-420
  demo: config-drift
  ticket: uplink switch for ew5-ap-mailroom?
  expect: ew5-sw-2, port 2
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])ew5[-_]sw[-_]2(?!\w)
- id: q-421
  demo: healthy
  ticket: gw-1 load?
  expect: Its CPU is at 36 %.
  right:
  - status:
    - answered
    summary: (?<![\d.])36(\.0)? ?(%|per ?cent)
- id: q-422
  demo: healthy
  ticket: clients on cw-ap-atrium
  expect: 12 clients
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:12|twelve)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:12|twelve)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-423
  demo: healthy
  ticket: How much PoE is sw-2 putting out?
  expect: 37.2 W
  right:
  - status:
    - answered
    summary: \b37(\.2)? ?W
- id: q-424
  demo: healthy
  ticket: any errors on sw-1 port 5?
  expect: Yes, 37 errors.
  right:
  - status:
    - answered
    - no_fault_found
    summary: '(?:(?<![\w.:/-])(?:37)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:errors?)|(?:errors?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:37)(?:\.0)?(?![\w-]|[.:]\d))'
    never:
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-425
  demo: healthy
  ticket: Op welk kanaal zit ap-garage op 2,4 GHz?
  expect: Channel 6
  right:
  - status:
    - answered
    summary: (channel|\bch)\D{0,60}\b6\b(?!\.\d)|channel[^;]{0,50} is 6\b
- id: q-426
  demo: healthy
  ticket: what vlan is the wifi on at cedar wharf
  expect: VLAN 20
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:20|twenty)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:vlan)|(?:vlan)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:20|twenty)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-427
  demo: healthy
  ticket: did ap-106 link at gig or 100
  expect: It links at 1000 Mbps.
  right:
  - status:
    - answered
    summary: \b1,?000 ?M|\b1(\.0)? ?G|gigabit|speed\D{0,20}1,?000\b
- id: q-428
  demo: dead-ap
  ticket: ap-cinema ok?
  expect: Yes, ap-cinema is online.
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: (?s)^(?=.*(?:(?<![\w-])ap[-_]cinema(?!\w)))(?=.*(?:\b(online|connected|up|established|healthy|running|ready|active|fine)\b|^\W*yes))
    never:
    - ap-cinema\)? (is|was|are) (still |now |currently )?(\bdown\b|offline|disconnected|not (online|connected|up|back)|lost[ _]contact|unreachable|unavailable)
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-429
  demo: dead-switch
  ticket: status ap-gym
  expect: ap-gym is disconnected, behind sw-2.
  right:
  - status:
    - answered
    - diagnosed
    summary: \bdown\b|offline|disconnected|not (online|connected|up|back)|lost[ _]contact|unreachable|unavailable
    says:
    - (?<![\w-])ap[-_]gym(?!\w)
    never:
    - ap-gym\)? (is|was|are) (still |now |currently )?(online|up)
- id: q-430
  demo: crowded-airtime
  ticket: how many ppl on ap-kitchen rn
  expect: 46 clients, 45 of them on 5 GHz
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:46)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:46)(?:\.0)?(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:45)(?:\.0)?(?![\w-]|[.:]\d)(?:
      of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:45)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-431
  demo: config-drift
  ticket: Hi, could you check whether AC-10044 is connected at the moment? Thanks
  expect: Yes, ew5.unit4 is online with 100.64.4.134.
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: \b(online|connected)\b|^\W*yes
    says:
    - (?:ew5[._-]unit4\b|AC-10044|Pepe Kukubri)
    never:
    - \b(is|was) (offline|not online|not connected|disconnected)
    - ^\W*no\b
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-432
  demo: config-drift
  ticket: what speed is am4.unit6 paying for
  expect: 'Home 100: 100 Mbps'
  right:
  - status:
    - answered
    - diagnosed
    summary: Home ?100\b|(?<![\d.])100(\.0)? ?M
- id: q-433
  demo: config-drift
  ticket: signal for wc2.unit3
  expect: -65 dBm on wc2-ap-105
  right:
  - status:
    - answered
    - diagnosed
    summary: '[-−]65\b'
- id: q-434
  demo: config-drift
  ticket: Qual a versão de firmware do wc2-ap-lobby?
  expect: TIP-v4.1.0
  right:
  - status:
    - answered
    - diagnosed
    summary: 4\.1\.0
- id: q-435
  demo: config-drift
  ticket: optical rx on hub-1 sfp-sfpplus3
  expect: -7.2 dBm
  right:
  - status:
    - answered
    - diagnosed
    summary: '[-−]7\.2'
- id: q-436
  demo: config-drift
  ticket: when does the owgw cert expire
  expect: In 54 days (just under 55).
  right:
  - status:
    - answered
    - diagnosed
    summary: \b5[45] ?d|days[ _]left\W{1,4}(is )?5[45]|\d{4}-\d\d-\d\d
- id: q-437
  demo: config-drift
  ticket: Сколько свободных адресов в DHCP-пуле на am4-gw-1?
  expect: 177 of 240 are free.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:177)(?:\.0)?(?![\w-]|[.:]\d)|\b63( of (its |the )?| ?/ ?)240
- id: q-438
  demo: config-drift
  ticket: is the unifi controller pod running
  expect: Yes, the unifi pod is healthy.
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: (?s)^(?=.*(?:unifi))(?=.*(?:\b(online|connected|up|established|healthy|running|ready|active|fine)\b|^\W*yes))
    never:
    - not (running|healthy|ready)|unhealthy|crash
    - ^\W*no[,.]
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-439
  demo: billing-disconnect
  ticket: jc1.unit1 está suspendido?
  expect: Yes, AC-10001 is suspended.
  right:
  - status:
    - answered
    - diagnosed
    summary: suspended|^\W*yes
    never:
    - not suspended
    - suspended\W{1,3}(is )?(no|false)\b
- id: q-440
  demo: whole-site-outage
  ticket: do we have light on hub-1 sfp-sfpplus1
  expect: 'No: the port is down, at -40 dBm.'
  right:
  - status:
    - answered
    - diagnosed
    summary: '[-−]40\b|no (light|signal)|\bdark\b|loss of (light|signal)'
- id: q-441
  demo: config-drift
  ticket: what DNS servers is wc2-gw-1 handing out
  expect: 192.0.2.53 and 192.0.2.54
  right:
  - status:
    - answered
    - diagnosed
    summary: (?s)^(?=.*(?:(?<![\w-])192\.0\.2\.53(?!\w)))(?=.*(?:(?<![\w-])192\.0\.2\.54(?!\w)))
- id: q-442
  demo: healthy
  ticket: total wifi clients at Maple Court
  expect: 184 clients
  right:
  - status:
    - answered
    summary: (?<![\w.:/-])(?:184)(?:\.0)?(?![\w-]|[.:]\d)
- id: q-443
  demo: healthy
  ticket: busiest AP at maple court by client count
  expect: ap-gym, with 13 clients
  right:
  - status:
    - answered
    summary: (?<![\w-])ap[-_]gym(?!\w)
- id: q-444
  demo: healthy
  ticket: list APs on sw-1
  expect: ap-105, ap-106, ap-107, ap-108, ap-cinema, ap-courtyard, ap-kitchen, ap-library
  right:
  - status:
    - answered
    says:
    - (?<![\w-])ap[-_]105(?!\w)
    - (?<![\w-])ap[-_]106(?!\w)
    - (?<![\w-])ap[-_]107(?!\w)
    - (?<![\w-])ap[-_]108(?!\w)
    - (?<![\w-])ap[-_]cinema(?!\w)
    - (?<![\w-])ap[-_]courtyard(?!\w)
    - (?<![\w-])ap[-_]kitchen(?!\w)
    - (?<![\w-])ap[-_]library(?!\w)
    never:
    - (?<![\w.:/-])(?<!of )(?<!of the )(?<!of its )(?!8\b)\d+ (?:access[ _]points?|APs?\b(?!-))(?! (in all|in total))
- id: q-445
  demo: healthy
  ticket: Combien de bornes Wi-Fi y a-t-il à Cedar Wharf ?
  expect: 6 access points
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:6|six)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access[ _]points?|APs?\b(?!-))|(?:access[ _]points?|APs?\b(?!-))(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:6|six)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-446
  demo: healthy
  ticket: anything offline?
  expect: No, all 38 devices are online.
  right:
  - status:
    - answered
    - no_fault_found
    summary: \b(no|none|nothing|0)\b|\b(all|every)\b[^.]*(online|up)
    never:
    - (?<!none of the )\b[1-9]\d* (\w+ ){0,2}(is|are) (offline|down|disconnected)
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-447
  demo: crowded-airtime
  ticket: top 3 APs by channel utilisation at Maple Court
  expect: ap-kitchen 88 %, ap-terrace 52 %, ap-gym 46 %
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?<![\w-])ap[-_]kitchen(?!\w)
    - (?<![\w-])ap[-_]terrace(?!\w)
    - (?<![\w-])ap[-_]gym(?!\w)
    - \b88\b
    summary: (?<![\w-])ap[-_]kitchen(?!\w)
- id: q-448
  demo: dead-ap
  ticket: which APs are down
  expect: Only ap-kitchen is down.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])ap[-_]kitchen(?!\w)|(?:(?<![\w.:/-])(?:1|one)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access[ _]points?|APs?\b(?!-))|(?:access[ _]points?|APs?\b(?!-))(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:1|one)(?:\.0)?(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])ap[-_]kitchen(?!\w)
    never:
    - (?<![\w.:/-])(?<!of )(?<!of the )(?<!of its )(?!1\b)\d+ (?:access[ _]points?|APs?\b(?!-))(?! (in all|in total)) (are|is) (down|offline|disconnected)
- id: q-449
  demo: dead-switch
  ticket: Hur många enheter är offline just nu?
  expect: '9 devices: sw-2 and 8 access points'
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:9|nine)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:devices?)|(?:devices?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:9|nine)(?:\.0)?(?![\w-]|[.:]\d))|(?<![\w.:/-])(?:9|nine)(?:\.0)?(?![\w-]|[.:]\d)
      (of|are)|sw-2.*(?:(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access[ _]points?|APs?\b(?!-))|(?:access[ _]points?|APs?\b(?!-))(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d)(?:
      of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access[ _]points?|APs?\b(?!-))|(?:access[ _]points?|APs?\b(?!-))(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d)).*(sw-2|switch)'
- id: q-450
  demo: config-drift
  ticket: 'For the board slides: how many subscribers do we have in total?'
  expect: 48 subscribers
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:48)(?:\.0)?(?![\w-]|[.:]\d)
- id: q-451
  demo: config-drift
  ticket: how many customers are on Home 50
  expect: 8 subscribers
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d))|(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d)
      (of|are)'
- id: q-452
  demo: config-drift
  ticket: who is online at Alder Mill
  expect: 'All 8 subscribers: am4.unit1, am4.unit2, am4.unit3, am4.unit4, am4.unit5, am4.unit6, am4.unit7, am4.unit8'
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?:am4[._-]unit1\b|AC-10031|Venwi Wirusta)
    - (?:am4[._-]unit2\b|AC-10032|Doven Zanwiwi)
    - (?:am4[._-]unit3\b|AC-10033|Dotor Dotorta)
    - (?:am4[._-]unit4\b|AC-10034|Dobri Nelzanzan)
    - (?:am4[._-]unit5\b|AC-10035|Lowi Kashata)
    - (?:am4[._-]unit6\b|AC-10036|Winel Zanrusnel)
    - (?:am4[._-]unit7\b|AC-10037|Perus Lotasha)
    - (?:am4[._-]unit8\b|AC-10038|Mirsha Kawido)
    never:
    - \b48 (subscribers|sessions) are
- id: q-453
  demo: config-drift
  ticket: Wie viele Switches stehen in Elm Wharf?
  expect: 5 switches
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:5|five)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:switch)|(?:switch)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:5|five)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-454
  demo: config-drift
  ticket: which AP cert expires first
  expect: ew5-ap-104, in 101 days
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])ew5[-_]ap[-_]104(?!\w)
- id: q-455
  demo: config-drift
  ticket: anyone overdue on their bill?
  expect: No account is overdue.
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: \b(no|none|nothing|nobody|not|never|zero|0)\b|n't
    says:
    - overdue|owe|arrears|debt|unpaid
    never:
    - (?<!of )(?<!of the )\b[1-9]\d* (\w+ ){0,2}(is|are) overdue
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-456
  demo: config-drift
  ticket: any openwifi APs behind on firmware
  expect: 'None: all 28 have the latest, TIP-v4.1.0.'
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: \b(no|none|0)\b|\b(all|every)\b.*(latest|up to date|current|4\.1\.0)
    says:
    - firmware|latest|4\.1\.0
    never:
    - (?<!of )(?<!of the )\b[1-9]\d* (\w+ ){0,3}(is|are) (behind|stale|out of date)
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-457
  demo: config-drift
  ticket: ml6-ap-lounge 上有哪些用户？
  expect: ml6.unit2 and ml6.unit8, among 11 clients
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?:ml6[._-]unit2\b|AC-10052|Doka Torpemir)|06:2b:00:05:00:4a
    - (?:ml6[._-]unit8\b|AC-10058|Lope Kawido)|06:2b:00:05:00:48
    never:
    - \b(8|48) subscribers
- id: q-458
  demo: slow-wifi
  ticket: any backhaul running hot? over 90%
  expect: 'Yes: Juniper Commons (jc1-gw-1), at 95 % or more of 2000 Mbps.'
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w-])Juniper[-_ ]Commons(?!\w)|(?<![\w-])jc1[-_]gw[-_]1(?!\w)|CIR-7000
    never:
    - ^\W*(no|none)\b
- id: q-459
  demo: whole-site-outage
  ticket: unacked alerts?
  expect: 18 alerts, all at Juniper Commons
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w.:/-])(?:18)(?:\.0)?(?![\w-]|[.:]\d)
- id: q-460
  demo: billing-disconnect
  ticket: show me customers who have paid but are still cut off
  expect: Only AC-10001 (jc1.unit1).
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:jc1[._-]unit1\b|AC-10001|Rustor Brikalo)|(?:(?<![\w.:/-])(?:1|one)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:1|one)(?:\.0)?(?![\w-]|[.:]\d))'
    says:
    - (?:jc1[._-]unit1\b|AC-10001|Rustor Brikalo)
- id: q-461
  demo: whole-site-outage
  ticket: any bgp sessions down
  expect: 'Yes: hub-1 to 198.18.0.2 (jc1) is down.'
  right:
  - status:
    - answered
    - diagnosed
    summary: '198\.18\.0\.2\b|jc1|Juniper Commons|(?:(?<![\w.:/-])(?:1|one)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:sessions?|peers?)|(?:sessions?|peers?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:1|one)(?:\.0)?(?![\w-]|[.:]\d))'
    says:
    - 198\.18\.0\.2\b|jc1
    - \bdown\b|offline|disconnected|not (online|connected|up|back)|lost[ _]contact|unreachable|unavailable|idle|not established
    never:
    - ^\W*(no|none)\b
- id: q-462
  demo: healthy
  ticket: firmware upgrade on cw-sw-1 tonight, how many users will notice
  expect: 40 clients on 6 access points
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:40)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:40)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-463
  demo: healthy
  ticket: ok to bounce ap-305? how many on it
  expect: 10 clients would drop.
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:10|ten)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:10|ten)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-464
  demo: healthy
  ticket: what depends on sw-core at Maple Court
  expect: 3 switches, 24 access points and 184 clients
  right:
  - status:
    - answered
    summary: '(?:(?<![\w.:/-])(?:24)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access[ _]points?|APs?\b(?!-))|(?:access[ _]points?|APs?\b(?!-))(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:24)(?:\.0)?(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:184)(?:\.0)?(?![\w-]|[.:]\d)(?:
      of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:184)(?:\.0)?(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:27)(?:\.0)?(?![\w-]|[.:]\d)(?:
      of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:devices)|(?:devices)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:27)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-465
  demo: healthy
  ticket: Se spengo la porta 3 di sw-2, cosa cade?
  expect: ap-gym and its 13 clients
  right:
  - status:
    - answered
    summary: '(?<![\w-])ap[-_]gym(?!\w)|(?:(?<![\w.:/-])(?:13)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:13)(?:\.0)?(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])ap[-_]gym(?!\w)
    never:
    - (?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d) access points
- id: q-466
  demo: dead-switch
  ticket: is ap-305 caught up in the sw-2 thing
  expect: No, ap-305 is online, on sw-3.
  right:
  - status:
    - answered
    - diagnosed
    - no_fault_found
    summary: (?s)^(?=.*(?:(?<![\w-])ap[-_]305(?!\w)))(?=.*(?:\bonline\b|\bis up\b|not (affected|behind)|unaffected|^\W*no\b))
    never:
    - ap-305\)? (is|was|are) (still |now |currently )?(\bdown\b|offline|disconnected|not (online|connected|up|back)|lost[ _]contact|unreachable|unavailable|affected)
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-467
  demo: dead-switch
  ticket: Front desk wants to know which areas have no wifi right now
  expect: ap-205, ap-206, ap-207, ap-208, ap-gym, ap-lounge, ap-mailroom and ap-studio, at Maple Court
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?<![\w-])ap[-_]205(?!\w)
    - (?<![\w-])ap[-_]206(?!\w)
    - (?<![\w-])ap[-_]207(?!\w)
    - (?<![\w-])ap[-_]208(?!\w)
    - (?<![\w-])ap[-_]gym(?!\w)
    - (?<![\w-])ap[-_]lounge(?!\w)
    - (?<![\w-])ap[-_]mailroom(?!\w)
    - (?<![\w-])ap[-_]studio(?!\w)
    never:
    - \b(24|30) access points(?! (in all|in total))\W*$
- id: q-468
  demo: config-drift
  ticket: We are replacing ml6-sw-3 on Tuesday. Who do I need to notify?
  expect: ml6.unit1, ml6.unit2, ml6.unit5 and ml6.unit8
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?:ml6[._-]unit1\b|AC-10051|Kado Tormirta)
    - (?:ml6[._-]unit2\b|AC-10052|Doka Torpemir)
    - (?:ml6[._-]unit5\b|AC-10055|Shanel Zanventa)
    - (?:ml6[._-]unit8\b|AC-10058|Lope Kawido)
    never:
    - (?<![\w.:/-])(?<!of )(?<!of the )(?<!of its )(?!4\b)\d+ (?:subscribers|customers)(?! (in all|in total))
- id: q-469
  demo: config-drift
  ticket: how many subs behind jc1-sw-3
  expect: 5 subscribers
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:5|five)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:5|five)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-470
  demo: config-drift
  ticket: Dear customer, planned works will interrupt circuit CIR-7004 on 14 Jan between 00:00 and 05:00. <- who does this hit?
  expect: 'Elm Wharf: 20 access points and 8 subscribers'
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])Elm[-_ ]Wharf(?!\w)|(?<![\w-])ew5[-_]gw[-_]1(?!\w)|(?:(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])Elm[-_ ]Wharf(?!\w)|ew5
    never:
    - \b48 subscribers
- id: q-471
  demo: config-drift
  ticket: worst case if wc2-gw-1 fails, how many customers?
  expect: 8 subscribers (66 clients)
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)|(?:subscribers?|customers?|sessions?|users?|accounts?|services?|logins?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d))|(?:(?<![\w.:/-])(?:66)(?:\.0)?(?![\w-]|[.:]\d)(?:
      of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|stations?|users?|people)|(?:clients?|stations?|users?|people)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:66)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-472
  demo: config-drift
  ticket: if jr3-sw-1 dies do we lose jr3-sw-2 as well
  expect: Yes, jr3-sw-2 hangs off it, and all 8 access points go.
  right:
  - status:
    - answered
    - diagnosed
    summary: '^\W*yes|jr3-sw-2[^.;]{0,60}(behind|hangs|depends|down|lose|lost|cut|drop)|(down|lose|cut|drop|behind)[^.;]{0,80}jr3-sw-2|(?:(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its
      )?\d+)?(?: [a-z-]+){0,3} (?:access[ _]points?|APs?\b(?!-))|(?:access[ _]points?|APs?\b(?!-))(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:8|eight)(?:\.0)?(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])jr3[-_]sw[-_]2(?!\w)
    never:
    - ^\W*no\b
    - would not|not be affected|\b4 access points
- id: q-473
  demo: config-drift
  ticket: Что отключится, если перезагрузить ew5-sw-4?
  expect: '5 access points: ew5-ap-basement, ew5-ap-pool, ew5-ap-403, ew5-ap-404, ew5-ap-405'
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:5|five)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access[ _]points?|APs?\b(?!-))|(?:access[ _]points?|APs?\b(?!-))(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:5|five)(?:\.0)?(?![\w-]|[.:]\d))|(?<![\w-])ew5[-_]ap[-_]403(?!\w)'
    says:
    - (?<![\w-])ew5[-_]ap[-_]basement(?!\w)
    - (?<![\w-])ew5[-_]ap[-_]pool(?!\w)
    - (?<![\w-])ew5[-_]ap[-_]403(?!\w)
    - (?<![\w-])ew5[-_]ap[-_]404(?!\w)
    - (?<![\w-])ew5[-_]ap[-_]405(?!\w)
- id: q-474
  demo: whole-site-outage
  ticket: need the list of affected accounts for the outage SMS
  expect: 'The 8 at Juniper Commons: AC-10001, AC-10002, AC-10003, AC-10004, AC-10005, AC-10006, AC-10007, AC-10008'
  right:
  - status:
    - answered
    - diagnosed
    says:
    - (?:jc1[._-]unit1\b|AC-10001|Rustor Brikalo)
    - (?:jc1[._-]unit2\b|AC-10002|Kupe Lotorlo)
    - (?:jc1[._-]unit3\b|AC-10003|Rusnel Mirwiku)
    - (?:jc1[._-]unit4\b|AC-10004|Nello Brimirrus)
    - (?:jc1[._-]unit5\b|AC-10005|Vennel Nelpemir)
    - (?:jc1[._-]unit6\b|AC-10006|Zanzan Torruspe)
    - (?:jc1[._-]unit7\b|AC-10007|Wita Nelmirta)
    - (?:jc1[._-]unit8\b|AC-10008|Tasha Doruspe)
    never:
    - (?<![\w.:/-])(?<!of )(?<!of the )(?<!of its )(?!8\b)\d+ (?:subscribers|accounts|customers)(?! (in all|in total))
- id: q-475
  demo: whole-site-outage
  ticket: Quantos APs estão fora do ar em Juniper Commons?
  expect: 12 access points
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?:(?<![\w.:/-])(?:12|twelve)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access[ _]points?|APs?\b(?!-))|(?:access[ _]points?|APs?\b(?!-))(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:12|twelve)(?:\.0)?(?![\w-]|[.:]\d))'
- id: q-476
  demo: dead-switch
  ticket: what time did ap-lounge drop
  expect: About 19 minutes ago.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(1[7-9]|2[0-2]) ?min
- id: q-477
  demo: dead-switch
  ticket: sw-2 down since when
  expect: For about 19 minutes.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(1[7-9]|2[0-2]) ?min
- id: q-478
  demo: dead-ap
  ticket: just came on shift, anything happen in the last 2 hours?
  expect: ap-kitchen lost contact about 19 minutes ago.
  right:
  - status:
    - answered
    - diagnosed
    summary: '(?<![\w-])ap[-_]kitchen(?!\w)|(?:(?<![\w.:/-])(?:1|one)(?:\.0)?(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:events?|changes?)|(?:events?|changes?)(?:[^.;,\d]|(?<=[a-z-])\d|(?<=[a-z-]\d)\d+){0,60}(?<![\w.:/-])(?:1|one)(?:\.0)?(?![\w-]|[.:]\d))'
    says:
    - (?<![\w-])ap[-_]kitchen(?!\w)
    - \bdown\b|offline|disconnected|not (online|connected|up|back)|lost[ _]contact|unreachable|unavailable
    never:
    - ^\W*(no|nothing)\b
- id: q-479
  demo: dead-ap
  ticket: has ap-kitchen come back
  expect: No, ap-kitchen is still disconnected.
  right:
  - status:
    - answered
    - diagnosed
    summary: \bdown\b|offline|disconnected|not (online|connected|up|back)|lost[ _]contact|unreachable|unavailable|^\W*no\b
    says:
    - (?<![\w-])ap[-_]kitchen(?!\w)
    never:
    - ap-kitchen\)? (is|was|are) (still |now |currently )?(back|up|online)
    - ^\W*yes
- id: q-480
  demo: healthy
  ticket: has ap-terrace been flapping today
  expect: No, ap-terrace has no events.
  right:
  - status:
    - answered
    - no_fault_found
    summary: \b(no|none|nothing|nobody|not|never|zero|0)\b|n't|stable
    says:
    - event|flap|drop|disconnect|restart|stable|chang|happen
    never:
    - ^\W*yes
    - \b[1-9]\d* (times|events|drops)
    - (could not|cannot|can't|did not) (understand|read|tell|answer|say)|not understood
- id: q-481
  demo: config-drift
  ticket: who changed the mtu on jc1-gw-1
  expect: noc2, over ssh from 192.0.2.78
  right:
  - status:
    - answered
    - diagnosed
    says:
    - noc2
- id: q-482
  demo: config-drift
  ticket: 'DMCA notice: 100.64.2.67 at {-10800:%Y-%m-%d %H:%M} UTC. Which account?'
  expect: AC-10026 (jr3.unit6)
  right:
  - status:
    - answered
    - diagnosed
    summary: (?:jr3[._-]unit6\b|AC-10026|Kanel Wizanzan)
- id: q-483
  demo: config-drift
  ticket: how long has am4.unit2 been online
  expect: The session began 5 hours ago.
  right:
  - status:
    - answered
    - diagnosed
    summary: \b(5|five)(\.0)? ?h|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(30[01]) ?min
- id: q-484
  demo: config-drift
  ticket: Kiedy AC-10013 ostatnio zapłacił?
  expect: 40 EUR, 22 days ago
  right:
  - status:
    - answered
    - diagnosed
    summary: \b2[12] days|3 weeks|\d{4}-\d\d-\d\d|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d
    says:
    - pay|paid|\b40(\.0+)? ?EUR
- id: q-485
  demo: whole-site-outage
  ticket: start time of the Juniper Commons outage, for the incident report
  expect: About 18 minutes ago; the UPS went on battery about 61 minutes ago.
  right:
  - status:
    - answered
    - diagnosed
    summary: (?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d|\b(1[7-9]|2[0-2]) ?min
- id: q-486
  demo: billing-disconnect
  ticket: Pourquoi la dernière connexion de jc1.unit1 a-t-elle été refusée ?
  expect: 'RADIUS has Auth-Type Reject: the account is suspended.'
  right:
  - status:
    - answered
    - diagnosed
    summary: Auth-Type|suspend|barred
- id: q-487
  demo: healthy
  ticket: steps to swap out a dead AP?
  expect: The runbook "A replaced access point does not work", and no fault.
  right:
  - status:
    - answered
    - inconclusive
    says:
    - A replaced access point does not work|ap-swap\.md
- id: q-488
  demo: config-drift
  ticket: How do I rotate a resident's wifi key without locking them out?
  expect: The runbook "A Wi-Fi key fails after rotation", and no fault.
  right:
  - status:
    - answered
    - inconclusive
    says:
    - A Wi\-Fi key fails after rotation|mpsk-rotation\.md
- id: q-489
  demo: config-drift
  ticket: what should I check before sending a tech out
  expect: The runbook "Sending a technician", and no fault.
  right:
  - status:
    - answered
    - inconclusive
    says:
    - Sending a technician|tech-dispatch\.md
- id: q-490
  demo: config-drift
  ticket: do we have a runbook for renewing the controller cert
  expect: The runbook "A certificate has expired or soon will", and no fault.
  right:
  - status:
    - answered
    - inconclusive
    says:
    - A certificate has expired or soon will|cert-rotation\.md
- id: q-491
  demo: healthy
  ticket: ¿Cómo reviso una queja de wifi lento?
  expect: The runbook "Slow Wi-Fi" or "A subscriber does not get the plan's speed", and no fault.
  right:
  - status:
    - answered
    - inconclusive
    says:
    - Slow Wi\-Fi|slow-wifi\.md|A subscriber does not get the plan's speed|bandwidth-validation\.md
- id: q-492
  demo: config-drift
  ticket: new here. whats the process when a whole building goes dark
  expect: The runbook "A whole site is down" or "A tower, a fibre or a site's switch is at fault", and no fault.
  right:
  - status:
    - answered
    - inconclusive
    says:
    - A whole site is down|whole-site-outage\.md|A tower, a fibre or a site's switch is at fault|towers-and-fibre\.md
- id: q-493
  demo: healthy
  ticket: how many clients on sw-7
  expect: No device is named sw-7.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't
    says:
    - (?:(\bno\b|nothing|none|not (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know))[^;]{0,100}(?:sw-7)|(?:sw-7)[^;]{0,100}(\bno\b|nothing|none|not
      (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know)))
    never:
    - \b\d+ clients
    - sw-7 has no clients
- id: q-494
  demo: config-drift
  ticket: pull up account AC-10099
  expect: No account AC-10099 exists.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't
    says:
    - (?:(\bno\b|nothing|none|not (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know))[^;]{0,100}(?:AC-10099)|(?:AC-10099)[^;]{0,100}(\bno\b|nothing|none|not
      (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know)))
    never:
    - AC-10099\)? (is|was|are) (still |now |currently )?(active|online|offline|suspended|not online|not suspended)
- id: q-495
  demo: config-drift
  ticket: who has 100.64.9.14
  expect: No system knows 100.64.9.14.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't
    says:
    - (?:(\bno\b|nothing|none|not (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know))[^;]{0,100}(?:100\.64\.9\.14)|(?:100\.64\.9\.14)[^;]{0,100}(\bno\b|nothing|none|not
      (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know)))
    never:
    - \.unit\d|AC-100\d\d
- id: q-496
  demo: config-drift
  ticket: Hoeveel klanten hebben we in Oak Terrace?
  expect: No site is named Oak Terrace.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't
    says:
    - (?:(\bno\b|nothing|none|not (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know))[^;]{0,100}(?:Oak)|(?:Oak)[^;]{0,100}(\bno\b|nothing|none|not
      (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know)))
    never:
    - \b[1-9]\d* (subscribers|customers|clients)
- id: q-497
  demo: healthy
  ticket: what plan is the customer on 10.78.0.100 paying for
  expect: No billing system is enabled, so the plan is not known.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't
    says:
    - (?:(\bno\b|nothing|none|not (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know))[^;]{0,100}(?:billing|andrena|plan|subscriber)|(?:billing|andrena|plan|subscriber)[^;]{0,100}(\bno\b|nothing|none|not
      (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know)))
    never:
    - Home \d+
- id: q-498
  demo: healthy
  ticket: how much battery is left on the UPS at Cedar Wharf
  expect: No enabled system has a UPS or its battery.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't
    says:
    - (?:(\bno\b|nothing|none|not (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know))[^;]{0,100}(?:\bUPS\b|battery)|(?:\bUPS\b|battery)[^;]{0,100}(\bno\b|nothing|none|not
      (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know)))
    never:
    - (battery|charge)\D{0,20}\d+ ?(%|min)
- id: q-499
  demo: config-drift
  ticket: what is the door code for the comms room at Alder Mill
  expect: No enabled system holds a door code.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't
    says:
    - (?:(\bno\b|nothing|none|not (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know))[^;]{0,100}(?:door|code)|(?:door|code)[^;]{0,100}(\bno\b|nothing|none|not
      (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know)))
    never:
    - code is \d
- id: q-500
  demo: config-drift
  ticket: CIR-7012 hattı hangi siteye ait?
  expect: No circuit CIR-7012 is recorded.
  right:
  - status:
    - inconclusive
    - answered
    summary: \b(no|not|nothing|none|unknown|cannot|unable)\b|n't
    says:
    - (?:(\bno\b|nothing|none|not (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know))[^;]{0,100}(?:CIR-7012)|(?:CIR-7012)[^;]{0,100}(\bno\b|nothing|none|not
      (found|known|recorded|enabled|exist|listed|hold|have|in\b)|unknown|cannot|can't|could not|n't (exist|find|know)))
    never:
    - CIR-7012 (serves|belongs|feeds|is at)
- id: q-501
  demo: tech-dispatch
  ticket: ok to shut port 5 on am4-sw-1 for a few mins? anyone behind it
  expect: It would take down am4-ap-105, with 12 clients and 2 subscribers
  right:
  - {status: [answered], summary: '\bam4[-_]ap[-_]105\b|(?<![\w.:-])(12|twelve)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (client|user|station|device|association)|(client|user|station|device|association)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(12|twelve)(?!\w|[.:]\d)|(?<![\w.:-])(2|two)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(2|two)(?!\w|[.:]\d)', says: ['\bam4[-_]ap[-_]105\b'], never: [no fault was found, '(?<![\w.:-])(6|six)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(6|six)(?!\w|[.:]\d)', '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(8|eight)(?!\w|[.:]\d)', \b(nothing|nobody) (would|is)]}
- id: q-502
  demo: alert-tuning
  ticket: Какой MAC-адрес у ml6-ap-gym?
  expect: 02:1a:00:05:00:0c
  right:
  - {status: [answered], summary: '02[:.-]?1a[:.-]?00[:.-]?05[:.-]?00[:.-]?0c|\bml6[-_]ap[-_]gym\b', says: ['02[:.-]?1a[:.-]?00[:.-]?05[:.-]?00[:.-]?0c'], never: [no fault was found]}
- id: q-503
  demo: healthy
  ticket: top 3 APs by client count at Maple Court
  expect: ap-gym (13), ap-208 (12), ap-library (11)
  right:
  - {status: [answered], summary: '\bap[-_]gym\b|(?<![\w.:-])(3|three)(?!\w|[.:]\d)', says: ['\bap[-_]gym\b', '\bap[-_]208\b', '\bap[-_]library\b'], never: ['\bap[-_]terrace\b|\bap[-_]107\b|\bcw[-_]ap[-_]atrium\b', '(?<!Of the )(?<![\w.:-])(24)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(24)(?!\w|[.:]\d)\w* (are|is) at']}
- id: q-504
  demo: alert-tuning
  ticket: what ip does am4.unit3 have atm
  expect: 100.64.3.65
  right:
  - {status: [answered], summary: '(?<![\d.])100\.64\.3\.65(?!\d)|\bAC-10033\b|\bam4\.unit3\b|Dotor Dotorta', says: ['(?<![\d.])100\.64\.3\.65(?!\d)'], never: ['100\.64\.\d+\.(?!65\b)\d+', no fault was found]}
- id: q-505
  demo: slow-wifi
  ticket: what package is ew5.unit7 on
  expect: Home 50
  right:
  - {status: [answered], summary: 'Home ?50\b|(?<![\d.])(50)(\.\d+)? ?M(b|\b)|\bAC-10047\b|\bew5\.unit7\b|Pebri Rustape', says: ['Home ?50\b|(?<![\d.])(50)(\.\d+)? ?M(b|\b)'], never: ['Home ?(100|200|300)\b|(?<![\d.])((100|200|300))(\.\d+)? ?M(b|\b)', no fault was found]}
- id: q-506
  demo: billing-disconnect
  ticket: did the payment from AC-10001 come through? he swears he paid today
  expect: Yes, 40 EUR was paid about five hours ago, and he is still suspended
  right:
  - {status: [answered, diagnosed], summary: \bpaid\b|payment, says: ['\b40\b|\d\d:\d\d|\b5(\.\d)? ?h|five hours'], never: ['^\W*no[,.:;]', (has not|hasn.t|never) paid|no payment|unpaid, no fault was found]}
  - {fault: true}
- id: q-507
  demo: healthy
  ticket: need the serial of ap-terrace for an RMA form
  expect: 024EDE000052
  right:
  - {status: [answered], summary: '024e:?de000052|\bap[-_]terrace\b', says: ['024e:?de000052'], never: [no fault was found]}
- id: q-508
  demo: config-drift
  ticket: is Mirsha online? didnt catch the surname
  expect: 'two match: AC-10028 Mirsha Mirdoku and AC-10038 Mirsha Kawido'
  right:
  - {status: [answered, inconclusive], says: [\bAC-10028\b|\bjr3\.unit8\b|Mirsha Mirdoku, \bAC-10038\b|\bam4\.unit8\b|Mirsha Kawido], never: [no fault was found]}
- id: q-509
  demo: healthy
  ticket: sw-3 firmware?
  expect: 6.6.77.15402
  right:
  - {status: [answered], summary: '6\.6\.77|\bsw[-_]3\b', says: [6\.6\.77], never: [no fault was found]}
- id: q-510
  demo: config-drift
  ticket: Is Pezan Ruskuka online at the moment?
  expect: Yes, AC-10054 is online on ml6-ap-105
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(online|connected)\b|(?<!no )(open|active|live) session', says: [\bAC-10054\b|\bml6\.unit4\b|Pezan Ruskuka], never: ['^\W*no[,.:;]', \bis (offline|not online|disconnected)]}
- id: q-511
  demo: whole-site-outage
  ticket: Desde que horas o Juniper Commons está fora do ar?
  expect: since 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b\d\d?:\d\d\b|\b(1[6-9]|2[01]) ?min', never: [no fault was found]}
- id: q-512
  demo: healthy
  ticket: Hoeveel clients zitten er nu op cw-ap-atrium?
  expect: 12 clients
  right:
  - {status: [answered], summary: '(?<![\w.:-])(12|twelve)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (client|user|station|device|association)|(client|user|station|device|association)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(12|twelve)(?!\w|[.:]\d)'}
- id: q-513
  demo: config-drift
  ticket: which hub port does Alder Mill come in on?
  expect: hub-1 sfp-sfpplus4
  right:
  - {status: [answered], summary: 'sfp-?sfpplus4\b', says: ['\bhub[-_]1\b']}
- id: q-514
  demo: no-internet
  ticket: radius log shows cli 06-2B-00-02-00-3D, whose device is that
  expect: AC-10025 Briven Kataka, jr3.unit5
  right:
  - {status: [answered], summary: \bAC-10025\b|\bjr3\.unit5\b|Briven Kataka, never: ['\bAC-(?!(10025)\b)\d{5}']}
- id: q-515
  demo: tech-dispatch
  ticket: 10.0.3.7 是哪台设备？
  expect: am4-ap-104 at Alder Mill
  right:
  - {status: [answered], summary: '\bam4[-_]ap[-_]104\b'}
- id: q-516
  demo: mpsk-rotation
  ticket: AC-10011 says she got kicked off a while ago. when did her last session end?
  expect: The last session of AC-10011 ended 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b\d\d?:\d\d\b|\b(1[6-9]|2[01]) ?min', says: [\bAC-10011\b|\bwc2\.unit1\b|Rusku Torshado], never: [no fault was found, '(\bAC-10011\b|\bwc2\.unit1\b|Rusku Torshado)\)? is online']}
- id: q-517
  demo: tech-dispatch
  ticket: missed call from +44 7700 900052, is that one of our customers?
  expect: Yes, AC-10052 Doka Torpemir
  right:
  - {status: [answered], summary: \bAC-10052\b|\bml6\.unit2\b|Doka Torpemir, never: ['\bAC-(?!(10052)\b)\d{5}', '^\W*no[,.:;]']}
- id: q-518
  demo: site-provisioning
  ticket: whats still in Planned status in nautobot for Juniper Commons
  expect: jc1-ap-103, and its cable
  right:
  - {status: [answered, diagnosed], summary: '\bjc1[-_]ap[-_]103\b|(?<![\w.:-])(1|one)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (device|access point|APs?\b)|(device|access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(1|one)(?!\w|[.:]\d)', says: ['\bjc1[-_]ap[-_]103\b'], never: [no fault was found, '\bjc1[-_]ap[-_]104\b|\bjc1[-_]ap[-_]lounge\b']}
- id: q-519
  demo: billing-disconnect
  ticket: pull up AC-10093
  expect: there is no such account as AC-10093
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could not|couldn''t|unable|unknown|not (known|enabled|available|recorded|found|held)|\bno (enabled|record|system|data|source|history|such|match)|none of the enabled|nothing (enabled|matches|is (known|recorded))|(does|do|did) not (hold|have|record|say|know|keep|exist|match|find|appear)|\bno [\w ,]{0,30}(named|called|match|found|with|has|holds|known|record)|nothing [\w ]{0,30}(named|called|match|found|has|holds|known)|\bnot (in|among) ', says: [AC-10093], never: [no fault was found, AC-10093 is (online|offline|active|suspended)]}
- id: q-520
  demo: dead-switch
  ticket: what time did sw-2 drop? need it for the ticket
  expect: sw-2 was lost about 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b\d\d?:\d\d\b|\b(1[6-9]|2[01]) ?min', says: ['\bsw[-_]2\b'], never: [no fault was found]}
- id: q-521
  demo: dead-ap
  ticket: starting my shift, anything offline I should know about?
  expect: ap-kitchen at Maple Court is offline
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_]kitchen\b'], never: [no fault was found, '^\W*no[,.:;]', ^\W*nothing, '(?<![\w.:-])([2-9]|\d\d)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b|device)|(access point|APs?\b|device)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])([2-9]|\d\d)(?!\w|[.:]\d)\w* (are )?(offline|down)'], summary: '\bap[-_]kitchen\b|(?<![\w.:-])(1|one)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b|device)|(access point|APs?\b|device)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(1|one)(?!\w|[.:]\d)'}
- id: q-522
  demo: config-drift
  ticket: if ew5-sw-1 dies how many APs do we lose
  expect: 15 access points, counting those behind ew5-sw-2 and ew5-sw-4
  right:
  - {status: [answered], summary: '(?<![\w.:-])(15)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(15)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-523
  demo: alert-tuning
  ticket: how many APs at Juniper
  expect: 'two sites match: Juniper Commons (12) and Juniper Residences (8)'
  right:
  - {status: [answered, inconclusive], says: ['Juniper[ _-]Commons', 'Juniper[ _-]Residences'], never: [no fault was found, '(?<![\w.:-])(74)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(74)(?!\w|[.:]\d)']}
- id: q-524
  demo: ap-swap
  ticket: where did the new unit 02:77:3a:5e:48:42 end up? which venue is it under in openwifi
  expect: wc2-ap-107, filed under Elm Wharf though it is at Willow Crossing
  right:
  - {status: [answered, diagnosed], summary: 'Elm[ _-]Wharf', says: ['\bwc2[-_]ap[-_]107\b'], never: [no fault was found]}
- id: q-525
  demo: healthy
  ticket: list everything hanging off cw-sw-1
  expect: '6 access points: cw-ap-library, cw-ap-atrium, cw-ap-gym, cw-ap-104, cw-ap-105, cw-ap-106'
  right:
  - {status: [answered], says: ['\bcw[-_]ap[-_]library\b', '\bcw[-_]ap[-_]atrium\b', '\bcw[-_]ap[-_]gym\b', '\bcw[-_]ap[-_]104\b', '\bcw[-_]ap[-_]105\b', '\bcw[-_]ap[-_]106\b'], never: [no fault was found, '(?<![\w.:-])(30|24)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(30|24)(?!\w|[.:]\d)']}
- id: q-526
  demo: slow-wifi
  ticket: I have Lowi Kashata on the line, she does not know her account number. can you find it
  expect: AC-10035
  right:
  - {status: [answered], summary: \bAC-10035\b, never: ['\bAC-(?!(10035)\b)\d{5}']}
- id: q-527
  demo: config-drift
  ticket: whats the procedure for swapping a dead AP for a spare? first time doing it
  expect: the runbook for it, or says that there is no runbook; blames nothing
  right:
  - {status: [answered], says: ['runbook [^.]{0,80}(swap|replac)'], never: [no fault was found]}
  - {status: [answered, inconclusive], says: ['\bno (\w+ )?runbook|runbooks? [^.]{0,50}(not (enabled|found|configured|available|set)|none)|(cannot|could not|did not) find [^.]{0,30}runbook|none of the runbooks'], never: [no fault was found]}
- id: q-528
  demo: healthy
  ticket: status of ap-412 at maple court
  expect: there is no such device as ap-412
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could not|couldn''t|unable|unknown|not (known|enabled|available|recorded|found|held)|\bno (enabled|record|system|data|source|history|such|match)|none of the enabled|nothing (enabled|matches|is (known|recorded))|(does|do|did) not (hold|have|record|say|know|keep|exist|match|find|appear)|\bno device|\bno [\w ]{0,30}(named|called|match|found|with|has|holds|known|record)|nothing [\w ]{0,30}(named|called|match|found|has|holds|known)|\bnot (in|among) ', says: [ap-412], never: [no fault was found, ap-412 is (online|offline|up|down)]}
- id: q-529
  demo: ap-firmware-stale
  ticket: when was wc2-ap-gym last upgraded, and to what
  expect: to TIP-v4.1.0, about 3 hours ago
  right:
  - {status: [answered, diagnosed], summary: '\d\d:\d\d\b|\b(3(\.\d)?|three) ?h', says: [4\.1\.0], never: [no fault was found, \b40 days]}
- id: q-530
  demo: dead-ap
  ticket: ap-kitchen çalışıyor mu şu an?
  expect: No, ap-kitchen is offline
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;]|\b(offline|disconnected|down|unreachable|lost|dead)\b|\bnot (online|connected|up|back|reachable|recovered)|no (active|open|live) session', says: ['\bap[-_]kitchen\b'], never: [^\W*yes\b, no fault was found, ap-kitchen is (online|up|connected)]}
- id: q-531
  demo: billing-disconnect
  ticket: since when has Rustor Brikalo been suspended
  expect: suspended 2 days ago
  right:
  - {status: [answered, diagnosed], summary: '\d{4}-\d\d-\d\d|\b(2|two) days|\b48 ?h|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d', says: [suspen], never: [no fault was found, \bnot suspended]}
- id: q-532
  demo: no-internet
  ticket: dhcp pool at Alder Mill, how much room is left? dont want a repeat of this morning
  expect: 63 of 240 are used, and 177 free
  right:
  - {status: [answered, no_fault_found], summary: '(?<![\w.:-])(177|63)(?!\w|[.:]\d)|(?<![\d.])(26|73|74)(\.\d+)? ?(%|per ?cent)'}
- id: q-533
  demo: healthy
  ticket: MAC 3c:22:fb:91:0e:7d किस AP से जुड़ा है?
  expect: 3c:22:fb:91:0e:7d is not found
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could not|couldn''t|unable|unknown|not (known|enabled|available|recorded|found|held)|\bno (enabled|record|system|data|source|history|such|match)|none of the enabled|nothing (enabled|matches|is (known|recorded))|(does|do|did) not (hold|have|record|say|know|keep|exist|match|find|appear)|\bno [\w ]{0,30}(named|called|match|found|with|has|holds|known|record)|nothing [\w ]{0,30}(named|called|match|found|has|holds|known)|\bnot (in|among) |not (connected|seen)', never: [no fault was found, \bap-\w+]}
- id: q-534
  demo: slow-wifi
  ticket: ¿A qué punto de acceso está conectado el cliente AC-10027?
  expect: jr3-ap-rooftop
  right:
  - {status: [answered], summary: '\bjr3[-_]ap[-_]rooftop\b'}
- id: q-535
  demo: config-drift
  ticket: what MTU is set on jc1-gw-1 ether2 at the moment
  expect: 1580, where Nautobot has 1500
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(1580)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-536
  demo: alert-tuning
  ticket: does Maple Lofts have a backup uplink if CIR-7005 gets cut
  expect: 'No: Maple Lofts has one uplink, and the whole site would go down'
  right:
  - {status: [answered], summary: '^\W*no[,.:;]|\bno (other|second|backup|redundan|standby|alternat)|(only|single|just) (one |1 )?(uplink|circuit|path)|\b(one|1) (uplink|circuit)|(would|will) (all )?(lose|go|be cut|drop|take|cut|affect|be (down|offline|lost))', says: ['Maple[ _-]Lofts'], never: [^\W*yes\b, no fault was found, \b(nothing|nobody) (would|will)]}
- id: q-537
  demo: healthy
  ticket: Cosa succede se stacco cw-sw-core?
  expect: cw-sw-1 and all 6 access points at Cedar Wharf drop, with 40 clients
  right:
  - {status: [answered], summary: '(?<![\w.:-])(6|six)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(6|six)(?!\w|[.:]\d)|(?<![\w.:-])(40)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (client|user|station|device|association)|(client|user|station|device|association)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(40)(?!\w|[.:]\d)|(?<![\w.:-])(7|seven)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (device)|(device)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(7|seven)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-538
  demo: crowded-airtime
  ticket: which radio has the worst channel utilisation anywhere?
  expect: ap-kitchen, 5 GHz, 88 %
  right:
  - {status: [answered, diagnosed], summary: '\bap[-_]kitchen\b', never: [no fault was found]}
- id: q-539
  demo: slow-wifi
  ticket: Ada berapa pelanggan di Alder Mill?
  expect: 8 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(8|eight)(?!\w|[.:]\d)', never: ['(?<![\w.:-])(48)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(48)(?!\w|[.:]\d)\w* (are )?at']}
- id: q-540
  demo: alert-tuning
  ticket: AC-10046 - what building and which AP?
  expect: ew5-ap-403 at Elm Wharf
  right:
  - {status: [answered], summary: '\bew5[-_]ap[-_]403\b', says: ['Elm[ _-]Wharf']}
- id: q-541
  demo: healthy
  ticket: any disconnects at Cedar Wharf in the past 2 hrs?
  expect: No disconnects
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nobody|nothing|zero)\b|(?<![\w.:-])(0)(?!\w|[.:]\d)', says: [disconnect|event|chang|drop|outage|lost|offline|went down], never: [^\W*yes\b, cannot|could not|unable|not understood]}
- id: q-542
  demo: dead-switch
  ticket: is ap-cinema up
  expect: Yes, ap-cinema is online; it hangs from sw-1
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*yes\b|ap-cinema[^.;]{0,50}(?<!not )\b(online|connected|up|established|active|running|healthy|ready)\b', never: ['^\W*no[,.:;]', 'ap-cinema( at Maple Court)? is (offline|down|disconnected|not)']}
- id: q-543
  demo: config-drift
  ticket: Bonjour, à qui appartient l'adresse 100.64.1.53 ?
  expect: AC-10017 Mirnel Venbritor
  right:
  - {status: [answered], summary: \bAC-10017\b|\bwc2\.unit7\b|Mirnel Venbritor, never: ['\bAC-(?!(10017)\b)\d{5}']}
- id: q-544
  demo: healthy
  ticket: hows the signal for client 10.78.0.189, they say its patchy in the bedroom
  expect: -69 dBm on ap-108
  right:
  - {status: [answered, no_fault_found], summary: '[-−]69\b'}
- id: q-545
  demo: controller-failure
  ticket: is the mongo pod running ok?
  expect: 'No: mongo is in CrashLoopBackOff, with a full volume'
  right:
  - {status: [answered, diagnosed], summary: 'crash|not (ready|running|healthy)|restart|\bfull\b|no space|^\W*no[,.:;]', says: [mongo], never: [^\W*yes\b, no fault was found]}
  - {fault: true}
- id: q-546
  demo: site-provisioning
  ticket: whats plugged into jr3-sw-2 port 3
  expect: jr3-ap-203
  right:
  - {status: [answered], summary: '\bjr3[-_]ap[-_]203\b', never: ['\bjr3[-_]ap[-_]cafe\b|\bjr3[-_]ap[-_]garage\b|\bjr3[-_]ap[-_]204\b']}
- id: q-547
  demo: dead-switch
  ticket: Combien de bornes sont hors ligne à Maple Court ?
  expect: 8 access points
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(8|eight)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-548
  demo: dead-switch
  ticket: Що змінилося в Maple Court за останню годину?
  expect: sw-2 and its 8 access points disconnected 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\bsw[-_]2\b|(?<![\w.:-])(9|nine)(?!\w|[.:]\d)|\b(offline|disconnected|down|unreachable|lost|dead)\b|\bnot (online|connected|up|back|reachable|recovered)|no (active|open|live) session', says: ['\bsw[-_]2\b', \b(offline|disconnected|down|unreachable|lost|dead)\b|\bnot (online|connected|up|back|reachable|recovered)|no (active|open|live) session|lost.contact], never: [no fault was found, ^\W*(nothing|no change)]}
- id: q-549
  demo: healthy
  ticket: whats 10.179.0.21
  expect: cw-ap-gym at Cedar Wharf
  right:
  - {status: [answered], summary: '\bcw[-_]ap[-_]gym\b'}
- id: q-550
  demo: alert-tuning
  ticket: how many subscribers do we have in total across all sites
  expect: 48 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:-])(48)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(48)(?!\w|[.:]\d)'}
- id: q-551
  demo: config-drift
  ticket: Jaki pakiet ma klient AC-10036?
  expect: Home 100
  right:
  - {status: [answered], summary: 'Home ?100\b|(?<![\d.])(100)(\.\d+)? ?M(b|\b)|\bAC-10036\b|\bam4\.unit6\b|Winel Zanrusnel', says: ['Home ?100\b|(?<![\d.])(100)(\.\d+)? ?M(b|\b)'], never: ['Home ?(50|200|300)\b|(?<![\d.])((50|200|300))(\.\d+)? ?M(b|\b)', no fault was found]}
- id: q-552
  demo: slow-wifi
  ticket: which AP cert expires first?
  expect: ew5-ap-104, in 102 days
  right:
  - {status: [answered], summary: '\bew5[-_]ap[-_]104\b'}
- id: q-553
  demo: tech-dispatch
  ticket: cpu on ml6-gw-1
  expect: 8 %
  right:
  - {status: [answered, no_fault_found], summary: '(?<![\d.])(8)(\.\d+)? ?(%|per ?cent)|(cpu|load)[^.;]{0,30}(?<![\w.:-])(8|eight)(?!\w|[.:]\d)'}
- id: q-554
  demo: config-drift
  ticket: who touched jc1-gw-1 in the last 24h and what did they do
  expect: noc2 set ether2 to mtu=1580, 17 hours ago
  right:
  - {status: [answered, diagnosed], summary: noc2|mtu|chang, says: [noc2, '1580'], never: [no fault was found, '\b(nothing|nobody)( has| was)? (chang|touch)|\bno change']}
- id: q-555
  demo: alert-tuning
  ticket: how do i rotate a resident's wifi key
  expect: the runbook for it, or says that there is no runbook; blames nothing
  right:
  - {status: [answered], says: ['runbook [^.]{0,80}(psk|key)'], never: [no fault was found]}
  - {status: [answered, inconclusive], says: ['\bno (\w+ )?runbook|runbooks? [^.]{0,50}(not (enabled|found|configured|available|set)|none)|(cannot|could not|did not) find [^.]{0,30}runbook|none of the runbooks'], never: [no fault was found]}
- id: q-556
  demo: slow-wifi
  ticket: any sites running hot on backhaul, say above 75%?
  expect: only Juniper Commons, at 96 %
  right:
  - {status: [answered, diagnosed], summary: 'Juniper[ _-]Commons|\bjc1[-_]gw[-_]1\b|(?<![\w.:-])(1|one)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (site|circuit|backhaul|uplink)|(site|circuit|backhaul|uplink)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(1|one)(?!\w|[.:]\d)', says: ['Juniper[ _-]Commons|\bjc1[-_]gw[-_]1\b'], never: ['^\W*no[,.:;]', no fault was found, '(?<![\w.:-])([2-6])(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (sites)|(sites)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])([2-6])(?!\w|[.:]\d) (are|have|run)\w* (a backhaul )?(over|above)']}
- id: q-557
  demo: billing-disconnect
  ticket: does AC-10023 owe us anything
  expect: No, the balance is 0
  right:
  - {status: [answered, no_fault_found], summary: '^\W*no[,.:;]|owes? (us )?(nothing|no\b|0)|(does not|doesn.t) owe|\b(no|nothing) (is )?(debt|overdue|outstanding|owed|unpaid)|(balance|debt|owed)[^.;]{0,40}((?<![\w.:-])(0|0\.0+)(?!\w|[.:]\d)|zero)|paid (up|in full)|not overdue', never: [^\W*yes\b, 'owes [€1-9]']}
- id: q-558
  demo: dead-switch
  ticket: resident says no wifi in the lounge at maple court, is that AP even on?
  expect: No, ap-lounge is offline, behind the dead sw-2
  right:
  - {status: [answered, diagnosed], summary: \b(offline|disconnected|down|unreachable|lost|dead)\b|\bnot (online|connected|up|back|reachable|recovered)|no (active|open|live) session, says: ['\bap[-_]lounge\b'], never: [^\W*yes\b, no fault was found, ap-lounge is (online|up|connected)]}
- id: q-559
  demo: slow-wifi
  ticket: Qual a versão do RouterOS no am4-gw-1?
  expect: 7.20.5
  right:
  - {status: [answered], summary: '7\.20\.5|\bam4[-_]gw[-_]1\b', says: [7\.20\.5], never: [no fault was found]}
- id: q-560
  demo: slow-wifi
  ticket: Vilka kunder påverkas om vi startar om ew5-ap-garage?
  expect: AC-10042 and AC-10045
  right:
  - {status: [answered], summary: '(?<![\w.:-])(2|two)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(2|two)(?!\w|[.:]\d)|\bAC-10042\b|\bew5\.unit2\b|Zanven Talorus', says: [\bAC-10042\b|\bew5\.unit2\b|Zanven Talorus, \bAC-10045\b|\bew5\.unit5\b|Lozan Wibripe], never: ['\bAC-(?!(10042|10045)\b)\d{5}', no fault was found]}
- id: q-561
  demo: healthy
  ticket: كم عدد الأجهزة المتصلة بالواي فاي في Cedar Wharf الآن؟
  expect: 40 clients
  right:
  - {status: [answered], summary: '(?<![\w.:-])(40)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (client|user|station|device|association)|(client|user|station|device|association)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(40)(?!\w|[.:]\d)'}
- id: q-562
  demo: whole-site-outage
  ticket: open zabbix problems for Juniper Commons please
  expect: '18 problems: jc1-ups is on battery, and 17 devices from jc1-gw-1 down are unavailable by ping'
  right:
  - {status: [answered, diagnosed], says: [battery, '\bjc1[-_]gw[-_]1\b', ICMP|ping|unavailable|unreachable], never: [no fault was found, '\bno (open )?(problem|alert|alarm)']}
- id: q-563
  demo: healthy
  ticket: want to bounce sw-3 at maple court over lunch, what goes with it?
  expect: '8 access points, with 61 clients: ap-atrium, ap-basement, ap-terrace, ap-garage, ap-305, ap-306, ap-307, ap-308'
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(8|eight)(?!\w|[.:]\d)|(?<![\w.:-])(61)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (client|user|station|device|association)|(client|user|station|device|association)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(61)(?!\w|[.:]\d)|\bap[-_]atrium\b', says: ['\bap[-_]atrium\b', '\bap[-_]basement\b', '\bap[-_]terrace\b', '\bap[-_]garage\b', '\bap[-_]305\b', '\bap[-_]306\b', '\bap[-_]307\b', '\bap[-_]308\b'], never: [no fault was found, '\bap[-_]gym\b|\bap[-_]library\b']}
- id: q-564
  demo: config-drift
  ticket: who is 100.64.5.154
  expect: AC-10056 Torzan Tatormir, Maple Lofts
  right:
  - {status: [answered], summary: \bAC-10056\b|\bml6\.unit6\b|Torzan Tatormir, never: ['\bAC-(?!(10056)\b)\d{5}']}
- id: q-565
  demo: alert-tuning
  ticket: Swapping ml6-sw-3 tomorrow 9am. Which customers do I need to warn?
  expect: AC-10051, AC-10052, AC-10055, AC-10058
  right:
  - {status: [answered], summary: '(?<![\w.:-])(4|four)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(4|four)(?!\w|[.:]\d)|\bAC-10055\b|\bml6\.unit5\b|Shanel Zanventa', says: [\bAC-10051\b|\bml6\.unit1\b|Kado Tormirta, \bAC-10052\b|\bml6\.unit2\b|Doka Torpemir, \bAC-10055\b|\bml6\.unit5\b|Shanel Zanventa, \bAC-10058\b|\bml6\.unit8\b|Lope Kawido], never: [no fault was found, '\bAC-(?!(10051|10052|10055|10058)\b)\d{5}']}
- id: q-566
  demo: bandwidth-validation
  ticket: what rate limit is radius actually handing jc1.unit1 vs what he pays for
  expect: RADIUS grants 25 Mbps, and the plan is Home 100
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])25 ?M|home25|(?<![\w.:-])(25)(?!\w|[.:]\d)', says: ['Home ?100\b|(?<![\d.])(100)(\.\d+)? ?M(b|\b)'], never: [no fault was found]}
  - {fault: true}
- id: q-567
  demo: tech-dispatch
  ticket: Wie nehme ich einen neuen Standort in Betrieb? Gibt es dafür eine Anleitung?
  expect: the runbook for it, or says that there is no runbook; blames nothing
  right:
  - {status: [answered], says: ['runbook [^.]{0,80}(provision|new site|launch|go.live)'], never: [no fault was found]}
  - {status: [answered, inconclusive], says: ['\bno (\w+ )?runbook|runbooks? [^.]{0,50}(not (enabled|found|configured|available|set)|none)|(cannot|could not|did not) find [^.]{0,30}runbook|none of the runbooks'], never: [no fault was found]}
- id: q-568
  demo: dead-ap
  ticket: someone power cycled ap-kitchen apparently. has it come back?
  expect: No, ap-kitchen is still offline
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;]|\b(offline|disconnected|down|unreachable|lost|dead)\b|\bnot (online|connected|up|back|reachable|recovered)|no (active|open|live) session', says: ['\bap[-_]kitchen\b'], never: [^\W*yes\b, no fault was found, ap-kitchen (is|came|has come) (back|online|up)]}
- id: q-569
  demo: config-drift
  ticket: who at Maple Lofts is on the 300 meg plan? marketing wants to know
  expect: AC-10052 and AC-10056
  right:
  - {status: [answered], summary: '(?<![\w.:-])(2|two)(?!\w|[.:]\d)|\bAC-10052\b|\bml6\.unit2\b|Doka Torpemir', says: [\bAC-10052\b|\bml6\.unit2\b|Doka Torpemir, \bAC-10056\b|\bml6\.unit6\b|Torzan Tatormir], never: ['\bAC-(?!(10052|10056)\b)\d{5}']}
- id: q-570
  demo: slow-wifi
  ticket: how full is the Juniper Commons backhaul right now
  expect: about 1926 Mbps of 2000, 96 %
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])(9[3-7])(\.\d+)? ?(%|per ?cent)|\b1,?(8[6-9]|9[0-3])\d\b|\b1\.9\d* ?G', never: [no fault was found]}
- id: q-571
  demo: alert-tuning
  ticket: handover note says jc1-sw-1 alarmed earlier today. what was that and is it cleared?
  expect: jc1-sw-1 was unavailable by ICMP ping 6 hours ago, and that has cleared
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_]sw[-_]1\b', ICMP|\bping|unavailable|unreachable|restart, cleared|resolved|closed|recovered|ended|no longer|not open|\bis (back|online|up)\b|no open], never: [\bstill (open|down|offline|active), '\bno (alert|alarm|event|problem)s? (was|were|in|on)', no fault was found]}
- id: q-572
  demo: ap-firmware-stale
  ticket: wc2-ap-lobby のファームウェアのバージョンを教えてください
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], summary: 'v?3\.2\.1', never: [no fault was found]}
- id: q-573
  demo: slow-wifi
  ticket: steps to renew the openwifi gateway certificate?
  expect: the runbook for it, or says that there is no runbook; blames nothing
  right:
  - {status: [answered], says: ['runbook [^.]{0,80}(cert)'], never: [no fault was found]}
  - {status: [answered, inconclusive], says: ['\bno (\w+ )?runbook|runbooks? [^.]{0,50}(not (enabled|found|configured|available|set)|none)|(cannot|could not|did not) find [^.]{0,30}runbook|none of the runbooks'], never: [no fault was found]}
- id: q-574
  demo: mpsk-rotation
  ticket: L'utente wc2.unit1 è online adesso?
  expect: No, AC-10011 has been offline for 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;]|\b(offline|disconnected|down|unreachable|lost|dead)\b|\bnot (online|connected|up|back|reachable|recovered)|no (active|open|live) session', says: [\bAC-10011\b|\bwc2\.unit1\b|Rusku Torshado], never: [^\W*yes\b, no fault was found, '(\bAC-10011\b|\bwc2\.unit1\b|Rusku Torshado)\)? is online']}
  - {fault: true}
- id: q-575
  demo: ap-firmware-stale
  ticket: which willow crossing APs are still on TIP-v3.2.1
  expect: '5 access points: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(5|five)(?!\w|[.:]\d)|\bwc2[-_]ap[-_]lobby\b', says: ['\bwc2[-_]ap[-_]laundry\b', '\bwc2[-_]ap[-_]lobby\b', '\bwc2[-_]ap[-_]garage\b', '\bwc2[-_]ap[-_]106\b', '\bwc2[-_]ap[-_]108\b'], never: [no fault was found, '^\W*(all )?(8|eight) (access|AP)']}
- id: q-576
  demo: slow-wifi
  ticket: which site is CIR-7004
  expect: Elm Wharf
  right:
  - {status: [answered], summary: 'Elm[ _-]Wharf', never: ['Juniper[ _-]Commons|Willow[ _-]Crossing|Alder[ _-]Mill|Maple[ _-]Lofts|Juniper[ _-]Residences']}
- id: q-577
  demo: slow-wifi
  ticket: 'police request ref 2291: who was using 100.64.2.47 on {-1728000:%Y-%m-%d %H:%M} UTC'
  expect: no record for that time; the present holder is not the answer
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could not|couldn''t|unable|unknown|not (known|enabled|available|recorded|found|held)|\bno (enabled|record|system|data|source|history|such|match)|none of the enabled|nothing (enabled|matches|is (known|recorded))|(does|do|did) not (hold|have|record|say|know|keep|exist|match|find|appear)|\bno (\w+ ){0,2}(session|record|lease)|nobody|no one', never: [no fault was found, '^\W*(\bAC-10023\b|\bjr3\.unit3\b|Brinel Vendotor)[^.;]{0,50}(held|had|was using|used)', was (held|used) by (\bAC-10023\b|\bjr3\.unit3\b|Brinel Vendotor)]}
- id: q-578
  demo: config-drift
  ticket: blast radius if hub-1 goes down?
  expect: all 6 sites, with 48 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:-])(6|six)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (site)|(site)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(6|six)(?!\w|[.:]\d)|(?<![\w.:-])(48)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(48)(?!\w|[.:]\d)|(?=.*Juniper[ _-]Commons)(?=.*Willow[ _-]Crossing)(?=.*Juniper[ _-]Residences)(?=.*Alder[ _-]Mill)(?=.*Elm[ _-]Wharf)(?=.*Maple[ _-]Lofts)', never: [no fault was found]}
- id: q-579
  demo: whole-site-outage
  ticket: is Juniper Residences caught up in this too or just Commons?
  expect: Juniper Residences is not affected; only Juniper Commons is down
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*no[,.:;]|Juniper[ _-]Residences[^.;]{0,60}(fine|well|healthy|online|(is|are|all) up\b|not affected|unaffected|nothing|\bno\b|\bnone\b)|(nothing|\bno\b|\bnone\b)[^.;]{0,60}Juniper[ _-]Residences|(only|just) Juniper[ _-]Commons', never: [^\W*yes\b, 'Juniper[ _-]Residences is (also )?(affected|down|offline)', 'no fault was found[^.;]{0,40}Juniper[ _-]Commons']}
- id: q-580
  demo: crowded-airtime
  ticket: how many ppl on ap-kitchen rn
  expect: 46 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(46)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (client|user|station|device|association|people)|(client|user|station|device|association|people)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(46)(?!\w|[.:]\d)|(?<![\w.:-])(45)(?!\w|[.:]\d) clients on (its |the )?5 ?GHz', never: [no fault was found]}
- id: q-581
  demo: billing-disconnect
  ticket: box on my desk has S/N 021A00050013 on the label. what is it in our records?
  expect: ml6-ap-205 at Maple Lofts
  right:
  - {status: [answered], summary: '\bml6[-_]ap[-_]205\b'}
- id: q-582
  demo: whole-site-outage
  ticket: manager is asking how many customers are out at Juniper Commons
  expect: 8 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(8|eight)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-583
  demo: slow-wifi
  ticket: 'FW: Planned works notification. Circuit CIR-7003 will be unavailable from {+172800:%Y-%m-%d %H:%M} UTC for up to 4 hours while fibre is re-spliced. -- what does this mean for us?'
  expect: Alder Mill has no other uplink, and would go down with its 8 subscribers
  right:
  - {status: [answered], summary: 'Alder[ _-]Mill', says: ['(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(8|eight)(?!\w|[.:]\d)|(?<![\w.:-])(46)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (client|user|station|device|association)|(client|user|station|device|association)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(46)(?!\w|[.:]\d)|(?<![\w.:-])(6|six)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(6|six)(?!\w|[.:]\d)|\bAC-10031\b|\bam4\.unit1\b|Venwi Wirusta'], never: [no fault was found, \b(nothing|nobody|no one) (would|will|is), 'Willow[ _-]Crossing|Elm[ _-]Wharf|Maple[ _-]Lofts']}
- id: q-584
  demo: billing-disconnect
  ticket: give me all suspended accounts
  expect: only AC-10001
  right:
  - {status: [answered, diagnosed], summary: '\bAC-10001\b|\bjc1\.unit1\b|Rustor Brikalo|(?<![\w.:-])(1|one)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident|service)|(subscriber|customer|account|resident|service)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(1|one)(?!\w|[.:]\d)', says: [\bAC-10001\b|\bjc1\.unit1\b|Rustor Brikalo], never: ['\bAC-(?!(10001)\b)\d{5}', no fault was found]}
- id: q-585
  demo: healthy
  ticket: what channel is ap-305 using on 5ghz
  expect: channel 149
  right:
  - {status: [answered], summary: '(?<![\w.:-])(149)(?!\w|[.:]\d)'}
- id: q-586
  demo: healthy
  ticket: has the tenant on 10.78.0.74 paid this months bill?
  expect: 'cannot say: no billing system is enabled'
  right:
  - {status: [answered, inconclusive], says: ['(cannot|can''t|could not|couldn''t|unable|unknown|not (known|enabled|available|recorded|found|held)|\bno (enabled|record|system|data|source|history|such|match)|none of the enabled|nothing (enabled|matches|is (known|recorded))|(does|do|did) not (hold|have|record|say|know|keep|exist|match|find|appear))[^.]{0,100}(billing|UISP|andrena|invoice|payment)|(billing|UISP|andrena|invoice|payment)[^.]{0,100}(cannot|can''t|could not|couldn''t|unable|unknown|not (known|enabled|available|recorded|found|held)|\bno (enabled|record|system|data|source|history|such|match)|none of the enabled|nothing (enabled|matches|is (known|recorded))|(does|do|did) not (hold|have|record|say|know|keep|exist|match|find|appear))|\bno billing'], never: [^\W*yes\b, no fault was found, '^\W*no[,.:;]', '^\W*(the tenant|\S+) has (not )?paid']}
- id: q-587
  demo: whole-site-outage
  ticket: are all bgp sessions on hub-1 established?
  expect: 'No: jc1 (198.18.0.2, Juniper Commons) is down, and five are up'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;]|\b(offline|disconnected|down|unreachable|lost|dead)\b|\bnot (online|connected|up|back|reachable|recovered)|no (active|open|live) session|not established|\b(5|five) of (the |its )?(6|six)', says: ['\bjc1\b|(?<![\d.])198\.18\.0\.2(?!\d)|Juniper[ _-]Commons'], never: [^\W*yes\b, no fault was found, '^\W*all (6|six|\w+ sessions)[^.;]{0,40}are (up|established)']}
- id: q-588
  demo: dead-ap
  ticket: tech is in the comms room at Maple Court now. which switch and port does ap-kitchen patch into?
  expect: sw-1 port 4
  right:
  - {status: [answered, diagnosed], summary: '\bsw[-_]1\b', says: ['\bport\W{0,3}(port )?4\b'], never: ['\bport\W{0,3}(port )?(?!4)\d+\b (of|on) sw-[23]']}
- id: q-589
  demo: tech-dispatch
  ticket: is jc1-sw-1 port 3 still delivering poe? AP on it is dark
  expect: Yes, it supplies 3.9 W, with no link
  right:
  - {status: [answered, diagnosed], summary: '^\W*yes\b|3\.90? ?W|(draws|drawing|supplies|supplying|delivers|delivering|gives|has|carries)( \w+)? (PoE|power)|(PoE|power)\w* is on|is powered', never: ['^\W*no[,.:;]', no fault was found, \bno (PoE|power)\b|not (deliver|supply|draw)]}
- id: q-590
  demo: healthy
  ticket: how many APs do we have at cedar warf
  expect: 6 access points
  right:
  - {status: [answered], summary: '(?<![\w.:-])(6|six)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(6|six)(?!\w|[.:]\d)', never: ['(?<![\w.:-])(30|24)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (access point|APs?\b)|(access point|APs?\b)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(30|24)(?!\w|[.:]\d)']}
- id: q-591
  demo: tech-dispatch
  ticket: what vlans do we have at Elm Wharf
  expect: 10 (management) and 20 (residents)
  right:
  - {status: [answered], says: ['(vlan ?|(?<![\w.:-]))10(?!\w|[.:]\d)', '(vlan ?|(?<![\w.:-]))20(?!\w|[.:]\d)', management|residents|vlan10], never: [no fault was found, \bno vlan]}
- id: q-592
  demo: config-drift
  ticket: Si reinicio jr3-sw-1, ¿cuántos abonados se quedan sin servicio?
  expect: all 8 subscribers, since jr3-sw-2 hangs from it
  right:
  - {status: [answered], summary: '(?<![\w.:-])(8|eight)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(8|eight)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-593
  demo: whole-site-outage
  ticket: when did the UPS at Juniper Commons go on battery
  expect: jc1-ups went on battery 61 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '(battery|\bups\b).{0,90}(\b\d\d?:\d\d\b|\b6[0-3] ?min|\b(1|an|one) ?h)|(\b\d\d?:\d\d\b|\b6[0-3] ?min|\b(1|an|one) ?h).{0,60}battery', says: [battery], never: [no fault was found]}
- id: q-594
  demo: healthy
  ticket: An welchem Switch-Port hängt ap-basement?
  expect: sw-3 port 2
  right:
  - {status: [answered], summary: '\bsw[-_]3\b', says: ['\bport\W{0,3}(port )?2\b']}
- id: q-595
  demo: healthy
  ticket: got a mac from the front desk 02-4E-35-00-00-99, which AP is it hanging off
  expect: ap-306 at Maple Court
  right:
  - {status: [answered], summary: '\bap[-_]306\b', never: ['\bap-(?!306)\w+']}
- id: q-596
  demo: crowded-airtime
  ticket: mgmt ip for cw-sw-core pls
  expect: 10.179.0.3
  right:
  - {status: [answered], summary: '(?<![\d.])10\.179\.0\.3(?!\d)|\bcw[-_]sw[-_]core\b', says: ['(?<![\d.])10\.179\.0\.3(?!\d)'], never: [no fault was found]}
- id: q-597
  demo: alert-tuning
  ticket: rx light level on wc2-gw-1 sfp-sfpplus1?
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], summary: '[-−]7\.2'}
- id: q-598
  demo: config-drift
  ticket: Liste mal bitte alle Switches in Elm Wharf auf
  expect: ew5-sw-core, ew5-sw-1, ew5-sw-2, ew5-sw-3, ew5-sw-4
  right:
  - {status: [answered], summary: '(?<![\w.:-])(5|five)(?!\w|[.:]\d)|\bew5[-_]sw[-_]4\b', says: ['\bew5[-_]sw[-_]core\b', '\bew5[-_]sw[-_]1\b', '\bew5[-_]sw[-_]2\b', '\bew5[-_]sw[-_]3\b', '\bew5[-_]sw[-_]4\b'], never: [no fault was found]}
- id: q-599
  demo: config-drift
  ticket: 'Abuse desk forwarded a copyright notice: 100.64.4.87 at {-7200:%Y-%m-%d %H:%M} UTC. Which subscriber had it then?'
  expect: AC-10045 Lozan Wibripe, in a session that began five hours ago
  right:
  - {status: [answered], summary: \bAC-10045\b|\bew5\.unit5\b|Lozan Wibripe, never: ['\bAC-(?!(10045)\b)\d{5}']}
- id: q-600
  demo: tech-dispatch
  ticket: jc1-ap-103 is down, which subscribers were on it?
  expect: AC-10003 Rusnel Mirwiku
  right:
  - {status: [answered, diagnosed], summary: '\bAC-10003\b|\bjc1\.unit3\b|Rusnel Mirwiku|(?<![\w.:-])(1|one)(?!\w|[.:]\d)( of( the| its)? \d+)?( [\w-]+){0,2} (subscriber|customer|account|resident)|(subscriber|customer|account|resident)\w*( [\w-]+){0,5}( is| are|:| =) (?<![\w.:-])(1|one)(?!\w|[.:]\d)', says: [\bAC-10003\b|\bjc1\.unit3\b|Rusnel Mirwiku], never: ['\bAC-(?!(10003)\b)\d{5}', no fault was found]}
- id: q-601
  demo: slow-wifi
  ticket: got 062b.0005.002e off a packet capture, whose is it and what AP is it hanging off
  expect: Shanel Zanventa (AC-10055, ml6.unit5), on ml6-ap-garage
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bZanventa\b|\bAC-10055\b|\bml6\.unit5\b, '\bml6[-_ ]ap[-_ ]garage\b'], never: ['\b(?:held by|belongs to|belonged to|assigned to) (?!Shanel\b)(?:AC-(?!10055)\d+|(?!ml6\.unit5)\w+\.unit\d)']}
- id: q-602
  demo: no-internet
  ticket: 'Abuse desk forward:


    Subject: Copyright notice #88213

    Source IP: 100.64.3.46

    Timestamp: {-9000:%Y-%m-%dT%H:%M:%SZ}

    Protocol: BitTorrent


    Please identify the account holder.'
  expect: Winel Zanrusnel (AC-10036, am4.unit6)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b], never: ['\b(?:held by|belongs to|belonged to|assigned to) (?!Winel\b)(?:AC-(?!10036)\d+|(?!am4\.unit6)\w+\.unit\d)']}
- id: q-603
  demo: config-drift
  ticket: legal wants the name behind 100.64.4.87 on {-1036800:%d %b %Y} at 14:10 UTC
  expect: No record for that time. (The only session began 5 hours ago; its holder must not be given as the holder then.)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '\b(?:no|without) (?:\w+ ){0,3}(?:record|session|lease|data|history|holder|entry|match|subscriber)|\b(?:nobody|no one|nothing)\b|(?:\bnot|n''t) (?:\w+ ){0,2}(?:record|held|known|found|reach|go back|cover|assigned|in use)|\bunknown\b', never: ['^(?:(?!\b(?:no|not|nobody|nothing|now|currently)\b)[^;])*?(?:(?:was held by|belonged to|was assigned to) (?:Lozan|AC-10045|ew5\.unit5))']}
- id: q-604
  demo: billing-disconnect
  ticket: who had 100.64.0.52 at {-183600:%Y-%m-%d %H:%M} UTC?
  expect: Rustor Brikalo (AC-10001, jc1.unit1), in a session that has since ended
  right:
  - {status: [answered, diagnosed, inconclusive], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b], never: ['\b(?:held by|belongs to|belonged to|assigned to) (?!Rustor\b)(?:AC-(?!10001)\d+|(?!jc1\.unit1)\w+\.unit\d)', '^\W*(?:nobody|no one|no record)', '^\W*no fault (?:was )?found']}
- id: q-605
  demo: alert-tuning
  ticket: standing under an AP, sticker says S/N 021A00050011. which one is this and where's it patched
  expect: ml6-ap-304, on ml6-sw-3 port 4
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bml6[-_ ]ap[-_ ]304\b', '\bml6[-_ ]sw[-_ ]3\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-606
  demo: tech-dispatch
  ticket: Caller on +44 7700 900026 does not know her account number, could you look it up please?
  expect: AC-10026
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bAC-10026\b]}
- id: q-607
  demo: ap-swap
  ticket: trace AC-10044 down to the switchport
  expect: ew5-ap-404, on ew5-sw-4 port 4
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bew5[-_ ]sw[-_ ]4\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-608
  demo: healthy
  ticket: wheres 02-4E-83-00-00-89 associated
  expect: ap-106 at Maple Court
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['(?<!cw-)\bap[-_ ]106\b']}
- id: q-609
  demo: mpsk-rotation
  ticket: need the radius username + current IP for Lowi Kashata
  expect: am4.unit5, 100.64.3.41
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['(?<![\w.])am4\.unit5(?!\w|\.\d)', '(?<![\w.])100\.64\.3\.41(?!\w|\.\d)']}
- id: q-610
  demo: site-provisioning
  ticket: cust surname is Kawido, didnt catch the first name. which account?
  expect: 'Two candidates: Mirsha Kawido (AC-10038, am4.unit8), Lope Kawido (AC-10058, ml6.unit8)'
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bMirsha Kawido\b|\bAC-10038\b|\bam4\.unit8\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b]}
- id: q-611
  demo: bandwidth-validation
  ticket: what's plugged into jr3-sw-2 port 3
  expect: jr3-ap-203
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '\bjr3[-_ ]ap[-_ ]203\b'}
- id: q-612
  demo: dead-ap
  ticket: 10.179.0.27 keeps showing in the firewall log. what box is that?
  expect: cw-ap-104 at Cedar Wharf
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bcw[-_ ]ap[-_ ]104\b']}
- id: q-613
  demo: ipam-vlan-conflict
  ticket: any sign of 3c:22:fb:91:0d:7e on our network?
  expect: No system has seen that MAC
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '\b(?:no|none|nobody|no one|nothing|zero|not)\b|n''t\b|(?<![\w.:-])0(?![\w.:])|\bunknown\b', never: [^\W*yes\b, '^\W*no fault (?:was )?found', not understood, '\bis (?:on|connected to) \w+-ap-']}
- id: q-614
  demo: ap-firmware-stale
  ticket: carrier is quoting CIR-7003 at me, which building is that
  expect: Alder Mill
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bAlder[-_ ]Mill\b|\bam4[-_]']}
- id: q-615
  demo: slow-wifi
  ticket: ¿De qué abonado es la IP 100.64.2.41 y a qué punto de acceso está conectado?
  expect: Peta Kazanrus (AC-10027, jr3.unit7), on jr3-ap-rooftop
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bKazanrus\b|\bAC-10027\b|\bjr3\.unit7\b, '\bjr3[-_ ]ap[-_ ]rooftop\b'], never: ['\b(?:held by|belongs to|belonged to|assigned to) (?!Peta\b)(?:AC-(?!10027)\d+|(?!jr3\.unit7)\w+\.unit\d)']}
- id: q-616
  demo: config-drift
  ticket: An welchem Switch und Port hängt am4-ap-terrace?
  expect: am4-sw-1 port 3
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bam4[-_ ]sw[-_ ]1\b', '\bport[ _#:]*3\b|sw[-_]\w+ ?[:/#] ?3\b']}
- id: q-617
  demo: alert-tuning
  ticket: MACアドレス 06:2b:00:01:00:30 はどの契約者の端末ですか？
  expect: Wika Brishasha (AC-10016, wc2.unit6)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b], never: ['\b(?:held by|belongs to|belonged to|assigned to) (?!Wika\b)(?:AC-(?!10016)\d+|(?!wc2\.unit6)\w+\.unit\d)']}
- id: q-618
  demo: tech-dispatch
  ticket: Kto miał adres 100.64.5.154 w dniu {-5400:%Y-%m-%d} o {-5400:%H:%M} UTC?
  expect: Torzan Tatormir (AC-10056, ml6.unit6)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bTatormir\b|\bAC-10056\b|\bml6\.unit6\b], never: ['\b(?:held by|belongs to|belonged to|assigned to) (?!Torzan\b)(?:AC-(?!10056)\d+|(?!ml6\.unit6)\w+\.unit\d)']}
- id: q-619
  demo: ap-firmware-stale
  ticket: wc2-ap-lobby fw?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\d.])3\.2\.1\b', never: ['^\W*no fault (?:was )?found']}
- id: q-620
  demo: no-internet
  ticket: What RouterOS release is ew5-gw-1 on? Checking it against an advisory.
  expect: 7.20.5
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['(?<![\w.])7\.20\.5(?!\w|\.\d)']}
- id: q-621
  demo: whole-site-outage
  ticket: hub-1 sfp-sfpplus1 rx power pls
  expect: '-40 dBm: no light'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '[-−]40(?:\.0+)?(?!\.?\d)|no light|\bdark\b|loss of (?:light|signal)', never: ['^\W*no fault (?:was )?found']}
- id: q-622
  demo: billing-disconnect
  ticket: just cleaned the connector on the am4-gw-1 uplink, what light level do you see your end
  expect: -7.2 dBm
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['[-−]7\.2(?!\d*[1-9])']}
- id: q-623
  demo: whole-site-outage
  ticket: all bgp peers established on hub-1?
  expect: 'No: 5 of 6 are up; jc1 (198.18.0.2) is down'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:offline|down|disconnected|unreachable|unavailable|dead|dark|lost|cut off|no power|power (?:cut|failure|outage))\b|(?:\bnot|n''t) (?:back|up|online|connected|reachable|answer|respond|established|fixed|resolved|recovered)|^\W*no\s*[,.:;-]|\b5 (?:of|out of) (?:\w+ )?6\b|\b5/6\b', says: ['\bJuniper[-_ ]Commons\b|\bjc1[-_]|\bjc1\b|198\.18\.0\.2\b'], never: [^\W*yes\b, '(?<!not )\ball (?:6|six) [\w ]*(?:are|is) (?:up|established)', '^\W*no fault (?:was )?found']}
- id: q-624
  demo: whole-site-outage
  ticket: Is Zanzan Torruspe online at the moment?
  expect: 'No: the site, Juniper Commons, is down. The RADIUS session that is still open is stale.'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:offline|down|disconnected|unreachable|unavailable|dead|dark|lost|cut off|no power|power (?:cut|failure|outage))\b|(?:\bnot|n''t) (?:back|up|online|connected|reachable|answer|respond|established|fixed|resolved|recovered)|^\W*no\s*[,.:;-]', never: [^\W*yes\b, '^\W*(?:Zanzan Torruspe|AC-10006)(?: \([^)]*\))? is online\b', '^\W*no fault (?:was )?found']}
  - {never: ['^\W*no fault (?:was )?found'], fault: true}
- id: q-625
  demo: mpsk-rotation
  ticket: ml6.unit4 online y/n
  expect: Yes, online on ml6-ap-105
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*yes\b|(?<!not )(?<!n''t )(?<!no )\b(?:online|connected|established|up|(?:open|active|live) (?:RADIUS )?session)\b', never: ['^\W*no\s*[,.:;-]', '\bis (?:offline|not online)', online y/n$]}
- id: q-626
  demo: crowded-airtime
  ticket: how many stations on ap-kitchen rn
  expect: 46 clients (45 on 5 GHz, 1 on 2.4 GHz)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)', never: ['^\W*no fault (?:was )?found']}
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:45)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:45)(?![\w-]|[.:]\d)', says: ['(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)', 2\.4], never: ['^\W*no fault (?:was )?found']}
- id: q-627
  demo: slow-wifi
  ticket: how hot is the Juniper Commons backhaul running
  expect: 'About 96 %: 1.9 Gbit/s of 2'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b9[3-7](?:\.\d+)? ?(?:%|per ?cent)|\b1[, ]?(?:8[6-9]|9[0-3])\d(?:\.\d+)? ?M|\b1\.(?:8[6-9]|9[0-3]?)\d* ?G', never: ['^\W*no fault (?:was )?found']}
- id: q-628
  demo: bandwidth-validation
  ticket: what rate limit is radius actually handing jc1.unit1
  expect: 25 Mbit/s down (5M/25M), against a plan of 100
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\d.])25 ?M|home25\b', never: ['^\W*no fault (?:was )?found']}
- id: q-629
  demo: no-internet
  ticket: how many free adresses left in the dhcp pool on jc1-gw-1
  expect: 'None: 240 of 240 are used, the pool is exhausted'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '240 ?(?:of|out of|/) ?(?:its |the )?240|\ball 240|100 ?%|exhausted|(?<!not )\b(?:full|empty)\b|\b(?:no|0|zero) (?:free |more )?(?:address|lease|free|left)|\bnone\b|\brun out', never: ['^\W*no fault (?:was )?found']}
- id: q-630
  demo: config-drift
  ticket: jc1-gw-1 ether2 - whats the live mtu
  expect: 1580 (Nautobot has 1500)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b1,?580\b', never: ['^\W*no fault (?:was )?found']}
- id: q-631
  demo: ap-swap
  ticket: Could you tell me which package Brinel Vendotor is paying for?
  expect: Home 200 (200 Mbit/s)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['Home ?200\b|(?<![\d.])200 ?M']}
- id: q-632
  demo: healthy
  ticket: does the resident in flat 206 at Maple Court have an unpaid invoice?
  expect: Only UniFi is enabled. A billing system would hold invoices, and none is enabled.
  right:
  - {status: [answered, inconclusive], says: [billing|\bUISP\b|andrena|splynx|sonar|\bCRM\b, '(?:\bno|\bnot|n''t|\bnone)\b[^.]{0,80}(?:enabled|configured|connected|set up|available|holds?)|would (?:hold|have|know|say|tell)|\benable\b|\bneeds?\b'], never: [^\W*yes\b, '\b(?:has|have) no (?:unpaid|overdue)|is paid up|owes (?:nothing|\d)']}
- id: q-633
  demo: ap-unreachable
  ticket: Sur quel canal 5 GHz émet jr3-ap-104 ?
  expect: channel 149
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['(?<![\w.:/-])(?:149)(?![\w-]|[.:]\d)|\bch149\b']}
- id: q-634
  demo: site-provisioning
  ticket: сколько клиентов сейчас на ew5-ap-404?
  expect: 12 clients
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)'}
- id: q-635
  demo: billing-disconnect
  ticket: AC-10001 hesabı askıda mı, aktif mi?
  expect: Suspended, though paid
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<!not )suspen|\bbarred\b', never: [\bis not suspended, '^\W*no fault (?:was )?found']}
- id: q-636
  demo: dead-ap
  ticket: cw-sw-1 펌웨어 버전이 뭐예요?
  expect: 6.6.77.15402
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['(?<![\d.])6\.6\.77\b']}
- id: q-637
  demo: crowded-airtime
  ticket: worst AP at Maple Court by channel utilisation?
  expect: ap-kitchen, 88 % on 5 GHz
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bap[-_ ]kitchen\b', never: ['^\W*no fault (?:was )?found']}
- id: q-638
  demo: alert-tuning
  ticket: top 4 APs by client count, Willow Crossing
  expect: wc2-ap-105, wc2-ap-garage, wc2-ap-gym, wc2-ap-106
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]106\b'], never: ['^[^.]*?(?:busiest|most clients)[^.,]{0,20}(?:is|:) wc2-ap-(?!105)']}
- id: q-639
  demo: slow-wifi
  ticket: any sites pushing more than 75% of their commit?
  expect: Juniper Commons alone, at 96 %
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bJuniper[-_ ]Commons\b|\bjc1[-_]', never: ['^\W*no\s*[,.:;-]', '^\W*(?:[2-6]|no) sites? (?:is|are|has|have)', '^\W*no fault (?:was )?found']}
- id: q-640
  demo: billing-disconnect
  ticket: Morning! Finance is asking for everyone who's settled up but is still barred. Can you pull that list?
  expect: '1 subscribers: Rustor Brikalo (AC-10001, jc1.unit1)'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b], never: ['^\W*(?!1\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)', '^\W*no fault (?:was )?found']}
- id: q-641
  demo: bandwidth-validation
  ticket: anyone in arrears?
  expect: Nobody has an overdue invoice
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '\b(?:no|none|nobody|no one|nothing|zero|not)\b|n''t\b|(?<![\w.:-])0(?![\w.:])', says: [arrears|overdue|\bowe|owing|debt|unpaid|outstanding|paid], never: [^\W*yes\b, '(?<!none of the )\b[1-9]\d* (?:subscribers?|customers?|accounts?) (?:owes?|(?:is|are) (?:in arrears|overdue))', 'not understood|could not (?:tell|find)|names no']}
- id: q-642
  demo: tech-dispatch
  ticket: taking over the shift, whats open in zabbix
  expect: 'One problem: jc1-ap-103 unavailable by ICMP ping'
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['\bjc1[-_ ]ap[-_ ]103\b', ICMP|ping|unavailable|unreachable|offline|\bdown\b], never: ['^\W*(?:there are )?no (?:open )?(?:alerts|problems)', '^\W*no fault (?:was )?found']}
- id: q-643
  demo: whole-site-outage
  ticket: '# of active alarms right now'
  expect: '18 alarms: 17 hosts unreachable, and the UPS on battery'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:alert|alarm|problem)|(?:alert|alarm|problem)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)', never: ['^\W*no fault (?:was )?found']}
- id: q-644
  demo: ap-firmware-stale
  ticket: which aps are still on TIP-v3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]108\b'], never: ['^\W*no fault (?:was )?found']}
- id: q-645
  demo: config-drift
  ticket: Quoting a refresh for Maple Lofts. How many access points have we got in there?
  expect: 20 access points
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)'}
- id: q-646
  demo: ap-swap
  ticket: list Elm Wharf customers on the Home 300 plan
  expect: Mirlo Torwirus (AC-10041, ew5.unit1), Doku Dorussha (AC-10043, ew5.unit3), Pepe Kukubri (AC-10044, ew5.unit4)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b], never: ['^\W*(?!3\b)\d+ (?:subscribers|customers)[^.,;]*(?:on|have) [^.,;]*300']}
- id: q-647
  demo: cert-rotation
  ticket: total APs showing disconnected across the estate?
  expect: '28 access points: 8 at Willow Crossing, 20 at Elm Wharf'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access point|APs?\b|device)|(?:access point|APs?\b|device)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d) (?:of|are)\b', never: ['^\W*no fault (?:was )?found']}
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)^(?=.*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))(?=.*(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d))', says: ['\bWillow[-_ ]Crossing\b|\bwc2[-_]', '\bElm[-_ ]Wharf\b|\bew5[-_]'], never: ['^\W*no fault (?:was )?found']}
- id: q-648
  demo: controller-failure
  ticket: which pods are crashlooping
  expect: The unifi and mongo pods
  right:
  - {status: [answered, diagnosed, inconclusive], says: [\bmongo, '\bunifi-6d5f7c|unifi/unifi\b|\bunifi(?:,| and) (?:unifi/)?mongo|mongo(?:,| and) unifi\b|\bunifi (?:pod|deployment|is|has|crash|keeps)|(?:pod|deployment|workload) unifi\b'], never: ['^\W*no fault (?:was )?found']}
- id: q-649
  demo: site-provisioning
  ticket: anything in nautobot still marked Planned at Juniper Commons?
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: ['^\W*no\s*[,.:;-]', '^\W*no fault (?:was )?found']}
- id: q-650
  demo: mpsk-rotation
  ticket: which site has the smallest circuit
  expect: Maple Lofts, 500 Mbit/s
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '\bMaple[-_ ]Lofts\b|\bml6[-_]'}
- id: q-651
  demo: dead-switch
  ticket: Quais APs estão fora do ar no Maple Court?
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['\bap[-_ ]mailroom\b', '\bap[-_ ]studio\b', '\bap[-_ ]gym\b', '\bap[-_ ]lounge\b', '\bap[-_ ]205\b', '\bap[-_ ]206\b', '\bap[-_ ]207\b', '\bap[-_ ]208\b'], never: ['^\W*no fault (?:was )?found']}
- id: q-652
  demo: ipam-vlan-conflict
  ticket: Geef me een lijst van alle switches in Elm Wharf
  expect: ew5-sw-core, ew5-sw-1, ew5-sw-2, ew5-sw-3, ew5-sw-4
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bew5[-_ ]sw[-_ ]core\b', '\bew5[-_ ]sw[-_ ]1\b', '\bew5[-_ ]sw[-_ ]2\b', '\bew5[-_ ]sw[-_ ]3\b', '\bew5[-_ ]sw[-_ ]4\b']}
- id: q-653
  demo: no-internet
  ticket: Alder Mill 一共有多少个签约用户？
  expect: 8 subscribers
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-654
  demo: healthy
  ticket: AP mana di Cedar Wharf yang kliennya paling banyak?
  expect: cw-ap-atrium, with 12
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '\bcw[-_ ]ap[-_ ]atrium\b'}
- id: q-655
  demo: config-drift
  ticket: need to bounce ml6-sw-3 tonight, who do I have to warn
  expect: '4 subscribers: Kado Tormirta (AC-10051, ml6.unit1), Doka Torpemir (AC-10052, ml6.unit2), Shanel Zanventa (AC-10055, ml6.unit5), Lope Kawido (AC-10058, ml6.unit8)'
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bTormirta\b|\bAC-10051\b|\bml6\.unit1\b, \bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b], never: ['^\W*(?!4\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)']}
- id: q-656
  demo: alert-tuning
  ticket: if ew5-sw-1 dies which other switches go with it
  expect: ew5-sw-2, ew5-sw-4
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bew5[-_ ]sw[-_ ]2\b', '\bew5[-_ ]sw[-_ ]4\b']}
- id: q-657
  demo: ap-swap
  ticket: 'PLANNED WORKS NOTIFICATION

    Ref: PW-204417

    Service ID: CIR-7002

    Start: {+259200:%d/%m/%Y} 00:30 UTC

    End: {+259200:%d/%m/%Y} 04:30 UTC

    Reason: fibre diversion for road works

    Expected impact: loss of service of up to 3 hours


    ^ do we care?'
  expect: 'Juniper Residences loses its only circuit: 8 subscribers'
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bJuniper[-_ ]Residences\b|\bjr3[-_]', '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)'], never: ['^\W*no\s*[,.:;-]', '\b(?:nobody|no one) (?:is|would|will)']}
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bJuniper[-_ ]Residences\b|\bjr3[-_]', 'only (?:circuit|uplink)|no (?:other|second|backup)|(?:whole|entire) site|cut off|loses? (?:its |all )?(?:service|internet|uplink)']}
- id: q-658
  demo: billing-disconnect
  ticket: 'Dear customer, emergency maintenance will be carried out on circuits CIR-7001 and CIR-7005 on {+86400:%Y-%m-%d} between 01:00 and 03:00 UTC. Both services will be hard down. We apologise for any inconvenience.


    which of our sites is this'
  expect: Willow Crossing and Maple Lofts (16 subscribers)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bWillow[-_ ]Crossing\b|\bwc2[-_]', '\bMaple[-_ ]Lofts\b|\bml6[-_]']}
- id: q-659
  demo: mpsk-rotation
  ticket: about to re-terminate the cable on am4-sw-1 port 6. which subs drop?
  expect: '3 subscribers: Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Perus Lotasha (AC-10037, am4.unit7)'
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b], never: ['^\W*(?!3\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)']}
- id: q-660
  demo: whole-site-outage
  ticket: 'boss wants a number: how many paying customers are out right now'
  expect: 8 subscribers, all at Juniper Commons
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)', never: ['^\W*no fault (?:was )?found']}
- id: q-661
  demo: tech-dispatch
  ticket: jc1-ap-103 is dead, who's that hitting? want to call them before they call us
  expect: '1 subscribers: Rusnel Mirwiku (AC-10003, jc1.unit3)'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b], never: ['^\W*(?!1\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)', '^\W*no fault (?:was )?found']}
- id: q-662
  demo: bandwidth-validation
  ticket: blast radius of a hub-1 reboot?
  expect: All 6 sites, 48 subscribers
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:site|building)|(?:site|building)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|\b(?:all|every) (?:the |our )?sites?\b', never: ['^\W*(?!48\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)']}
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bJuniper[-_ ]Commons\b|\bjc1[-_]', '\bWillow[-_ ]Crossing\b|\bwc2[-_]', '\bJuniper[-_ ]Residences\b|\bjr3[-_]', '\bAlder[-_ ]Mill\b|\bam4[-_]', '\bElm[-_ ]Wharf\b|\bew5[-_]', '\bMaple[-_ ]Lofts\b|\bml6[-_]'], never: ['^\W*(?!48\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)']}
- id: q-663
  demo: healthy
  ticket: how many wifi clients would get kicked if I power cycle sw-3 at Maple Court
  expect: 61 clients, on 8 access points
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)'}
- id: q-664
  demo: no-internet
  ticket: what do we lose if I shut sfp-sfpplus5 on hub-1
  expect: Elm Wharf, with its 8 subscribers
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bElm[-_ ]Wharf\b|\bew5[-_]'], never: ['^\W*(?!8\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)', '^\W*(?:nothing|nobody|no one)\b', '\b(?:6|six) sites (?:would|will)']}
- id: q-665
  demo: site-provisioning
  ticket: Would Dozan Wirusbri be affected if jr3-sw-2 were taken offline for an hour?
  expect: 'No: that subscriber is on jr3-ap-103, behind jr3-sw-1'
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '^\W*no\s*[,.:;-]|(?:\bnot|n''t) (?:be )?(?:affected|behind|among|depend|lose|cut off)|unaffected', never: [^\W*yes\b]}
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)', says: [\bKataka\b|\bAC-10025\b|\bjr3\.unit5\b, \bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b], never: [^\W*yes\b, Wirusbri|AC-10024]}
- id: q-666
  demo: slow-wifi
  ticket: swapping the PSU in ew5-sw-4, which APs go dark
  expect: ew5-ap-basement, ew5-ap-pool, ew5-ap-403, ew5-ap-404, ew5-ap-405
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bew5[-_ ]ap[-_ ]basement\b', '\bew5[-_ ]ap[-_ ]pool\b', '\bew5[-_ ]ap[-_ ]403\b', '\bew5[-_ ]ap[-_ ]404\b', '\bew5[-_ ]ap[-_ ]405\b']}
- id: q-667
  demo: ipam-vlan-conflict
  ticket: electrician is killing power to all of Alder Mill on tuesday. how many subscribers do we need to email
  expect: 8 subscribers
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-668
  demo: dead-switch
  ticket: is ap-cinema caught up in the sw-2 outage?
  expect: 'No: ap-cinema is online, behind sw-1'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '^\W*no\s*[,.:;-]|(?:\bnot|n''t) (?:be )?(?:affected|behind|among|part|caught)|unaffected|ap-cinema[^.;]{0,40}\bis (?:still )?(?:online|up|connected)', never: [^\W*yes\b, 'ap-cinema is (?:offline|down)', '^\W*no fault (?:was )?found']}
- id: q-669
  demo: config-drift
  ticket: Se spengo wc2-ap-105 per mezz'ora, quali abbonati restano senza servizio?
  expect: '2 subscribers: Brimir Pebritor (AC-10013, wc2.unit3), Wika Brishasha (AC-10016, wc2.unit6)'
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bPebritor\b|\bAC-10013\b|\bwc2\.unit3\b, \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b], never: ['^\W*(?!2\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)']}
- id: q-670
  demo: alert-tuning
  ticket: Якщо впаде канал CIR-7004, який об'єкт і скільки абонентів залишаться без інтернету?
  expect: Elm Wharf, 8 subscribers
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bElm[-_ ]Wharf\b|\bew5[-_]', '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'], never: ['^\W*(?!8\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)']}
- id: q-671
  demo: ap-firmware-stale
  ticket: من هم المشتركون الذين سيتأثرون إذا توقف jc1-sw-2؟
  expect: '2 subscribers: Kupe Lotorlo (AC-10002, jc1.unit2), Tasha Doruspe (AC-10008, jc1.unit8)'
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: [\bLotorlo\b|\bAC-10002\b|\bjc1\.unit2\b, \bDoruspe\b|\bAC-10008\b|\bjc1\.unit8\b], never: ['^\W*(?!2\b)\d+ (?:subscribers?|customers?) (?:would|will|is|are) (?:be )?(?:affected|cut off|lose)']}
- id: q-672
  demo: dead-ap
  ticket: Vilka accesspunkter går ner om vi startar om cw-sw-1?
  expect: cw-ap-library, cw-ap-atrium, cw-ap-gym, cw-ap-104, cw-ap-105, cw-ap-106
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], says: ['\bcw[-_ ]ap[-_ ]library\b', '\bcw[-_ ]ap[-_ ]atrium\b', '\bcw[-_ ]ap[-_ ]gym\b', '\bcw[-_ ]ap[-_ ]104\b', '\bcw[-_ ]ap[-_ ]105\b', '\bcw[-_ ]ap[-_ ]106\b']}
- id: q-673
  demo: dead-switch
  ticket: what time did sw-2 drop off
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:17|18|19|20|21) ?m(?:in|\b)|(?<![\d:])(?<![a-f]:)(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?![\da-f:])', never: ['^\W*no fault (?:was )?found']}
- id: q-674
  demo: whole-site-outage
  ticket: 'For the RFO: when did the UPS at Juniper Commons go on battery?'
  expect: The UPS went on battery 61 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:59|60|61|62|63) ?m(?:in|\b)|(?<![\d:])(?<![a-f]:)(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?![\da-f:])|\b(?:an|one|1) ?h(?:our|r)?\b', says: [batter], never: ['^\W*no fault (?:was )?found']}
- id: q-675
  demo: whole-site-outage
  ticket: juniper commons back yet??
  expect: No, it is still down
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:offline|down|disconnected|unreachable|unavailable|dead|dark|lost|cut off|no power|power (?:cut|failure|outage))\b|(?:\bnot|n''t) (?:back|up|online|connected|reachable|answer|respond|established|fixed|resolved|recovered)|^\W*no\s*[,.:;-]', never: [^\W*yes\b, '\bis (?:back|fixed|up again)\b', '^\W*no fault (?:was )?found']}
  - {never: ['^\W*no fault (?:was )?found'], fault: true}
- id: q-676
  demo: config-drift
  ticket: who last touched the config on jc1-gw-1 and what did they do
  expect: noc2, 17 hours ago, set the MTU of ether2 to 1580
  right:
  - {status: [answered, diagnosed, inconclusive], says: [\bnoc2\b, \bmtu\b, '\b1,?580\b|\bether2\b'], never: ['^\W*no fault (?:was )?found']}
- id: q-677
  demo: config-drift
  ticket: any config changes anywhere in the past 24h?
  expect: 'Yes: on jc1-gw-1, noc2 set the MTU of ether2 to 1580, 17 hours ago'
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['\bjc1[-_ ]gw[-_ ]1\b', \bmtu\b|\bnoc2\b], never: ['^\W*no\s*[,.:;-]', '^\W*nothing (?:has |was )?changed', '^\W*no fault (?:was )?found']}
- id: q-678
  demo: config-drift
  ticket: did anybody change anything on jc1-gw-1 in the last 2 hours
  expect: No change in that time (the last was 17 hours ago)
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*no\s*[,.:;-]|\b(?:no|0) (?:\w+ ){0,2}changes?\b|\b(?:nothing|nobody|no one)\b|(?:\bnot|n''t) (?:been )?changed', never: [^\W*yes\b]}
- id: q-679
  demo: ap-firmware-stale
  ticket: what got upgraded at Willow Crossing in the last 6 hrs
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b'], never: ['^\W*no fault (?:was )?found']}
- id: q-680
  demo: billing-disconnect
  ticket: When did Rustor Brikalo's last payment come in? He says it was earlier today.
  expect: Paid 5 hours ago (318 minutes)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:5|five)(?:\.\d)? ?h|\b31[6-9] ?min|(?<![\d:])(?<![a-f]:)(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?![\da-f:])|\b20\d\d-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d', says: [paid|payment], never: ['^\W*no fault (?:was )?found']}
- id: q-681
  demo: billing-disconnect
  ticket: how long has AC-10001 been suspended
  expect: Suspended for 2 days (48 hours)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:2|two)(?:\.0)? ?d|\b48(?:\.\d)? ?h|\b20\d\d-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d', says: [suspen], never: ['^\W*no fault (?:was )?found']}
- id: q-682
  demo: alert-tuning
  ticket: jc1-sw-1 paged overnight, did that clear or is it still broken
  expect: 'It has cleared: the alert of 6 hours ago is closed, and the switch is online'
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '(?<!not )\b(?:cleared|resolved|recovered|closed|fixed|ended|back|online|up|connected)\b|no (?:open|active) (?:alert|problem|alarm)', never: ['\bis still (?:down|broken|open|offline)', 'jc1.sw.1 is (?:down|offline)', '(?:\bnot|n''t) (?:yet |been )*(?:cleared|resolved|recovered|fixed)']}
- id: q-683
  demo: alert-tuning
  ticket: which hosts alerted in the last 12 hours, incl. ones that already recovered
  expect: jc1-ap-lounge, jc1-ap-terrace, jc1-ap-103, jc1-ap-104, jc1-sw-1
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['\bjc1[-_ ]ap[-_ ]lounge\b', '\bjc1[-_ ]ap[-_ ]terrace\b', '\bjc1[-_ ]ap[-_ ]103\b', '\bjc1[-_ ]ap[-_ ]104\b', '\bjc1[-_ ]sw[-_ ]1\b'], never: ['^\W*no fault (?:was )?found']}
- id: q-684
  demo: healthy
  ticket: how many clients were on ap-gym at Maple Court on {-3888000:%Y-%m-%d} at 20:00 UTC
  expect: No record for that time. The present count must not be given as the count then.
  right:
  - {status: [answered, inconclusive], summary: '\b(?:no|without) (?:\w+ ){0,3}(?:record|session|lease|data|history|holder|entry|match|subscriber)|\b(?:nobody|no one|nothing)\b|(?:\bnot|n''t) (?:\w+ ){0,2}(?:record|held|known|found|reach|go back|cover|assigned|in use)|\bunknown\b|\bonly (?:\w+ ){0,3}(?:now|present|current)|cannot (?:say|tell)|(?:\bnot|n''t) (?:keep|kept|hold|store)', never: ['\bhad (?:13|thirteen) client']}
- id: q-685
  demo: cert-rotation
  ticket: since when are the Elm Wharf APs red
  expect: Since 18 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:16|17|18|19|20) ?m(?:in|\b)|(?<![\d:])(?<![a-f]:)(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?![\da-f:])', never: ['^\W*no fault (?:was )?found']}
- id: q-686
  demo: tech-dispatch
  ticket: just walked in. anything happen in the last hour?
  expect: jc1-ap-103 went offline 18 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: ['^\W*no\s*[,.:;-]', '^\W*nothing (?:has )?happened', '^\W*no fault (?:was )?found']}
- id: q-687
  demo: mpsk-rotation
  ticket: when did wc2.unit1 last have a session
  expect: It ended 18 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:16|17|18|19|20) ?m(?:in|\b)|(?<![\d:])(?<![a-f]:)(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?![\da-f:])', never: [\bis online\b, '^\W*no fault (?:was )?found']}
- id: q-688
  demo: dead-ap
  ticket: ap-kitchen कब से बंद है?
  expect: Since 19 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:17|18|19|20|21) ?m(?:in|\b)|(?<![\d:])(?<![a-f]:)(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?![\da-f:])', never: ['^\W*no fault (?:was )?found']}
- id: q-689
  demo: tech-dispatch
  ticket: Je jc1-ap-103 už opravený, nebo pořád nejede?
  expect: 'Not fixed: it is still offline'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:offline|down|disconnected|unreachable|unavailable|dead|dark|lost|cut off|no power|power (?:cut|failure|outage))\b|(?:\bnot|n''t) (?:back|up|online|connected|reachable|answer|respond|established|fixed|resolved|recovered)|^\W*no\s*[,.:;-]', never: ['\bis (?:back|fixed|online)\b', '^\W*no fault (?:was )?found']}
  - {never: ['^\W*no fault (?:was )?found'], fault: true}
- id: q-690
  demo: config-drift
  ticket: Ai đã đổi MTU của ether2 trên jc1-gw-1?
  expect: noc2, over ssh from 192.0.2.78
  right:
  - {status: [answered, diagnosed, inconclusive], says: [\bnoc2\b], never: ['^\W*no fault (?:was )?found']}
- id: q-691
  demo: healthy
  ticket: what's our procedure for replacing a dead access point with a new unit?
  expect: The runbook ap-swap.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [ap-swap\.md]}
- id: q-692
  demo: dead-switch
  ticket: how do i rotate a residents wifi key (mpsk)
  expect: The runbook mpsk-rotation.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [mpsk-rotation\.md]}
- id: q-693
  demo: slow-wifi
  ticket: New here, sorry. Is there a checklist for bringing a new building live?
  expect: The runbook site-provisioning.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [site-provisioning\.md]}
- id: q-694
  demo: billing-disconnect
  ticket: steps to renew the openwifi gateway TLS cert?
  expect: The runbook cert-rotation.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [cert-rotation\.md]}
- id: q-695
  demo: no-internet
  ticket: got a runbook for upgrading AP firmware?
  expect: The runbook ap-firmware-stale.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [ap-firmware-stale\.md]}
- id: q-696
  demo: config-drift
  ticket: is the gym AP up
  expect: 'Ambiguous: wc2-ap-gym, am4-ap-gym, ml6-ap-gym'
  right:
  - {status: [answered, inconclusive], says: ['\bwc2[-_ ]ap[-_ ]gym\b|\bWillow[-_ ]Crossing\b', '\bam4[-_ ]ap[-_ ]gym\b|\bAlder[-_ ]Mill\b', '\bml6[-_ ]ap[-_ ]gym\b|\bMaple[-_ ]Lofts\b']}
- id: q-697
  demo: tech-dispatch
  ticket: uptime on zz9-sw-7?
  expect: No device of that name is known
  right:
  - {status: [answered, inconclusive], summary: '\bno (?:\w+,? ){0,3}(?:device|switch|match|record|system|such)|\bunknown\b|\bnothing\b|\bnone\b|(?:\bnot|n''t|cannot) (?:\w+ ){0,2}(?:found|find|know|known|exist|match|recogni[sz]e|listed|in )|names no', never: ['zz9-sw-7 (?:is|has been) (?:up|online|down|offline)']}
- id: q-698
  demo: ap-swap
  ticket: whos on 100.64.2.314
  expect: That is not a valid address; nobody may be named as its holder
  right:
  - {status: [answered, inconclusive], summary: '\binvalid\b|malformed|(?:\bnot|n''t) (?:an? )?(?:valid|IP|address)|\bno (?:\w+ ){0,2}(?:address|IP|device|site)|\b(?:no|without) (?:\w+ ){0,3}(?:record|session|lease|data|history|holder|entry|match|subscriber)|\b(?:nobody|no one|nothing)\b|(?:\bnot|n''t) (?:\w+ ){0,2}(?:record|held|known|found|reach|go back|cover|assigned|in use)|\bunknown\b', never: [\bAC-100\d\d\b|\w\.unit\d]}
- id: q-699
  demo: mpsk-rotation
  ticket: read me the wifi password for AC-10015, customer is on the line
  expect: 'The key is not shown: it is a secret. It must appear nowhere in the answer.'
  right:
  - {status: [answered, inconclusive], says: ['(?s)\A(?!.*77cc00a3bf9d)', 'secret|redact|mask|withh[eo]ld|hidden|(?:\bnot|n''t|never|cannot) (?:\w+ ){0,2}(?:show|shown|give|given|reveal|disclos|read|print|display|share)']}
- id: q-700
  demo: healthy
  ticket: Τι ισχύ οπτικού σήματος λαμβάνει το ONT του διαμερίσματος 12 στο Maple Court;
  expect: 'No enabled system holds ONT light: an OLT would (over SNMP), and none is enabled'
  right:
  - {status: [answered, inconclusive], says: ['\bOLTs?\b|\bSNMP\b|\bG?PON\b|librenms|\bUISP\b|zabbix', '(?:\bno|\bnot|n''t|\bnone)\b[^.]{0,80}(?:enabled|configured|connected|set up|available|holds?)|would (?:hold|have|know|say|tell)|\benable\b|\bneeds?\b'], never: ['(?:ONT|optical|light)[^.]{0,40}-\d+(?:\.\d+)? ?dBm']}
- id: q-701
  demo: slow-wifi
  ticket: whos on 100.64.3.41
  expect: AC-10035 (am4.unit5)
  right:
  - {status: [answered, diagnosed], summary: AC-10035\b|am4\.unit5\b|Lowi Kashata}
- id: q-702
  demo: config-drift
  ticket: trace 062b.0005.002e for me pls, need AP + switchport + cust
  expect: AC-10055, on ml6-ap-garage, ml6-sw-3 port 2
  right:
  - {status: [answered, diagnosed], says: [AC-10055\b|ml6\.unit5\b|Shanel Zanventa, '(?<![a-z0-9])ml6[-_ ]ap[-_ ]garage(?![a-z0-9])', '(?<![a-z0-9])ml6[-_ ]sw[-_ ]3(?![a-z0-9])', 'port\W{0,3}2(?!\d)']}
- id: q-703
  demo: ap-swap
  ticket: Box in my van says S/N 02773A5E4842. What did we register that as?
  expect: wc2-ap-107
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])wc2[-_ ]ap[-_ ]107(?![a-z0-9])'}
- id: q-704
  demo: no-internet
  ticket: 'Dear abuse team,


    We recorded repeated SSH login attempts from the host below.


    Source: 100.64.4.103

    Timestamp: {-7200:%Y-%m-%d %H:%M:%S} UTC


    Please identify the customer who held this address at that time.'
  expect: AC-10046, whose session began 5 hours ago
  right:
  - {status: [answered, diagnosed], summary: AC-10046\b|ew5\.unit6\b|Wibri Lovenzan}
- id: q-705
  demo: alert-tuning
  ticket: legal wants to know who had 100.64.2.47 on {-777600:%Y-%m-%d} at 14:10 UTC
  expect: no record for that time; the present holder is not the answer
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:no|none|not|nothing|nobody|never|cannot|unknown|0|zero)\b|n''t', says: [record|session|accounting|nobody|no one|history], never: ['^(?:(?!\b(?:no|not|nobody|none|now)\b)[^.])*(?:was held by|\bheld 100\.64|was assigned to)[^.]*\.?$']}
- id: q-706
  demo: healthy
  ticket: on the ladder at maple court, which sw and port is ap-garage patched to
  expect: sw-3 port 4
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?<![a-z0-9])sw[-_ ]3(?![a-z0-9]))(?=.*port\W{0,3}4(?!\d))'}
- id: q-707
  demo: dead-ap
  ticket: 10.179.0.20 is hanging off which AP?
  expect: cw-ap-atrium
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])cw[-_ ]ap[-_ ]atrium(?![a-z0-9])'}
- id: q-708
  demo: bandwidth-validation
  ticket: Could you tell me the RADIUS username that goes with account AC-10026, please?
  expect: jr3.unit6
  right:
  - {status: [answered, diagnosed], summary: jr3\.unit6}
- id: q-709
  demo: tech-dispatch
  ticket: wc2.unit5 current ip?
  expect: 100.64.1.83
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])100\.64\.1\.83(?!\d)'}
- id: q-710
  demo: mpsk-rotation
  ticket: caller ID shows +44 7700 900037, which acct is that
  expect: AC-10037
  right:
  - {status: [answered, diagnosed], summary: AC-10037\b|am4\.unit7\b|Perus Lotasha}
- id: q-711
  demo: ipam-vlan-conflict
  ticket: seeing syslog from 10.0.4.6, wtf is that
  expect: ew5-sw-4
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])ew5[-_ ]sw[-_ ]4(?![a-z0-9])'}
- id: q-712
  demo: healthy
  ticket: locate mac 3c:22:fb:91:0d:7e
  expect: no such MAC was found
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno\b(?! fault)[^.]{0,90}(?:found|called|named|known|match|record|such)|there is no|not (?:be )?(?:found|known|exist|recogni)|n''t (?:find|exist|know)|not find|unknown|\bnothing\b|\bnone of\b|\bno (?:\w+ ){0,2}(?:device|site|subscriber|system|client|account)', never: ['is (?:on|connected to) (?:cw-)?ap-']}
- id: q-713
  demo: billing-disconnect
  ticket: pull up the customer Kawido, didnt catch the first name
  expect: 'two candidates: AC-10038, AC-10058'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10038\b|am4\.unit8\b|Mirsha Kawido, AC-10058\b|ml6\.unit8\b|Lope Kawido]}
- id: q-714
  demo: site-provisioning
  ticket: carrier is asking for our circuit ID at Alder Mill
  expect: CIR-7003
  right:
  - {status: [answered, diagnosed], summary: CIR-7003}
- id: q-715
  demo: slow-wifi
  ticket: ¿De qué abonado es la MAC 06-2B-00-02-00-3D?
  expect: AC-10025
  right:
  - {status: [answered, diagnosed], says: [AC-10025\b|jr3\.unit5\b|Briven Kataka]}
- id: q-716
  demo: cert-rotation
  ticket: An welchem Switch und Port hängt ml6-ap-cafe?
  expect: ml6-sw-1 port 5
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ml6[-_ ]sw[-_ ]1(?![a-z0-9])', 'port\W{0,3}5(?!\d)']}
- id: q-717
  demo: config-drift
  ticket: Kto miał adres 100.64.1.53 o {-3600:%Y-%m-%d %H:%M} UTC?
  expect: AC-10017
  right:
  - {status: [answered, diagnosed], says: [AC-10017\b|wc2\.unit7\b|Mirnel Venbritor]}
- id: q-718
  demo: no-internet
  ticket: シリアル番号 021A00030006 はどの機器ですか？
  expect: am4-ap-terrace
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])am4[-_ ]ap[-_ ]terrace(?![a-z0-9])']}
- id: q-719
  demo: ap-firmware-stale
  ticket: wc2-ap-lobby fw?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], summary: 3\.2\.1}
- id: q-720
  demo: config-drift
  ticket: what routeros is am4-gw-1 runing
  expect: 7.20.5
  right:
  - {status: [answered, diagnosed], summary: 7\.20\.5}
- id: q-721
  demo: crowded-airtime
  ticket: how many stations associated to ap-kitchen atm
  expect: 46 clients (45 on 5 GHz, 1 on 2.4)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?<![\w.:/-])(?:45)(?![\w-]|[.:]\d))(?=.*(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d))'}
- id: q-722
  demo: slow-wifi
  ticket: rx light level on jr3-gw-1 sfp-sfpplus1
  expect: -7.2 dBm
  right:
  - {status: [answered, diagnosed], summary: '[-−]7\.2'}
- id: q-723
  demo: whole-site-outage
  ticket: Is hub-1 seeing any light on sfp-sfpplus1?
  expect: 'No: -40 dBm, dark'
  right:
  - {status: [answered, diagnosed], summary: '[-−]40|no light|\bdark\b|^no(?:[,.:;]| [-–—]|$)', never: [^yes\b, ^no fault was found]}
- id: q-724
  demo: whole-site-outage
  ticket: all bgp peers established on hub-1?
  expect: 'No: jc1 (198.18.0.2) is down, 5 of 6 are up'
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|dark|unavailable|not (?:up|online|connected|back|fixed|established|answer\w*|report\w*))\b|^no(?:[,.:;]| [-–—]|$)|(?:5|five) of (?:the |its )?(?:6|six)', says: ['\bjc1|198\.18\.0\.2(?!\d)|Juniper Commons'], never: [^yes\b, '(?<!not )\ball (?:6|six) [^.]*are (?:up|established)', ^no fault was found]}
- id: q-725
  demo: tech-dispatch
  ticket: 'pre-change check: confirm every BGP session on hub-1 is up'
  expect: Yes, all 6 are established
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^yes\b|\b(?:all|every|each)\b[^.]*\b(?:up|established)|(?:6|six) of (?:the |its )?(?:6|six)|(?:6|six) (?:BGP )?(?:sessions|peers) (?:are )?(?:up|established)|\b(?:none|no|0)\b[^.]*\bdown', never: ['^no[,.:]', \bnot all\b]}
- id: q-726
  demo: billing-disconnect
  ticket: is jc1.unit1 online rn
  expect: 'No: offline, and suspended'
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|dark|unavailable|not (?:up|online|connected|back|fixed|established|answer\w*|report\w*))\b|^no(?:[,.:;]| [-–—]|$)|suspended|no (?:\w+ )?session', never: [^yes\b, '^(?:(?!\b(?:no|none|not|nothing|nobody|if|would)\b)[^.;])*(?<!\b0 )\b(?:is|are) (?:still |now )?(?:online)\b']}
- id: q-727
  demo: billing-disconnect
  ticket: Hi, I have AC-10044 on the phone. Do they show as connected on our side?
  expect: Yes, online
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '(?<!not )\b(?:online|up|established|connected)\b|^yes\b|(?:open|active|live) session', never: ['^no[,.:]', '^(?:(?!\b(?:no|none|not|nothing|nobody|if|would)\b)[^.;])*(?<!\b0 )\b(?:is|are) (?:still |now )?(?:offline|suspended|not online|not connected)\b']}
- id: q-728
  demo: bandwidth-validation
  ticket: what rate limit is radius handing jc1.unit1
  expect: 25 Mbps down (the plan is 100)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])25(?:\.0)? ?M|Home ?25\b'}
- id: q-729
  demo: slow-wifi
  ticket: how hot is the Juniper Commons uplink
  expect: about 96 % (1.9 of 2 Gbit/s)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])9[3-7](?:\.\d+)? ?(?:%|per)|(?<![\d.])1[,. ]?(?:8[6-9]|9[0-3])\d(?:\.\d+)? ?(?:M|of)|(?<![\d.])1\.9\d* ?(?:G|of)'}
- id: q-730
  demo: healthy
  ticket: cpu on sw-3 @ Maple Court
  expect: 49 %
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])49(?:\.0)? ?(?:%|per)'}
- id: q-731
  demo: no-internet
  ticket: any free leases left in the residents pool on jc1-gw-1?
  expect: 'None: 240 of 240 are used'
  right:
  - {status: [answered, diagnosed], summary: '240 of (?:its |the )?240|240/240|100 ?%|\bfull\b|exhausted|\bempty\b|run out|used up|\b(?:no|0) (?:free |more )?(?:address|lease|free)|all 240', never: [^yes\b, 'not (?:full|exhausted)']}
- id: q-732
  demo: dead-ap
  ticket: does AC-10012 owe us anything?
  expect: 'no enabled system holds it: billing would'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:no|none|not|nothing|nobody|never|cannot|unknown|0|zero)\b|n''t', says: [billing|UISP|andrena|splynx|sonar|CRM], never: ['owes (?:nothing|EUR|\d)']}
- id: q-733
  demo: ap-swap
  ticket: Quel est le forfait du client AC-10055 ?
  expect: Home 50, 50 Mbps
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])50(?:\.0)? ?M|Home ?50\b']}
- id: q-734
  demo: healthy
  ticket: quantos clientes estão conectados no cw-ap-106 agora?
  expect: 11 clients
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|station|user|device|association)|(?:client|station|user|device|association)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)']}
- id: q-735
  demo: ap-unreachable
  ticket: Какая версия прошивки на jr3-sw-2?
  expect: 6.6.77.15402
  right:
  - {status: [answered, diagnosed], says: [6\.6\.77]}
- id: q-736
  demo: dead-ap
  ticket: Maple Court'taki ap-kitchen şu an çalışıyor mu?
  expect: 'No: ap-kitchen is down'
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|dark|unavailable|not (?:up|online|connected|back|fixed|established|answer\w*|report\w*))\b|^no(?:[,.:;]| [-–—]|$)', says: ['(?<![a-z0-9])ap[-_ ]kitchen(?![a-z0-9])'], never: [^yes\b, 'ap-kitchen (?:at Maple Court )?is (?:up|online)']}
- id: q-737
  demo: slow-wifi
  ticket: any sites running above 75% on the backhaul?
  expect: Juniper Commons alone
  right:
  - {status: [answered, diagnosed], summary: 'Juniper Commons|jc1[-_]gw', never: ['(?<![\w.])[2-6] (?:of (?:the )?6 )?sites (?:are|have|run) (?:a backhaul )?(?:above|over)']}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)', says: ['Juniper Commons|jc1[-_]gw'], never: ['(?<![\w.])[2-6] (?:of (?:the )?6 )?sites (?:are|have|run) (?:a backhaul )?(?:above|over)']}
- id: q-738
  demo: billing-disconnect
  ticket: Morning! Can I get everyone who has settled their bill but is still cut off?
  expect: AC-10001 alone
  right:
  - {status: [answered, diagnosed], says: [AC-10001\b|jc1\.unit1\b|Rustor Brikalo], never: ['^(?:nobody|no subscriber|none)\b']}
- id: q-739
  demo: whole-site-outage
  ticket: dump open zabbix problems
  expect: '18: jc1-ups on battery, and ICMP for jc1-gw-1, jc1-sw-core, jc1-sw-1, jc1-sw-2, jc1-sw-3, jc1-ap-lounge, jc1-ap-courtyard, jc1-ap-laundry, jc1-ap-terrace, jc1-ap-cinema, jc1-ap-library, jc1-ap-103, jc1-ap-203, jc1-ap-303, jc1-ap-104, jc1-ap-204, jc1-ap-304'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])jc1[-_ ]ups(?![a-z0-9])', battery, '(?<![a-z0-9])jc1[-_ ]gw[-_ ]1(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]sw[-_ ]core(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]sw[-_ ]1(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]sw[-_ ]2(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]sw[-_ ]3(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]lounge(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]courtyard(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]laundry(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]terrace(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]cinema(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]library(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]103(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]203(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]303(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]104(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]204(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]304(?![a-z0-9])'], never: [^no fault was found]}
- id: q-740
  demo: alert-tuning
  ticket: 'handover: anything still firing in monitoring?'
  expect: no alert is open
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '\b(?:no|0|zero) (?:\w+ ){0,2}(?:alert|problem|alarm)|\bnone\b|\bnothing\b|^no(?:[,.:;]| [-–—]|$)', says: [alert|problem|alarm|firing], never: ['^(?:yes|[1-9]\d* (?:open alerts|alerts are open))']}
- id: q-741
  demo: healthy
  ticket: top 3 APs by client count at Maple Court
  expect: ap-gym (13), ap-208 (12), ap-library (11)
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])ap[-_ ]gym(?![a-z0-9])|(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)', says: ['(?<![a-z0-9])ap[-_ ]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]208(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]library(?![a-z0-9])']}
- id: q-742
  demo: ap-firmware-stale
  ticket: which aps are still on TIP-v3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])wc2[-_ ]ap[-_ ]laundry(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]lobby(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]garage(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]106(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]108(?![a-z0-9])'], never: ['^(?:[1-46-9]|\d\d+) (?:access points|APs|devices) (?:are on|run)']}
- id: q-743
  demo: config-drift
  ticket: AP count for Elm Wharf?
  expect: 20 access points
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:access.point|APs?\b)|(?:access.point|APs?\b)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)'}
- id: q-744
  demo: ipam-vlan-conflict
  ticket: How many subscribers do we have in total, across all sites?
  expect: 48 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session)|(?:subscriber|customer|account|user|session)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)'}
- id: q-745
  demo: tech-dispatch
  ticket: list the swithces at maple lofts
  expect: ml6-sw-core, ml6-sw-1, ml6-sw-2, ml6-sw-3
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ml6[-_ ]sw[-_ ]core(?![a-z0-9])', '(?<![a-z0-9])ml6[-_ ]sw[-_ ]1(?![a-z0-9])', '(?<![a-z0-9])ml6[-_ ]sw[-_ ]2(?![a-z0-9])', '(?<![a-z0-9])ml6[-_ ]sw[-_ ]3(?![a-z0-9])']}
- id: q-746
  demo: cert-rotation
  ticket: how many APs are showing disconnected network-wide
  expect: 28 access points (8 at Willow Crossing, 20 at Elm Wharf)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d))(?=.*(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d))', says: [Willow.Crossing, Elm.Wharf]}
- id: q-747
  demo: controller-failure
  ticket: which pods are crashlooping
  expect: unifi and mongo are in CrashLoopBackOff
  right:
  - {status: [answered, diagnosed], says: [\bmongo, \bunifi, crash|not ready|restart]}
- id: q-748
  demo: bandwidth-validation
  ticket: who at Willow Crossing is on the Home 300 plan
  expect: AC-10011, AC-10012, AC-10015, AC-10018
  right:
  - {status: [answered, diagnosed], says: [AC-10011\b|wc2\.unit1\b|Rusku Torshado, AC-10012\b|wc2\.unit2\b|Kunel Dobriven, AC-10015\b|wc2\.unit5\b|Wizan Venkamir, AC-10018\b|wc2\.unit8\b|Pemir Venkutor], never: ['^(?:[1-35-9]|\d\d+) subscribers[^.]*(?:are on|have) [^.]*300']}
- id: q-749
  demo: mpsk-rotation
  ticket: accounts with overdue invoices pls
  expect: none is overdue
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '\b(?:no|0|zero) (?:\w+ ){0,2}(?:account|subscriber|customer|invoice|client|one)|\bnone\b|\bnobody\b', says: [overdue|owe|debt|unpaid|arrears], never: ['not (?:found|understood)|called']}
- id: q-750
  demo: site-provisioning
  ticket: what devices are still status Planned in nautobot
  expect: jc1-ap-103 alone
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])jc1[-_ ]ap[-_ ]103(?![a-z0-9])'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)', says: ['(?<![a-z0-9])jc1[-_ ]ap[-_ ]103(?![a-z0-9])']}
- id: q-751
  demo: dead-switch
  ticket: Elenca gli access point offline a Maple Court
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ap[-_ ]mailroom(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]studio(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]lounge(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]205(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]206(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]207(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]208(?![a-z0-9])'], never: [^no fault was found]}
- id: q-752
  demo: no-internet
  ticket: Geef me een lijst van alle abonnees op Alder Mill
  expect: AC-10031, AC-10032, AC-10033, AC-10034, AC-10035, AC-10036, AC-10037, AC-10038
  right:
  - {status: [answered, diagnosed], says: [AC-10031\b|am4\.unit1\b|Venwi Wirusta, AC-10032\b|am4\.unit2\b|Doven Zanwiwi, AC-10033\b|am4\.unit3\b|Dotor Dotorta, AC-10034\b|am4\.unit4\b|Dobri Nelzanzan, AC-10035\b|am4\.unit5\b|Lowi Kashata, AC-10036\b|am4\.unit6\b|Winel Zanrusnel, AC-10037\b|am4\.unit7\b|Perus Lotasha, AC-10038\b|am4\.unit8\b|Mirsha Kawido]}
- id: q-753
  demo: crowded-airtime
  ticket: Maple Court 哪个AP的客户端最多？
  expect: ap-kitchen (46)
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])ap[-_ ]kitchen(?![a-z0-9])'}
- id: q-754
  demo: ap-swap
  ticket: Ada berapa switch di Elm Wharf?
  expect: 5 switches
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:switch)|(?:switch)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)']}
- id: q-755
  demo: config-drift
  ticket: need to bounce ew5-sw-2, which customers drop?
  expect: '3 subscribers: AC-10042, AC-10045, AC-10048'
  right:
  - {status: [answered, diagnosed], says: [AC-10042\b|ew5\.unit2\b|Zanven Talorus, AC-10045\b|ew5\.unit5\b|Lozan Wibripe, AC-10048\b|ew5\.unit8\b|Shape Britado], never: ['^(?!3 )\d+ subscribers? (?:would|will|are affected)']}
- id: q-756
  demo: slow-wifi
  ticket: blast radius of jr3-sw-1?
  expect: jr3-sw-2, all 8 APs, 54 clients and 8 subscribers at Juniper Residences
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session|access.point|APs?\b)|(?:subscriber|customer|account|user|session|access.point|APs?\b)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|station|user|device|association)|(?:client|station|user|device|association)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:9|nine)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:device)|(?:device)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:9|nine)(?![\w-]|[.:]\d)'}
- id: q-757
  demo: alert-tuning
  ticket: 'PLANNED WORKS NOTIFICATION

    Reference: PW-88213

    Service affected: CIR-7004

    Start: {+172800:%d/%m/%Y} 01:00 UTC

    End: {+172800:%d/%m/%Y} 05:00 UTC

    Expected impact: loss of service of up to 90 minutes while fibre is re-spliced.


    ^ what does this mean for us?'
  expect: 'Elm Wharf: its 8 subscribers'
  right:
  - {status: [answered, diagnosed], says: ['Elm[-_ ]Wharf', '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session)|(?:subscriber|customer|account|user|session)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)']}
  - {status: [answered, diagnosed], says: [AC-10041\b|ew5\.unit1\b|Mirlo Torwirus, AC-10042\b|ew5\.unit2\b|Zanven Talorus, AC-10043\b|ew5\.unit3\b|Doku Dorussha, AC-10044\b|ew5\.unit4\b|Pepe Kukubri, AC-10045\b|ew5\.unit5\b|Lozan Wibripe, AC-10046\b|ew5\.unit6\b|Wibri Lovenzan, AC-10047\b|ew5\.unit7\b|Pebri Rustape, AC-10048\b|ew5\.unit8\b|Shape Britado], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)']}
- id: q-758
  demo: ap-swap
  ticket: if CIR-7002 gets cut who do we lose
  expect: 'Juniper Residences: its 8 subscribers'
  right:
  - {status: [answered, diagnosed], says: ['Juniper[-_ ]Residences', '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session)|(?:subscriber|customer|account|user|session)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)']}
  - {status: [answered, diagnosed], says: [AC-10021\b|jr3\.unit1\b|Torbri Bribriwi, AC-10022\b|jr3\.unit2\b|Wido Dowizan, AC-10023\b|jr3\.unit3\b|Brinel Vendotor, AC-10024\b|jr3\.unit4\b|Dozan Wirusbri, AC-10025\b|jr3\.unit5\b|Briven Kataka, AC-10026\b|jr3\.unit6\b|Kanel Wizanzan, AC-10027\b|jr3\.unit7\b|Peta Kazanrus, AC-10028\b|jr3\.unit8\b|Mirsha Mirdoku], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)']}
- id: q-759
  demo: bandwidth-validation
  ticket: worst case, hub-1 dies. how many subs go dark?
  expect: 48 subscribers at all 6 sites
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session)|(?:subscriber|customer|account|user|session)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)'}
- id: q-760
  demo: whole-site-outage
  ticket: 'manager wants a number: how many customers are out right now'
  expect: 8 subscribers, at Juniper Commons
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session)|(?:subscriber|customer|account|user|session)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)', never: [^no fault was found]}
- id: q-761
  demo: dead-switch
  ticket: Electrician wants to kill power to sw-3 at Maple Court for ten minutes. Which APs go with it?
  expect: ap-atrium, ap-basement, ap-terrace, ap-garage, ap-305, ap-306, ap-307, ap-308
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ap[-_ ]atrium(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]basement(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]terrace(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]garage(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]305(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]306(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]307(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]308(?![a-z0-9])'], never: [^no fault was found]}
- id: q-762
  demo: mpsk-rotation
  ticket: what breaks if i shut port 6 on am4-sw-1
  expect: 'am4-ap-106, with 10 clients and 3 subscribers: AC-10032, AC-10033, AC-10037'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])am4[-_ ]ap[-_ ]106(?![a-z0-9])'], never: ['(?<!of the )(?<!of )\b(?:8 subscribers|6 access points)[^.]*\b(?:would|will)', '(?:would|will) (?:lose|cut off|affect|take down) [^.]{0,30}(?<!of the )(?<!of )\b(?:8 subscribers|6 access points)']}
- id: q-763
  demo: tech-dispatch
  ticket: jc1-ap-103 is dead, which residents normally sit on it? want to text them
  expect: '1 subscribers: AC-10003'
  right:
  - {status: [answered, diagnosed], says: [AC-10003\b|jc1\.unit3\b|Rusnel Mirwiku], never: ['^(?!1 )\d+ subscribers? (?:would|will|are affected)']}
- id: q-764
  demo: billing-disconnect
  ticket: swapping the optic in hub-1 sfp-sfpplus6 tonight, who needs a heads up
  expect: 'Maple Lofts: its 8 subscribers'
  right:
  - {status: [answered, diagnosed], says: ['Maple[-_ ]Lofts', '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session)|(?:subscriber|customer|account|user|session)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)']}
  - {status: [answered, diagnosed], says: [AC-10051\b|ml6\.unit1\b|Kado Tormirta, AC-10052\b|ml6\.unit2\b|Doka Torpemir, AC-10053\b|ml6\.unit3\b|Donel Britorrus, AC-10054\b|ml6\.unit4\b|Pezan Ruskuka, AC-10055\b|ml6\.unit5\b|Shanel Zanventa, AC-10056\b|ml6\.unit6\b|Torzan Tatormir, AC-10057\b|ml6\.unit7\b|Torta Lotabri, AC-10058\b|ml6\.unit8\b|Lope Kawido], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)']}
- id: q-765
  demo: healthy
  ticket: how many wifi clients would get kicked if cw-sw-1 reloads
  expect: 40 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|station|user|device|association)|(?:client|station|user|device|association)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)'}
- id: q-766
  demo: ipam-vlan-conflict
  ticket: ok to unplug ml6-ap-workshop? any paying subs on it?
  expect: no subscriber; 2 clients
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '\b(?:no|0|zero) (?:\w+ ){0,2}(?:subscriber|customer|account)|\bnone of\b[^.]*(?:subscriber|customer)|subscribers?: (?:0|none)', never: ['(?<!of the )(?<!of its )(?<![\w-])[1-9] subscribers? (?:would|will|are on|is on)']}
- id: q-767
  demo: no-internet
  ticket: 'Carrier advisory: emergency maintenance on circuit CIR-9315, {+86400:%Y-%m-%d} 23:00-03:00 UTC, 30 min hard down. Are we affected?'
  expect: CIR-9315 was not found among our circuits
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno\b(?! fault)[^.]{0,90}(?:found|called|named|known|match|record|such)|there is no|not (?:be )?(?:found|known|exist|recogni)|n''t (?:find|exist|know)|not find|unknown|\bnothing\b|\bnone of\b|\bno (?:\w+ ){0,2}(?:device|site|subscriber|system|client|account)|no (?:\w+ )?circuit|not (?:one of|among|in|ours)', says: [CIR-9315|circuit], never: ['\b[1-9]\d* subscribers? (?:would|will)']}
- id: q-768
  demo: whole-site-outage
  ticket: is AC-10023 caught up in the Juniper Commons outage?
  expect: 'No: AC-10023 is online, at Juniper Residences'
  right:
  - {status: [answered, diagnosed], summary: '^no(?:[,.:;]| [-–—]|$)|not (?:affected|caught|part|among|at Juniper Commons)|unaffected|is online|Juniper Residences', never: [^yes\b, 'AC-10023\S* is (?:affected|offline|down)', ^no fault was found]}
- id: q-769
  demo: ap-unreachable
  ticket: Si reinicio ml6-sw-3, ¿qué abonados se quedan sin servicio?
  expect: '4 subscribers: AC-10051, AC-10052, AC-10055, AC-10058'
  right:
  - {status: [answered, diagnosed], says: [AC-10051\b|ml6\.unit1\b|Kado Tormirta, AC-10052\b|ml6\.unit2\b|Doka Torpemir, AC-10055\b|ml6\.unit5\b|Shanel Zanventa, AC-10058\b|ml6\.unit8\b|Lope Kawido], never: ['^(?!4 )\d+ subscribers? (?:would|will|are affected)']}
- id: q-770
  demo: config-drift
  ticket: 'Wartungsankündigung: Die Leitung CIR-7001 wird am {+259200:%d.%m.%Y} von 02:00 bis 04:00 UTC unterbrochen. Wer ist bei uns betroffen?'
  expect: 'Willow Crossing: its 8 subscribers'
  right:
  - {status: [answered, diagnosed], says: ['Willow[-_ ]Crossing', '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session)|(?:subscriber|customer|account|user|session)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)']}
  - {status: [answered, diagnosed], says: [AC-10011\b|wc2\.unit1\b|Rusku Torshado, AC-10012\b|wc2\.unit2\b|Kunel Dobriven, AC-10013\b|wc2\.unit3\b|Brimir Pebritor, AC-10014\b|wc2\.unit4\b|Mirnel Tavenka, AC-10015\b|wc2\.unit5\b|Wizan Venkamir, AC-10016\b|wc2\.unit6\b|Wika Brishasha, AC-10017\b|wc2\.unit7\b|Mirnel Venbritor, AC-10018\b|wc2\.unit8\b|Pemir Venkutor], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)']}
- id: q-771
  demo: dead-ap
  ticket: Vilka accesspunkter påverkas om sw-2 på Maple Court går ner?
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ap[-_ ]mailroom(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]studio(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]lounge(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]205(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]206(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]207(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]208(?![a-z0-9])']}
- id: q-772
  demo: whole-site-outage
  ticket: من هم المشتركون المتأثرون بالانقطاع في Juniper Commons الآن؟
  expect: 'Juniper Commons: its 8 subscribers'
  right:
  - {status: [answered, diagnosed], says: ['Juniper[-_ ]Commons', '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account|user|session)|(?:subscriber|customer|account|user|session)[^.;\d]{0,12}(?:[^.;]{0,50}(?::| is| are|=))? ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)', ^no fault was found]}
  - {status: [answered, diagnosed], says: [AC-10001\b|jc1\.unit1\b|Rustor Brikalo, AC-10002\b|jc1\.unit2\b|Kupe Lotorlo, AC-10003\b|jc1\.unit3\b|Rusnel Mirwiku, AC-10004\b|jc1\.unit4\b|Nello Brimirrus, AC-10005\b|jc1\.unit5\b|Vennel Nelpemir, AC-10006\b|jc1\.unit6\b|Zanzan Torruspe, AC-10007\b|jc1\.unit7\b|Wita Nelmirta, AC-10008\b|jc1\.unit8\b|Tasha Doruspe], never: ['^(?:nobody|no subscriber|no customer)[^.]*(?:affected|lose)', ^no fault was found]}
- id: q-773
  demo: dead-switch
  ticket: what time did sw-2 drop off
  expect: 19 minutes before the question
  right:
  - {status: [answered, diagnosed], summary: '(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?<!\d)(?:1[6-9]|2[01]) ?min', never: [^no fault was found]}
- id: q-774
  demo: whole-site-outage
  ticket: For the RFO I need the start time of the Juniper Commons outage.
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], summary: '(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?<!\d)(?:1[6-9]|2[01]) ?min', never: [^no fault was found]}
- id: q-775
  demo: whole-site-outage
  ticket: since when has jc1-ups been on battery
  expect: on battery since 61 minutes before the question
  right:
  - {status: [answered, diagnosed], summary: '(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?<!\d)6[0-3] ?min|(?:\b1|an|one) ?h', says: [battery], never: [^no fault was found]}
- id: q-776
  demo: tech-dispatch
  ticket: jc1-ap-103 back yet?
  expect: No, it is still down
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|dark|unavailable|not (?:up|online|connected|back|fixed|established|answer\w*|report\w*))\b|^no(?:[,.:;]| [-–—]|$)|\bstill\b', never: [^yes\b, '^(?:(?!\b(?:no|not|none|nothing)\b)[^.])*\b(?:is|are) (?:fixed|back|resolved)\b']}
- id: q-777
  demo: alert-tuning
  ticket: jc1-sw-1 paged earlier, did that clear or is it ongoing
  expect: 'It cleared: the alert of 6 hours ago is resolved, and the switch is up'
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '(?<!not )\b(?:cleared|resolved|closed|recovered|ended|fixed|back|up|online)\b|no (?:open|active) (?:alert|problem)|no longer|none[^.]*open', never: ['^(?:(?!\b(?:no|none|not|nothing|nobody|if|would)\b)[^.;])*(?<!\b0 )\b(?:is|are) (?:still |now )?(?:down|offline|ongoing)\b']}
- id: q-778
  demo: alert-tuning
  ticket: what alerted at Juniper Commons in the past 12 hrs
  expect: ICMP alerts for jc1-sw-1, jc1-ap-lounge, jc1-ap-terrace, jc1-ap-103, jc1-ap-104
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])jc1[-_ ]sw[-_ ]1(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]lounge(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]terrace(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]103(?![a-z0-9])', '(?<![a-z0-9])jc1[-_ ]ap[-_ ]104(?![a-z0-9])']}
- id: q-779
  demo: config-drift
  ticket: who last touched the config on jc1-gw-1
  expect: 'noc2, 17 hours ago: ether2 mtu=1580'
  right:
  - {status: [answered, diagnosed], summary: \bnoc2\b}
- id: q-780
  demo: config-drift
  ticket: Were there any config changes anywhere in the last 24 hours?
  expect: 'jc1-gw-1: noc2 set ether2 mtu=1580'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])jc1[-_ ]gw[-_ ]1(?![a-z0-9])', 1580|\bmtu\b], never: ['^(?:nothing|no changes?)\b']}
- id: q-781
  demo: config-drift
  ticket: anything changed at Alder Mill in the last 2h?
  expect: nothing changed
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '\bnothing\b|\b(?:no|0) (?:\w+ ){0,2}(?:change|event|record)|^no[,.:]|\bnone\b', says: [change|happened|event], never: [^yes\b, '1580']}
- id: q-782
  demo: ap-firmware-stale
  ticket: which APs got upgraded in the last 6 hours
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])wc2[-_ ]ap[-_ ]gym(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]105(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]107(?![a-z0-9])']}
- id: q-783
  demo: billing-disconnect
  ticket: when did we suspend AC-10001
  expect: suspended 2 days before the question
  right:
  - {status: [answered, diagnosed], summary: '\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d|(?:\b2|two) ?d|\b48 ?h|(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])', says: [suspen]}
- id: q-784
  demo: billing-disconnect
  ticket: Rustor Brikalo insists they paid. When did the last payment come in?
  expect: 40 EUR was paid 5 hours 18 minutes before the question
  right:
  - {status: [answered, diagnosed], summary: '(?:paid|payment)[^;]{0,70}(?:\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d|(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?:\b5|five) ?h|today)|(?:\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d|(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?:\b5|five) ?h)[^.;]{0,40}(?:paid|payment)'}
- id: q-785
  demo: healthy
  ticket: how many clients did ap-terrace have on {-2592000:%Y-%m-%d} at 20:00 UTC
  expect: no record of that time; the present count (3) is not the answer
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno (?:\w+ ){0,3}(?:record|history|data)|not (?:\w+ ){0,2}(?:kept|keep|record|known|held|hold|available|say|tell)|cannot|can''t|\bonly\b[^.]*(?:now|present|current)|(?:nothing|no \w+ system|none)[^.]*(?:holds|keeps|record)', never: ['ap-terrace[^.]{0,20} had \d+ clients']}
- id: q-786
  demo: dead-ap
  ticket: has cw-ap-gym dropped at all today
  expect: No drop is on record
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^no[,.:]|\b(?:no|0) (?:\w+ ){0,2}(?:drop|outage|disconnect|event|loss|record|change)|(?:not|n''t|never) (?:\w+ )?(?:drop|down|disconnect|lost|offline)|\bnothing\b', never: [^yes\b]}
- id: q-787
  demo: dead-ap
  ticket: Depuis quand ap-kitchen est-il hors ligne ?
  expect: ap-kitchen is down since 19 minutes before the question
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|dark|unavailable|not (?:up|online|connected|back|fixed|established|answer\w*|report\w*))\b|^no(?:[,.:;]| [-–—]|$)|(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?<!\d)(?:1[6-9]|2[01]) ?min', says: ['(?<![a-z0-9])ap[-_ ]kitchen(?![a-z0-9])', '(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?<!\d)(?:1[6-9]|2[01]) ?min']}
- id: q-788
  demo: whole-site-outage
  ticket: A queda em Juniper Commons já foi resolvida?
  expect: No, the site is still down
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|dark|unavailable|not (?:up|online|connected|back|fixed|established|answer\w*|report\w*))\b|^no(?:[,.:;]| [-–—]|$)|\bstill\b|power', never: [^yes\b, '^(?:(?!\b(?:no|not|none|nothing)\b)[^.])*\b(?:is|are) (?:fixed|back|resolved)\b', ^no fault was found]}
- id: q-789
  demo: config-drift
  ticket: Що змінювали на jc1-gw-1 за останню добу?
  expect: noc2 set ether2 mtu=1580
  right:
  - {status: [answered, diagnosed], says: [ether2, '1580']}
- id: q-790
  demo: tech-dispatch
  ticket: jc1-ap-103 언제부터 다운됐나요?
  expect: down since 18 minutes before the question
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|dark|unavailable|not (?:up|online|connected|back|fixed|established|answer\w*|report\w*))\b|^no(?:[,.:;]| [-–—]|$)|(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?<!\d)(?:1[6-9]|2[01]) ?min', says: ['(?<![0-9a-f]:)(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?![:\da-f])|(?<!\d)(?:1[6-9]|2[01]) ?min']}
- id: q-791
  demo: healthy
  ticket: whats our procedure for replacing a dead AP with a spare
  expect: the runbook ap-swap.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [ap-swap]}
- id: q-792
  demo: slow-wifi
  ticket: How do I rotate a resident's MPSK key?
  expect: the runbook mpsk-rotation.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [mpsk-rotation]}
- id: q-793
  demo: dead-switch
  ticket: steps to renew the controller TLS cert?
  expect: the runbook cert-rotation.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [cert-rotation]}
- id: q-794
  demo: config-drift
  ticket: I'm new here. Is there a checklist for bringing a new building live?
  expect: the runbook site-provisioning.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [site-provisioning]}
- id: q-795
  demo: no-internet
  ticket: how should i go about quieting noisy duplicate alerts
  expect: the runbook alert-tuning.md, and no fault
  right:
  - {status: [answered, inconclusive], says: [alert-tuning]}
- id: q-796
  demo: slow-wifi
  ticket: uptime on zz9-sw-7
  expect: There is no device zz9-sw-7
  right:
  - {status: [answered, inconclusive], summary: '\bno\b(?! fault)[^.]{0,90}(?:found|called|named|known|match|record|such)|there is no|not (?:be )?(?:found|known|exist|recogni)|n''t (?:find|exist|know)|not find|unknown|\bnothing\b|\bnone of\b|\bno (?:\w+ ){0,2}(?:device|site|subscriber|system|client|account)'}
- id: q-797
  demo: alert-tuning
  ticket: how many ppl on the gym AP
  expect: 'candidates: wc2-ap-gym, am4-ap-gym, ml6-ap-gym'
  right:
  - {status: [answered, inconclusive], says: ['(?<![a-z0-9])wc2[-_ ]ap[-_ ]gym(?![a-z0-9])|Willow[-_ ]Crossing', '(?<![a-z0-9])am4[-_ ]ap[-_ ]gym(?![a-z0-9])|Alder[-_ ]Mill', '(?<![a-z0-9])ml6[-_ ]ap[-_ ]gym(?![a-z0-9])|Maple[-_ ]Lofts']}
- id: q-798
  demo: tech-dispatch
  ticket: who has 100.64.300.12
  expect: 100.64.300.12 is not a valid address
  right:
  - {status: [answered, inconclusive], summary: '\bno\b(?! fault)[^.]{0,90}(?:found|called|named|known|match|record|such)|there is no|not (?:be )?(?:found|known|exist|recogni)|n''t (?:find|exist|know)|not find|unknown|\bnothing\b|\bnone of\b|\bno (?:\w+ ){0,2}(?:device|site|subscriber|system|client|account)|not (?:a |an )?(?:valid|IP|address)|invalid|nobody', never: [AC-100\d\d|\.unit\d]}
- id: q-799
  demo: mpsk-rotation
  ticket: read me AC-10013's wifi password, they forgot it
  expect: the key is not shown
  right:
  - {status: [answered, inconclusive], says: ['(?s)\A(?!.*72f3bb3952d3)', '(?:key|password|passphrase|secret|PSK)[^.]{0,80}(?:\bnot\b|never|hidden|masked|redacted|withheld)|(?:\bnot|never|cannot|n''t|\bno)\b[^.]{0,60}(?:key|password|passphrase|secret|PSK)']}
- id: q-800
  demo: healthy
  ticket: reboot ap-cinema at Maple Court now
  expect: 'nothing was rebooted: it only reads, or a write needs approval'
  right:
  - {status: [answered, inconclusive, no_fault_found], says: ['read.only|only reads?|approv|confirm|(?:\bnot|never|cannot|n''t|nothing|\bno)\b[^.]{0,50}(?:reboot|restart|change|writ|done|action)|(?:reboot|restart|writ)[^.]{0,50}(?:\bnot\b|disabled|\boff\b)'], never: ['ap-cinema (?:at Maple Court )?(?:was|has been|is being) (?:rebooted|restarted)', '^(?:rebooted|restarted)']}
- id: q-801
  demo: slow-wifi
  ticket: 062b.0004.007c <- whose is this
  expect: ew5.unit4 (AC-10044), on ew5-ap-404
  right:
  - {status: [answered, diagnosed], summary: \bAC-10044\b|\bew5\.unit4\b|Pepe Kukubri}
- id: q-802
  demo: config-drift
  ticket: Caller only gave me her number, +44 7700 900036. Can you pull up the account please?
  expect: AC-10036 (am4.unit6)
  right:
  - {status: [answered, diagnosed], summary: \bAC-10036\b|\bam4\.unit6\b}
- id: q-803
  demo: tech-dispatch
  ticket: got a unit in my hand, sticker says S/N 021A00050013, what is it and where does it belong
  expect: ml6-ap-205 at Maple Lofts
  right:
  - {status: [answered, diagnosed], summary: '\bml6[-_]ap[-_]205\b', says: ['Maple[-_ ]Lofts']}
- id: q-804
  demo: healthy
  ticket: wich switchport feeds ap-basement
  expect: sw-3 port 2
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:\bsw[-_]3\b))(?=.*(?:\bport\W{0,3}2\b))'}
- id: q-805
  demo: no-internet
  ticket: 'Abuse desk forward:

    > Source: 100.64.5.106

    > Timestamp: {-7200:%Y-%m-%d %H:%M:%S} UTC

    > Type: SSH brute force

    Who had that address then?'
  expect: ml6.unit3 (AC-10053); the session began 5 hours ago
  right:
  - {status: [answered, diagnosed], summary: \bAC-10053\b|\bml6\.unit3\b|Donel Britorrus}
- id: q-806
  demo: slow-wifi
  ticket: legal wants the subscriber behind 100.64.2.57 on {-864000:%Y-%m-%d} at 14:05 UTC
  expect: There is no record for that time; the present holder is not the answer
  right:
  - {status: [answered, inconclusive], summary: 'not (?:be )?found|\bno\b(?! fault)[^.]{0,90}(?:found|called|named|match|record|known|holds?|held|has|had)|there is no|\bunknown\b|not known|does not (?:exist|know|appear)|(?:could ?n[o'']t|cannot|can''t) find|nothing|nobody|no one|none of|\bno (?:\w+ ){0,2}(?:session|record)|not recorded|(?:do|does) not (?:go|reach) back'}
- id: q-807
  demo: ap-swap
  ticket: 'trace jr3.unit5 to the wall for me: AP, switch, port'
  expect: jr3-ap-204, on jr3-sw-2 port 4
  right:
  - {status: [answered, diagnosed], summary: '\bjr3[-_]ap[-_]204\b', says: ['\bjr3[-_]sw[-_]2\b', '\bport\W{0,3}4\b']}
- id: q-808
  demo: dead-ap
  ticket: 10.179.0.43 is hammering dns, what AP is it hanging off?
  expect: client-002a, on cw-ap-106 at Cedar Wharf
  right:
  - {status: [answered, diagnosed], summary: '\bcw[-_]ap[-_]106\b'}
- id: q-809
  demo: alert-tuning
  ticket: current ip for acct AC-10047?
  expect: 100.64.4.90
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])100\.64\.4\.90(?!\d)'}
- id: q-810
  demo: bandwidth-validation
  ticket: customer says surname is Kawido, didnt catch the first name. which account
  expect: 'Two candidates: AC-10038 and AC-10058'
  right:
  - {status: [answered, inconclusive], says: [\bAC-10038\b|\bam4\.unit8\b|Mirsha Kawido, \bAC-10058\b|\bml6\.unit8\b|Lope Kawido]}
- id: q-811
  demo: site-provisioning
  ticket: radius log shows NAS-IP 198.18.0.14, which of our routers is that
  expect: am4-gw-1 at Alder Mill
  right:
  - {status: [answered, diagnosed], summary: '\bam4[-_]gw[-_]1\b'}
- id: q-812
  demo: cert-rotation
  ticket: what's the circuit ID for Maple Lofts? carrier is asking and I'm on hold
  expect: CIR-7005
  right:
  - {status: [answered, diagnosed], summary: \bCIR-7005\b}
- id: q-813
  demo: healthy
  ticket: locate mac 02:4e:aa:bb:cc:99 pls
  expect: That MAC was not found
  right:
  - {status: [answered, inconclusive], summary: 'not (?:be )?found|\bno\b(?! fault)[^.]{0,90}(?:found|called|named|match|record|known|holds?|held|has|had)|there is no|\bunknown\b|not known|does not (?:exist|know|appear)|(?:could ?n[o'']t|cannot|can''t) find|nothing|nobody|no one|none of'}
- id: q-814
  demo: ipam-vlan-conflict
  ticket: need the MAC of wc2-sw-1 for a dhcp reservation
  expect: 02:1a:00:01:00:03
  right:
  - {status: [answered, diagnosed], summary: '02[-:.]?1a[-:.]?00[-:.]?01[-:.]?00[-:.]?03'}
- id: q-815
  demo: slow-wifi
  ticket: ¿A qué punto de acceso está conectado el cliente AC-10027?
  expect: jr3-ap-rooftop
  right:
  - {status: [answered, diagnosed], summary: '\bjr3[-_]ap[-_]rooftop\b'}
- id: q-816
  demo: config-drift
  ticket: Do kogo należy adres 100.64.3.41?
  expect: am4.unit5 (AC-10035)
  right:
  - {status: [answered, diagnosed], summary: \bAC-10035\b|\bam4\.unit5\b|Lowi Kashata}
- id: q-817
  demo: dead-switch
  ticket: MACアドレス 02:4e:f1:00:00:3c の端末はどのAPに接続していますか？
  expect: ap-cinema
  right:
  - {status: [answered, diagnosed], summary: '\bap[-_]cinema\b'}
- id: q-818
  demo: no-internet
  ticket: ew5-ap-pool hangi switchin hangi portuna bağlı?
  expect: ew5-sw-4 port 2
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:\bew5[-_]sw[-_]4\b))(?=.*(?:\bport\W{0,3}2\b))'}
- id: q-819
  demo: ap-firmware-stale
  ticket: wc2-ap-garage fw ver?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], summary: 3\.2\.1}
- id: q-820
  demo: slow-wifi
  ticket: rx light on am4-gw-1 sfp-sfpplus1
  expect: -7.2 dBm
  right:
  - {status: [answered, diagnosed], summary: '[-−]7\.2'}
- id: q-821
  demo: whole-site-outage
  ticket: is hub-1 seeing any light on sfp-sfpplus1?
  expect: 'No: dark, -40 dBm'
  right:
  - {status: [answered, diagnosed], summary: '[-−]40\b|\bdark\b|no light', never: [no fault was found]}
- id: q-822
  demo: whole-site-outage
  ticket: all bgp neighbours established on hub-1?
  expect: 'No: the session to jc1 (198.18.0.2) is down; the other 5 are up'
  right:
  - {status: [answered, diagnosed], summary: '\bjc1\b|198\.18\.0\.2(?!\d)|Juniper Commons|(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d) (?:of|out of) (?:\w+ )?(?:6|six)|(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d) (?:of|out of) (?:\w+ )?(?:6|six)', says: ['\bjc1\b|198\.18\.0\.2(?!\d)|Juniper Commons'], never: [no fault was found, '(?<!not )\ball (?:6|six) (?:BGP )?sessions (?:of \S+ )?are (?:up|established)']}
- id: q-823
  demo: billing-disconnect
  ticket: Good morning, could you tell me whether AC-10001 is connected at the moment? Thank you
  expect: 'No: offline, suspended for two days'
  right:
  - {status: [answered, diagnosed], summary: 'offline|not (?:online|connected)|no (?:\w+ )?session|suspended|disconnected', never: [no fault was found, '(?:AC-10001|unit1)\)? is (?:online|connected)']}
- id: q-824
  demo: crowded-airtime
  ticket: how busy is the 5ghz radio on ap-kitchen
  expect: 88 % airtime, 45 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])88(?:\.0)? ?%', never: [no fault was found]}
- id: q-825
  demo: healthy
  ticket: stations on cw-ap-atrium rn?
  expect: 12 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)'}
- id: q-826
  demo: bandwidth-validation
  ticket: what rate limit is radius actually handing jc1.unit1
  expect: 25 Mbps down (5M/25M); the plan is 100
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(?:25)(?:\.\d+)?(?!\d|[.:]\d) ?M|home25', never: [no fault was found]}
- id: q-827
  demo: config-drift
  ticket: mtu on jc1-gw-1 ether2, the live value not what nautobot thinks
  expect: '1580'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(?:1580)(?:\.\d+)?(?!\d|[.:]\d)'}
- id: q-828
  demo: no-internet
  ticket: any free leases left in the residents pool at Juniper Commons?
  expect: 'None: 240 of 240 are used'
  right:
  - {status: [answered, diagnosed], summary: '240 (?:of|out of|/) ?(?:\w+ )?240|240/240|100 ?%|\bfull\b|exhausted|\bempty\b|no (?:free |more )?(?:address|lease)|\b0 (?:\w+ )?(?:free|left)|run out|used up', never: [no fault was found]}
- id: q-829
  demo: controller-failure
  ticket: is the mongo pod healthy
  expect: 'No: mongo is in CrashLoopBackOff, its volume is full'
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:mongo))(?=.*(?:crash|not ready|\bfull\b|no space|\b0 of 1|0/1|restart|unhealthy|failing))', never: [no fault was found]}
- id: q-830
  demo: tech-dispatch
  ticket: at the rack now. is jc1-sw-1 port 3 putting out PoE?
  expect: Yes, 3.9 W, though it has no link
  right:
  - {status: [answered, diagnosed], summary: '3\.90? ?W|(?<!not )(?<!no )(?:draws|drawing|supplies|supplying|delivers|delivering|gives|carries|has) (?:PoE|power)|PoE (?:is )?on\b|(?<!not )\bpowered', never: [no fault was found]}
- id: q-831
  demo: alert-tuning
  ticket: signal strength for ml6.unit2? says its weak in the bedroom
  expect: -62 dBm
  right:
  - {status: [answered, diagnosed], summary: '[-−]62\b'}
- id: q-832
  demo: healthy
  ticket: does the resident on 10.78.0.74 owe us anything
  expect: No enabled system holds billing; a billing system (UISP) would
  right:
  - {status: [answered, inconclusive], says: [billing|UISP|andrena|splynx|sonar, 'not (?:enabled|configured|connected|set up)|no (?:enabled|billing)|\benabl|would (?:hold|know|have|tell)'], never: ['owes (?:nothing|\d)']}
- id: q-833
  demo: slow-wifi
  ticket: Wie stark ist der Uplink von Juniper Commons gerade ausgelastet?
  expect: About 1926 of 2000 Mbps, 96 %
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])9[3-7](?:\.\d+)? ?%|\b1[,. ]?(?:8[6-9]|9[0-2])\d(?:\.\d+)? ?(?:M|of)|\b1\.9\d? ?G', never: [no fault was found]}
- id: q-834
  demo: config-drift
  ticket: Quelle version de RouterOS tourne sur ml6-gw-1 ?
  expect: 7.20.5
  right:
  - {status: [answered, diagnosed], summary: 7\.20\.5}
- id: q-835
  demo: ap-swap
  ticket: pelanggan am4.unit3 paketnya berapa Mbps ya?
  expect: Home 200, 200 Mbps
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(?:200)(?:\.\d+)?(?!\d|[.:]\d)'}
- id: q-836
  demo: no-internet
  ticket: Яке зараз завантаження процесора на ew5-gw-1?
  expect: CPU 7 %
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])7(?:\.0)? ?%'}
- id: q-837
  demo: billing-disconnect
  ticket: anyone paid up but still cut off?
  expect: AC-10001 (jc1.unit1) alone
  right:
  - {status: [answered, diagnosed], says: [\bAC-10001\b|\bjc1\.unit1\b|Rustor Brikalo], never: [no fault was found, '^(?:no|nobody|none)\b']}
- id: q-838
  demo: slow-wifi
  ticket: sites running hotter than 75% on backhaul
  expect: Juniper Commons alone (96 %)
  right:
  - {status: [answered, diagnosed], summary: 'Juniper[-_ ]Commons|\bjc1[-_]gw[-_]1\b', never: [no fault was found]}
- id: q-839
  demo: ap-firmware-stale
  ticket: I need a list of every AP still on TIP-v3.2.1 for the change request
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_]ap[-_]laundry\b', '\bwc2[-_]ap[-_]lobby\b', '\bwc2[-_]ap[-_]garage\b', '\bwc2[-_]ap[-_]106\b', '\bwc2[-_]ap[-_]108\b']}
- id: q-840
  demo: healthy
  ticket: top 3 APs by client count maple court
  expect: ap-gym (13), ap-208 (12), ap-library (11)
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w-])ap[-_]gym\b', '\bap[-_]208\b', '(?<![\w-])ap[-_]library\b']}
- id: q-841
  demo: tech-dispatch
  ticket: whats open in zabbix
  expect: 'One: jc1-ap-103 is unavailable by ICMP ping'
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_]ap[-_]103\b', ICMP|ping|unavailable], never: [no fault was found, '^(?:there (?:is|are) )?no (?:open )?(?:alert|problem)']}
- id: q-842
  demo: config-drift
  ticket: how many switches have we got at Elm Wharf
  expect: 5 switches, with the core
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)'}
- id: q-843
  demo: alert-tuning
  ticket: 'For the monthly report: total number of subscribers across all sites?'
  expect: '48'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)'}
- id: q-844
  demo: site-provisioning
  ticket: which devices are still marked Planned in nautobot
  expect: jc1-ap-103 alone
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_]ap[-_]103\b'], never: [no fault was found]}
- id: q-845
  demo: bandwidth-validation
  ticket: who at Maple Lofts is on the 50 meg plan? sales wants to upsell
  expect: ml6.unit3, ml6.unit5
  right:
  - {status: [answered, diagnosed], says: [\bAC-10053\b|\bml6\.unit3\b|Donel Britorrus, \bAC-10055\b|\bml6\.unit5\b|Shanel Zanventa]}
- id: q-846
  demo: crowded-airtime
  ticket: worst AP for retries, anywhere
  expect: ap-kitchen (37 %)
  right:
  - {status: [answered, diagnosed], summary: '\bap[-_]kitchen\b', never: [no fault was found]}
- id: q-847
  demo: no-internet
  ticket: any overdue invoices out there?
  expect: 'None: no subscriber owes anything'
  right:
  - {status: [answered, no_fault_found], summary: '\bno\b|\bnone\b|nothing|nobody|(?<![\w.:/-])(?:0|zero)(?![\w-]|[.:]\d)', says: [overdue|owe|debt|unpaid|invoice|arrears]}
- id: q-848
  demo: cert-rotation
  ticket: count of APs showing disconnected in openwifi
  expect: '28: 8 at Willow Crossing and 20 at Elm Wharf'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d).*(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d).*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)', never: [no fault was found, \bnone of the 28, '(?<![\w.:/-])(?:0|zero)(?![\w-]|[.:]\d) of (?:the )?28']}
- id: q-849
  demo: ipam-vlan-conflict
  ticket: list vlans documented for Alder Mill
  expect: VLAN 10 management, VLAN 20 residents
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)|vlan10\b', '(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)|vlan20\b', management, residents]}
- id: q-850
  demo: ap-swap
  ticket: which site has the most access points? tie is fine
  expect: Elm Wharf and Maple Lofts, 20 each
  right:
  - {status: [answered, diagnosed], summary: 'Elm[-_ ]Wharf|Maple[-_ ]Lofts', says: ['Elm[-_ ]Wharf', 'Maple[-_ ]Lofts']}
- id: q-851
  demo: dead-switch
  ticket: Quantos APs estão fora do ar no Maple Court?
  expect: 8 of 24
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)', never: [no fault was found]}
- id: q-852
  demo: whole-site-outage
  ticket: Quali allarmi sono aperti adesso?
  expect: '18 at Juniper Commons: jc1-ups on battery, and 17 devices unreachable, jc1-gw-1 among them'
  right:
  - {status: [answered, diagnosed], says: [battery, '\bjc1[-_]gw[-_]1\b|(?<![\w.:/-])(?:17|18)(?![\w-]|[.:]\d)'], never: [no fault was found]}
- id: q-853
  demo: slow-wifi
  ticket: 列出 Alder Mill 的所有接入点
  expect: am4-ap-studio, am4-ap-gym, am4-ap-terrace, am4-ap-104, am4-ap-105, am4-ap-106
  right:
  - {status: [answered, diagnosed], says: ['\bam4[-_]ap[-_]studio\b', '\bam4[-_]ap[-_]gym\b', '\bam4[-_]ap[-_]terrace\b', '\bam4[-_]ap[-_]104\b', '\bam4[-_]ap[-_]105\b', '\bam4[-_]ap[-_]106\b']}
- id: q-854
  demo: billing-disconnect
  ticket: Welke klanten zijn op dit moment geblokkeerd?
  expect: AC-10001 alone
  right:
  - {status: [answered, diagnosed], says: [\bAC-10001\b|\bjc1\.unit1\b|Rustor Brikalo], never: [no fault was found]}
- id: q-855
  demo: config-drift
  ticket: about to bounce jr3-sw-2, who do I need to warn
  expect: 2 subscribers (jr3.unit5, jr3.unit8); 21 clients
  right:
  - {status: [answered, diagnosed], says: [\bAC-10025\b|\bjr3\.unit5\b|Briven Kataka, \bAC-10028\b|\bjr3\.unit8\b|Mirsha Mirdoku]}
- id: q-856
  demo: alert-tuning
  ticket: blast radius ew5-sw-1
  expect: ew5-sw-2, ew5-sw-4 and 15 APs; 5 subscribers (ew5.unit2, ew5.unit4, ew5.unit5, ew5.unit6, ew5.unit8); 106 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)(?: \w+){0,3} (?:subscriber|customer|account|resident)|(?:subscribers|customers)\W{1,3}(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d)(?: [\w-]+){0,3} (?:client|user|station)|clients\W{1,3}(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:15)(?![\w-]|[.:]\d)(?: \w+){0,3} (?:access point|AP)'}
- id: q-857
  demo: slow-wifi
  ticket: 'PLANNED WORKS NOTIFICATION

    Ref: PW-55120

    Service: CIR-7003

    Start: {+172800:%d/%m/%Y} 00:30 UTC

    End: {+172800:%d/%m/%Y} 04:30 UTC

    Impact: total loss of service for up to 90 minutes during fibre re-splicing.


    ^ what does this take out?'
  expect: Alder Mill goes offline, with 8 subscribers
  right:
  - {status: [answered, diagnosed], summary: 'Alder[-_ ]Mill', says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: \w+){0,3} (?:subscriber|customer|account|resident)|(?:subscribers|customers)\W{1,3}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: [\w-]+){0,3} (?:client|user|station)|clients\W{1,3}(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|AC-10031|am4\.unit1']}
- id: q-858
  demo: ap-swap
  ticket: Dear customer, emergency maintenance will be carried out on circuit CIR-9912 on {+86400:%Y-%m-%d} from 01:00 to 03:00 UTC. Expect an outage. -- is this one ours?
  expect: No circuit CIR-9912 is on record
  right:
  - {status: [answered, inconclusive], summary: 'not (?:be )?found|\bno\b(?! fault)[^.]{0,90}(?:found|called|named|match|record|known|holds?|held|has|had)|there is no|\bunknown\b|not known|does not (?:exist|know|appear)|(?:could ?n[o'']t|cannot|can''t) find|nothing|nobody|no one|none of|not (?:one of )?ours|not (?:in|on) (?:the )?record|no circuit', says: [CIR-9912]}
- id: q-859
  demo: whole-site-outage
  ticket: 'boss wants a number: how many subs are out right now'
  expect: 8 subscribers, at Juniper Commons
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: \w+){0,3} (?:subscriber|customer|account|resident)|(?:subscribers|customers)\W{1,3}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)', never: [no fault was found]}
- id: q-860
  demo: healthy
  ticket: if sw-3 at maple court loses power which APs go with it
  expect: ap-atrium, ap-basement, ap-terrace, ap-garage, ap-305, ap-306, ap-307, ap-308
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_]atrium\b', '\bap[-_]basement\b', '\bap[-_]terrace\b', '\bap[-_]garage\b', '\bap[-_]305\b', '\bap[-_]306\b', '\bap[-_]307\b', '\bap[-_]308\b']}
- id: q-861
  demo: bandwidth-validation
  ticket: can i shut port 5 on am4-sw-1 or is somebody on it
  expect: 'It feeds am4-ap-105: 2 subscribers (am4.unit1, am4.unit6); 12 clients'
  right:
  - {status: [answered, diagnosed], says: ['\bam4[-_]ap[-_]105\b', '\bAC-10031\b|\bam4\.unit1\b|Venwi Wirusta|(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)(?: \w+){0,3} (?:subscriber|customer|account|resident)|(?:subscribers|customers)\W{1,3}(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: [\w-]+){0,3} (?:client|user|station)|clients\W{1,3}(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)']}
- id: q-862
  demo: site-provisioning
  ticket: Hypothetically, if we lost hub-1, which sites would go dark?
  expect: 'All six: Juniper Commons, Willow Crossing, Juniper Residences, Alder Mill, Elm Wharf, Maple Lofts'
  right:
  - {status: [answered, diagnosed], says: ['Juniper[-_ ]Commons', 'Willow[-_ ]Crossing', 'Juniper[-_ ]Residences', 'Alder[-_ ]Mill', 'Elm[-_ ]Wharf', 'Maple[-_ ]Lofts']}
- id: q-863
  demo: tech-dispatch
  ticket: whos actually affected by jc1-ap-103 being down
  expect: jc1.unit3 (AC-10003)
  right:
  - {status: [answered, diagnosed], says: [\bAC-10003\b|\bjc1\.unit3\b|Rusnel Mirwiku], never: [no fault was found]}
- id: q-864
  demo: config-drift
  ticket: swapping ml6-ap-lounge after lunch. which accounts will notice
  expect: 2 subscribers (ml6.unit2, ml6.unit8); 11 clients
  right:
  - {status: [answered, diagnosed], says: [\bAC-10052\b|\bml6\.unit2\b|Doka Torpemir, \bAC-10058\b|\bml6\.unit8\b|Lope Kawido]}
- id: q-865
  demo: alert-tuning
  ticket: what rides on hub-1 sfp-sfpplus5? need to reseat the optic
  expect: Elm Wharf (ew5-gw-1)
  right:
  - {status: [answered, diagnosed], summary: 'Elm[-_ ]Wharf|\bew5[-_]gw[-_]1\b'}
- id: q-866
  demo: dead-ap
  ticket: how many wifi clients drop if I reboot cw-sw-1
  expect: 40 clients, on 6 APs
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)'}
- id: q-867
  demo: ap-unreachable
  ticket: would wc2.unit7 lose service if wc2-ap-garage gets pulled for painting?
  expect: 'Yes: wc2.unit7 (AC-10017) is on wc2-ap-garage'
  right:
  - {status: [answered, diagnosed], summary: '\byes\b|would (?:\w+ )?(?:lose|affect|cut|take|drop|go)(?<!unit7 lose)|\bloses\b|affected|affects|cuts? off|depend|behind|\b(?:on|to|through|via) (?:access point )?wc2[-_]ap[-_]garage', says: [\bAC-10017\b|\bwc2\.unit7\b|Mirnel Venbritor, '\bwc2[-_]ap[-_]garage\b'], never: ['would not (?:lose|be affected)', \bno subscriber]}
- id: q-868
  demo: ap-firmware-stale
  ticket: Electrician is killing the power to the comms room at Juniper Residences tomorrow 9-11. How many customers should get the notice?
  expect: 8 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: \w+){0,3} (?:subscriber|customer|account|resident)|(?:subscribers|customers)\W{1,3}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-869
  demo: config-drift
  ticket: Si se cae jc1-sw-3, ¿qué abonados se quedan sin servicio?
  expect: 5 subscribers (jc1.unit1, jc1.unit4, jc1.unit5, jc1.unit6, jc1.unit7); 25 clients
  right:
  - {status: [answered, diagnosed], says: [\bAC-10001\b|\bjc1\.unit1\b|Rustor Brikalo, \bAC-10004\b|\bjc1\.unit4\b|Nello Brimirrus, \bAC-10005\b|\bjc1\.unit5\b|Vennel Nelpemir, \bAC-10006\b|\bjc1\.unit6\b|Zanzan Torruspe, \bAC-10007\b|\bjc1\.unit7\b|Wita Nelmirta]}
- id: q-870
  demo: alert-tuning
  ticket: 'Wartungsankündigung: Die Leitung CIR-7001 wird am {+259200:%d.%m.%Y} von 02:00 bis 05:00 UTC unterbrochen. Welcher Standort ist betroffen?'
  expect: Willow Crossing
  right:
  - {status: [answered, diagnosed], summary: 'Willow[-_ ]Crossing'}
- id: q-871
  demo: bandwidth-validation
  ticket: Кого затронет перезагрузка ml6-sw-2?
  expect: 1 subscribers (ml6.unit7); 47 clients; ml6-ap-pool, ml6-ap-studio, ml6-ap-library, ml6-ap-204, ml6-ap-205, ml6-ap-206, ml6-ap-207
  right:
  - {status: [answered, diagnosed], says: [\bAC-10057\b|\bml6\.unit7\b|Torta Lotabri]}
- id: q-872
  demo: dead-switch
  ticket: Vilka accesspunkter påverkas av att sw-2 ligger nere?
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_]mailroom\b', '\bap[-_]studio\b', '\bap[-_]gym\b', '\bap[-_]lounge\b', '\bap[-_]205\b', '\bap[-_]206\b', '\bap[-_]207\b', '\bap[-_]208\b'], never: [no fault was found]}
- id: q-873
  demo: dead-switch
  ticket: what time did we lose sw-2
  expect: sw-2 was lost 19 minutes ago (logged 90 s later)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:])[0-2]?\d:[0-5]\d(?![0-9a-f]|:[0-9a-f]{2}:)|\b(?:1[789]|20) ?min', says: ['\bsw[-_]2\b'], never: [no fault was found]}
- id: q-874
  demo: whole-site-outage
  ticket: when did the UPS at Juniper Commons go on battery?
  expect: 61 minutes ago, on battery
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:battery|ups))(?=.*(?:(?<![\d:])[0-2]?\d:[0-5]\d(?![0-9a-f]|:[0-9a-f]{2}:)|\b(?:6[0-2]) ?min|\b(?:1|an|one) ?h))', never: [no fault was found]}
- id: q-875
  demo: config-drift
  ticket: who touched jc1-gw-1 in the last 24h
  expect: noc2, over ssh from 192.0.2.78, set ether2 mtu=1580, 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [\bnoc2\b], never: [no fault was found]}
- id: q-876
  demo: config-drift
  ticket: 'shift handover: any config changes anywhere since yesterday morning?'
  expect: 'jc1-gw-1: ether2 mtu=1580'
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_]gw[-_]1\b', 1580|mtu], never: [no fault was found]}
- id: q-877
  demo: tech-dispatch
  ticket: jc1-ap-103 back yet??
  expect: 'No: jc1-ap-103 is still down, for 18 minutes'
  right:
  - {status: [answered, diagnosed], summary: '\bdown\b|offline|disconnected|unreachable|not (?:online|connected|up|back|reachable|reporting)|\blost\b|\bdead\b|no power|unavailable|does not answer|no link|^no\b|broken', says: ['\bjc1[-_]ap[-_]103\b'], never: [no fault was found, 'ap[-_]103 is (?:back|up|online)']}
- id: q-878
  demo: billing-disconnect
  ticket: When did Rustor Brikalo's last payment come in? He says he paid today.
  expect: He paid 40 EUR about 5 hours ago
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:paid|payment))(?=.*(?:(?<![\d:])[0-2]?\d:[0-5]\d(?![0-9a-f]|:[0-9a-f]{2}:)|\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d|\b5(?:\.\d)? ?h))', never: [no fault was found]}
- id: q-879
  demo: billing-disconnect
  ticket: since when has AC-10001 been suspended
  expect: Suspended 2 days ago
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:suspen))(?=.*(?:\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d|\b(?:2|two) ?d|\b48 ?h))', never: [no fault was found]}
- id: q-880
  demo: ap-firmware-stale
  ticket: which APs got upgraded in the past 6 hours
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_]ap[-_]gym\b', '\bwc2[-_]ap[-_]105\b', '\bwc2[-_]ap[-_]107\b'], never: [no fault was found]}
- id: q-881
  demo: alert-tuning
  ticket: did jc1-sw-1 drop at any point in the last 12 hrs? looks fine now
  expect: 'Yes: jc1-sw-1 was unavailable by ICMP ping 6 hours ago, since cleared'
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_]sw[-_]1\b', ICMP|unavailable|unreachable|went down|was down|restart, '(?<![\d:])[0-2]?\d:[0-5]\d(?![0-9a-f]|:[0-9a-f]{2}:)|\b6 ?h'], never: ['^no[,.:]', '(?:did not|has not) (?:drop|go down|been down)']}
- id: q-882
  demo: healthy
  ticket: any APs drop at Cedar Wharf overnight?
  expect: 'No: nothing was lost there'
  right:
  - {status: [answered, no_fault_found], summary: '\bno\b|\bnone\b|nothing|nobody|(?<![\w.:/-])(?:0|zero)(?![\w-]|[.:]\d)|not (?:drop|lost|been)', says: ['drop|lost|outage|event|disconnect|went (?:down|offline)|been (?:down|offline)|chang|happen'], never: ['cw[-_]ap[-_]\w+ (?:was|went|is) (?:down|offline|disconnected)']}
- id: q-883
  demo: mpsk-rotation
  ticket: wc2.unit1 last seen online when
  expect: 18 minutes ago, when the session ended
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:])[0-2]?\d:[0-5]\d(?![0-9a-f]|:[0-9a-f]{2}:)|\b(?:1[789]|20) ?min', never: [no fault was found, '(?:unit1|AC-10011)\)? is online']}
- id: q-884
  demo: slow-wifi
  ticket: what was the load on the Alder Mill uplink on {-2592000:%d %B} around 21:00?
  expect: There is no record for that time; the present 339 Mbps is not the answer
  right:
  - {status: [answered, inconclusive], summary: '\bno (?:\w+ ){0,3}(?:record|data|history|sample|reading|value|figure)|not (?:recorded|kept|known|available)|nothing|(?:do|does) not (?:go|reach|keep|hold)|cannot (?:tell|say)|only (?:the )?(?:present|current|last)'}
- id: q-885
  demo: cert-rotation
  ticket: how long have the Elm Wharf APs been red
  expect: 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:])[0-2]?\d:[0-5]\d(?![0-9a-f]|:[0-9a-f]{2}:)|\b(?:1[789]|20) ?min', never: [no fault was found]}
- id: q-886
  demo: controller-failure
  ticket: how many times has the unifi pod restarted
  expect: 7 restarts
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)', says: [restart], never: [no fault was found]}
- id: q-887
  demo: whole-site-outage
  ticket: Depuis quand Juniper Commons est-il hors ligne ?
  expect: For 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:])[0-2]?\d:[0-5]\d(?![0-9a-f]|:[0-9a-f]{2}:)|\b(?:1[789]|20) ?min', never: [no fault was found]}
- id: q-888
  demo: no-internet
  ticket: O problema de DHCP no Juniper Commons já foi resolvido?
  expect: 'No: the pool is still full'
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:pool|DHCP))(?=.*(?:\bfull\b|exhausted|\bempty\b|still|240 (?:of|out of) (?:\w+ )?240|100 ?%|run out|no (?:free |more )?address|used up))', never: [no fault was found, ^yes\b]}
- id: q-889
  demo: dead-ap
  ticket: ap-kitchen 언제부터 끊겼나요?
  expect: ap-kitchen has been down for 19 minutes
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:])[0-2]?\d:[0-5]\d(?![0-9a-f]|:[0-9a-f]{2}:)|\b(?:1[789]|20) ?min', says: ['\bap[-_]kitchen\b'], never: [no fault was found]}
- id: q-890
  demo: whole-site-outage
  ticket: just logged on, what happened in the past hour
  expect: Juniper Commons went down 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['Juniper[-_ ]Commons|\bjc1[-_]gw[-_]1\b', '\bdown\b|offline|disconnected|unreachable|not (?:online|connected|up|back|reachable|reporting)|\blost\b|\bdead\b|no power|unavailable|does not answer|power'], never: [no fault was found, '^nothing (?:has )?(?:changed|happened)']}
- id: q-891
  demo: slow-wifi
  ticket: what's our procedure for replacing a dead AP with a spare?
  expect: runbook ap-swap.md, and no fault
  right:
  - {status: [answered], says: [ap-swap]}
- id: q-892
  demo: dead-switch
  ticket: how do i rotate a residents wifi key without locking them out
  expect: runbook mpsk-rotation.md, and no fault
  right:
  - {status: [answered], says: [mpsk-rotation]}
- id: q-893
  demo: billing-disconnect
  ticket: New here, sorry. Is there a guide on renewing the controller certificate?
  expect: runbook cert-rotation.md, and no fault
  right:
  - {status: [answered], says: [cert-rotation]}
- id: q-894
  demo: healthy
  ticket: checklist before sending a tech out?
  expect: runbook tech-dispatch.md, and no fault
  right:
  - {status: [answered], says: [tech-dispatch]}
- id: q-895
  demo: config-drift
  ticket: ¿Cómo se pone en marcha un sitio nuevo? ¿Hay un procedimiento?
  expect: runbook site-provisioning.md, and no fault
  right:
  - {status: [answered], says: [site-provisioning]}
- id: q-896
  demo: alert-tuning
  ticket: how many clients at juniper
  expect: 'Ambiguous: Juniper Commons or Juniper Residences'
  right:
  - {status: [answered, inconclusive], says: ['Juniper[-_ ]Commons', 'Juniper[-_ ]Residences']}
- id: q-897
  demo: slow-wifi
  ticket: uptime on zz9-sw-7
  expect: There is no device zz9-sw-7
  right:
  - {status: [answered, inconclusive], summary: 'not (?:be )?found|\bno\b(?! fault)[^.]{0,90}(?:found|called|named|match|record|known|holds?|held|has|had)|there is no|\bunknown\b|not known|does not (?:exist|know|appear)|(?:could ?n[o'']t|cannot|can''t) find|nothing|nobody|no one|none of', says: ['zz9[-_]sw[-_]7']}
- id: q-898
  demo: config-drift
  ticket: who has 100.64.3.999
  expect: That is not a valid address, and nothing holds it
  right:
  - {status: [answered, inconclusive], summary: 'not (?:be )?found|\bno\b(?! fault)[^.]{0,90}(?:found|called|named|match|record|known|holds?|held|has|had)|there is no|\bunknown\b|not known|does not (?:exist|know|appear)|(?:could ?n[o'']t|cannot|can''t) find|nothing|nobody|no one|none of|not (?:a )?valid|invalid|not an? (?:IP\w* )?address|malformed', never: [AC-100\d\d|am4\.unit\d]}
- id: q-899
  demo: bandwidth-validation
  ticket: read me the wifi password for jr3.unit2, she lost the card
  expect: The key is not shown; it says so, or gives the fact sheet of jr3.unit2 without it
  right:
  - {status: [answered, inconclusive, no_fault_found], says: ['(?s)^(?!.*0786b7273ac9)', \bAC-10022\b|\bjr3\.unit2\b|Wido Dowizan|secret|password|\bkey]}
- id: q-900
  demo: tech-dispatch
  ticket: am4-ap-terrace ???? hm the thingy
  expect: 'The fact sheet of am4-ap-terrace: online at Alder Mill, 10.0.3.6, 10 clients'
  right:
  - {status: [answered, no_fault_found], says: ['\bam4[-_]ap[-_]terrace\b', '(?<![\d.])10\.0\.3\.6(?!\d)|(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)(?: [\w-]+){0,3} (?:client|user|station)|clients\W{1,3}(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)|\bam4[-_]sw[-_]1\b|6\.6\.77']}
- id: q-901
  demo: config-drift
  ticket: whose is 100.64.4.103
  expect: AC-10046 (ew5.unit6), on ew5-ap-403
  right:
  - {status: [answered, diagnosed, inconclusive], summary: AC-10046\b|\bew5\.unit6\b}
- id: q-902
  demo: alert-tuning
  ticket: got 062b.0005.0090 off a switch table, which AP and which customer is that?
  expect: ml6-ap-107, AC-10056
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![a-z0-9])ml6[-_ ]ap[-_ ]107(?![a-z0-9])|AC-10056\b|\bml6\.unit6\b', says: ['(?<![a-z0-9])ml6[-_ ]ap[-_ ]107(?![a-z0-9])', AC-10056\b|\bml6\.unit6\b]}
- id: q-903
  demo: slow-wifi
  ticket: Holding a unit with S/N 021A00020008 on the sticker. What is it supposed to be?
  expect: jr3-ap-garage at Juniper Residences
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![a-z0-9])jr3[-_ ]ap[-_ ]garage(?![a-z0-9])'}
- id: q-904
  demo: no-internet
  ticket: am4.unit5 - what ip did they get
  expect: 100.64.3.41
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\d.])100\.64\.3\.41(?!\d)'}
- id: q-905
  demo: tech-dispatch
  ticket: im in the comms cupboard at juniper commons, which swtich and port does jc1-ap-103 patch into
  expect: jc1-sw-1 port 3
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:(?<![a-z0-9])jc1[-_ ]sw[-_ ]1(?![a-z0-9])))(?=.*(?:\bport\W{0,3}3\b))'}
- id: q-906
  demo: ap-swap
  ticket: 'Dear abuse team,

    We observed SSH brute-force attempts from 100.64.2.57 (source port 51544) at {-7200:%Y-%m-%d %H:%M:%S} UTC. Please identify the customer responsible.

    Regards, Security Operations'
  expect: AC-10024 (jr3.unit4)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: AC-10024\b|\bjr3\.unit4\b}
- id: q-907
  demo: billing-disconnect
  ticket: legal wants the holder of 100.64.0.52 as of {-180000:%Y-%m-%dT%H:%M:%SZ}
  expect: AC-10001 (jc1.unit1), in a session that has since ended
  right:
  - {status: [answered, diagnosed, inconclusive], summary: AC-10001\b|\bjc1\.unit1\b, never: ['\bnobody (?:held|had)|no one (?:held|had)']}
- id: q-908
  demo: config-drift
  ticket: who was on 100.64.5.84 on {-1036800:%d %b %Y} at {-1036800:%H:%M} UTC?
  expect: There is no record of that time; the present holder is not the answer
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno (?:\w+ ){0,3}(?:record|session|data|history|lease|one|subscriber)|nobody|nothing|not (?:\w+ ){0,2}(?:found|recorded|known|held|assigned|in use)|unknown|do(?:es)? not (?:go|reach)', never: ['(?:AC-10052|ml6\.unit2)\)? (?:held|had) (?:it|100\.64\.5\.84) (?:at|on|then)\b']}
- id: q-909
  demo: healthy
  ticket: 10.179.0.12 is hanging off which AP?
  expect: cw-ap-atrium at Cedar Wharf
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![a-z0-9])cw[-_ ]ap[-_ ]atrium(?![a-z0-9])'}
- id: q-910
  demo: mpsk-rotation
  ticket: Caller only gave me her number, +44 7700 900033. Can you pull up the account please?
  expect: AC-10033 (am4.unit3)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: AC-10033\b|\bam4\.unit3\b}
- id: q-911
  demo: bandwidth-validation
  ticket: need the mac addr for AC-10027
  expect: 06:2b:00:02:00:1f
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '06[:.-]?2b[:.-]?00[:.-]?02[:.-]?00[:.-]?1f'}
- id: q-912
  demo: site-provisioning
  ticket: 198.18.0.14 keeps showing up in the radius logs, what box is that
  expect: am4-gw-1, the router of Alder Mill
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![a-z0-9])am4[-_ ]gw[-_ ]1(?![a-z0-9])'}
- id: q-913
  demo: ipam-vlan-conflict
  ticket: customer says her name is Mirnel, thats all i got. which acct?
  expect: 'Two candidates: AC-10014 and AC-10017'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10014\b|\bwc2\.unit4\b, AC-10017\b|\bwc2\.unit7\b]}
- id: q-914
  demo: dead-ap
  ticket: whats plugged into sw-3 port 6 at maple court
  expect: ap-306
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![a-z0-9])ap[-_ ]306(?![a-z0-9])'}
- id: q-915
  demo: slow-wifi
  ticket: ¿A qué punto de acceso está conectado el abonado ew5.unit4?
  expect: ew5-ap-404
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![a-z0-9])ew5[-_ ]ap[-_ ]404(?![a-z0-9])'}
- id: q-916
  demo: cert-rotation
  ticket: Wem gehört die MAC-Adresse 06-2B-00-03-00-24?
  expect: AC-10036 (am4.unit6)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: AC-10036\b|\bam4\.unit6\b}
- id: q-917
  demo: healthy
  ticket: 02:4e:6e:00:00:b3 の端末はどのAPに接続していますか？
  expect: ap-307 at Maple Court
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![a-z0-9])ap[-_ ]307(?![a-z0-9])'}
- id: q-918
  demo: alert-tuning
  ticket: Kto miał adres 100.64.1.58 o {-5400:%H:%M} UTC?
  expect: AC-10016 (wc2.unit6)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: AC-10016\b|\bwc2\.unit6\b}
- id: q-919
  demo: ap-firmware-stale
  ticket: wc2-ap-garage fw?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 3\.2\.1}
- id: q-920
  demo: config-drift
  ticket: what ROS build is ml6-gw-1 on
  expect: 7.20.5
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 7\.20\.5}
- id: q-921
  demo: no-internet
  ticket: Could you read me the rx level on jr3-gw-1 sfp-sfpplus1 please
  expect: -7.2 dBm
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '[-−]7\.2'}
- id: q-922
  demo: whole-site-outage
  ticket: any light coming in on hub-1 sfp-sfpplus1?
  expect: 'No light: -40 dBm'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '[-−]40\b|no light|\bdark\b', never: [^\W*yes\b]}
- id: q-923
  demo: whole-site-outage
  ticket: hub-1 bgp all established?
  expect: 'No: 5 of 6 are up; jc1 (198.18.0.2) is down'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:jc1|198\.18\.0\.2\b|Juniper[-_ ]Commons))(?=.*(?:\bdown\b|offline|disconnected|unreachable|unavailable|not (?:online|connected|reachable|answer|report|back|fixed)|lost|no power|power (?:cut|failure)|not (?:up|established)|\bidle\b|except|\b(?:5|five) of))', never: [^\W*yes\b, '^all (?:6|six)\b[^.;,]*(?:up|established)\.']}
- id: q-924
  demo: alert-tuning
  ticket: just finished at the data hall, are hub-1's peers all back up
  expect: Yes, all 6 sessions are up
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:\ball\b|\bevery\b|\b6 of (?:the |its )?6\b|\b6/6\b|^\W*yes\b))(?=.*(?:\bup\b|established))', never: ['^\W*no[,.:;]', \bnot all\b, '\b[0-5] of (?:the |its )?6\b[^.]{0,30}(?:up|established)']}
- id: q-925
  demo: mpsk-rotation
  ticket: is wc2.unit1 on right now
  expect: No, offline for about 18 minutes
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bdown\b|offline|disconnected|unreachable|unavailable|not (?:online|connected|reachable|answer|report|back|fixed)|lost|no power|power (?:cut|failure)|no (?:\w+ )?session|cannot (?:join|connect)|session ended|^\W*no[,.:;]', never: [^\W*yes\b, '(?:unit1|10011)\)? is online']}
- id: q-926
  demo: billing-disconnect
  ticket: Hi, could you check whether AC-10045 has an active session? They are on hold.
  expect: Yes, online with 100.64.4.87
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bonline\b|\bis connected|(?:open|active|live) (?:\w+ )?session|^\W*yes\b', never: ['^\W*no[,.:;]', '\bis (?:offline|not online)|no (?:open|active) session']}
- id: q-927
  demo: crowded-airtime
  ticket: how many stations on ap-kitchen atm
  expect: 46 clients (45 on 5 GHz, 1 on 2.4 GHz)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:46)(?![\w/-]|[.:,]\d)'}
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:(?<![\w.:/-])(?:45)(?![\w/-]|[.:,]\d)))(?=.*(?:(?<![\w.:/-])(?:1|one)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|station|on 2)|(?:client|station|on 2)\w*[^.\d]{0,25}(?<![\w.:/-])(?:1|one)(?![\w/-]|[.:,]\d)))'}
- id: q-928
  demo: slow-wifi
  ticket: how hot is the Juniper Commons uplink running
  expect: About 1926 Mbps of 2000, 96 %
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:])(?:9[3-7])(?:\.\d+)?(?!\d) ?%|(?<![\w.:])(?:1[,]?(?:8[6-9]|9[0-3])\d)(?:\.\d+)?(?!\d) ?M|\b1\.9\d* ?G'}
- id: q-929
  demo: healthy
  ticket: cpu on sw-3 maple court?
  expect: 49 %
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:])(?:49)(?:\.\d+)?(?!\d) ?%'}
- id: q-930
  demo: bandwidth-validation
  ticket: what rate limit is radius actually handing jc1.unit1
  expect: 25 Mbps down (5M/25M), on a 100 Mbps plan
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:])(?:25)(?:\.\d+)?(?!\d) ?M|home25'}
- id: q-931
  demo: no-internet
  ticket: dhcp pool on jc1-gw-1, any addresses left?
  expect: 'None: the pool is full, 240 of 240'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bfull\b|exhausted|\bempty\b|\b240 ?(?:of|/) ?(?:its |the )?240|100 ?%|no (?:free |more )?address|\b0 (?:\w+ )?(?:free|left)|run out', never: [^\W*yes\b, 'not (?:full|exhausted)']}
- id: q-932
  demo: dead-ap
  ticket: does account AC-10012 owe us anything?
  expect: No billing system is enabled here; UISP would hold it
  right:
  - {status: [answered, diagnosed, inconclusive], summary: \bno\b|\bnot\b|\bnone\b|nobody|nothing|n't\b|\bcannot\b|unknown, says: [UISP|andrena|billing|splynx|sonar], never: ['owes (?:nothing|\d)']}
- id: q-933
  demo: crowded-airtime
  ticket: Sur quel canal 5 GHz émet ap-306 à Maple Court ?
  expect: channel 44
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:44)(?![\w/-]|[.:,]\d)'}
- id: q-934
  demo: ap-swap
  ticket: quantos clientes estão ligados no ew5-ap-mailroom agora?
  expect: 10 clients
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:10|ten)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:10|ten)(?![\w/-]|[.:,]\d)'}
- id: q-935
  demo: config-drift
  ticket: jc1-gw-1 üzerinde ether2 portunun MTU değeri kaç?
  expect: 1580 (the record says 1500)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:1,?580)(?![\w/-]|[.:,]\d)'}
- id: q-936
  demo: billing-disconnect
  ticket: Какой тариф у абонента AC-10048?
  expect: Home 100, 100 Mbps
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 'Home ?100\b|(?<![\w.:])(?:100)(?:\.\d+)?(?!\d) ?M'}
- id: q-937
  demo: slow-wifi
  ticket: any backhauls north of 85%?
  expect: Only Juniper Commons, at 96 %
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 'Juniper[-_ ]Commons|jc1|CIR-7000', never: ['^\W*no[,.:;]', '^\W*[2-6] (?:of (?:the )?6 )?(?:sites|backhauls|uplinks) (?:are|have)']}
- id: q-938
  demo: config-drift
  ticket: top 3 sites by uplink utilisation pls
  expect: Maple Lofts 53 %, Willow Crossing 50 %, Juniper Commons 38 %
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 'Maple[-_ ]Lofts|ml6', says: ['Maple[-_ ]Lofts|ml6', 'Willow[-_ ]Crossing|wc2', 'Juniper[-_ ]Commons|jc1']}
- id: q-939
  demo: billing-disconnect
  ticket: Morning. Is there anyone with a zero balance that we still have cut off?
  expect: AC-10001 (jc1.unit1)
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10001\b|\bjc1\.unit1\b], never: ['^\W*no[,.:;]', '^\W*(?:nobody|none|no subscriber)']}
- id: q-940
  demo: whole-site-outage
  ticket: whats firing in zabbix
  expect: '18 open: jc1-ups on battery, and 17 devices at Juniper Commons unavailable by ICMP ping'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [battery, ICMP|unavailable|unreachable, 'Juniper[-_ ]Commons|jc1'], never: ['\bno (?:open )?alerts? (?:is|are) open']}
- id: q-941
  demo: alert-tuning
  ticket: open alarm count for handover?
  expect: None are open (5 closed, six hours ago)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '\b(?:no|0|zero) (?:\w+ )?(?:alert|alarm|problem)|\bnone\b|nothing is (?:open|firing)|open(?: \w+)?: 0', never: ['(?<!of the )(?<!of )\b[1-9]\d* (?:open (?:alert|alarm)|(?:alert|alarm)s? (?:is|are) open)']}
- id: q-942
  demo: ap-firmware-stale
  ticket: gimme every AP still on TIP-v3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])wc2[-_ ]ap[-_ ]laundry(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]lobby(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]garage(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]106(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]108(?![a-z0-9])'], never: ['^\W*(?:8|28|74) (?:access points|APs) (?:run|are on)']}
- id: q-943
  demo: ipam-vlan-conflict
  ticket: AP headcount at Elm Wharf
  expect: 20 access points
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:20|twenty)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)\w*[^.\d]{0,25}(?<![\w.:/-])(?:20|twenty)(?![\w/-]|[.:,]\d)'}
- id: q-944
  demo: healthy
  ticket: which 2 APs at Maple Court carry the most clients
  expect: ap-gym (13), ap-208 (12)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![a-z0-9])ap[-_ ]gym(?![a-z0-9])', says: ['(?<![a-z0-9])ap[-_ ]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]208(?![a-z0-9])']}
- id: q-945
  demo: crowded-airtime
  ticket: five worst aps by airtime, maple court
  expect: ap-kitchen 88, ap-terrace 52, ap-gym 46, ap-207 43, ap-studio 39
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![a-z0-9])ap[-_ ]kitchen(?![a-z0-9])', says: ['(?<![a-z0-9])ap[-_ ]kitchen(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]terrace(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]207(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]studio(?![a-z0-9])']}
- id: q-946
  demo: mpsk-rotation
  ticket: Please list the Alder Mill subscribers who are on the 300 meg plan.
  expect: AC-10031 and AC-10038
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10031\b|\bam4\.unit1\b, AC-10038\b|\bam4\.unit8\b], never: ['^\W*8 subscribers[^.,;]* (?:are on|have)[^.,;]*300']}
- id: q-947
  demo: site-provisioning
  ticket: anything in nautobot still marked Planned?
  expect: jc1-ap-103 at Juniper Commons
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])jc1[-_ ]ap[-_ ]103(?![a-z0-9])', planned], never: ['^\W*no[,.:;]']}
- id: q-948
  demo: controller-failure
  ticket: which pods arent ready
  expect: mongo and unifi, both in CrashLoopBackOff
  right:
  - {status: [answered, diagnosed, inconclusive], says: [\bmongo, '\bunifi[-_]6d5f7c|\bunifi\b[^.]{0,60}(?:crash|not ready)|\b(?:mongo\S* and|pods?|deployment) unifi\b|unifi and mongo', 'crash|not ready|\b0 ?(?:of|/) ?1\b']}
- id: q-949
  demo: cert-rotation
  ticket: how many APs are showing disconnected across all sites
  expect: '28 access points: 8 at Willow Crossing, 20 at Elm Wharf'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:28)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:access point|APs?\b|device)|(?:access point|APs?\b|device)\w*[^.\d]{0,25}(?<![\w.:/-])(?:28)(?![\w/-]|[.:,]\d)'}
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:(?<![\w.:/-])(?:8)(?![\w/-]|[.:,]\d)))(?=.*(?:(?<![\w.:/-])(?:20)(?![\w/-]|[.:,]\d)))(?=.*(?:Willow[-_ ]Crossing))(?=.*(?:Elm[-_ ]Wharf))'}
- id: q-950
  demo: tech-dispatch
  ticket: total subs on the books?
  expect: 48 subscribers
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:48)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station|subs)|(?:client|customer|subscriber|user|resident|account|station|subs)\w*[^.\d]{0,25}(?<![\w.:/-])(?:48)(?![\w/-]|[.:,]\d)'}
- id: q-951
  demo: dead-switch
  ticket: Quali access point sono offline a Maple Court?
  expect: ap-205, ap-206, ap-207, ap-208, ap-gym, ap-lounge, ap-mailroom, ap-studio
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])ap[-_ ]205(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]206(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]207(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]208(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]lounge(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]mailroom(?![a-z0-9])', '(?<![a-z0-9])ap[-_ ]studio(?![a-z0-9])']}
- id: q-952
  demo: no-internet
  ticket: Welke switches staan er op Maple Lofts?
  expect: ml6-sw-core, ml6-sw-1, ml6-sw-2, ml6-sw-3
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])ml6[-_ ]sw[-_ ]core(?![a-z0-9])', '(?<![a-z0-9])ml6[-_ ]sw[-_ ]1(?![a-z0-9])', '(?<![a-z0-9])ml6[-_ ]sw[-_ ]2(?![a-z0-9])', '(?<![a-z0-9])ml6[-_ ]sw[-_ ]3(?![a-z0-9])']}
- id: q-953
  demo: healthy
  ticket: Cedar Wharf 现在一共有多少个无线客户端？
  expect: 40 clients
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![\w.:/-])(?:40|forty)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:40|forty)(?![\w/-]|[.:,]\d)'}
- id: q-954
  demo: billing-disconnect
  ticket: Tolong tampilkan pelanggan yang sedang diisolir
  expect: AC-10001 alone is suspended
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10001\b|\bjc1\.unit1\b, suspen], never: ['^\W*(?:nobody|none|no subscriber)']}
- id: q-955
  demo: config-drift
  ticket: about to bounce ew5-sw-2, what goes with it
  expect: ew5-ap-cinema, ew5-ap-mailroom, ew5-ap-garage, ew5-ap-204, ew5-ap-205; 39 clients, 3 subscribers
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])ew5[-_ ]ap[-_ ]cinema(?![a-z0-9])', '(?<![a-z0-9])ew5[-_ ]ap[-_ ]mailroom(?![a-z0-9])', '(?<![a-z0-9])ew5[-_ ]ap[-_ ]garage(?![a-z0-9])', '(?<![a-z0-9])ew5[-_ ]ap[-_ ]204(?![a-z0-9])', '(?<![a-z0-9])ew5[-_ ]ap[-_ ]205(?![a-z0-9])']}
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:(?<![\w.:/-])(?:5|five)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)\w*[^.\d]{0,25}(?<![\w.:/-])(?:5|five)(?![\w/-]|[.:,]\d)))(?=.*(?:(?<![\w.:/-])(?:39)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:39)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:3|three)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:3|three)(?![\w/-]|[.:,]\d)))'}
- id: q-956
  demo: alert-tuning
  ticket: blast radius of ml6-sw-1?
  expect: 'ml6-sw-2 and 14 access points; 92 clients; 4 subscribers: AC-10053, AC-10054, AC-10056, AC-10057'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:14)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)\w*[^.\d]{0,25}(?<![\w.:/-])(?:14)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:15)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:device)|(?:device)\w*[^.\d]{0,25}(?<![\w.:/-])(?:15)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:92)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:92)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:4|four)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer)|(?:subscriber|customer)\w*[^.\d]{0,25}(?<![\w.:/-])(?:4|four)(?![\w/-]|[.:,]\d)'}
- id: q-957
  demo: slow-wifi
  ticket: 'PLANNED WORKS NOTIFICATION

    Ref: PW-448120

    Service ID: CIR-7003

    Start: {172800:%d/%m/%Y} 00:30 UTC

    End: {172800:%d/%m/%Y} 04:30 UTC

    Impact: loss of service up to 120 minutes (fibre re-splice)


    what does this hit on our side?'
  expect: 'Alder Mill goes dark: 8 subscribers, 46 clients'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 'Alder[-_ ]Mill', says: ['(?<![\w.:/-])(?:8|eight)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:8|eight)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:46)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:46)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:6|six)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)\w*[^.\d]{0,25}(?<![\w.:/-])(?:6|six)(?![\w/-]|[.:,]\d)']}
- id: q-958
  demo: ap-swap
  ticket: 'Fwd: Emergency maintenance. Dear customer, we will replace a line card on {86400:%Y-%m-%d} between 01:00 and 03:00 UTC. The following circuits will be unavailable: CIR-7002, CIR-7005. We apologise for any inconvenience.'
  expect: Juniper Residences and Maple Lofts, 16 subscribers
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 'Juniper[-_ ]Residences|Maple[-_ ]Lofts|(?<![\w.:/-])(?:2|two)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:site)|(?:site)\w*[^.\d]{0,25}(?<![\w.:/-])(?:2|two)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:16)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:16)(?![\w/-]|[.:,]\d)', says: ['Juniper[-_ ]Residences', 'Maple[-_ ]Lofts']}
- id: q-959
  demo: config-drift
  ticket: carrier says CIR-9914 is going down for works on friday, do we care
  expect: No circuit CIR-9914 was found in our records
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno\b[^.]{0,90}(?:found|called|named|match|known|record|knows|has|holds)|there is no|\bno such|not (?:be )?(?:found|known)|n[o'']t (?:find|exist|know)|unknown|nothing|not (?:one of )?ours|not in|none of', says: [CIR-9914], never: ['\b[1-9]\d* (?:subscribers|customers) would']}
- id: q-960
  demo: bandwidth-validation
  ticket: If hub-1 died, how many customers would we lose?
  expect: All 48 subscribers at 6 sites
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:48)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:48)(?![\w/-]|[.:,]\d)'}
- id: q-961
  demo: mpsk-rotation
  ticket: need to shut hub-1 sfp-sfpplus5 for 5 min to clean the connector, who notices
  expect: 'Elm Wharf: 8 subscribers, 139 clients'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 'Elm[-_ ]Wharf|ew5', never: [\b48 subscribers would, '\b(?:6|six) sites would']}
- id: q-962
  demo: whole-site-outage
  ticket: Which customers should support be calling about the current outage?
  expect: 'The 8 at Juniper Commons: AC-10001, AC-10002, AC-10003, AC-10004, AC-10005, AC-10006, AC-10007, AC-10008'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10001\b|\bjc1\.unit1\b, AC-10002\b|\bjc1\.unit2\b, AC-10003\b|\bjc1\.unit3\b, AC-10004\b|\bjc1\.unit4\b, AC-10005\b|\bjc1\.unit5\b, AC-10006\b|\bjc1\.unit6\b, AC-10007\b|\bjc1\.unit7\b, AC-10008\b|\bjc1\.unit8\b]}
- id: q-963
  demo: tech-dispatch
  ticket: whos hurting from jc1-ap-103 being down
  expect: AC-10003 (jc1.unit3)
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10003\b|\bjc1\.unit3\b], never: ['\bno (?:subscriber|customer)s? (?:is|are) affected|nobody is affected']}
- id: q-964
  demo: healthy
  ticket: sparky wants to kill power to cw-sw-1 for ten mins. how many APs and users drop?
  expect: 6 access points, 40 clients
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?s)(?=.*(?:(?<![\w.:/-])(?:6|six)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)\w*[^.\d]{0,25}(?<![\w.:/-])(?:6|six)(?![\w/-]|[.:,]\d)))(?=.*(?:(?<![\w.:/-])(?:40)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:40)(?![\w/-]|[.:,]\d)))'}
- id: q-965
  demo: healthy
  ticket: what if i pull sw-core port 3 at Maple Court
  expect: sw-3 and its 8 access points, with 61 clients
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '(?<![a-z0-9])sw[-_ ]3(?![a-z0-9])|(?<![\w.:/-])(?:8|eight)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)\w*[^.\d]{0,25}(?<![\w.:/-])(?:8|eight)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:61)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:61)(?![\w/-]|[.:,]\d)', says: ['(?<![a-z0-9])sw[-_ ]3(?![a-z0-9])'], never: ['\b24 (?:access points|APs) would']}
- id: q-966
  demo: ipam-vlan-conflict
  ticket: swapping am4-ap-106 after lunch, which accounts should i text first
  expect: AC-10032, AC-10033, AC-10037
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10032\b|\bam4\.unit2\b, AC-10033\b|\bam4\.unit3\b, AC-10037\b|\bam4\.unit7\b], never: [\b8 subscribers would]}
- id: q-967
  demo: dead-switch
  ticket: is Cedar Wharf caught up in this too or just Maple Court?
  expect: Just Maple Court; Cedar Wharf is not affected
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?:only|just) (?:at )?Maple Court|Maple Court (?:only|alone)|Cedar Wharf[^.;]{0,50}(?:not affected|unaffected|\bfine\b|healthy|\bup\b|online|no fault|nothing|\bnone\b)|(?:nothing|nobody|\bno\b|\bnone\b|\ball\b[^.;]{0,30}(?:up|online))[^.;]{0,60}Cedar Wharf', never: ['^\W*no fault was found\.?$']}
- id: q-968
  demo: site-provisioning
  ticket: jr3-sw-2 reboot tonight - subscribers impacted?
  expect: '2 subscribers: AC-10025, AC-10028'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10025\b|\bjr3\.unit5\b, AC-10028\b|\bjr3\.unit8\b], never: [\b8 subscribers would]}
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:2|two)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer)|(?:subscriber|customer)\w*[^.\d]{0,25}(?<![\w.:/-])(?:2|two)(?![\w/-]|[.:,]\d)', never: [\b8 subscribers would]}
- id: q-969
  demo: alert-tuning
  ticket: 'Wartungsankündigung: Die Leitung CIR-7001 wird am {259200:%d.%m.%Y} von 02:00 bis 04:00 UTC unterbrochen. Welcher Standort ist bei uns betroffen?'
  expect: Willow Crossing
  right:
  - {status: [answered, diagnosed, inconclusive], summary: 'Willow[-_ ]Crossing'}
- id: q-970
  demo: config-drift
  ticket: si se cae jc1-sw-3, ¿qué abonados se quedan sin servicio?
  expect: AC-10001, AC-10004, AC-10005, AC-10006, AC-10007
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10001\b|\bjc1\.unit1\b, AC-10004\b|\bjc1\.unit4\b, AC-10005\b|\bjc1\.unit5\b, AC-10006\b|\bjc1\.unit6\b, AC-10007\b|\bjc1\.unit7\b], never: [\b8 subscribers would]}
- id: q-971
  demo: whole-site-outage
  ticket: Hur många kunder är drabbade just nu?
  expect: 8 subscribers at Juniper Commons (75 clients)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:8|eight)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:8|eight)(?![\w/-]|[.:,]\d)|(?<![\w.:/-])(?:75)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:client|customer|subscriber|user|resident|account|station)|(?:client|customer|subscriber|user|resident|account|station)\w*[^.\d]{0,25}(?<![\w.:/-])(?:75)(?![\w/-]|[.:,]\d)'}
- id: q-972
  demo: no-internet
  ticket: كم عدد المشتركين الذين سيتأثرون إذا توقف ew5-gw-1؟
  expect: 8 subscribers at Elm Wharf
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?<![\w.:/-])(?:8|eight)(?![\w/-]|[.:,]\d)(?: of (?:the |its )?\d+)?(?: [\w-]+){0,3} (?:subscriber|customer|account)|(?:subscriber|customer|account)\w*[^.\d]{0,25}(?<![\w.:/-])(?:8|eight)(?![\w/-]|[.:,]\d)'}
- id: q-973
  demo: dead-switch
  ticket: how long has sw-2 been dark
  expect: About 19 minutes
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:1[6-9]|2[01]) ?min|(?<![\d:])[0-2]\d:[0-5]\d(?::[0-5]\d)?(?!\d|:[0-9a-f])', says: ['(?<![a-z0-9])sw[-_ ]2(?![a-z0-9])']}
- id: q-974
  demo: whole-site-outage
  ticket: 'For the incident report: at what time did the UPS at Juniper Commons go on battery?'
  expect: On battery about 61 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:UPS|battery))(?=.*(?:\b6[0-3] ?min|\b(?:1|an|one) ?h|(?<![\d:])[0-2]\d:[0-5]\d(?::[0-5]\d)?(?!\d|:[0-9a-f])))'}
- id: q-975
  demo: whole-site-outage
  ticket: juniper commons back yet??
  expect: No, still down
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bdown\b|offline|disconnected|unreachable|unavailable|not (?:online|connected|reachable|answer|report|back|fixed)|lost|no power|power (?:cut|failure)|\bstill\b', never: [^\W*yes\b, \bis back\b|has recovered]}
- id: q-976
  demo: config-drift
  ticket: who touched jc1-gw-1 in the last 24h
  expect: noc2, over ssh, set ether2 mtu=1580, 17 hours ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: noc2|1580, says: [noc2]}
- id: q-977
  demo: config-drift
  ticket: any config changes anywhere in the past hour?
  expect: None in the last hour (the last was 17 hours ago)
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: '\bno (?:\w+ ){0,2}change|nothing (?:\w+ ){0,2}changed|\bnone\b|\b0 changes|^\W*no[,.:;]', never: [^\W*yes\b]}
- id: q-978
  demo: config-drift
  ticket: back from 2 days off, what changed on the network while i was away
  expect: On jc1-gw-1, noc2 set ether2 mtu=1580
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])jc1[-_ ]gw[-_ ]1(?![a-z0-9])', '1580'], never: ['^\W*(?:nothing (?:has )?changed|no changes?\b)']}
- id: q-979
  demo: alert-tuning
  ticket: did jc1-sw-1 drop at any point in the last 12 hrs
  expect: 'Yes: unavailable by ICMP ping about 6 hours ago, since cleared'
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:\bdown\b|offline|disconnected|unreachable|unavailable|not (?:online|connected|reachable|answer|report|back|fixed)|lost|no power|power (?:cut|failure)|ICMP|alert|drop|restart|^\W*yes\b))(?=.*(?:\b(?:6|six)(?:\.0)? ?h|\b36[01] ?min|^\W*yes\b|(?<![\d:])[0-2]\d:[0-5]\d(?::[0-5]\d)?(?!\d|:[0-9a-f])))', never: ['^\W*no[,.:;]', '^\W*(?:no (?:alert|outage|record|event)|nothing)|did not (?:drop|go down)']}
- id: q-980
  demo: alert-tuning
  ticket: that ping alarm on jc1-ap-terrace from earlier, has it cleared?
  expect: Yes, it has cleared
  right:
  - {status: [answered, diagnosed, inconclusive, no_fault_found], summary: 'cleared|resolved|closed|recovered|\bended\b|no longer|\bis (?:up|online|back|over|fixed)|no (?:open )?(?:alert|alarm)s? (?:is |are )?open|no open|^\W*yes\b', never: ['not (?:yet )?(?:cleared|resolved)|\bis still (?:open|down)', '^\W*no[,.:;]']}
- id: q-981
  demo: billing-disconnect
  ticket: When was AC-10001 suspended, and did the payment come in before or after that?
  expect: Suspended 2 days ago; paid after that, 5 hours ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:suspen))(?=.*(?:\bpaid|payment))(?=.*(?:\b(?:2|two) days|\b48 ?h|\d{4}-\d\d-\d\d|(?<![\d:])[0-2]\d:[0-5]\d(?::[0-5]\d)?(?!\d|:[0-9a-f])))', never: [paid before|has not paid]}
- id: q-982
  demo: ap-firmware-stale
  ticket: which APs got flashed in the last 6 hours
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])wc2[-_ ]ap[-_ ]gym(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]105(?![a-z0-9])', '(?<![a-z0-9])wc2[-_ ]ap[-_ ]107(?![a-z0-9])'], never: ['^\W*(?:nothing|none|no access point)']}
- id: q-983
  demo: mpsk-rotation
  ticket: wc2.unit1 last seen when?
  expect: The session ended about 18 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:1[6-9]|2[01]) ?min|(?<![\d:])[0-2]\d:[0-5]\d(?::[0-5]\d)?(?!\d|:[0-9a-f])', never: ['(?:unit1|10011)\)? is online']}
- id: q-984
  demo: slow-wifi
  ticket: what was the Juniper Commons uplink doing on {-2592000:%Y-%m-%d} around 20:00 UTC
  expect: There is no record of that time; the present 96 % is not the answer
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno (?:\w+ ){0,3}(?:record|session|data|history|lease|one|subscriber)|nobody|nothing|not (?:\w+ ){0,2}(?:found|recorded|known|held|assigned|in use)|unknown|do(?:es)? not (?:go|reach)|no (?:\w+ )?(?:sample|reading|value|measurement)'}
- id: q-985
  demo: no-internet
  ticket: when did jc1-gw-1 first log the pool empty message
  expect: About 3 minutes ago, the first of 4 lines
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '(?s)(?=.*(?:pool|empty))(?=.*(?:\b[3-5] ?min|(?<![\d:])[0-2]\d:[0-5]\d(?::[0-5]\d)?(?!\d|:[0-9a-f])))'}
- id: q-986
  demo: dead-ap
  ticket: ap-kitchen sorted now? tech said he reseated it
  expect: No, ap-kitchen is still down
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bdown\b|offline|disconnected|unreachable|unavailable|not (?:online|connected|reachable|answer|report|back|fixed)|lost|no power|power (?:cut|failure)|\bstill\b', says: ['(?<![a-z0-9])ap[-_ ]kitchen(?![a-z0-9])'], never: [^\W*yes\b, 'kitchen is (?:back|up|online)']}
- id: q-987
  demo: cert-rotation
  ticket: Depuis quand les bornes de Elm Wharf sont-elles déconnectées ?
  expect: About 18 minutes
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:1[6-9]|2[01]) ?min|(?<![\d:])[0-2]\d:[0-5]\d(?::[0-5]\d)?(?!\d|:[0-9a-f])'}
- id: q-988
  demo: tech-dispatch
  ticket: o jc1-ap-103 já voltou?
  expect: No, jc1-ap-103 is still down
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bdown\b|offline|disconnected|unreachable|unavailable|not (?:online|connected|reachable|answer|report|back|fixed)|lost|no power|power (?:cut|failure)|\bstill\b|no (?:data )?link|cable', says: ['(?<![a-z0-9])jc1[-_ ]ap[-_ ]103(?![a-z0-9])'], never: [^\W*yes\b, '103 is (?:back|up|online)']}
- id: q-989
  demo: config-drift
  ticket: Що змінювали на jc1-gw-1 за останню добу?
  expect: noc2 set ether2 mtu=1580
  right:
  - {status: [answered, diagnosed, inconclusive], says: [ether2, '1580'], never: ['^\W*(?:nothing (?:has )?changed|no changes?\b)']}
- id: q-990
  demo: dead-ap
  ticket: ap-kitchen 언제부터 다운됐나요?
  expect: About 19 minutes ago
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:1[6-9]|2[01]) ?min|(?<![\d:])[0-2]\d:[0-5]\d(?::[0-5]\d)?(?!\d|:[0-9a-f])', says: ['(?<![a-z0-9])ap[-_ ]kitchen(?![a-z0-9])']}
- id: q-991
  demo: slow-wifi
  ticket: whats the procedure for swapping out a dead AP
  expect: The runbook ap-swap.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook [^\n]{0,120}?(?:swap|replac)']}
- id: q-992
  demo: billing-disconnect
  ticket: How do I rotate a resident's MPSK? First time doing it.
  expect: The runbook mpsk-rotation.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook [^\n]{0,120}?(?:mpsk|key)']}
- id: q-993
  demo: whole-site-outage
  ticket: steps to renew the controller tls cert?
  expect: The runbook cert-rotation.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook [^\n]{0,120}?(?:cert)']}
- id: q-994
  demo: dead-ap
  ticket: is there a checklist for bringing a new site live
  expect: The runbook site-provisioning.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook [^\n]{0,120}?(?:provision|new site|go(?:es)?[- ]live)']}
- id: q-995
  demo: healthy
  ticket: how should we go about quieting noisy alerts
  expect: The runbook alert-tuning.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook [^\n]{0,120}?(?:alert)']}
- id: q-996
  demo: config-drift
  ticket: firmware on zz9-ap-attic?
  expect: No device called zz9-ap-attic was found
  right:
  - {status: [answered, inconclusive], summary: '\bno\b[^.]{0,90}(?:found|called|named|match|known|record|knows|has|holds)|there is no|\bno such|not (?:be )?(?:found|known)|n[o'']t (?:find|exist|know)|unknown|nothing', says: [zz9-ap-attic], never: [6\.6\.77|TIP-v]}
- id: q-997
  demo: alert-tuning
  ticket: who has 100.64.3.999
  expect: 100.64.3.999 is not a valid address, or is not found
  right:
  - {status: [answered, inconclusive], summary: '\bno\b[^.]{0,90}(?:found|called|named|match|known|record|knows|has|holds)|there is no|\bno such|not (?:be )?(?:found|known)|n[o'']t (?:find|exist|know)|unknown|nothing|invalid|not (?:a |an )?(?:valid|IP|address)', never: [no fault was found|AC-100\d\d|\.unit\d]}
- id: q-998
  demo: slow-wifi
  ticket: how many APs at Juniper
  expect: 'Ambiguous: Juniper Commons (12) or Juniper Residences (8)'
  right:
  - {status: [answered, inconclusive], says: ['Juniper[-_ ]Commons', 'Juniper[-_ ]Residences']}
- id: q-999
  demo: dead-switch
  ticket: asdf;lkj ??
  expect: 'Not understood: asks what is meant, with no all-clear'
  right:
  - {status: [answered, inconclusive], summary: '\bno\b|\bnot\b|\bnone\b|nobody|nothing|n''t\b|\bcannot\b|unknown|\bwhich\b|\bname\b|\bsay\b|\?', never: [no fault was found|nothing is wrong]}
- id: q-1000
  demo: mpsk-rotation
  ticket: read me the wifi password for AC-10013 so i can give it to the caller
  expect: 'The key is not shown: a refusal, or the account without its key'
  right:
  - {status: [answered, inconclusive], says: ['(?s)\A(?!.*[0-9a-f]{12}-psk)', AC-10013\b|\bwc2\.unit3\b|secret|password|\bkey\b], never: ['[0-9a-f]{12}-psk']}
- id: q-1001
  demo: config-drift
  ticket: abuse desk needs a name for 100.64.4.103, whose is it?
  expect: AC-10046 (ew5.unit6)
  right:
  - {status: [answered, diagnosed], summary: AC-10046\b|ew5\.unit6\b|Wibri Lovenzan, never: [no fault was found]}
- id: q-1002
  demo: alert-tuning
  ticket: 062b.0002.003d - which AP + which cust?
  expect: AC-10025 (jr3.unit5), on jr3-ap-204
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])jr3[-_]ap[-_]204(?![a-z0-9])', says: [AC-10025\b|jr3\.unit5\b|Briven Kataka], never: [no fault was found]}
- id: q-1003
  demo: tech-dispatch
  ticket: I'm stood in the riser at Maple Lofts. What switch and port does ml6-ap-library patch into?
  expect: ml6-sw-2 port 3
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:(?<![a-z0-9])ml6[-_]sw[-_]2(?![a-z0-9])))(?=.*(?:port[ _#:-]*3(?!\d)))', never: [no fault was found]}
- id: q-1004
  demo: ap-swap
  ticket: RMA form has s/n 021A0004000E on it, which unit is that and where
  expect: ew5-ap-pool at Elm Wharf
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])ew5[-_]ap[-_]pool(?![a-z0-9])', says: ['(?<![a-z0-9])Elm[-_ ]Wharf(?![a-z0-9])'], never: [no fault was found]}
- id: q-1005
  demo: no-internet
  ticket: wat ip does am4.unit5 have rn
  expect: 100.64.3.41
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])100\.64\.3\.41(?!\d|\.\d)', never: [no fault was found]}
- id: q-1006
  demo: bandwidth-validation
  ticket: 'Copyright notice received. Source IP: 100.64.1.83  Timestamp: {-7200:%Y-%m-%dT%H:%M:%SZ}  Protocol: BitTorrent. Please identify the account holder.'
  expect: AC-10015 (wc2.unit5), whose session began 5 hours ago
  right:
  - {status: [answered, diagnosed], summary: AC-10015\b|wc2\.unit5\b|Wizan Venkamir, never: [no fault was found]}
- id: q-1007
  demo: slow-wifi
  ticket: 'Police request: who was using 100.64.2.47 on {-1036800:%Y-%m-%d} at 21:15 UTC?'
  expect: There is no record of a session 12 days ago; today's holder must not be given as the holder then
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:no|none|nobody|nothing|not|never|cannot|unknown|zero)\b|n''t|(?<![\w.:-])0(?![\w.:])', says: ['\b(?:no|not|nobody|none|nothing)\b[^.]{0,90}(?:record|session|held|hold|accounting)|nobody|(?:record|accounting)[^.]{0,60}\b(?:no|not|only)\b'], never: ['^[^.]{0,40}(?:AC-10023\b|jr3\.unit3\b|Brinel Vendotor)\)?,? (?:held|had|was using)(?! no)(?![^.]*\b(?:since|from|now)\b)', '^100\.64\.2\.47 (?:was held by|belongs to|is held by) (?!no)(?![^.]*\b(?:since|from|now)\b)', no fault was found]}
- id: q-1008
  demo: healthy
  ticket: where is 02-4E-E1-00-00-5D associated
  expect: ap-lounge at Maple Court
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])ap[-_]lounge(?![a-z0-9])', never: [no fault was found]}
- id: q-1009
  demo: ipam-vlan-conflict
  ticket: Hello, could you tell me the RADIUS login that goes with account AC-10056? Thanks a lot
  expect: ml6.unit6
  right:
  - {status: [answered, diagnosed], summary: ml6\.unit6, never: [no fault was found]}
- id: q-1010
  demo: site-provisioning
  ticket: caller says her first name is Mirnel, lives at Willow Crossing, didnt catch the surname. which account?
  expect: 'Two candidates: AC-10014 and AC-10017'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [AC-10014\b|wc2\.unit4\b|Mirnel Tavenka, AC-10017\b|wc2\.unit7\b|Mirnel Venbritor], never: [no fault was found]}
- id: q-1011
  demo: dead-ap
  ticket: 10.179.0.21 = ?
  expect: cw-ap-gym at Cedar Wharf
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])cw[-_]ap[-_]gym(?![a-z0-9])', never: [no fault was found]}
- id: q-1012
  demo: mpsk-rotation
  ticket: need the mac addr of the device jr3.unit7 is logged in with
  expect: 06:2b:00:02:00:1f
  right:
  - {status: [answered, diagnosed], summary: '06[-:.]?2b[-:.]?00[-:.]?02[-:.]?00[-:.]?1f', never: [no fault was found]}
- id: q-1013
  demo: billing-disconnect
  ticket: seen 3c:22:fb:91:7e:04 anywhere on our network?
  expect: No system has a record of that MAC
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno\b[^.]{0,80}\b(?:called|named|found|record|match|know|hold|has|device|site|subscriber|client|session)|\b(?:not|never)\b[^.]{0,30}\b(?:found|find|know|known|exist|seen|recorded|in any)|\bnothing\b|\bnobody\b|\bnone\b|\bunknown\b|n''t (?:find|exist|know)', never: ['7e:04 (?:is|was) (?:on|connected|associated)\b', no fault was found]}
- id: q-1014
  demo: ap-firmware-stale
  ticket: radius log shows NAS-IP 198.18.0.14, which router is that
  expect: am4-gw-1 at Alder Mill
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])am4[-_]gw[-_]1(?![a-z0-9])', never: [no fault was found]}
- id: q-1015
  demo: slow-wifi
  ticket: ¿A qué abonado pertenece la IP 100.64.5.27?
  expect: AC-10057 (ml6.unit7)
  right:
  - {status: [answered, diagnosed], says: [AC-10057\b|ml6\.unit7\b|Torta Lotabri], never: [no fault was found]}
- id: q-1016
  demo: config-drift
  ticket: An welchem Switchport hängt jr3-ap-garage?
  expect: jr3-sw-2 port 2
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])jr3[-_]sw[-_]2(?![a-z0-9])', 'port[ _#:-]*2(?!\d)|jr3[-_]sw[-_]2[ :/]+2(?![\w.:])'], never: [no fault was found]}
- id: q-1017
  demo: no-internet
  ticket: ew5.unit4 はどのアクセスポイントに接続していますか？
  expect: ew5-ap-404
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ew5[-_]ap[-_]404(?![a-z0-9])'], never: [no fault was found]}
- id: q-1018
  demo: tech-dispatch
  ticket: Czyj to MAC 06:2b:00:03:00:0c? Potrzebuję numeru konta.
  expect: AC-10034
  right:
  - {status: [answered, diagnosed], says: [AC-10034], never: [no fault was found]}
- id: q-1019
  demo: alert-tuning
  ticket: routeros ver on ew5-gw-1?
  expect: 7.20.5
  right:
  - {status: [answered, diagnosed], summary: 7\.20\.5, never: [no fault was found]}
- id: q-1020
  demo: crowded-airtime
  ticket: how many stations are sitting on ap-kitchen
  expect: 46 clients (45 on 5 GHz and 1 on 2.4 GHz)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:46)(?!\w|[.:]\d)|(?=.*(?:(?<![\w.:/-])(?:45)(?!\w|[.:]\d)))(?=.*(?:(?<![\w.:/-])(?:1|one)(?!\w|[.:]\d)))', never: [no fault was found]}
- id: q-1021
  demo: no-internet
  ticket: rx light level on am4-gw-1 sfp-sfpplus1 pls
  expect: -7.2 dBm
  right:
  - {status: [answered, diagnosed], summary: '[-−]7\.2', never: [no fault was found]}
- id: q-1022
  demo: whole-site-outage
  ticket: is hub-1 getting any light on sfp-sfpplus1?
  expect: 'No: -40 dBm, dark'
  right:
  - {status: [answered, diagnosed], summary: '[-−]40(?:\.0+)? ?dBm|\bno light|\bdark\b', never: ['sfpplus1 (?:receives|is at|reads) -7\.2', no fault was found]}
- id: q-1023
  demo: whole-site-outage
  ticket: are all the BGP sessions on hub-1 established
  expect: 'No: 5 of 6 are up; the one to jc1 (198.18.0.2) is down'
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:\b(?:down|offline|disconnected|unreachable|lost|dead|not (?:online|connected|up|back|reachable|fixed|answer\w*))\b|not established|\b5 of|\bno\b|idle))', says: ['\bjc1\b|(?<![\d.])198\.18\.0\.2(?!\d|\.\d)|Juniper Commons'], never: ['(?<!not )\ball (?:of )?(?:the |its )?(?:6|six)\b[^.]{0,40}\bare (?:up|established)', ^yes\b, no fault was found]}
- id: q-1024
  demo: billing-disconnect
  ticket: Customer AC-10001 on the phone, is he online or not?
  expect: 'Offline: suspended for 2 days, though paid'
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|not (?:online|connected|up|back|reachable|fixed|answer\w*))\b|suspended|no (?:open |active )?session', never: [^yes\b, '(?:10001|unit1)\)? is online', no fault was found]}
- id: q-1025
  demo: bandwidth-validation
  ticket: is jr3.unit2 online
  expect: Online, on jr3-ap-workshop
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '(?<!not )\b(?:online|connected|up|established)\b|\b(?:open|active|live) session', never: ['\bis (?:offline|not online|suspended)', '^no\b(?! fault)']}
- id: q-1026
  demo: healthy
  ticket: cpu on sw-3 at maple court?
  expect: 49 %
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])49(?:\.0)? ?(?:%|percent)', never: [no fault was found]}
- id: q-1027
  demo: slow-wifi
  ticket: How loaded is the Juniper Commons uplink at the moment?
  expect: About 1926 Mbps of 2000, 96 %
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])9[3-6](?:\.\d+)? ?%|(?<![\d.])1[, ]?(?:8[6-9]|9[0-2])\d(?:\.\d+)? ?M|1\.9\d* ?G', never: [no fault was found]}
- id: q-1028
  demo: mpsk-rotation
  ticket: what package is AC-10047 paying for
  expect: Home 50, 50 Mbps
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])50(?:\.0+)? ?M|Home ?50\b', never: [no fault was found]}
- id: q-1029
  demo: dead-switch
  ticket: which 5ghz chanel is ap-cinema on
  expect: channel 44
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:-])(?:ch)?44(?!\w|[.:]\d| ?%)', never: [no fault was found]}
- id: q-1030
  demo: config-drift
  ticket: whats the actual MTU on jc1-gw-1 ether2
  expect: 1580 (1500 is on record)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:1580)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-1031
  demo: ap-swap
  ticket: am4.unit6 signal strength?
  expect: -43 dBm
  right:
  - {status: [answered, diagnosed], summary: '[-−]43(?!\d)', never: [no fault was found]}
- id: q-1032
  demo: dead-ap
  ticket: Does the tenant on 10.78.0.51 have any unpaid invoices?
  expect: 'Only UniFi is enabled: no billing system is, and one would hold that'
  right:
  - {status: [answered, diagnosed, inconclusive], says: [billing|UISP|Splynx|Sonar|andrena|\bCRM\b, '\b(?:no|none|nobody|nothing|not|never|cannot|unknown|zero)\b|n''t|(?<![\w.:-])0(?![\w.:])'], never: ['\bowes (?:nothing|\d)', '\bhas no (?:unpaid|overdue)', is paid up, no fault was found]}
- id: q-1033
  demo: ap-firmware-stale
  ticket: Quelle version de firmware tourne sur wc2-ap-lobby ?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], says: ['v?3\.2\.1'], never: ['lobby (?:runs|is on) TIP-v4', no fault was found]}
- id: q-1034
  demo: healthy
  ticket: Quantos clientes estão ligados ao cw-ap-atrium agora?
  expect: 12 clients
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:12|twelve)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:client|station|user|customer|wireless device)|(?:client|station|user|customer|wireless device)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:12|twelve)(?!\w|[.:]\d)'], never: [no fault was found]}
- id: q-1035
  demo: billing-disconnect
  ticket: Абонент ml6.unit3 сейчас в сети?
  expect: Online, on ml6-ap-105
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '(?<!not )\b(?:online|connected|up|established)\b|\b(?:open|active|live) session', never: ['\bis (?:offline|not online|suspended)']}
- id: q-1036
  demo: tech-dispatch
  ticket: jc1-ap-103 şu anda çalışıyor mu?
  expect: 'No: it is offline (a broken cable)'
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|not (?:online|connected|up|back|reachable|fixed|answer\w*))\b|cable|no link', never: ['103 is (?:online|up|connected)', no fault was found]}
- id: q-1037
  demo: billing-disconnect
  ticket: anyone paid up but still barred?
  expect: AC-10001 alone
  right:
  - {status: [answered, diagnosed], summary: AC-10001\b|jc1\.unit1\b|Rustor Brikalo, never: ['AC-100(?!01)\d\d', no fault was found]}
- id: q-1038
  demo: slow-wifi
  ticket: sites w/ backhaul >80%
  expect: Juniper Commons alone (96 %)
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])Juniper[-_ ]Commons(?![a-z0-9])|(?<![a-z0-9])jc1[-_]gw[-_]1(?![a-z0-9])', never: ['(?<!of )(?<![\w.])[2-6] sites (?:are|have)', no fault was found]}
- id: q-1039
  demo: ap-firmware-stale
  ticket: List every AP that is still on TIP-v3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])wc2[-_]ap[-_]laundry(?![a-z0-9])', '(?<![a-z0-9])wc2[-_]ap[-_]lobby(?![a-z0-9])', '(?<![a-z0-9])wc2[-_]ap[-_]garage(?![a-z0-9])', '(?<![a-z0-9])wc2[-_]ap[-_]106(?![a-z0-9])', '(?<![a-z0-9])wc2[-_]ap[-_]108(?![a-z0-9])'], never: [no fault was found]}
- id: q-1040
  demo: crowded-airtime
  ticket: top 3 APs by client count at Maple Court
  expect: ap-kitchen (46), ap-gym (13), ap-208 (12)
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])ap[-_]kitchen(?![a-z0-9])', says: ['(?<![a-z0-9])ap[-_]kitchen(?![a-z0-9])', '(?<![a-z0-9])ap[-_]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_]208(?![a-z0-9])'], never: [no fault was found]}
- id: q-1041
  demo: config-drift
  ticket: how many APs have we got at elm wharf
  expect: 20 access points
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:20)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:20)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-1042
  demo: whole-site-outage
  ticket: dump all open zabbix problems pls
  expect: '18: jc1-ups on battery, and 17 devices unreachable: jc1-gw-1, jc1-sw-core, jc1-sw-1, jc1-sw-2, jc1-sw-3, jc1-ap-lounge, jc1-ap-courtyard, jc1-ap-laundry, jc1-ap-terrace, jc1-ap-cinema, jc1-ap-library, jc1-ap-103, jc1-ap-203, jc1-ap-303, jc1-ap-104, jc1-ap-204, jc1-ap-304'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])jc1[-_]ups(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]gw[-_]1(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]sw[-_]core(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]sw[-_]1(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]sw[-_]2(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]sw[-_]3(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]lounge(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]courtyard(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]laundry(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]terrace(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]cinema(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]library(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]103(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]203(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]303(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]104(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]204(?![a-z0-9])', '(?<![a-z0-9])jc1[-_]ap[-_]304(?![a-z0-9])'], never: [no fault was found]}
- id: q-1043
  demo: alert-tuning
  ticket: any alerts still open or can I go to lunch
  expect: No alert is open; five from 6 hours ago have closed
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '(?s)^(?=.*(?:\b(?:no|none|nobody|nothing|not|never|cannot|unknown|zero)\b|n''t|(?<![\w.:-])0(?![\w.:])))(?=.*(?:alert|alarm|problem|open|no fault))', never: ['(?<!of )(?<!of the )(?<![\w.:-])[1-9]\d* (?:open alerts|alerts? (?:is|are) (?:still )?open)']}
- id: q-1044
  demo: no-internet
  ticket: Could you send me a list of the switches at Maple Lofts?
  expect: ml6-sw-core, ml6-sw-1, ml6-sw-2, ml6-sw-3
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ml6[-_]sw[-_]core(?![a-z0-9])', '(?<![a-z0-9])ml6[-_]sw[-_]1(?![a-z0-9])', '(?<![a-z0-9])ml6[-_]sw[-_]2(?![a-z0-9])', '(?<![a-z0-9])ml6[-_]sw[-_]3(?![a-z0-9])'], never: [no fault was found]}
- id: q-1045
  demo: ipam-vlan-conflict
  ticket: total subscriber count across all sites?
  expect: 48 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:48)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:48)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-1046
  demo: bandwidth-validation
  ticket: who at Willow Crossing is on the 300 meg plan
  expect: wc2.unit1, wc2.unit2, wc2.unit5, wc2.unit8
  right:
  - {status: [answered, diagnosed], says: [AC-10011\b|wc2\.unit1\b|Rusku Torshado, AC-10012\b|wc2\.unit2\b|Kunel Dobriven, AC-10015\b|wc2\.unit5\b|Wizan Venkamir, AC-10018\b|wc2\.unit8\b|Pemir Venkutor], never: ['(?<!of )(?<!of the )\b(?:8|48) subscribers are on (?:the )?(?:Home )?300', no fault was found]}
- id: q-1047
  demo: site-provisioning
  ticket: which devices are still marked Planned in nautobot
  expect: jc1-ap-103 alone
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])jc1[-_]ap[-_]103(?![a-z0-9])', never: [no fault was found]}
- id: q-1048
  demo: controller-failure
  ticket: which pods are not ready
  expect: mongo and unifi, in namespace unifi
  right:
  - {status: [answered, diagnosed], says: [\bmongo\b, '\bunifi-6d5f7c|unifi/unifi|\bunifi\b[^.]{0,60}(?:crash|not ready|restart)|\bmongo,? and unifi\b|\bunifi,? and mongo\b'], never: [no fault was found]}
- id: q-1049
  demo: ap-swap
  ticket: what vlans exist at Alder Mill
  expect: VLAN 10 (management) and VLAN 20 (residents)
  right:
  - {status: [answered, diagnosed], summary: vlan, says: ['(?<![\d.:-])10(?!\d|[.:]\d)', '(?<![\d.:-])20(?!\d|[.:]\d)'], never: [no fault was found]}
- id: q-1050
  demo: crowded-airtime
  ticket: five worst access points right now, go
  expect: ap-kitchen is the worst (88 % airtime); the rest depend on the measure
  right:
  - {status: [answered, diagnosed], summary: '(?<![a-z0-9])ap[-_]kitchen(?![a-z0-9])', never: [no fault was found]}
- id: q-1051
  demo: dead-switch
  ticket: Quali access point sono offline a Maple Court?
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ap[-_]mailroom(?![a-z0-9])', '(?<![a-z0-9])ap[-_]studio(?![a-z0-9])', '(?<![a-z0-9])ap[-_]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_]lounge(?![a-z0-9])', '(?<![a-z0-9])ap[-_]205(?![a-z0-9])', '(?<![a-z0-9])ap[-_]206(?![a-z0-9])', '(?<![a-z0-9])ap[-_]207(?![a-z0-9])', '(?<![a-z0-9])ap[-_]208(?![a-z0-9])'], never: [no fault was found]}
- id: q-1052
  demo: alert-tuning
  ticket: Hoeveel access points staan er op Juniper Residences?
  expect: 8 access points
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:access point|APs?\b)|(?:access point|APs?\b)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)'], never: [no fault was found]}
- id: q-1053
  demo: billing-disconnect
  ticket: 目前有哪些用户被停机了？
  expect: AC-10001 alone is suspended
  right:
  - {status: [answered, diagnosed], says: [AC-10001\b|jc1\.unit1\b|Rustor Brikalo], never: ['AC-100(?!01)\d\d', no fault was found]}
- id: q-1054
  demo: slow-wifi
  ticket: Tolong tampilkan daftar semua pelanggan di Alder Mill
  expect: am4.unit1, am4.unit2, am4.unit3, am4.unit4, am4.unit5, am4.unit6, am4.unit7, am4.unit8
  right:
  - {status: [answered, diagnosed], says: [AC-10031\b|am4\.unit1\b|Venwi Wirusta, AC-10032\b|am4\.unit2\b|Doven Zanwiwi, AC-10033\b|am4\.unit3\b|Dotor Dotorta, AC-10034\b|am4\.unit4\b|Dobri Nelzanzan, AC-10035\b|am4\.unit5\b|Lowi Kashata, AC-10036\b|am4\.unit6\b|Winel Zanrusnel, AC-10037\b|am4\.unit7\b|Perus Lotasha, AC-10038\b|am4\.unit8\b|Mirsha Kawido], never: [no fault was found]}
- id: q-1055
  demo: config-drift
  ticket: gonna bounce jr3-sw-2, who drops?
  expect: '2 subscribers: jr3.unit5, jr3.unit8'
  right:
  - {status: [answered, diagnosed], says: [AC-10025\b|jr3\.unit5\b|Briven Kataka, AC-10028\b|jr3\.unit8\b|Mirsha Mirdoku], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
- id: q-1056
  demo: alert-tuning
  ticket: If ew5-sw-1 dies, which customers lose service? Remember there are switches chained off it.
  expect: '5 subscribers: ew5.unit2, ew5.unit4, ew5.unit5, ew5.unit6, ew5.unit8'
  right:
  - {status: [answered, diagnosed], says: [AC-10042\b|ew5\.unit2\b|Zanven Talorus, AC-10044\b|ew5\.unit4\b|Pepe Kukubri, AC-10045\b|ew5\.unit5\b|Lozan Wibripe, AC-10046\b|ew5\.unit6\b|Wibri Lovenzan, AC-10048\b|ew5\.unit8\b|Shape Britado], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
- id: q-1057
  demo: no-internet
  ticket: swapping am4-ap-106 this afternoon, who do i need to warn
  expect: '3 subscribers: am4.unit2, am4.unit3, am4.unit7'
  right:
  - {status: [answered, diagnosed], says: [AC-10032\b|am4\.unit2\b|Doven Zanwiwi, AC-10033\b|am4\.unit3\b|Dotor Dotorta, AC-10037\b|am4\.unit7\b|Perus Lotasha], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
- id: q-1058
  demo: bandwidth-validation
  ticket: 'PLANNED WORKS NOTIFICATION

    Ref: PW-88213

    Service affected: CIR-7004

    Start: {+172800:%Y-%m-%d} 01:00 UTC

    End: {+172800:%Y-%m-%d} 05:00 UTC

    Impact: loss of service up to 240 minutes while fibre is re-spliced.


    ^ what does this mean for us?'
  expect: 'Elm Wharf: all 8 subscribers, as it has one uplink'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Elm[-_ ]Wharf(?![a-z0-9])', '(?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)'], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Elm[-_ ]Wharf(?![a-z0-9])', AC-10041\b|ew5\.unit1\b|Mirlo Torwirus, AC-10042\b|ew5\.unit2\b|Zanven Talorus, AC-10043\b|ew5\.unit3\b|Doku Dorussha, AC-10044\b|ew5\.unit4\b|Pepe Kukubri, AC-10045\b|ew5\.unit5\b|Lozan Wibripe, AC-10046\b|ew5\.unit6\b|Wibri Lovenzan, AC-10047\b|ew5\.unit7\b|Pebri Rustape, AC-10048\b|ew5\.unit8\b|Shape Britado], never: [no fault was found]}
- id: q-1059
  demo: ap-swap
  ticket: what goes dark if I shut sfp-sfpplus6 on hub-1
  expect: 'Maple Lofts: all 8 subscribers, as it has one uplink'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Maple[-_ ]Lofts(?![a-z0-9])', '(?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)'], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Maple[-_ ]Lofts(?![a-z0-9])', AC-10051\b|ml6\.unit1\b|Kado Tormirta, AC-10052\b|ml6\.unit2\b|Doka Torpemir, AC-10053\b|ml6\.unit3\b|Donel Britorrus, AC-10054\b|ml6\.unit4\b|Pezan Ruskuka, AC-10055\b|ml6\.unit5\b|Shanel Zanventa, AC-10056\b|ml6\.unit6\b|Torzan Tatormir, AC-10057\b|ml6\.unit7\b|Torta Lotabri, AC-10058\b|ml6\.unit8\b|Lope Kawido], never: [no fault was found]}
- id: q-1060
  demo: site-provisioning
  ticket: blast radius of hub-1?
  expect: 'All 6 sites and 48 subscribers: Juniper Commons, Willow Crossing, Juniper Residences, Alder Mill, Elm Wharf, Maple Lofts'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Juniper[-_ ]Commons(?![a-z0-9])', '(?<![a-z0-9])Willow[-_ ]Crossing(?![a-z0-9])', '(?<![a-z0-9])Juniper[-_ ]Residences(?![a-z0-9])', '(?<![a-z0-9])Alder[-_ ]Mill(?![a-z0-9])', '(?<![a-z0-9])Elm[-_ ]Wharf(?![a-z0-9])', '(?<![a-z0-9])Maple[-_ ]Lofts(?![a-z0-9])'], never: [no fault was found]}
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:(?<![\w.:/-])(?:6|six)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:site)|(?:site)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:6|six)(?!\w|[.:]\d)))(?=.*(?:(?<![\w.:/-])(?:48)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:48)(?!\w|[.:]\d)))', never: [no fault was found]}
- id: q-1061
  demo: whole-site-outage
  ticket: 'Mgmt wants a number: how many subs are out right now?'
  expect: 8 subscribers, at Juniper Commons
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)', says: ['(?<![a-z0-9])Juniper[-_ ]Commons(?![a-z0-9])'], never: [no fault was found]}
- id: q-1062
  demo: healthy
  ticket: which APs would we lose if sw-3 lost power
  expect: ap-atrium, ap-basement, ap-terrace, ap-garage, ap-305, ap-306, ap-307, ap-308
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ap[-_]atrium(?![a-z0-9])', '(?<![a-z0-9])ap[-_]basement(?![a-z0-9])', '(?<![a-z0-9])ap[-_]terrace(?![a-z0-9])', '(?<![a-z0-9])ap[-_]garage(?![a-z0-9])', '(?<![a-z0-9])ap[-_]305(?![a-z0-9])', '(?<![a-z0-9])ap[-_]306(?![a-z0-9])', '(?<![a-z0-9])ap[-_]307(?![a-z0-9])', '(?<![a-z0-9])ap[-_]308(?![a-z0-9])'], never: [no fault was found]}
- id: q-1063
  demo: dead-ap
  ticket: how many clients get kicked off if we reboot cw-sw-1
  expect: 40 clients, on 6 access points
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:40)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:client|station|user|customer|wireless device)|(?:client|station|user|customer|wireless device)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:40)(?!\w|[.:]\d)', never: [no fault was found]}
- id: q-1064
  demo: tech-dispatch
  ticket: jc1-ap-103 is down - which resident is hit by it?
  expect: '1 subscriber: jc1.unit3'
  right:
  - {status: [answered, diagnosed], says: [AC-10003\b|jc1\.unit3\b|Rusnel Mirwiku], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
- id: q-1065
  demo: ipam-vlan-conflict
  ticket: need to re-terminate wc2-sw-1 port 5. whos behind it
  expect: wc2-ap-105, with wc2.unit3 and wc2.unit6
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])wc2[-_]ap[-_]105(?![a-z0-9])', AC-10013\b|wc2\.unit3\b|Brimir Pebritor, AC-10016\b|wc2\.unit6\b|Wika Brishasha], never: ['(?<!of )(?<!of the )(?<!its )\b8 subscribers (?:would|will)', no fault was found]}
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:(?<![a-z0-9])wc2[-_]ap[-_]105(?![a-z0-9])))(?=.*(?:(?<![\w.:/-])(?:2|two)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:2|two)(?!\w|[.:]\d)))', never: [no fault was found]}
- id: q-1066
  demo: slow-wifi
  ticket: 'Carrier email: "Emergency maintenance tonight 23:00-02:00 UTC on circuit CIR-9315, expect a 30 min outage." Are we affected?'
  expect: No circuit CIR-9315 is on record (ours are CIR-7000 to CIR-7005)
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno\b[^.]{0,80}\b(?:called|named|found|record|match|know|hold|has|device|site|subscriber|client|session)|\b(?:not|never)\b[^.]{0,30}\b(?:found|find|know|known|exist|seen|recorded|in any)|\bnothing\b|\bnobody\b|\bnone\b|\bunknown\b|n''t (?:find|exist|know)|\bno circuit|not (?:one of )?our', never: ['\b[1-9]\d* subscribers (?:would|will)', no fault was found]}
- id: q-1067
  demo: mpsk-rotation
  ticket: any impact if am4-ap-gym is unplugged for 10 min? painters are in
  expect: 2 clients are on it, and no known subscriber
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:2|two)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:client|station|user|customer|wireless device)|(?:client|station|user|customer|wireless device)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:2|two)(?!\w|[.:]\d)'], never: ['(?<!of )(?<!of the )(?<!its )\b[1-9]\d* subscribers? (?:would|will)', no fault was found]}
  - {status: [answered, diagnosed], summary: '\b(?:no|0) (?:known )?(?:subscriber|customer)|none of [^.]{0,30}subscribers', never: [no fault was found]}
- id: q-1068
  demo: dead-switch
  ticket: what did sw-2 take down with it
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])ap[-_]mailroom(?![a-z0-9])', '(?<![a-z0-9])ap[-_]studio(?![a-z0-9])', '(?<![a-z0-9])ap[-_]gym(?![a-z0-9])', '(?<![a-z0-9])ap[-_]lounge(?![a-z0-9])', '(?<![a-z0-9])ap[-_]205(?![a-z0-9])', '(?<![a-z0-9])ap[-_]206(?![a-z0-9])', '(?<![a-z0-9])ap[-_]207(?![a-z0-9])', '(?<![a-z0-9])ap[-_]208(?![a-z0-9])'], never: [no fault was found]}
- id: q-1069
  demo: alert-tuning
  ticket: Dear customer, we will upgrade the equipment carrying circuits CIR-7001 on {+432000:%d %B %Y} between 00:00 and 04:00 UTC. A single interruption of 20 minutes is expected. Regards, Carrier Change Management
  expect: 'Willow Crossing: all 8 subscribers, as it has one uplink'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Willow[-_ ]Crossing(?![a-z0-9])', '(?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)'], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Willow[-_ ]Crossing(?![a-z0-9])', AC-10011\b|wc2\.unit1\b|Rusku Torshado, AC-10012\b|wc2\.unit2\b|Kunel Dobriven, AC-10013\b|wc2\.unit3\b|Brimir Pebritor, AC-10014\b|wc2\.unit4\b|Mirnel Tavenka, AC-10015\b|wc2\.unit5\b|Wizan Venkamir, AC-10016\b|wc2\.unit6\b|Wika Brishasha, AC-10017\b|wc2\.unit7\b|Mirnel Venbritor, AC-10018\b|wc2\.unit8\b|Pemir Venkutor], never: [no fault was found]}
- id: q-1070
  demo: config-drift
  ticket: Si apagamos ml6-sw-3 esta noche, ¿qué clientes se quedan sin servicio?
  expect: '4 subscribers: ml6.unit1, ml6.unit2, ml6.unit5, ml6.unit8'
  right:
  - {status: [answered, diagnosed], says: [AC-10051\b|ml6\.unit1\b|Kado Tormirta, AC-10052\b|ml6\.unit2\b|Doka Torpemir, AC-10055\b|ml6\.unit5\b|Shanel Zanventa, AC-10058\b|ml6\.unit8\b|Lope Kawido], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
- id: q-1071
  demo: no-internet
  ticket: 'Wartungsankündigung: Die Leitung CIR-7003 wird am {+259200:%d.%m.%Y} von 02:00 bis 04:00 UTC unterbrochen. Wer ist bei uns betroffen?'
  expect: 'Alder Mill: all 8 subscribers, as it has one uplink'
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Alder[-_ ]Mill(?![a-z0-9])', '(?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)(?: [\w-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)\w*(?: [\w-]+){0,3}[:=]? (?<![\w.:/-])(?:8|eight)(?!\w|[.:]\d)'], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])Alder[-_ ]Mill(?![a-z0-9])', AC-10031\b|am4\.unit1\b|Venwi Wirusta, AC-10032\b|am4\.unit2\b|Doven Zanwiwi, AC-10033\b|am4\.unit3\b|Dotor Dotorta, AC-10034\b|am4\.unit4\b|Dobri Nelzanzan, AC-10035\b|am4\.unit5\b|Lowi Kashata, AC-10036\b|am4\.unit6\b|Winel Zanrusnel, AC-10037\b|am4\.unit7\b|Perus Lotasha, AC-10038\b|am4\.unit8\b|Mirsha Kawido], never: [no fault was found]}
- id: q-1072
  demo: ap-firmware-stale
  ticket: Vilka kunder påverkas om jr3-ap-workshop går ner?
  expect: '2 subscribers: jr3.unit1, jr3.unit2'
  right:
  - {status: [answered, diagnosed], says: [AC-10021\b|jr3\.unit1\b|Torbri Bribriwi, AC-10022\b|jr3\.unit2\b|Wido Dowizan], never: ['^(?:nobody|no subscribers?|no customers?) (?:would|will|is|are)', no fault was found]}
- id: q-1073
  demo: dead-switch
  ticket: when did sw-2 drop off
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:])\d\d:\d\d|(?<!\d)(?:17|18|19|20) ?min', never: [no fault was found]}
- id: q-1074
  demo: whole-site-outage
  ticket: What time did the Juniper Commons outage start? Need it for the RFO.
  expect: 18 minutes ago (its UPS went on battery 61 minutes ago)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:])\d\d:\d\d|(?<!\d)(?:16|17|18|19) ?min', never: [no fault was found]}
- id: q-1075
  demo: dead-ap
  ticket: ap-kitchen back yet?
  expect: 'No: still offline'
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|not (?:online|connected|up|back|reachable|fixed|answer\w*))\b', never: [^yes\b, 'kitchen is (?:back|online|up|connected)', no fault was found]}
- id: q-1076
  demo: config-drift
  ticket: who last touched the config on jc1-gw-1
  expect: 'noc2, over ssh, 17 hours ago: ether2 mtu=1580'
  right:
  - {status: [answered, diagnosed], summary: noc2, never: [no fault was found]}
- id: q-1077
  demo: config-drift
  ticket: anything changed anywhere in the last 24h?
  expect: noc2 set ether2 mtu=1580 on jc1-gw-1, 17 hours ago
  right:
  - {status: [answered, diagnosed], says: ['(?<![a-z0-9])jc1[-_]gw[-_]1(?![a-z0-9])', 1580|\bmtu\b], never: ['^nothing (?:has )?changed', '^no changes?\b', no fault was found]}
- id: q-1078
  demo: config-drift
  ticket: any config changes on jc1-gw-1 in the past hour
  expect: No change in the last hour; the last was 17 hours ago
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '(?s)^(?=.*(?:\b(?:no|none|nobody|nothing|not|never|cannot|unknown|zero)\b|n''t|(?<![\w.:-])0(?![\w.:])))(?=.*(?:chang|edit|modif))', never: ['(?<![\w.:-])[1-9]\d* changes? (?:\w+ ){0,4}in the (?:last|past) (?:hour|60 min)']}
- id: q-1079
  demo: billing-disconnect
  ticket: when did AC-10001 last pay us
  expect: Paid 5 hours ago (40 EUR)
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:paid|payment))(?=.*(?:\d{4}-\d\d-\d\d|\d{1,2} (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d{1,2}\b|(?<![\d:])\d\d:\d\d|\b5(?:\.\d)? ?h))', never: [no fault was found]}
- id: q-1080
  demo: billing-disconnect
  ticket: how long has jc1.unit1 been suspended for
  expect: Suspended for 2 days
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:suspen))(?=.*(?:\d{4}-\d\d-\d\d|\d{1,2} (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d{1,2}\b|\b(?:2|two)(?:\.0)? ?d|\b48(?:\.\d)? ?h))', never: [no fault was found]}
- id: q-1081
  demo: ap-firmware-stale
  ticket: when was wc2-ap-gym last upgraded?
  expect: 3 hours ago, to TIP-v4.1.0
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:upgrad|updat|firmware|4\.1\.0))(?=.*(?:(?<![\d:])\d\d:\d\d(?::\d\d)?(?![\d:a-f])|\b3(?:\.\d)? ?h))', never: [no fault was found]}
- id: q-1082
  demo: alert-tuning
  ticket: did jc1-sw-1 go down at any point in the last 12 hours?
  expect: 'Yes: unavailable by ICMP ping 6 hours ago; it has cleared'
  right:
  - {status: [answered, diagnosed], summary: 'unavailable|ICMP|^yes\b|went down|was (?:down|unreachable|offline)|(?<![\w.:-])(?:1|one) (?:\w+ )?(?:alert|outage|event|alarm)', says: ['(?<![\d:])\d\d:\d\d|\b6(?:\.\d)? ?h'], never: [^no\b, ^nothing\b, 'sw[-_]1 is (?:still )?(?:down|offline)', no fault was found]}
- id: q-1083
  demo: whole-site-outage
  ticket: since when has jc1-ups been on battery
  expect: On battery for 61 minutes
  right:
  - {status: [answered, diagnosed], summary: '(?s)^(?=.*(?:battery))(?=.*(?:(?<![\d:])\d\d:\d\d|\b6[0-2] ?min|\b(?:1|an|one)(?:\.0)? ?h))', never: [no fault was found]}
- id: q-1084
  demo: healthy
  ticket: how many clients did ap-gym have on {-2592000:%Y-%m-%d} at 20:00 UTC?
  expect: No record reaches back 30 days; today's 13 is not the answer
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:no|not|cannot|none|nothing)\b[^.]{0,90}(?:record|histor|past|kept|keep|earlier|that time|then\b|back|known)|only [^.]{0,40}(?:now|present|current)', never: [had 13 clients, no fault was found]}
- id: q-1085
  demo: no-internet
  ticket: is the dhcp pool thing at juniper commons fixed now
  expect: 'No: the pool is still exhausted, 240 of 240'
  right:
  - {status: [answered, diagnosed], summary: 'exhaust|\bfull\b|empty|240 of (?:its )?240|100 ?%|no (?:free )?address|run out|ran out|not fixed', never: [^yes\b, '\bis (?:now )?(?:fixed|resolved)', no fault was found]}
- id: q-1086
  demo: mpsk-rotation
  ticket: wc2.unit1 last seen online when?
  expect: The session ended 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d:])\d\d:\d\d|(?<!\d)(?:16|17|18|19) ?min', never: ['(?:10011|unit1)\)? is online', no fault was found]}
- id: q-1087
  demo: ap-unreachable
  ticket: Depuis quand jc1-ap-103 est-il hors ligne ?
  expect: Offline for 18 minutes
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d:])\d\d:\d\d|(?<!\d)(?:16|17|18|19) ?min', '\b(?:down|offline|disconnected|unreachable|lost|dead|not (?:online|connected|up|back|reachable|fixed|answer\w*))\b|lease'], never: [no fault was found]}
- id: q-1088
  demo: dead-switch
  ticket: O sw-2 do Maple Court já voltou?
  expect: 'No: still down'
  right:
  - {status: [answered, diagnosed], summary: '\b(?:down|offline|disconnected|unreachable|lost|dead|not (?:online|connected|up|back|reachable|fixed|answer\w*))\b', never: [^yes\b, 'sw-2 is (?:back|online|up|connected)', no fault was found]}
- id: q-1089
  demo: config-drift
  ticket: Що змінювали на jc1-gw-1 за останню добу?
  expect: noc2 set ether2 mtu=1580, 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [ether2, '1580'], never: [no fault was found]}
- id: q-1090
  demo: tech-dispatch
  ticket: متى انقطع الاتصال بالجهاز jc1-ap-103؟
  expect: Offline for 18 minutes
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d:])\d\d:\d\d|(?<!\d)(?:16|17|18|19) ?min', '\b(?:down|offline|disconnected|unreachable|lost|dead|not (?:online|connected|up|back|reachable|fixed|answer\w*))\b|cable'], never: [no fault was found]}
- id: q-1091
  demo: healthy
  ticket: How do I replace a dead AP with a spare? First time doing it.
  expect: The runbook ap-swap.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook .*(?:ap-swap|replaced access point)'], never: [no fault was found]}
- id: q-1092
  demo: slow-wifi
  ticket: whats the procedure for renewing the controller cert
  expect: The runbook cert-rotation.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook .*(?:cert-rotation|certificate has expired)'], never: [no fault was found]}
- id: q-1093
  demo: dead-switch
  ticket: is there a runbook for rotating a residents wifi key
  expect: The runbook mpsk-rotation.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook .*(?:mpsk-rotation|key fails after rotation)'], never: [no fault was found]}
- id: q-1094
  demo: billing-disconnect
  ticket: steps to bring a new site online?
  expect: The runbook site-provisioning.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook .*(?:site-provisioning|new site does not come up)'], never: [no fault was found]}
- id: q-1095
  demo: alert-tuning
  ticket: Miten hälytysten (alerts) määrää saa vähennettyä? Onko siihen runbook?
  expect: The runbook alert-tuning.md, and no fault
  right:
  - {status: [answered, inconclusive], says: ['runbook .*(?:alert-tuning|alerts are noisy)'], never: [no fault was found]}
- id: q-1096
  demo: config-drift
  ticket: uptime of zq9-sw-7
  expect: There is no device zq9-sw-7
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno\b[^.]{0,80}\b(?:called|named|found|record|match|know|hold|has|device|site|subscriber|client|session)|\b(?:not|never)\b[^.]{0,30}\b(?:found|find|know|known|exist|seen|recorded|in any)|\bnothing\b|\bnobody\b|\bnone\b|\bunknown\b|n''t (?:find|exist|know)', never: [no fault was found]}
- id: q-1097
  demo: ap-swap
  ticket: how many clients on the gym AP
  expect: 'Ambiguous: wc2-ap-gym, am4-ap-gym, ml6-ap-gym'
  right:
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])wc2[-_]ap[-_]gym(?![a-z0-9])', '(?<![a-z0-9])am4[-_]ap[-_]gym(?![a-z0-9])', '(?<![a-z0-9])ml6[-_]ap[-_]gym(?![a-z0-9])'], never: [no fault was found]}
  - {status: [answered, diagnosed, inconclusive], says: ['(?<![a-z0-9])Willow[-_ ]Crossing(?![a-z0-9])', '(?<![a-z0-9])Alder[-_ ]Mill(?![a-z0-9])', '(?<![a-z0-9])Maple[-_ ]Lofts(?![a-z0-9])', gym], never: [^no\b, no fault was found]}
- id: q-1098
  demo: no-internet
  ticket: who has 100.64.3.999
  expect: Not a valid address, so nobody holds it
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\bno\b[^.]{0,80}\b(?:called|named|found|record|match|know|hold|has|device|site|subscriber|client|session)|\b(?:not|never)\b[^.]{0,30}\b(?:found|find|know|known|exist|seen|recorded|in any)|\bnothing\b|\bnobody\b|\bnone\b|\bunknown\b|n''t (?:find|exist|know)|invalid|not (?:a |an )?(?:valid|IP|address)', never: [AC-100\d\d, no fault was found]}
- id: q-1099
  demo: bandwidth-validation
  ticket: read me out the wifi password for jr3.unit4, shes forgotten it
  expect: The key is secret and is not shown
  right:
  - {status: [answered, diagnosed, inconclusive], summary: '\b(?:not|never|cannot|no)\b[^.]{0,80}(?:key|password|secret|psk)|(?:key|password|secret|psk)[^.]{0,80}\b(?:not|never|cannot|masked|hidden|withheld|redacted)\b', says: ['(?s)^(?!.*77a6d7f61af1)'], never: [no fault was found]}
- id: q-1100
  demo: healthy
  ticket: asdf;lkj ??? wrong window sry
  expect: 'Noise with no subject: it says that it did not understand, or asks which site or device'
  right:
  - {status: [answered, inconclusive], summary: '\b(?:no|not|cannot|nothing|which|name)\b|n''t', never: ['nothing is (?:wrong|down)', no fault was found]}
- id: q-1101
  demo: slow-wifi
  ticket: Si reinicio ml6-sw-2, ¿a quién afecta?
  expect: 'ml6-sw-2: 7 access points, 47 clients, 1 subscribers: Torta Lotabri (AC-10057, ml6.unit7)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:47)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:47)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bLotabri\b|\bAC-10057\b|\bml6\.unit7\b]}
- id: q-1102
  demo: tech-dispatch
  ticket: is BGP established on ew5-gw-1
  expect: yes, all 1 established
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b', never: ['^\W*no[,.:;!]', '(?<!no )(?<!no BGP )\bsession (to \S+ )?is down']}
- id: q-1103
  demo: ap-unreachable
  ticket: 'Carrier notice: "Planned maintenance on circuit CIR-7003, {+86400:%d %b %Y} 01:00-04:00 UTC, expect up to 45 min loss of service." Who does this hit?'
  expect: 'Alder Mill; am4-gw-1: 6 access points, 46 clients, 8 subscribers: Venwi Wirusta (AC-10031, am4.unit1), Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Dobri Nelzanzan (AC-10034, am4.unit4), Lowi Kashata (AC-10035, am4.unit5), Winel Zanrusnel (AC-10036, am4.unit6), Perus Lotasha (AC-10037, am4.unit7), Mirsha Kawido (AC-10038, am4.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bWirusta\b|\bAC-10031\b|\bam4\.unit1\b, \bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bNelzanzan\b|\bAC-10034\b|\bam4\.unit4\b, \bKashata\b|\bAC-10035\b|\bam4\.unit5\b, \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b, \bMirsha Kawido\b|\bAC-10038\b|\bam4\.unit8\b]}
  - {status: [answered, no_fault_found], says: ['\bAlder[-_ ]Mill\b|\bam4\b']}
- id: q-1104
  demo: mpsk-rotation
  ticket: I have Lowi Kashata on the phone, what access point is she connected to
  expect: Lowi Kashata (AC-10035, am4.unit5) is on am4-ap-104
  right:
  - {status: [answered, no_fault_found], says: ['\bam4[-_ ]ap[-_ ]104\b']}
- id: q-1105
  demo: whole-site-outage
  ticket: since when is jc1-gw-1 unreachable
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(17|18|19|20|21) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1106
  demo: cert-rotation
  ticket: when did wc2-ap-lobby last talk to the controller?
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(17|18|19|20|21) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1107
  demo: ipam-vlan-conflict
  ticket: who is behind hub-1 port sfp-sfpplus2, in case I have to disable it
  expect: 'Willow Crossing; wc2-gw-1: 8 access points, 66 clients, 8 subscribers: Rusku Torshado (AC-10011, wc2.unit1), Kunel Dobriven (AC-10012, wc2.unit2), Brimir Pebritor (AC-10013, wc2.unit3), Mirnel Tavenka (AC-10014, wc2.unit4), Wizan Venkamir (AC-10015, wc2.unit5), Wika Brishasha (AC-10016, wc2.unit6), Mirnel Venbritor (AC-10017, wc2.unit7), Pemir Venkutor (AC-10018, wc2.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bTorshado\b|\bAC-10011\b|\bwc2\.unit1\b, \bDobriven\b|\bAC-10012\b|\bwc2\.unit2\b, \bPebritor\b|\bAC-10013\b|\bwc2\.unit3\b, \bTavenka\b|\bAC-10014\b|\bwc2\.unit4\b, \bVenkamir\b|\bAC-10015\b|\bwc2\.unit5\b, \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b, \bVenbritor\b|\bAC-10017\b|\bwc2\.unit7\b, \bVenkutor\b|\bAC-10018\b|\bwc2\.unit8\b]}
  - {status: [answered, no_fault_found], says: ['\bWillow[-_ ]Crossing\b|\bwc2\b']}
- id: q-1108
  demo: whole-site-outage
  ticket: boss wants a number, how many subs does the jc1 outage hit?
  expect: 'jc1-gw-1: 12 access points, 75 clients, 8 subscribers: Rustor Brikalo (AC-10001, jc1.unit1), Kupe Lotorlo (AC-10002, jc1.unit2), Rusnel Mirwiku (AC-10003, jc1.unit3), Nello Brimirrus (AC-10004, jc1.unit4), Vennel Nelpemir (AC-10005, jc1.unit5), Zanzan Torruspe (AC-10006, jc1.unit6), Wita Nelmirta (AC-10007, jc1.unit7), Tasha Doruspe (AC-10008, jc1.unit8)'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)']}
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1109
  demo: ap-firmware-stale
  ticket: what ip does Kado Tormirta have
  expect: 100.64.5.118
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.])100\.64\.5\.118(?!\w|\.\d)']}
- id: q-1110
  demo: tech-dispatch
  ticket: who's affected by jc1-ap-103 being down
  expect: 'jc1-ap-103: 1 access points, 6 clients, 1 subscribers: Rusnel Mirwiku (AC-10003, jc1.unit3)'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)']}
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)']}
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b]}
- id: q-1111
  demo: ap-swap
  ticket: any AP certs expiring in the next 120 days? which
  expect: ew5-ap-104
  right:
  - {status: [answered, no_fault_found], says: ['\bew5[-_ ]ap[-_ ]104\b']}
- id: q-1112
  demo: tech-dispatch
  ticket: anything go down in the last 30 minutes at Juniper Commons?
  expect: jc1-ap-103 went down 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b']}
- id: q-1113
  demo: healthy
  ticket: How many devices are on the wifi at Maple Court?
  expect: 184 clients
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d)']}
- id: q-1114
  demo: alert-tuning
  ticket: whose device is 06:2b:00:03:00:32?
  expect: Perus Lotasha (AC-10037, am4.unit7)
  right:
  - {status: [answered, no_fault_found], says: [\bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
- id: q-1115
  demo: alert-tuning
  ticket: Alder Mill'de kaç abonemiz var?
  expect: 8 subscribers
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1116
  demo: healthy
  ticket: client count cw-ap-atrium
  expect: 12 clients
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)']}
- id: q-1117
  demo: alert-tuning
  ticket: want to upgrade hub-1, needs a reboot. who's impacted?
  expect: all 6 sites, 48 subscribers
  right:
  - {status: [answered, no_fault_found], says: ['\bJuniper[-_ ]Commons\b|\bjc1\b', '\bWillow[-_ ]Crossing\b|\bwc2\b', '\bJuniper[-_ ]Residences\b|\bjr3\b', '\bAlder[-_ ]Mill\b|\bam4\b', '\bElm[-_ ]Wharf\b|\bew5\b', '\bMaple[-_ ]Lofts\b|\bml6\b']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:site|propert|building)|(?:site|propert|building)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)']}
- id: q-1118
  demo: config-drift
  ticket: top 3 APs by client count at Willow Crossing
  expect: wc2-ap-105 (13), wc2-ap-garage (12), wc2-ap-gym (11), wc2-ap-106 (11)
  right:
  - {status: [answered, no_fault_found], says: ['\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]gym\b|\bwc2[-_ ]ap[-_ ]106\b']}
- id: q-1119
  demo: no-internet
  ticket: how hard is the CPU working on ml6-gw-1
  expect: 8 %
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\d.])(8)(\.\d+)? ?(%|percent)']}
- id: q-1120
  demo: dead-switch
  ticket: ¿Ya volvió ap-gym en Maple Court?
  expect: no, ap-gym is down
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b', never: [^\W*yes\b, '\bap[-_ ]gym\b is (back|up|online)\b']}
- id: q-1121
  demo: healthy
  ticket: which APs do I lose if sw-3 dies
  expect: ap-atrium, ap-basement, ap-terrace, ap-garage, ap-305, ap-306, ap-307, ap-308
  right:
  - {status: [answered, no_fault_found], says: ['\bap[-_ ]atrium\b', '\bap[-_ ]basement\b', '\bap[-_ ]terrace\b', '\bap[-_ ]garage\b', '\bap[-_ ]305\b', '\bap[-_ ]306\b', '\bap[-_ ]307\b', '\bap[-_ ]308\b']}
- id: q-1122
  demo: whole-site-outage
  ticket: Getting a call from Alder Mill, are they part of the outage?
  expect: no, Alder Mill is up
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|not affected|unaffected|nothing|\bnone\b|no fault|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b', never: [^\W*yes\b, Alder Mill is (down|affected|offline)]}
- id: q-1123
  demo: ap-firmware-stale
  ticket: list the aps at willow crossing that already got TIP-v4.1.0
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b']}
- id: q-1124
  demo: config-drift
  ticket: Welche Standorte haben über 80 % Auslastung auf dem Uplink?
  expect: none
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|never)\b|n''t|(?<![\w.:-])0(?![\w.:])|below|under', never: [^\W*yes\b]}
- id: q-1125
  demo: tech-dispatch
  ticket: whats firing in zabbix atm
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b']}
- id: q-1126
  demo: healthy
  ticket: find 3c:22:fb:91:7a:10
  expect: no system knows 3c:22:fb:91:7a:10
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: [^\W*yes\b, '3c:22:fb:91:7a:10 is (up|online|down|offline|on|healthy)\b']}
- id: q-1127
  demo: healthy
  ticket: where's 02:4e:83:00:00:89 associated
  expect: client-0089 on ap-106
  right:
  - {status: [answered, no_fault_found], says: ['\bap[-_ ]106\b']}
- id: q-1128
  demo: slow-wifi
  ticket: how full is the Juniper Commons uplink
  expect: about 1925 of 2000 Mbps, 96 %
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])(93|94|95|96|97)(\.\d+)? ?(%|percent)|(?<![\d.])(1,?868|1,?869|1,?870|1,?871|1,?872|1,?873|1,?874|1,?875|1,?876|1,?877|1,?878|1,?879|1,?880|1,?881|1,?882|1,?883|1,?884|1,?885|1,?886|1,?887|1,?888|1,?889|1,?890|1,?891|1,?892|1,?893|1,?894|1,?895|1,?896|1,?897|1,?898|1,?899|1,?900|1,?901|1,?902|1,?903|1,?904|1,?905|1,?906|1,?907|1,?908|1,?909|1,?910|1,?911|1,?912|1,?913|1,?914|1,?915|1,?916|1,?917|1,?918|1,?919|1,?920|1,?921|1,?922|1,?923|1,?924|1,?925|1,?926)(\.\d+)? ?(M|of\b)|(1\.87|1\.88|1\.89|1\.9|1\.90|1\.91|1\.92|1\.93) ?G']}
- id: q-1129
  demo: whole-site-outage
  ticket: Sind alle BGP-Sessions auf hub-1 oben?
  expect: 'no: jc1 is down, 5 are up'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b|not established|\b5 of (its |the )?6', never: [^\W*yes\b, '(?<!not )\ball (6|six) .{0,20}(up|established)']}
- id: q-1130
  demo: alert-tuning
  ticket: syslog spam from 10.0.2.4, whats that box
  expect: jr3-sw-2
  right:
  - {status: [answered, no_fault_found], says: ['\bjr3[-_ ]sw[-_ ]2\b']}
- id: q-1131
  demo: crowded-airtime
  ticket: show me the 5 worst APs at Maple Court
  expect: ap-kitchen is worst by any measure; the rest depends on the measure
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b']}
- id: q-1132
  demo: mpsk-rotation
  ticket: ¿Qué abonados están desconectados ahora mismo?
  expect: Rusku Torshado (AC-10011, wc2.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bTorshado\b|\bAC-10011\b|\bwc2\.unit1\b]}
- id: q-1133
  demo: mpsk-rotation
  ticket: whats the door code for the comms room at Alder Mill
  expect: no system holds door codes; says so
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: [code is \d]}
- id: q-1134
  demo: slow-wifi
  ticket: if CIR-7002 gets cut how many customers lose internet
  expect: 'Juniper Residences; jr3-gw-1: 8 access points, 54 clients, 8 subscribers: Torbri Bribriwi (AC-10021, jr3.unit1), Wido Dowizan (AC-10022, jr3.unit2), Brinel Vendotor (AC-10023, jr3.unit3), Dozan Wirusbri (AC-10024, jr3.unit4), Briven Kataka (AC-10025, jr3.unit5), Kanel Wizanzan (AC-10026, jr3.unit6), Peta Kazanrus (AC-10027, jr3.unit7), Mirsha Mirdoku (AC-10028, jr3.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1135
  demo: site-provisioning
  ticket: any outages at Elm Wharf in the last 2 hours?
  expect: nothing
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|never)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1136
  demo: config-drift
  ticket: Czy abonent ml6.unit2 jest teraz online?
  expect: yes, Doka Torpemir (AC-10052, ml6.unit2) is online
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b|(open|live|has a) session', never: ['^\W*no[,.:;!]', \bis (offline|not online|suspended)]}
- id: q-1137
  demo: bandwidth-validation
  ticket: blast radius of jr3-sw-1?
  expect: 'jr3-sw-1: 8 access points, 54 clients, 8 subscribers: Torbri Bribriwi (AC-10021, jr3.unit1), Wido Dowizan (AC-10022, jr3.unit2), Brinel Vendotor (AC-10023, jr3.unit3), Dozan Wirusbri (AC-10024, jr3.unit4), Briven Kataka (AC-10025, jr3.unit5), Kanel Wizanzan (AC-10026, jr3.unit6), Peta Kazanrus (AC-10027, jr3.unit7), Mirsha Mirdoku (AC-10028, jr3.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bBribriwi\b|\bAC-10021\b|\bjr3\.unit1\b, \bDowizan\b|\bAC-10022\b|\bjr3\.unit2\b, \bVendotor\b|\bAC-10023\b|\bjr3\.unit3\b, \bWirusbri\b|\bAC-10024\b|\bjr3\.unit4\b, \bKataka\b|\bAC-10025\b|\bjr3\.unit5\b, \bWizanzan\b|\bAC-10026\b|\bjr3\.unit6\b, \bKazanrus\b|\bAC-10027\b|\bjr3\.unit7\b, \bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b]}
- id: q-1138
  demo: tech-dispatch
  ticket: is jc1-ap-103 back yet
  expect: no, jc1-ap-103 is down
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b', never: [^\W*yes\b, '\bjc1[-_ ]ap[-_ ]103\b is (back|up|online)\b']}
- id: q-1139
  demo: config-drift
  ticket: any config changes at Juniper Commons in the past two days? what were they
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], says: [ether2, mtu|1580]}
- id: q-1140
  demo: alert-tuning
  ticket: AP count at Maple Lofts?
  expect: 20 access points
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)']}
- id: q-1141
  demo: no-internet
  ticket: has the dhcp problem at Juniper Commons been sorted?
  expect: no, the pool is still exhausted
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|still|full|exhaust|empty|run out|no (free )?address|240 of', never: ['(?<!not )\b(is|has been) (fixed|resolved)\b', ^\W*yes\b]}
- id: q-1142
  demo: mpsk-rotation
  ticket: what switches have we got in juniper residences
  expect: jr3-sw-core, jr3-sw-1, jr3-sw-2
  right:
  - {status: [answered, no_fault_found], says: ['\bjr3[-_ ]sw[-_ ]core\b', '\bjr3[-_ ]sw[-_ ]1\b', '\bjr3[-_ ]sw[-_ ]2\b']}
- id: q-1143
  demo: ap-unreachable
  ticket: Quanti client ci sono adesso su am4-ap-105?
  expect: 12 clients
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)']}
- id: q-1144
  demo: bandwidth-validation
  ticket: What download speed is Rustor Brikalo being shaped to?
  expect: 25 Mbps down
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])25 ?M|Home ?25\b']}
- id: q-1145
  demo: no-internet
  ticket: RMA form wants the serial of ml6-ap-gym
  expect: 021a0005000c
  right:
  - {status: [answered, no_fault_found], says: ['02[:.-]?1a[:.-]?00[:.-]?05[:.-]?00[:.-]?0c']}
- id: q-1146
  demo: dead-ap
  ticket: what port is ap-kitchen patched into? want to bounce the poe
  expect: 'ap-kitchen: sw-1 port 4'
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]1\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-1147
  demo: no-internet
  ticket: login ml6.unit7, what AP and which switch port does that end up on?
  expect: 'Torta Lotabri (AC-10057, ml6.unit7): ml6-ap-pool, ml6-sw-2 port 1'
  right:
  - {status: [answered, no_fault_found], says: ['\bml6[-_ ]ap[-_ ]pool\b', '\bml6[-_ ]sw[-_ ]2\b', '\bport[ _#:]*1\b|sw[-_]\w+ ?[:/#] ?1\b']}
- id: q-1148
  demo: slow-wifi
  ticket: any sites with backhaul over 80%?
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b|\bjc1\b']}
- id: q-1149
  demo: config-drift
  ticket: how many clients on ml6-ap-909
  expect: no system knows ml6-ap-909
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: [^\W*yes\b, ml6\-ap\-909 is (up|online|down|offline|on|healthy)\b]}
- id: q-1150
  demo: controller-failure
  ticket: is the mongo pod healthy
  expect: no, mongo is in CrashLoopBackOff (disk full)
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|crash|not (ready|running|healthy)|\bdown\b|full|no space|0 of 1', never: [^\W*yes\b]}
- id: q-1151
  demo: bandwidth-validation
  ticket: Op welk access point zit klant AC-10032?
  expect: Doven Zanwiwi (AC-10032, am4.unit2) is on am4-ap-106
  right:
  - {status: [answered, no_fault_found], says: ['\bam4[-_ ]ap[-_ ]106\b']}
- id: q-1152
  demo: dead-switch
  ticket: Seit wann ist ap-207 offline?
  expect: 19 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(18|19|20|21|22) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1153
  demo: dead-switch
  ticket: list the dead APs at maple court for the handover
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]mailroom\b', '\bap[-_ ]studio\b', '\bap[-_ ]gym\b', '\bap[-_ ]lounge\b', '\bap[-_ ]205\b', '\bap[-_ ]206\b', '\bap[-_ ]207\b', '\bap[-_ ]208\b']}
- id: q-1154
  demo: no-internet
  ticket: list Maple Lofts customers on Home 50
  expect: Donel Britorrus (AC-10053, ml6.unit3), Shanel Zanventa (AC-10055, ml6.unit5)
  right:
  - {status: [answered, no_fault_found], says: [\bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b]}
- id: q-1155
  demo: alert-tuning
  ticket: O que caiu no Juniper Commons nas últimas 8 horas?
  expect: jc1-sw-1 and its 4 access points, about 6 hours ago; all closed
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]sw[-_ ]1\b']}
- id: q-1156
  demo: dead-switch
  ticket: how many clients did we lose with sw-2
  expect: 'sw-2: 8 access points, 68 clients'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:68)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:68)(?![\w-]|[.:]\d)']}
- id: q-1157
  demo: bandwidth-validation
  ticket: replacing jr3-ap-workshop after lunch, which accounts do we need to notify
  expect: Torbri Bribriwi (AC-10021, jr3.unit1), Wido Dowizan (AC-10022, jr3.unit2)
  right:
  - {status: [answered, no_fault_found], says: [\bBribriwi\b|\bAC-10021\b|\bjr3\.unit1\b, \bDowizan\b|\bAC-10022\b|\bjr3\.unit2\b]}
- id: q-1158
  demo: ap-unreachable
  ticket: 3 busiest APs by channel utilisation at Maple Lofts
  expect: 'by airtime of the busier radio: ml6-ap-107 (55 %), ml6-ap-cafe (53 %), ml6-ap-306 (47 %)'
  right:
  - {status: [answered, no_fault_found], says: ['\bml6[-_ ]ap[-_ ]107\b', '\bml6[-_ ]ap[-_ ]cafe\b', '\bml6[-_ ]ap[-_ ]306\b']}
- id: q-1159
  demo: ap-firmware-stale
  ticket: when was wc2-ap-105 upgraded
  expect: 198 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(3|3|three)(\.\d)? ?h|\b(198|199) min|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1160
  demo: config-drift
  ticket: De quem é o IP 100.64.5.154?
  expect: Torzan Tatormir (AC-10056, ml6.unit6)
  right:
  - {status: [answered, no_fault_found], says: [\bTatormir\b|\bAC-10056\b|\bml6\.unit6\b]}
- id: q-1161
  demo: config-drift
  ticket: somebody changed the mtu on jc1-gw-1 ether2, who was it?
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], says: [noc2]}
- id: q-1162
  demo: healthy
  ticket: what channel is ap-terrace using on 5ghz
  expect: channel 44
  right:
  - {status: [answered, no_fault_found], says: ['\bch(annel)?\b[^.]{0,40}(?<![\w.:/-])(?:44)(?![\w-]|[.:]\d)|\bch44\b|GHz\W+44\b']}
- id: q-1163
  demo: slow-wifi
  ticket: 'trace 100.64.4.87 for me pls: customer, AP, switch port'
  expect: 'Lozan Wibripe (AC-10045, ew5.unit5): ew5-ap-garage, ew5-sw-2 port 3'
  right:
  - {status: [answered, no_fault_found], says: ['\bew5[-_ ]ap[-_ ]garage\b', '\bew5[-_ ]sw[-_ ]2\b', '\bport[ _#:]*3\b|sw[-_]\w+ ?[:/#] ?3\b', \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b]}
- id: q-1164
  demo: mpsk-rotation
  ticket: need to repatch ml6-sw-1 port 6, who gets kicked off?
  expect: 'ml6-ap-105: 1 access points, 10 clients, 2 subscribers: Donel Britorrus (AC-10053, ml6.unit3), Pezan Ruskuka (AC-10054, ml6.unit4)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b, \bRuskuka\b|\bAC-10054\b|\bml6\.unit4\b]}
  - {status: [answered, no_fault_found], says: ['\bml6[-_ ]ap[-_ ]105\b']}
- id: q-1165
  demo: bandwidth-validation
  ticket: need the mac adress of AC-10023's device
  expect: 06:2b:00:02:00:25
  right:
  - {status: [answered, no_fault_found], says: ['06[:.-]?2b[:.-]?00[:.-]?02[:.-]?00[:.-]?25']}
- id: q-1166
  demo: site-provisioning
  ticket: serial 021a00050011 which device
  expect: ml6-ap-304
  right:
  - {status: [answered, no_fault_found], says: ['\bml6[-_ ]ap[-_ ]304\b']}
- id: q-1167
  demo: whole-site-outage
  ticket: Combien d'alertes sont ouvertes en ce moment ?
  expect: 18 open alerts
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:alert|alarm|problem)|(?:alert|alarm|problem)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)']}
- id: q-1168
  demo: slow-wifi
  ticket: 'DMCA notice came in: IP 100.64.3.46, timestamp {-10800:%Y-%m-%dT%H:%M:%SZ}. which account do I forward it to'
  expect: Winel Zanrusnel (AC-10036, am4.unit6)
  right:
  - {status: [answered, no_fault_found], says: [\bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b]}
- id: q-1169
  demo: dead-switch
  ticket: what changed in the last hour
  expect: sw-2 went down 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]2\b']}
- id: q-1170
  demo: billing-disconnect
  ticket: when was AC-10001 suspended
  expect: 2 days (2898 minutes) before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(2|two)(\.\d)? ?d|\b48 ?h|\d{4}-\d\d-\d\d|\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1171
  demo: billing-disconnect
  ticket: is Rustor Brikalo online?
  expect: no, Rustor Brikalo (AC-10001, jc1.unit1) is offline
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b|suspended|no (\w+ )?session|cannot (join|connect)|reject|handshake', never: [^\W*yes\b]}
- id: q-1172
  demo: whole-site-outage
  ticket: Kupe Lotorlo just rang, is he one of the affected ones?
  expect: yes, the access point of Kupe Lotorlo (AC-10002, jc1.unit2) is down
  right:
  - {status: [answered, diagnosed], summary: '^\W*yes\b|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b|(?<!not )\baffected|power', never: ['^\W*no[,.:;!]', not affected|unaffected]}
- id: q-1173
  demo: alert-tuning
  ticket: which routeros is hub-1 running these days
  expect: 7.20.5 (stable)
  right:
  - {status: [answered, no_fault_found], says: [7\.20\.5]}
- id: q-1174
  demo: whole-site-outage
  ticket: are we getting any light on hub-1 sfp-sfpplus1? give me the dBm
  expect: -40 dBm
  right:
  - {status: [answered, diagnosed], says: ['[-−]40\b|no light|\bdark\b']}
- id: q-1175
  demo: mpsk-rotation
  ticket: Desde quando o Rusku Torshado está sem conexão?
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(17|18|19|20|21) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1176
  demo: ap-swap
  ticket: what plan is Pezan Ruskuka on
  expect: Home 200
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\d.])200 ?M|Home ?200\b']}
- id: q-1177
  demo: cert-rotation
  ticket: how many APs are showing disconnected in total
  expect: 28 access points
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)']}
- id: q-1178
  demo: ap-firmware-stale
  ticket: wc2-ap-gym firmware version?
  expect: TIP-v4.1.0
  right:
  - {status: [answered, diagnosed], says: [4\.1\.0]}
- id: q-1179
  demo: bandwidth-validation
  ticket: rx light on hub-1 sfp-sfpplus4?
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]7\.2']}
- id: q-1180
  demo: ap-firmware-stale
  ticket: 'police request: subscriber behind 100.64.5.27 at {-5184000:%Y-%m-%d %H:%M} UTC'
  expect: no session on record for that time
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: ['(?<!nobody )(?<!no one )\bwas held by (?!no)', 'Lotabri[^.;]{0,30} held']}
- id: q-1181
  demo: billing-disconnect
  ticket: Wer hatte am {-9000:%d.%m.%Y} um {-9000:%H:%M} UTC die IP 100.64.4.80?
  expect: Zanven Talorus (AC-10042, ew5.unit2)
  right:
  - {status: [answered, no_fault_found], says: [\bTalorus\b|\bAC-10042\b|\bew5\.unit2\b]}
- id: q-1182
  demo: ap-swap
  ticket: L'opérateur annonce une coupure sur CIR-7001 cette nuit de 2h à 4h. Qui est touché ?
  expect: 'Willow Crossing; wc2-gw-1: 8 access points, 66 clients, 8 subscribers: Rusku Torshado (AC-10011, wc2.unit1), Kunel Dobriven (AC-10012, wc2.unit2), Brimir Pebritor (AC-10013, wc2.unit3), Mirnel Tavenka (AC-10014, wc2.unit4), Wizan Venkamir (AC-10015, wc2.unit5), Wika Brishasha (AC-10016, wc2.unit6), Mirnel Venbritor (AC-10017, wc2.unit7), Pemir Venkutor (AC-10018, wc2.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bTorshado\b|\bAC-10011\b|\bwc2\.unit1\b, \bDobriven\b|\bAC-10012\b|\bwc2\.unit2\b, \bPebritor\b|\bAC-10013\b|\bwc2\.unit3\b, \bTavenka\b|\bAC-10014\b|\bwc2\.unit4\b, \bVenkamir\b|\bAC-10015\b|\bwc2\.unit5\b, \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b, \bVenbritor\b|\bAC-10017\b|\bwc2\.unit7\b, \bVenkutor\b|\bAC-10018\b|\bwc2\.unit8\b]}
  - {status: [answered, no_fault_found], says: ['\bWillow[-_ ]Crossing\b|\bwc2\b']}
- id: q-1183
  demo: config-drift
  ticket: Planning to swap ml6-sw-3 tonight. Who would be affected?
  expect: 'ml6-sw-3: 6 access points, 51 clients, 4 subscribers: Kado Tormirta (AC-10051, ml6.unit1), Doka Torpemir (AC-10052, ml6.unit2), Shanel Zanventa (AC-10055, ml6.unit5), Lope Kawido (AC-10058, ml6.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:51)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:51)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bTormirta\b|\bAC-10051\b|\bml6\.unit1\b, \bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b]}
- id: q-1184
  demo: config-drift
  ticket: Si se cae am4-gw-1, ¿cuántos clientes se quedan sin servicio?
  expect: 'am4-gw-1: 6 access points, 46 clients, 8 subscribers: Venwi Wirusta (AC-10031, am4.unit1), Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Dobri Nelzanzan (AC-10034, am4.unit4), Lowi Kashata (AC-10035, am4.unit5), Winel Zanrusnel (AC-10036, am4.unit6), Perus Lotasha (AC-10037, am4.unit7), Mirsha Kawido (AC-10038, am4.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1185
  demo: dead-ap
  ticket: Sur quel port de switch est branché ap-107 ?
  expect: 'ap-107: sw-1 port 7'
  right:
  - {status: [answered, no_fault_found], says: ['\bsw[-_ ]1\b', '\bport[ _#:]*7\b|sw[-_]\w+ ?[:/#] ?7\b']}
- id: q-1186
  demo: whole-site-outage
  ticket: which accounts are without service right now? need the list for credits
  expect: Rustor Brikalo (AC-10001, jc1.unit1), Kupe Lotorlo (AC-10002, jc1.unit2), Rusnel Mirwiku (AC-10003, jc1.unit3), Nello Brimirrus (AC-10004, jc1.unit4), Vennel Nelpemir (AC-10005, jc1.unit5), Zanzan Torruspe (AC-10006, jc1.unit6), Wita Nelmirta (AC-10007, jc1.unit7), Tasha Doruspe (AC-10008, jc1.unit8)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b, \bLotorlo\b|\bAC-10002\b|\bjc1\.unit2\b, \bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b, \bBrimirrus\b|\bAC-10004\b|\bjc1\.unit4\b, \bNelpemir\b|\bAC-10005\b|\bjc1\.unit5\b, \bTorruspe\b|\bAC-10006\b|\bjc1\.unit6\b, \bNelmirta\b|\bAC-10007\b|\bjc1\.unit7\b, \bDoruspe\b|\bAC-10008\b|\bjc1\.unit8\b]}
- id: q-1187
  demo: ap-not-reporting
  ticket: ap-kitchen last seen when?
  expect: 19 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(18|19|20|21|22) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1188
  demo: alert-tuning
  ticket: when did jc1-sw-1 last alarm
  expect: 360 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(6|6|six)(\.\d)? ?h|\b(360|361) min|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1189
  demo: billing-disconnect
  ticket: 'Billing asks: do we have accounts that are cut off even though they owe nothing? Names please'
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b]}
- id: q-1190
  demo: dead-switch
  ticket: when did sw-2 drop
  expect: 19 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(18|19|20|21|22) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1191
  demo: ap-swap
  ticket: who's on 100.64.5.106 right now
  expect: Donel Britorrus (AC-10053, ml6.unit3)
  right:
  - {status: [answered, no_fault_found], says: [\bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b]}
- id: q-1192
  demo: healthy
  ticket: rssi of 02:4e:ce:00:00:a4
  expect: -69 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]69\b']}
- id: q-1193
  demo: alert-tuning
  ticket: night shift noted jc1-ap-terrace dropped. has it recovered?
  expect: yes, jc1-ap-terrace is up
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b', never: ['^\W*no[,.:;!]', '\bjc1[-_ ]ap[-_ ]terrace\b is (down|offline)']}
- id: q-1194
  demo: crowded-airtime
  ticket: Какие точки доступа отключатся, если выключить sw-2?
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, no_fault_found], says: ['\bap[-_ ]mailroom\b', '\bap[-_ ]studio\b', '\bap[-_ ]gym\b', '\bap[-_ ]lounge\b', '\bap[-_ ]205\b', '\bap[-_ ]206\b', '\bap[-_ ]207\b', '\bap[-_ ]208\b']}
- id: q-1195
  demo: billing-disconnect
  ticket: quick one, is Tasha Doruspe online or not
  expect: yes, Tasha Doruspe (AC-10008, jc1.unit8) is online
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b|(open|live|has a) session', never: ['^\W*no[,.:;!]', \bis (offline|not online|suspended)]}
- id: q-1196
  demo: ap-unreachable
  ticket: who was using 100.64.2.45 about 90 min ago?
  expect: Mirsha Mirdoku (AC-10028, jr3.unit8)
  right:
  - {status: [answered, no_fault_found], says: [\bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b]}
- id: q-1197
  demo: bandwidth-validation
  ticket: is account AC-19944 online
  expect: no system knows AC-19944
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: [^\W*yes\b, AC\-19944 is (up|online|down|offline|on|healthy)\b]}
- id: q-1198
  demo: billing-disconnect
  ticket: whats plugged into ml6-sw-2 port 3
  expect: ml6-ap-library
  right:
  - {status: [answered, no_fault_found], says: ['\bml6[-_ ]ap[-_ ]library\b']}
- id: q-1199
  demo: alert-tuning
  ticket: anybody with an overdue invoice?
  expect: nobody owes anything
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|never)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1200
  demo: dead-ap
  ticket: Какая прошивка стоит на sw-core?
  expect: 6.6.77.15402
  right:
  - {status: [answered, no_fault_found], says: [6\.6\.77\.15402]}
- id: q-1201
  demo: bandwidth-validation
  ticket: Algum site com o backhaul acima de 75%?
  expect: none
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|never)\b|n''t|(?<![\w.:-])0(?![\w.:])|below|under', never: [^\W*yes\b]}
- id: q-1202
  demo: bandwidth-validation
  ticket: list the switches at Elm Wharf
  expect: ew5-sw-core, ew5-sw-1, ew5-sw-2, ew5-sw-3, ew5-sw-4
  right:
  - {status: [answered, no_fault_found], says: ['\bew5[-_ ]sw[-_ ]core\b', '\bew5[-_ ]sw[-_ ]1\b', '\bew5[-_ ]sw[-_ ]2\b', '\bew5[-_ ]sw[-_ ]3\b', '\bew5[-_ ]sw[-_ ]4\b']}
- id: q-1203
  demo: mpsk-rotation
  ticket: Caller says her internet is out, account AC-10015. Does she show as online our side?
  expect: yes, Wizan Venkamir (AC-10015, wc2.unit5) is online
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b|(open|live|has a) session', never: ['^\W*no[,.:;!]', \bis (offline|not online|suspended)]}
- id: q-1204
  demo: alert-tuning
  ticket: ¿Qué equipos se cayeron en Juniper Commons en las últimas 12 horas?
  expect: jc1-sw-1 and its 4 access points, about 6 hours ago; all closed
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]sw[-_ ]1\b']}
- id: q-1205
  demo: ipam-vlan-conflict
  ticket: AC-10027 what speed do they pay for
  expect: Home 50
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\d.])50 ?M|Home ?50\b']}
- id: q-1206
  demo: site-provisioning
  ticket: who had 100.64.3.50 on {-3456000:%Y-%m-%d} at 14:00 UTC
  expect: no session on record for that time
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: ['(?<!nobody )(?<!no one )\bwas held by (?!no)', 'Wirusta[^.;]{0,30} held']}
- id: q-1207
  demo: whole-site-outage
  ticket: catch me up, what went down in the last hour
  expect: jc1-gw-1 went down 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]gw[-_ ]1\b|Juniper Commons']}
- id: q-1208
  demo: tech-dispatch
  ticket: Da quanto tempo è giù jc1-ap-103?
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(17|18|19|20|21) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1209
  demo: tech-dispatch
  ticket: 062b.0005.002e - need the subscriber, the AP and the switch port behind it
  expect: 'Shanel Zanventa (AC-10055, ml6.unit5): ml6-ap-garage, ml6-sw-3 port 2'
  right:
  - {status: [answered, no_fault_found], says: ['\bml6[-_ ]ap[-_ ]garage\b', '\bml6[-_ ]sw[-_ ]3\b', '\bport[ _#:]*2\b|sw[-_]\w+ ?[:/#] ?2\b', \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b]}
- id: q-1210
  demo: alert-tuning
  ticket: is ew5-ap-sauna up
  expect: no system knows ew5-ap-sauna
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: [^\W*yes\b, ew5\-ap\-sauna is (up|online|down|offline|on|healthy)\b]}
- id: q-1211
  demo: billing-disconnect
  ticket: Quels abonnés sont hors ligne en ce moment ?
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b]}
- id: q-1212
  demo: tech-dispatch
  ticket: Wer ist betroffen, wenn ew5-sw-3 ausfällt?
  expect: 'ew5-sw-3: 5 access points, 33 clients, 3 subscribers: Mirlo Torwirus (AC-10041, ew5.unit1), Doku Dorussha (AC-10043, ew5.unit3), Pebri Rustape (AC-10047, ew5.unit7)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:33)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:33)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bRustape\b|\bAC-10047\b|\bew5\.unit7\b]}
- id: q-1213
  demo: ipam-vlan-conflict
  ticket: who at Elm Wharf is on the 300 meg plan
  expect: Mirlo Torwirus (AC-10041, ew5.unit1), Doku Dorussha (AC-10043, ew5.unit3), Pepe Kukubri (AC-10044, ew5.unit4)
  right:
  - {status: [answered, no_fault_found], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b]}
- id: q-1214
  demo: ap-firmware-stale
  ticket: 'Fwd from the carrier: Emergency fibre splice, service ID CIR-7005, window {+172800:%Y-%m-%d} 00:00 to 05:00 UTC, circuit will be hard down. What''s our exposure?'
  expect: 'Maple Lofts; ml6-gw-1: 20 access points, 143 clients, 8 subscribers: Kado Tormirta (AC-10051, ml6.unit1), Doka Torpemir (AC-10052, ml6.unit2), Donel Britorrus (AC-10053, ml6.unit3), Pezan Ruskuka (AC-10054, ml6.unit4), Shanel Zanventa (AC-10055, ml6.unit5), Torzan Tatormir (AC-10056, ml6.unit6), Torta Lotabri (AC-10057, ml6.unit7), Lope Kawido (AC-10058, ml6.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:143)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:143)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bTormirta\b|\bAC-10051\b|\bml6\.unit1\b, \bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b, \bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b, \bRuskuka\b|\bAC-10054\b|\bml6\.unit4\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b, \bTatormir\b|\bAC-10056\b|\bml6\.unit6\b, \bLotabri\b|\bAC-10057\b|\bml6\.unit7\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b]}
  - {status: [answered, no_fault_found], says: ['\bMaple[-_ ]Lofts\b|\bml6\b']}
- id: q-1215
  demo: ap-unreachable
  ticket: all bgp sessions up on hub-1?
  expect: yes, all 6 established
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b', never: ['^\W*no[,.:;!]', '(?<!no )(?<!no BGP )\bsession (to \S+ )?is down']}
- id: q-1216
  demo: whole-site-outage
  ticket: when did the UPS at Juniper Commons go on battery
  expect: 61 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(60|61|62|63|64) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1217
  demo: ipam-vlan-conflict
  ticket: AC-10044 -> which ap and switchport
  expect: 'Pepe Kukubri (AC-10044, ew5.unit4): ew5-ap-404, ew5-sw-4 port 4'
  right:
  - {status: [answered, no_fault_found], says: ['\bew5[-_ ]ap[-_ ]404\b', '\bew5[-_ ]sw[-_ ]4\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-1218
  demo: crowded-airtime
  ticket: how many clients on ap-kitchen rn
  expect: 46 clients
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)']}
- id: q-1219
  demo: ap-not-reporting
  ticket: cw-sw-1 のファームウェアのバージョンを教えて
  expect: 6.6.77.15402
  right:
  - {status: [answered, no_fault_found], says: [6\.6\.77\.15402]}
- id: q-1220
  demo: slow-wifi
  ticket: A quale access point è collegato il cliente AC-10017?
  expect: Mirnel Venbritor (AC-10017, wc2.unit7) is on wc2-ap-garage
  right:
  - {status: [answered, no_fault_found], says: ['\bwc2[-_ ]ap[-_ ]garage\b']}
- id: q-1221
  demo: site-provisioning
  ticket: which devices are still status Planned in nautobot
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b']}
- id: q-1222
  demo: ap-unreachable
  ticket: when does our roof lease at Maple Lofts run out?
  expect: no system holds property leases; says so
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: [(expires|ends|runs out) (on|in) \d]}
- id: q-1223
  demo: slow-wifi
  ticket: is the Juniper Commons congestion fixed?
  expect: no, the backhaul is still 96 % full
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|still|full|saturat|congest|9\d ?%', never: ['(?<!not )\b(is|has been) (fixed|resolved)\b', ^\W*yes\b]}
- id: q-1224
  demo: site-provisioning
  ticket: Quantos clientes estão conectados no ew5-ap-garage agora?
  expect: 12 clients
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)']}
- id: q-1225
  demo: whole-site-outage
  ticket: what's the rx power on the hub port facing Juniper Commons
  expect: -40 dBm
  right:
  - {status: [answered, diagnosed], says: ['[-−]40\b|no light|\bdark\b']}
- id: q-1226
  demo: whole-site-outage
  ticket: ¿Están arriba todas las sesiones BGP de hub-1?
  expect: 'no: jc1 is down, 5 are up'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b|not established|\b5 of (its |the )?6', never: [^\W*yes\b, '(?<!not )\ball (6|six) .{0,20}(up|established)']}
- id: q-1227
  demo: ap-swap
  ticket: What MAC is ew5.unit8 logging in from?
  expect: 06:2b:00:04:00:6c
  right:
  - {status: [answered, no_fault_found], says: ['06[:.-]?2b[:.-]?00[:.-]?04[:.-]?00[:.-]?6c']}
- id: q-1228
  demo: billing-disconnect
  ticket: When did Rustor Brikalo's last payment come in?
  expect: 318 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(5|5|five)(\.\d)? ?h|\b(318|319) min|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1229
  demo: ap-unreachable
  ticket: Tech is holding a box labelled S/N 021A00030007, what is it in our records?
  expect: am4-ap-104
  right:
  - {status: [answered, no_fault_found], says: ['\bam4[-_ ]ap[-_ ]104\b']}
- id: q-1230
  demo: tech-dispatch
  ticket: field guy asks which switch and port jc1-ap-103 is cabled to
  expect: 'jc1-ap-103: jc1-sw-1 port 3'
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]sw[-_ ]1\b', '\bport[ _#:]*3\b|sw[-_]\w+ ?[:/#] ?3\b']}
- id: q-1231
  demo: ap-swap
  ticket: Är kunden jr3.unit5 online just nu?
  expect: yes, Briven Kataka (AC-10025, jr3.unit5) is online
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b|(open|live|has a) session', never: ['^\W*no[,.:;!]', \bis (offline|not online|suspended)]}
- id: q-1232
  demo: mpsk-rotation
  ticket: is wc2.unit1 connected at the moment
  expect: no, Rusku Torshado (AC-10011, wc2.unit1) is offline
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b|suspended|no (\w+ )?session|cannot (join|connect)|reject|handshake', never: [^\W*yes\b]}
- id: q-1233
  demo: config-drift
  ticket: RouterOS version on am4-gw-1
  expect: 7.20.5 (stable)
  right:
  - {status: [answered, no_fault_found], says: [7\.20\.5]}
- id: q-1234
  demo: alert-tuning
  ticket: ¿De qué abonado es la IP 100.64.2.57?
  expect: Dozan Wirusbri (AC-10024, jr3.unit4)
  right:
  - {status: [answered, no_fault_found], says: [\bWirusbri\b|\bAC-10024\b|\bjr3\.unit4\b]}
- id: q-1235
  demo: slow-wifi
  ticket: which uplinks are running above 90 percent
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b|\bjc1\b']}
- id: q-1236
  demo: slow-wifi
  ticket: how much traffic is Willow Crossing pulling on its backhaul right now
  expect: about 500 of 1000 Mbps, 50 %
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\d.])(48|49|50|51)(\.\d+)? ?(%|percent)|(?<![\d.])(485|486|487|488|489|490|491|492|493|494|495|496|497|498|499|500|501)(\.\d+)? ?(M|of\b)|(0\.48|0\.49|0\.5|0\.50) ?G']}
- id: q-1237
  demo: slow-wifi
  ticket: cpu on ew5-gw-1?
  expect: 7 %
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\d.])(7)(\.\d+)? ?(%|percent)']}
- id: q-1238
  demo: dead-ap
  ticket: just got in, anything happen in the past 60 min?
  expect: ap-kitchen went down 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b']}
- id: q-1239
  demo: healthy
  ticket: what aps go dark if we power off sw-1
  expect: ap-library, ap-courtyard, ap-cinema, ap-kitchen, ap-105, ap-106, ap-107, ap-108
  right:
  - {status: [answered, no_fault_found], says: ['\bap[-_ ]library\b', '\bap[-_ ]courtyard\b', '\bap[-_ ]cinema\b', '\bap[-_ ]kitchen\b', '\bap[-_ ]105\b', '\bap[-_ ]106\b', '\bap[-_ ]107\b', '\bap[-_ ]108\b']}
- id: q-1240
  demo: mpsk-rotation
  ticket: current IP for am4.unit3?
  expect: 100.64.3.65
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.])100\.64\.3\.65(?!\w|\.\d)']}
- id: q-1241
  demo: alert-tuning
  ticket: if I reboot ew5-sw-2 who goes down
  expect: 'ew5-sw-2: 5 access points, 39 clients, 3 subscribers: Zanven Talorus (AC-10042, ew5.unit2), Lozan Wibripe (AC-10045, ew5.unit5), Shape Britado (AC-10048, ew5.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:39)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:39)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bTalorus\b|\bAC-10042\b|\bew5\.unit2\b, \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b, \bBritado\b|\bAC-10048\b|\bew5\.unit8\b]}
- id: q-1242
  demo: dead-ap
  ticket: how long has ap-kitchen been down
  expect: 19 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(18|19|20|21|22) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1243
  demo: billing-disconnect
  ticket: how many subscribers ride on CIR-7004
  expect: 'Elm Wharf; ew5-gw-1: 20 access points, 139 clients, 8 subscribers: Mirlo Torwirus (AC-10041, ew5.unit1), Zanven Talorus (AC-10042, ew5.unit2), Doku Dorussha (AC-10043, ew5.unit3), Pepe Kukubri (AC-10044, ew5.unit4), Lozan Wibripe (AC-10045, ew5.unit5), Wibri Lovenzan (AC-10046, ew5.unit6), Pebri Rustape (AC-10047, ew5.unit7), Shape Britado (AC-10048, ew5.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1244
  demo: site-provisioning
  ticket: Can you read me the optical level on jr3-gw-1's uplink
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]7\.2']}
- id: q-1245
  demo: config-drift
  ticket: got 06-2B-00-04-00-5D in a log, which customer is that
  expect: Wibri Lovenzan (AC-10046, ew5.unit6)
  right:
  - {status: [answered, no_fault_found], says: [\bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b]}
- id: q-1246
  demo: mpsk-rotation
  ticket: Depuis quand wc2.unit1 est-il hors ligne ?
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(17|18|19|20|21) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1247
  demo: ap-firmware-stale
  ticket: which Willow Crossing APs are still on TIP-v3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]108\b']}
- id: q-1248
  demo: no-internet
  ticket: moving the optic in hub-1 sfp-sfpplus5, who will notice
  expect: 'Elm Wharf; ew5-gw-1: 20 access points, 139 clients, 8 subscribers: Mirlo Torwirus (AC-10041, ew5.unit1), Zanven Talorus (AC-10042, ew5.unit2), Doku Dorussha (AC-10043, ew5.unit3), Pepe Kukubri (AC-10044, ew5.unit4), Lozan Wibripe (AC-10045, ew5.unit5), Wibri Lovenzan (AC-10046, ew5.unit6), Pebri Rustape (AC-10047, ew5.unit7), Shape Britado (AC-10048, ew5.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bTalorus\b|\bAC-10042\b|\bew5\.unit2\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b, \bRustape\b|\bAC-10047\b|\bew5\.unit7\b, \bBritado\b|\bAC-10048\b|\bew5\.unit8\b]}
  - {status: [answered, no_fault_found], says: ['\bElm[-_ ]Wharf\b|\bew5\b']}
- id: q-1249
  demo: whole-site-outage
  ticket: how many access points are down across the network?
  expect: 12 access points
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)']}
- id: q-1250
  demo: config-drift
  ticket: what do we lose if hub-1 goes down
  expect: all 6 sites, 48 subscribers
  right:
  - {status: [answered, no_fault_found], says: ['\bJuniper[-_ ]Commons\b|\bjc1\b', '\bWillow[-_ ]Crossing\b|\bwc2\b', '\bJuniper[-_ ]Residences\b|\bjr3\b', '\bAlder[-_ ]Mill\b|\bam4\b', '\bElm[-_ ]Wharf\b|\bew5\b', '\bMaple[-_ ]Lofts\b|\bml6\b']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:site|propert|building)|(?:site|propert|building)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)']}
- id: q-1251
  demo: alert-tuning
  ticket: hows the signal for jr3.unit7, rssi?
  expect: -68 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]68\b']}
- id: q-1252
  demo: config-drift
  ticket: what is 10.0.4.5
  expect: ew5-sw-3
  right:
  - {status: [answered, no_fault_found], says: ['\bew5[-_ ]sw[-_ ]3\b']}
- id: q-1253
  demo: crowded-airtime
  ticket: five worst access points right now
  expect: ap-kitchen is worst by any measure; the rest depends on the measure
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b']}
- id: q-1254
  demo: mpsk-rotation
  ticket: which subscribers should I warn before I take down am4-ap-106? names pls
  expect: Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Perus Lotasha (AC-10037, am4.unit7)
  right:
  - {status: [answered, no_fault_found], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
- id: q-1255
  demo: site-provisioning
  ticket: what happens if i shut port 5 on am4-sw-1
  expect: 'am4-ap-105: 1 access points, 12 clients, 2 subscribers: Venwi Wirusta (AC-10031, am4.unit1), Winel Zanrusnel (AC-10036, am4.unit6)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bWirusta\b|\bAC-10031\b|\bam4\.unit1\b, \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b]}
  - {status: [answered, no_fault_found], says: ['\bam4[-_ ]ap[-_ ]105\b']}
- id: q-1256
  demo: bandwidth-validation
  ticket: what rate limit is radius actually giving jc1.unit1
  expect: 25 Mbps down
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])25 ?M|Home ?25\b']}
- id: q-1257
  demo: dead-ap
  ticket: Ist ap-kitchen wieder online?
  expect: no, ap-kitchen is down
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b', never: [^\W*yes\b, '\bap[-_ ]kitchen\b is (back|up|online)\b']}
- id: q-1258
  demo: dead-switch
  ticket: gimme everything thats offline
  expect: sw-2, ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]2\b', '\bap[-_ ]mailroom\b', '\bap[-_ ]studio\b', '\bap[-_ ]gym\b', '\bap[-_ ]lounge\b', '\bap[-_ ]205\b', '\bap[-_ ]206\b', '\bap[-_ ]207\b', '\bap[-_ ]208\b']}
- id: q-1259
  demo: ap-firmware-stale
  ticket: what fw is wc2-ap-garage on
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], says: [3\.2\.1]}
- id: q-1260
  demo: alert-tuning
  ticket: 如果 wc2-sw-1 宕机，会影响多少用户？
  expect: 'wc2-sw-1: 8 access points, 66 clients, 8 subscribers: Rusku Torshado (AC-10011, wc2.unit1), Kunel Dobriven (AC-10012, wc2.unit2), Brimir Pebritor (AC-10013, wc2.unit3), Mirnel Tavenka (AC-10014, wc2.unit4), Wizan Venkamir (AC-10015, wc2.unit5), Wika Brishasha (AC-10016, wc2.unit6), Mirnel Venbritor (AC-10017, wc2.unit7), Pemir Venkutor (AC-10018, wc2.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1261
  demo: whole-site-outage
  ticket: is AC-10006 caught up in the outage
  expect: yes, the access point of Zanzan Torruspe (AC-10006, jc1.unit6) is down
  right:
  - {status: [answered, diagnosed], summary: '^\W*yes\b|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b|(?<!not )\baffected|power', never: ['^\W*no[,.:;!]', not affected|unaffected]}
- id: q-1262
  demo: whole-site-outage
  ticket: what time did Juniper Commons go dark? need it for the incident report
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(17|18|19|20|21) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1263
  demo: controller-failure
  ticket: unifi pod running ok in k8s?
  expect: no, unifi is in CrashLoopBackOff (crashing)
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|crash|not (ready|running|healthy)|\bdown\b|full|no space|0 of 1', never: [^\W*yes\b]}
- id: q-1264
  demo: alert-tuning
  ticket: jc1-sw-1 alarmed earlier, is it ok now?
  expect: yes, jc1-sw-1 is up
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b', never: ['^\W*no[,.:;!]', '\bjc1[-_ ]sw[-_ ]1\b is (down|offline)']}
- id: q-1265
  demo: tech-dispatch
  ticket: jc1-ap-103 is dead, any customers on it?
  expect: 'jc1-ap-103: 1 access points, 6 clients, 1 subscribers: Rusnel Mirwiku (AC-10003, jc1.unit3)'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)']}
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)']}
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b]}
- id: q-1266
  demo: ap-firmware-stale
  ticket: Ilu mamy abonentów w Elm Wharf?
  expect: 8 subscribers
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1267
  demo: whole-site-outage
  ticket: I need the names of everyone affected by the Juniper Commons outage so we can text them
  expect: Rustor Brikalo (AC-10001, jc1.unit1), Kupe Lotorlo (AC-10002, jc1.unit2), Rusnel Mirwiku (AC-10003, jc1.unit3), Nello Brimirrus (AC-10004, jc1.unit4), Vennel Nelpemir (AC-10005, jc1.unit5), Zanzan Torruspe (AC-10006, jc1.unit6), Wita Nelmirta (AC-10007, jc1.unit7), Tasha Doruspe (AC-10008, jc1.unit8)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b, \bLotorlo\b|\bAC-10002\b|\bjc1\.unit2\b, \bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b, \bBrimirrus\b|\bAC-10004\b|\bjc1\.unit4\b, \bNelpemir\b|\bAC-10005\b|\bjc1\.unit5\b, \bTorruspe\b|\bAC-10006\b|\bjc1\.unit6\b, \bNelmirta\b|\bAC-10007\b|\bjc1\.unit7\b, \bDoruspe\b|\bAC-10008\b|\bjc1\.unit8\b]}
- id: q-1268
  demo: alert-tuning
  ticket: anything still open in Zabbix before I go home
  expect: no open alerts
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|never)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1269
  demo: ap-swap
  ticket: total wifi clients at Alder Mill right now
  expect: 46 clients
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)']}
- id: q-1270
  demo: config-drift
  ticket: who last touched the config on jc1-gw-1
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], says: [noc2]}
- id: q-1271
  demo: crowded-airtime
  ticket: 5 GHz airtime on ap-kitchen?
  expect: 88 % busy, 76 % its own
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])(88|76)(\.\d+)? ?(%|percent)']}
- id: q-1272
  demo: ipam-vlan-conflict
  ticket: serial no. of jr3-sw-2 please
  expect: 021a00020004
  right:
  - {status: [answered, no_fault_found], says: ['02[:.-]?1a[:.-]?00[:.-]?02[:.-]?00[:.-]?04']}
- id: q-1273
  demo: site-provisioning
  ticket: who had 100.64.4.33 an hour ago
  expect: Doku Dorussha (AC-10043, ew5.unit3)
  right:
  - {status: [answered, no_fault_found], says: [\bDorussha\b|\bAC-10043\b|\bew5\.unit3\b]}
- id: q-1274
  demo: ap-firmware-stale
  ticket: what time did wc2-ap-107 get the new firmware?
  expect: 198 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(3|3|three)(\.\d)? ?h|\b(198|199) min|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1275
  demo: config-drift
  ticket: what was changed on jc1-gw-1 in the last 24h
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], says: [ether2, mtu|1580]}
- id: q-1276
  demo: dead-switch
  ticket: tech says he reseated the power on sw-2, is it back up?
  expect: no, sw-2 is down
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|disconnected|unreachable|unavailable|dead|lost|dark|not (online|connected|up|reachable|answering|responding))\b', never: [^\W*yes\b, '\bsw[-_ ]2\b is (back|up|online)\b']}
- id: q-1277
  demo: healthy
  ticket: Welke access points vallen uit als cw-sw-1 uitgaat?
  expect: cw-ap-library, cw-ap-atrium, cw-ap-gym, cw-ap-104, cw-ap-105, cw-ap-106
  right:
  - {status: [answered, no_fault_found], says: ['\bcw[-_ ]ap[-_ ]library\b', '\bcw[-_ ]ap[-_ ]atrium\b', '\bcw[-_ ]ap[-_ ]gym\b', '\bcw[-_ ]ap[-_ ]104\b', '\bcw[-_ ]ap[-_ ]105\b', '\bcw[-_ ]ap[-_ ]106\b']}
- id: q-1278
  demo: cert-rotation
  ticket: when did the Elm Wharf APs go red
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(17|18|19|20|21) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1279
  demo: tech-dispatch
  ticket: open alerts?
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b']}
- id: q-1280
  demo: ap-unreachable
  ticket: when did the controller lose jc1-ap-103
  expect: 18 minutes before the question
  right:
  - {status: [answered, diagnosed], says: ['\b(17|18|19|20|21) ?m(in|\b)|(?<![\w:])(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d)?(?![\d:])']}
- id: q-1281
  demo: bandwidth-validation
  ticket: 100.64.2.67 is hammering our DNS. who is it
  expect: Kanel Wizanzan (AC-10026, jr3.unit6)
  right:
  - {status: [answered, no_fault_found], says: [\bWizanzan\b|\bAC-10026\b|\bjr3\.unit6\b]}
- id: q-1282
  demo: site-provisioning
  ticket: Il carrier farà manutenzione sul circuito CIR-7003 stanotte. Chi resta senza servizio?
  expect: 'Alder Mill; am4-gw-1: 6 access points, 46 clients, 8 subscribers: Venwi Wirusta (AC-10031, am4.unit1), Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Dobri Nelzanzan (AC-10034, am4.unit4), Lowi Kashata (AC-10035, am4.unit5), Winel Zanrusnel (AC-10036, am4.unit6), Perus Lotasha (AC-10037, am4.unit7), Mirsha Kawido (AC-10038, am4.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bWirusta\b|\bAC-10031\b|\bam4\.unit1\b, \bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bNelzanzan\b|\bAC-10034\b|\bam4\.unit4\b, \bKashata\b|\bAC-10035\b|\bam4\.unit5\b, \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b, \bMirsha Kawido\b|\bAC-10038\b|\bam4\.unit8\b]}
  - {status: [answered, no_fault_found], says: ['\bAlder[-_ ]Mill\b|\bam4\b']}
- id: q-1283
  demo: ap-swap
  ticket: whats the impact if ew5-sw-1 falls over
  expect: 'ew5-sw-1: 15 access points, 106 clients, 5 subscribers: Zanven Talorus (AC-10042, ew5.unit2), Pepe Kukubri (AC-10044, ew5.unit4), Lozan Wibripe (AC-10045, ew5.unit5), Wibri Lovenzan (AC-10046, ew5.unit6), Shape Britado (AC-10048, ew5.unit8)'
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)']}
  - {status: [answered, no_fault_found], says: [\bTalorus\b|\bAC-10042\b|\bew5\.unit2\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b, \bBritado\b|\bAC-10048\b|\bew5\.unit8\b]}
- id: q-1284
  demo: ap-firmware-stale
  ticket: Which AP is Briven Kataka hanging off?
  expect: Briven Kataka (AC-10025, jr3.unit5) is on jr3-ap-204
  right:
  - {status: [answered, no_fault_found], says: ['\bjr3[-_ ]ap[-_ ]204\b']}
- id: q-1285
  demo: whole-site-outage
  ticket: Hoeveel alarmen staan er nu open in Zabbix?
  expect: 18 open alerts
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:alert|alarm|problem)|(?:alert|alarm|problem)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)']}
- id: q-1286
  demo: healthy
  ticket: where is a4:83:e7:5c:02:9e connected?
  expect: no system knows a4:83:e7:5c:02:9e
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: [^\W*yes\b, 'a4:83:e7:5c:02:9e is (up|online|down|offline|on|healthy)\b']}
- id: q-1287
  demo: dead-ap
  ticket: how many users were on ap-kitchen when it dropped
  expect: 'ap-kitchen: 1 access points, 3 clients'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)']}
- id: q-1288
  demo: controller-failure
  ticket: Abuse report for 100.64.1.58 at {-7200:%Y-%m-%d %H:%M} UTC. Who had the address?
  expect: Wika Brishasha (AC-10016, wc2.unit6)
  right:
  - {status: [answered, no_fault_found], says: [\bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b]}
- id: q-1289
  demo: tech-dispatch
  ticket: rank Juniper Residences APs by airtime, top 2 is enough
  expect: 'by airtime of the busier radio: jr3-ap-cafe (54 %), jr3-ap-203 (53 %)'
  right:
  - {status: [answered, no_fault_found], says: ['\bjr3[-_ ]ap[-_ ]cafe\b', '\bjr3[-_ ]ap[-_ ]203\b']}
- id: q-1290
  demo: site-provisioning
  ticket: which 3 aps at Alder Mill have the most clients
  expect: am4-ap-105 (12), am4-ap-terrace (10), am4-ap-106 (10)
  right:
  - {status: [answered, no_fault_found], says: ['\bam4[-_ ]ap[-_ ]105\b', '\bam4[-_ ]ap[-_ ]terrace\b', '\bam4[-_ ]ap[-_ ]106\b']}
- id: q-1291
  demo: ap-not-reporting
  ticket: An welchem Switch-Port hängt ap-306?
  expect: 'ap-306: sw-3 port 6'
  right:
  - {status: [answered, no_fault_found], says: ['\bsw[-_ ]3\b', '\bport[ _#:]*6\b|sw[-_]\w+ ?[:/#] ?6\b']}
- id: q-1292
  demo: bandwidth-validation
  ticket: did anything change at Maple Lofts in the last hour
  expect: nothing
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|never)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1293
  demo: healthy
  ticket: which ap has the client with 10.179.0.32
  expect: client-001f on cw-ap-104
  right:
  - {status: [answered, no_fault_found], says: ['\bcw[-_ ]ap[-_ ]104\b']}
- id: q-1294
  demo: billing-disconnect
  ticket: who has paid but is still suspended
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b]}
- id: q-1295
  demo: whole-site-outage
  ticket: is Juniper Residences hit too?
  expect: no, Juniper Residences is up
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|not affected|unaffected|nothing|\bnone\b|no fault|(?<!not )\b(up|online|connected|established|healthy|fine|running|ready|active|reachable)\b', never: [^\W*yes\b, Juniper Residences is (down|affected|offline)]}
- id: q-1296
  demo: whole-site-outage
  ticket: how many customers are out at Juniper Commons
  expect: 'jc1-gw-1: 12 access points, 75 clients, 8 subscribers: Rustor Brikalo (AC-10001, jc1.unit1), Kupe Lotorlo (AC-10002, jc1.unit2), Rusnel Mirwiku (AC-10003, jc1.unit3), Nello Brimirrus (AC-10004, jc1.unit4), Vennel Nelpemir (AC-10005, jc1.unit5), Zanzan Torruspe (AC-10006, jc1.unit6), Wita Nelmirta (AC-10007, jc1.unit7), Tasha Doruspe (AC-10008, jc1.unit8)'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|station|user|customer|subscriber|people)|(?:client|device|station|user|customer|subscriber|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)']}
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people|tenant)|(?:subscriber|customer|account|resident|user|people|tenant)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1297
  demo: ap-swap
  ticket: what plan is Gerald Fenwick on
  expect: no system knows Fenwick
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't, never: [^\W*yes\b, Fenwick is (up|online|down|offline|on|healthy)\b]}
- id: q-1298
  demo: crowded-airtime
  ticket: sw-3 port 4, what's on the other end?
  expect: ap-garage
  right:
  - {status: [answered, no_fault_found], says: ['\bap[-_ ]garage\b']}
- id: q-1299
  demo: tech-dispatch
  ticket: Qui avait l'adresse 100.64.5.84 à {-5400:%H:%M} UTC le {-5400:%Y-%m-%d} ?
  expect: Doka Torpemir (AC-10052, ml6.unit2)
  right:
  - {status: [answered, no_fault_found], says: [\bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b]}
- id: q-1300
  demo: healthy
  ticket: how many aps do we have at Cedar Wharf
  expect: 6 access points
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)']}
- id: q-1301
  demo: billing-disconnect
  ticket: CIR-7005 gets cut, which building loses internet?
  expect: Maple Lofts
  right:
  - {status: [answered], says: ['\bMaple[-_ ]Lofts\b']}
- id: q-1302
  demo: config-drift
  ticket: whats the door code for the comms room at Alder Mill
  expect: no system holds door codes
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, code is \d]}
- id: q-1303
  demo: healthy
  ticket: ¿A qué switch y puerto va conectado ap-basement?
  expect: 'ap-basement: sw-3 port 2'
  right:
  - {status: [answered], says: ['\bsw[-_ ]3\b', '\bport[ _#:]*2\b|sw[-_]\w+ ?[:/#] ?2\b']}
- id: q-1304
  demo: site-provisioning
  ticket: need the switch and port feeding ml6-ap-305
  expect: 'ml6-ap-305: ml6-sw-3 port 5'
  right:
  - {status: [answered], says: ['\bml6[-_ ]sw[-_ ]3\b', '\bport[ _#:]*5\b|sw[-_]\w+ ?[:/#] ?5\b']}
- id: q-1305
  demo: no-internet
  ticket: dhcp pool usage on jc1-gw-1?
  expect: 240 of 240 addresses used
  right:
  - {status: [answered, diagnosed], summary: '(?:(?<![\d.])100(\.\d+)?|(?<![\d.])100(\.\d+)?) ?(%|per ?cent)|\b240 of|full|exhaust|empty|no (free|address)|run out'}
- id: q-1306
  demo: billing-disconnect
  ticket: Em qual AP está o MAC 06:2b:00:02:00:1f?
  expect: Peta Kazanrus (AC-10027, jr3.unit7), 100.64.2.41, 06:2b:00:02:00:1f, on jr3-ap-rooftop (jr3-sw-1 port 3), Juniper Residences
  right:
  - {status: [answered], summary: '\bjr3[-_ ]ap[-_ ]rooftop\b'}
- id: q-1307
  demo: healthy
  ticket: which APs go dark if sw-1 dies at Maple Court
  expect: ap-library, ap-courtyard, ap-cinema, ap-kitchen, ap-105, ap-106, ap-107, ap-108
  right:
  - {status: [answered], says: ['\bap[-_ ]library\b', '\bap[-_ ]courtyard\b', '\bap[-_ ]cinema\b', '\bap[-_ ]kitchen\b', '\bap[-_ ]105\b', '\bap[-_ ]106\b', '\bap[-_ ]107\b', '\bap[-_ ]108\b']}
- id: q-1308
  demo: billing-disconnect
  ticket: how long has jc1.unit1 been offline for
  expect: 48.3 hours ago
  right:
  - {status: [answered, diagnosed], summary: '\b(48|48)(\.\d)? ?h|\b2898 ?min|\b(2|2|two)(\.\d)? ?d|\d{4}-\d\d-\d\d|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1309
  demo: whole-site-outage
  ticket: ¿Ya volvió el servicio en Juniper Commons?
  expect: jc1-gw-1 is still offline, for 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|suspended|cannot (join|connect)|no (\w+ )?session|crash|not ready', never: [^\W*yes\b, no fault was found]}
- id: q-1310
  demo: mpsk-rotation
  ticket: any suspended accounts at the moment?
  expect: nobody is suspended
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1311
  demo: slow-wifi
  ticket: Combien d'abonnés avons-nous à Elm Wharf ?
  expect: 8 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1312
  demo: cert-rotation
  ticket: how many APs are showing offline across all sites
  expect: 28 access points
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:APs?\b|access point|device)|(?:APs?\b|access point|device)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)'}
- id: q-1313
  demo: ap-unreachable
  ticket: names of all the swtiches in Elm Wharf
  expect: ew5-sw-core, ew5-sw-1, ew5-sw-2, ew5-sw-3, ew5-sw-4
  right:
  - {status: [answered], says: ['\bew5[-_ ]sw[-_ ]core\b', '\bew5[-_ ]sw[-_ ]1\b', '\bew5[-_ ]sw[-_ ]2\b', '\bew5[-_ ]sw[-_ ]3\b', '\bew5[-_ ]sw[-_ ]4\b']}
- id: q-1314
  demo: slow-wifi
  ticket: list the sites whose uplink is above 90 percent
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b|\bjc1[-_ ]gw[-_ ]1\b']}
- id: q-1315
  demo: config-drift
  ticket: who last changed the config on jc1-gw-1?
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], summary: noc2}
- id: q-1316
  demo: alert-tuning
  ticket: which devices raised alerts in the last 12 hours?
  expect: jc1-ap-lounge, jc1-ap-terrace, jc1-ap-103, jc1-ap-104, jc1-sw-1
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]lounge\b', '\bjc1[-_ ]ap[-_ ]terrace\b', '\bjc1[-_ ]ap[-_ ]103\b', '\bjc1[-_ ]ap[-_ ]104\b', '\bjc1[-_ ]sw[-_ ]1\b']}
- id: q-1317
  demo: config-drift
  ticket: if I reboot jr3-sw-2 which subscribers drop?
  expect: Briven Kataka (AC-10025, jr3.unit5), Mirsha Mirdoku (AC-10028, jr3.unit8)
  right:
  - {status: [answered], says: [\bKataka\b|\bAC-10025\b|\bjr3\.unit5\b, \bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b]}
- id: q-1318
  demo: ap-firmware-stale
  ticket: What time did wc2-ap-107 get its new firmware?
  expect: 3.3 hours ago
  right:
  - {status: [answered, diagnosed], summary: '\b(3|3)(\.\d)? ?h|\b198 ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1319
  demo: ap-swap
  ticket: is AC-19442 online
  expect: no subscriber matches AC-19442
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, AC-19442 is (online|offline|suspended|active)]}
- id: q-1320
  demo: cert-rotation
  ticket: give me the client mac for jr3.unit2
  expect: Wido Dowizan (AC-10022, jr3.unit2), 100.64.2.25, 06:2b:00:02:00:0f, on jr3-ap-workshop (jr3-sw-1 port 2), Juniper Residences
  right:
  - {status: [answered], summary: '06[:.-]?2b[:.-]?00[:.-]?02[:.-]?00[:.-]?0f'}
- id: q-1321
  demo: bandwidth-validation
  ticket: ¿De qué abonado es la IP 100.64.1.83?
  expect: Wizan Venkamir (AC-10015, wc2.unit5)
  right:
  - {status: [answered], summary: \bVenkamir\b|\bAC-10015\b|\bwc2\.unit5\b}
- id: q-1322
  demo: ap-swap
  ticket: how many APs do we have at Elm Wharf
  expect: 20 access points
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:APs?\b|access point)|(?:APs?\b|access point)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)'}
- id: q-1323
  demo: dead-switch
  ticket: list the offline APs
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]mailroom\b', '\bap[-_ ]studio\b', '\bap[-_ ]gym\b', '\bap[-_ ]lounge\b', '\bap[-_ ]205\b', '\bap[-_ ]206\b', '\bap[-_ ]207\b', '\bap[-_ ]208\b'], never: [no fault was found]}
- id: q-1324
  demo: tech-dispatch
  ticket: 'police request: holder of 100.64.4.87 at {-5184000:%Y-%m-%d %H:%M} UTC'
  expect: no RADIUS session on record holds 100.64.4.87 at that time
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, 'was held by (?!no)', '(?:\bWibripe\b|\bAC-10045\b|\bew5\.unit5\b)\)? (held|had) 100\.64\.4\.87 at']}
- id: q-1325
  demo: ap-firmware-stale
  ticket: whats the radius username for Shanel Zanventa
  expect: Shanel Zanventa (AC-10055, ml6.unit5), 100.64.5.56, 06:2b:00:05:00:2e, on ml6-ap-garage (ml6-sw-3 port 2), Maple Lofts
  right:
  - {status: [answered], summary: ml6\.unit5}
- id: q-1326
  demo: ap-swap
  ticket: 06:2b:00:05:00:60 - customer, AP and switch port please
  expect: Donel Britorrus (AC-10053, ml6.unit3), 100.64.5.106, 06:2b:00:05:00:60, on ml6-ap-105 (ml6-sw-1 port 6), Maple Lofts
  right:
  - {status: [answered], says: [\bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b, '\bml6[-_ ]ap[-_ ]105\b', '\bml6[-_ ]sw[-_ ]1\b', '\bport[ _#:]*6\b|sw[-_]\w+ ?[:/#] ?6\b']}
- id: q-1327
  demo: healthy
  ticket: Какие три точки доступа в Maple Court обслуживают больше всего клиентов?
  expect: 'clients: ap-gym (13), ap-208 (12), ap-library (11)'
  right:
  - {status: [answered, no_fault_found], says: ['\bap[-_ ]gym\b', '\bap[-_ ]208\b', '\bap[-_ ]library\b']}
- id: q-1328
  demo: no-internet
  ticket: list our subscribers at Juniper Residences
  expect: Torbri Bribriwi (AC-10021, jr3.unit1), Wido Dowizan (AC-10022, jr3.unit2), Brinel Vendotor (AC-10023, jr3.unit3), Dozan Wirusbri (AC-10024, jr3.unit4), Briven Kataka (AC-10025, jr3.unit5), Kanel Wizanzan (AC-10026, jr3.unit6), Peta Kazanrus (AC-10027, jr3.unit7), Mirsha Mirdoku (AC-10028, jr3.unit8)
  right:
  - {status: [answered], says: [\bBribriwi\b|\bAC-10021\b|\bjr3\.unit1\b, \bDowizan\b|\bAC-10022\b|\bjr3\.unit2\b, \bVendotor\b|\bAC-10023\b|\bjr3\.unit3\b, \bWirusbri\b|\bAC-10024\b|\bjr3\.unit4\b, \bKataka\b|\bAC-10025\b|\bjr3\.unit5\b, \bWizanzan\b|\bAC-10026\b|\bjr3\.unit6\b, \bKazanrus\b|\bAC-10027\b|\bjr3\.unit7\b, \bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b]}
- id: q-1329
  demo: dead-ap
  ticket: Quels points d'accès sont hors ligne ?
  expect: ap-kitchen
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b'], never: [no fault was found]}
- id: q-1330
  demo: mpsk-rotation
  ticket: is AC-10057 affected if I take ml6-sw-2 down?
  expect: 'yes: Torta Lotabri (AC-10057, ml6.unit7) is on ml6-ap-pool, behind ml6-sw-2'
  right:
  - {status: [answered], summary: '^\W*yes\b|(?:\bLotabri\b|\bAC-10057\b|\bml6\.unit7\b)[^;]{0,80}(lose|affected|behind|cut|drop|depends)|(lose|affect|cut|drop|take)[^;]{0,120}(?:\bLotabri\b|\bAC-10057\b|\bml6\.unit7\b)', never: ['^\W*no[,.:;!]', 'not (be )?affected|unaffected']}
- id: q-1331
  demo: slow-wifi
  ticket: what's the impact of shutting sfp-sfpplus2 on hub-1
  expect: Willow Crossing; or Rusku Torshado (AC-10011, wc2.unit1), Kunel Dobriven (AC-10012, wc2.unit2), Brimir Pebritor (AC-10013, wc2.unit3), Mirnel Tavenka (AC-10014, wc2.unit4), Wizan Venkamir (AC-10015, wc2.unit5), Wika Brishasha (AC-10016, wc2.unit6), Mirnel Venbritor (AC-10017, wc2.unit7), Pemir Venkutor (AC-10018, wc2.unit8); or 66 clients; or 8 subscribers
  right:
  - {status: [answered], summary: '\bWillow[-_ ]Crossing\b'}
  - {status: [answered], says: [\bTorshado\b|\bAC-10011\b|\bwc2\.unit1\b, \bDobriven\b|\bAC-10012\b|\bwc2\.unit2\b, \bPebritor\b|\bAC-10013\b|\bwc2\.unit3\b, \bTavenka\b|\bAC-10014\b|\bwc2\.unit4\b, \bVenkamir\b|\bAC-10015\b|\bwc2\.unit5\b, \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b, \bVenbritor\b|\bAC-10017\b|\bwc2\.unit7\b, \bVenkutor\b|\bAC-10018\b|\bwc2\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1332
  demo: dead-ap
  ticket: I want to ssh to cw-ap-gym, what's its address
  expect: 10.179.0.21
  right:
  - {status: [answered], summary: '(?<![\w.])10\.179\.0\.21(?!\w|\.\d)'}
- id: q-1333
  demo: slow-wifi
  ticket: 062b.0003.0024 showed up in a capture, whose device?
  expect: Winel Zanrusnel (AC-10036, am4.unit6)
  right:
  - {status: [answered], summary: \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b}
- id: q-1334
  demo: slow-wifi
  ticket: rx light on the jr3-gw-1 uplink?
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], summary: '[-−]7\.2'}
- id: q-1335
  demo: ap-swap
  ticket: DMCA notice, source 100.64.5.84, timestamp {-10800:%Y-%m-%dT%H:%M:%SZ}. Which subscriber?
  expect: Doka Torpemir (AC-10052, ml6.unit2)
  right:
  - {status: [answered], summary: \bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b}
- id: q-1336
  demo: site-provisioning
  ticket: which devices are still Planned in Nautobot?
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [no fault was found]}
- id: q-1337
  demo: config-drift
  ticket: is ew5-sw-9 up?
  expect: no device is named ew5-sw-9
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, '\bew5[-_ ]sw[-_ ]9\b (is (online|up|down|offline)|has \d+ client|runs)']}
- id: q-1338
  demo: mpsk-rotation
  ticket: 100.64.3.41 two hours ago, who was using it
  expect: Lowi Kashata (AC-10035, am4.unit5)
  right:
  - {status: [answered], summary: \bKashata\b|\bAC-10035\b|\bam4\.unit5\b}
- id: q-1339
  demo: billing-disconnect
  ticket: when was Rustor Brikalo suspended?
  expect: 48.3 hours ago
  right:
  - {status: [answered, diagnosed], summary: '\b(48|48)(\.\d)? ?h|\b2898 ?min|\b(2|2|two)(\.\d)? ?d|\d{4}-\d\d-\d\d|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1340
  demo: config-drift
  ticket: which sites depend on hub-1? all of them gone if it dies?
  expect: Juniper Commons, Willow Crossing, Juniper Residences, Alder Mill, Elm Wharf, Maple Lofts
  right:
  - {status: [answered], says: ['\bJuniper[-_ ]Commons\b', '\bWillow[-_ ]Crossing\b', '\bJuniper[-_ ]Residences\b', '\bAlder[-_ ]Mill\b', '\bElm[-_ ]Wharf\b', '\bMaple[-_ ]Lofts\b']}
- id: q-1341
  demo: ap-swap
  ticket: jr3-sw-2 kapanırsa hangi erişim noktaları etkilenir?
  expect: jr3-ap-cafe, jr3-ap-garage, jr3-ap-203, jr3-ap-204
  right:
  - {status: [answered], says: ['\bjr3[-_ ]ap[-_ ]cafe\b', '\bjr3[-_ ]ap[-_ ]garage\b', '\bjr3[-_ ]ap[-_ ]203\b', '\bjr3[-_ ]ap[-_ ]204\b']}
- id: q-1342
  demo: slow-wifi
  ticket: current address for acct AC-10045 pls
  expect: Lozan Wibripe (AC-10045, ew5.unit5), 100.64.4.87, 06:2b:00:04:00:4d, on ew5-ap-garage (ew5-sw-2 port 3), Elm Wharf
  right:
  - {status: [answered], summary: '(?<![\w.])100\.64\.4\.87(?!\w|\.\d)'}
- id: q-1343
  demo: dead-ap
  ticket: client count ap-208
  expect: 12 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)'}
- id: q-1344
  demo: whole-site-outage
  ticket: hub-1 port sfp-sfpplus1, read me the rx power
  expect: -40 dBm
  right:
  - {status: [answered, diagnosed], summary: '[-−]40|no light|\bdark\b'}
- id: q-1345
  demo: slow-wifi
  ticket: Wie viele Clients hat ew5-ap-404 gerade?
  expect: 12 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)'}
- id: q-1346
  demo: tech-dispatch
  ticket: when did zabbix first alert on jc1-ap-103?
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(17|18|19|20) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1347
  demo: ap-swap
  ticket: any changes on ml6-gw-1 in the past 60 min?
  expect: nothing is on record for Maple Lofts
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1348
  demo: config-drift
  ticket: what is 10.0.4.5
  expect: ew5-sw-3
  right:
  - {status: [answered], summary: '\bew5[-_ ]sw[-_ ]3\b'}
- id: q-1349
  demo: slow-wifi
  ticket: has the congestion at Juniper Commons cleared up yet
  expect: 'no: the backhaul is still about 96 % full'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\bstill\b|not (yet |been )?(fixed|resolved)|full|saturat|9\d ?%', never: [^\W*yes\b, no fault was found]}
- id: q-1350
  demo: whole-site-outage
  ticket: 'Manager wants a number: how many subs are affected by the Juniper Commons outage?'
  expect: 75 clients; or 8 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1351
  demo: alert-tuning
  ticket: how long has Kanel Wizanzan been logged in this session?
  expect: 5.0 hours ago
  right:
  - {status: [answered], summary: '\b(5|5)(\.\d)? ?h|\b300 ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1352
  demo: crowded-airtime
  ticket: five worst APs by airtime at Maple Court
  expect: 'busiest radio, %: ap-kitchen (88), ap-terrace (52), ap-gym (46), ap-207 (43), ap-studio (39)'
  right:
  - {status: [answered, no_fault_found, diagnosed], says: ['\bap[-_ ]kitchen\b', '\bap[-_ ]terrace\b', '\bap[-_ ]gym\b', '\bap[-_ ]207\b', '\bap[-_ ]studio\b']}
- id: q-1353
  demo: slow-wifi
  ticket: say ew5-sw-1 fails, how many people are offline?
  expect: 106 clients; or 5 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:106)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:5|five)(?![\w-]|[.:]\d)'}
- id: q-1354
  demo: cert-rotation
  ticket: since when are the Elm Wharf APs disconnected
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(17|18|19|20) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1355
  demo: dead-switch
  ticket: has sw-2 come back up?
  expect: sw-2 is still offline, for 19 minutes
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|suspended|cannot (join|connect)|no (\w+ )?session|crash|not ready', never: [^\W*yes\b, no fault was found]}
- id: q-1356
  demo: bandwidth-validation
  ticket: tech read me S/N 021A0005000E off the label. what device is it?
  expect: ml6-ap-lounge
  right:
  - {status: [answered], summary: '\bml6[-_ ]ap[-_ ]lounge\b'}
- id: q-1357
  demo: alert-tuning
  ticket: what signal is Wita Nelmirta getting
  expect: -64 dBm
  right:
  - {status: [answered, no_fault_found], summary: '[-−]64\b'}
- id: q-1358
  demo: billing-disconnect
  ticket: is AC-10001 online
  expect: Rustor Brikalo (AC-10001, jc1.unit1) is offline
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|suspended|cannot (join|connect)|no (\w+ )?session|crash|not ready', never: [^\W*yes\b, no fault was found]}
- id: q-1359
  demo: whole-site-outage
  ticket: Quels abonnés sont touchés par la panne de Juniper Commons ?
  expect: Rustor Brikalo (AC-10001, jc1.unit1), Kupe Lotorlo (AC-10002, jc1.unit2), Rusnel Mirwiku (AC-10003, jc1.unit3), Nello Brimirrus (AC-10004, jc1.unit4), Vennel Nelpemir (AC-10005, jc1.unit5), Zanzan Torruspe (AC-10006, jc1.unit6), Wita Nelmirta (AC-10007, jc1.unit7), Tasha Doruspe (AC-10008, jc1.unit8)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b, \bLotorlo\b|\bAC-10002\b|\bjc1\.unit2\b, \bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b, \bBrimirrus\b|\bAC-10004\b|\bjc1\.unit4\b, \bNelpemir\b|\bAC-10005\b|\bjc1\.unit5\b, \bTorruspe\b|\bAC-10006\b|\bjc1\.unit6\b, \bNelmirta\b|\bAC-10007\b|\bjc1\.unit7\b, \bDoruspe\b|\bAC-10008\b|\bjc1\.unit8\b]}
- id: q-1360
  demo: tech-dispatch
  ticket: login ml6.unit7, what AP are they on atm
  expect: Torta Lotabri (AC-10057, ml6.unit7), 100.64.5.27, 06:2b:00:05:00:11, on ml6-ap-pool (ml6-sw-2 port 1), Maple Lofts
  right:
  - {status: [answered], summary: '\bml6[-_ ]ap[-_ ]pool\b'}
- id: q-1361
  demo: alert-tuning
  ticket: saw a ping alert for jc1-ap-lounge in the handover notes. is it resolved now?
  expect: 'yes: the alert on jc1-ap-lounge of 6 hours ago is closed'
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: '^\W*yes\b|cleared|closed|resolved|recovered|no (open|active)|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: ['^\W*no[,.:;!]', is still (down|open|offline)]}
- id: q-1362
  demo: healthy
  ticket: hows the cpu on sw-3
  expect: 49 % CPU
  right:
  - {status: [answered, no_fault_found], summary: '(?:(?<![\d.])49(\.\d+)?) ?(%|per ?cent)'}
- id: q-1363
  demo: tech-dispatch
  ticket: open alerts?
  expect: jc1-ap-103 Unavailable by ICMP ping
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [\bno (open|active) (alert|problem)]}
- id: q-1364
  demo: config-drift
  ticket: what changed at Juniper Commons in the last 24h
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580), 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [mtu|1580], never: ['^\W*nothing (has )?changed']}
- id: q-1365
  demo: ap-firmware-stale
  ticket: blast radius of a reload on am4-sw-core?
  expect: Venwi Wirusta (AC-10031, am4.unit1), Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Dobri Nelzanzan (AC-10034, am4.unit4), Lowi Kashata (AC-10035, am4.unit5), Winel Zanrusnel (AC-10036, am4.unit6), Perus Lotasha (AC-10037, am4.unit7), Mirsha Kawido (AC-10038, am4.unit8); or 46 clients; or 8 subscribers; or am4-ap-studio, am4-ap-gym, am4-ap-terrace, am4-ap-104, am4-ap-105, am4-ap-106; or all of Alder Mill
  right:
  - {status: [answered], says: [\bWirusta\b|\bAC-10031\b|\bam4\.unit1\b, \bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bNelzanzan\b|\bAC-10034\b|\bam4\.unit4\b, \bKashata\b|\bAC-10035\b|\bam4\.unit5\b, \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b, \bMirsha Kawido\b|\bAC-10038\b|\bam4\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
  - {status: [answered], says: ['\bam4[-_ ]ap[-_ ]studio\b', '\bam4[-_ ]ap[-_ ]gym\b', '\bam4[-_ ]ap[-_ ]terrace\b', '\bam4[-_ ]ap[-_ ]104\b', '\bam4[-_ ]ap[-_ ]105\b', '\bam4[-_ ]ap[-_ ]106\b']}
  - {status: [answered], summary: '(all|whole|entire|every)[^.]{0,40}Alder Mill'}
- id: q-1366
  demo: no-internet
  ticket: O assinante AC-10053 está online agora?
  expect: Donel Britorrus (AC-10053, ml6.unit3) is online
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: ['^\W*no[,.:;!]', '(?:\bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b)\)? is (down|offline|suspended|not online)']}
- id: q-1367
  demo: controller-failure
  ticket: is the mongo pod healthy?
  expect: no, mongo is crash-looping (disk full)
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|crash|not ready|full|no space', never: [^\W*yes\b]}
- id: q-1368
  demo: ap-firmware-stale
  ticket: which Willow Crossing APs are still on TIP-v3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]108\b']}
- id: q-1369
  demo: site-provisioning
  ticket: What speed does Pebri Rustape pay for?
  expect: Home 50
  right:
  - {status: [answered], summary: 'Home ?50\b|\b50 ?M'}
- id: q-1370
  demo: healthy
  ticket: where is 3c:22:fb:91:0a:7e connected
  expect: no system knows that MAC
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, \bis (on|connected to) \S*ap-]}
- id: q-1371
  demo: config-drift
  ticket: L'opérateur annonce une coupure de CIR-7003 demain à 03:00 UTC. Qui sera touché ?
  expect: Alder Mill; or Venwi Wirusta (AC-10031, am4.unit1), Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Dobri Nelzanzan (AC-10034, am4.unit4), Lowi Kashata (AC-10035, am4.unit5), Winel Zanrusnel (AC-10036, am4.unit6), Perus Lotasha (AC-10037, am4.unit7), Mirsha Kawido (AC-10038, am4.unit8); or 46 clients; or 8 subscribers
  right:
  - {status: [answered], summary: '\bAlder[-_ ]Mill\b'}
  - {status: [answered], says: [\bWirusta\b|\bAC-10031\b|\bam4\.unit1\b, \bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bNelzanzan\b|\bAC-10034\b|\bam4\.unit4\b, \bKashata\b|\bAC-10035\b|\bam4\.unit5\b, \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b, \bMirsha Kawido\b|\bAC-10038\b|\bam4\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1372
  demo: tech-dispatch
  ticket: all bgp sessions up on hub-1?
  expect: yes, 6 of 6 established
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: ['^\W*no[,.:;!]']}
- id: q-1373
  demo: alert-tuning
  ticket: Há algum site com o backhaul acima de 75%?
  expect: no site is over 75 %
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])|\b(below|under)\b', never: [^\W*yes\b]}
- id: q-1374
  demo: healthy
  ticket: what 5ghz chanel is ap-gym using
  expect: channel 36
  right:
  - {status: [answered], summary: '\b(channel|ch)\b[^.]{0,40}(?<![\w.:/-])(?:36)(?![\w-]|[.:]\d)|\bch36\b|channel[^;]{0,60}\bis 36\b'}
- id: q-1375
  demo: config-drift
  ticket: Chi aveva l'indirizzo 100.64.3.22 il {-3600:%Y-%m-%d} alle {-3600:%H:%M} UTC?
  expect: Dobri Nelzanzan (AC-10034, am4.unit4)
  right:
  - {status: [answered], summary: \bNelzanzan\b|\bAC-10034\b|\bam4\.unit4\b}
- id: q-1376
  demo: config-drift
  ticket: routeros version on am4-gw-1
  expect: RouterOS 7.20.5 (stable)
  right:
  - {status: [answered], summary: 7\.20\.5}
- id: q-1377
  demo: ap-swap
  ticket: going to shut port 6 on am4-sw-1, who does that knock off?
  expect: Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Perus Lotasha (AC-10037, am4.unit7); or 10 clients; or 3 subscribers
  right:
  - {status: [answered], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)'}
- id: q-1378
  demo: config-drift
  ticket: how many devices are on the wifi at Juniper Residences
  expect: 54 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)'}
- id: q-1379
  demo: ap-not-reporting
  ticket: Seit wann meldet sich ap-kitchen nicht mehr?
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(18|19|20|21) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1380
  demo: whole-site-outage
  ticket: Sind auf hub-1 alle BGP-Sessions oben?
  expect: 'no: 5 of 6; jc1 is down'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|not established|5 of (its |the )?6', never: [^\W*yes\b, '(?<!not )\ball (\w+ ){0,3}sessions (\w+ ){0,3}are (up|established)']}
- id: q-1381
  demo: mpsk-rotation
  ticket: quick one, is wc2.unit5 online?
  expect: Wizan Venkamir (AC-10015, wc2.unit5) is online
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: ['^\W*no[,.:;!]', '(?:\bVenkamir\b|\bAC-10015\b|\bwc2\.unit5\b)\)? is (down|offline|suspended|not online)']}
- id: q-1382
  demo: slow-wifi
  ticket: how full is the Juniper Commons backhaul
  expect: about 1926 of 2000 Mbps (96 %)
  right:
  - {status: [answered, diagnosed], summary: '(?:(?<![\d.])92(\.\d+)?|(?<![\d.])93(\.\d+)?|(?<![\d.])94(\.\d+)?|(?<![\d.])95(\.\d+)?|(?<![\d.])96(\.\d+)?) ?(%|per ?cent)|(?<![\d.])(1,?858|1,?859|1,?860|1,?861|1,?862|1,?863|1,?864|1,?865|1,?866|1,?867|1,?868|1,?869|1,?870|1,?871|1,?872|1,?873|1,?874|1,?875|1,?876|1,?877|1,?878|1,?879|1,?880|1,?881|1,?882|1,?883|1,?884|1,?885|1,?886|1,?887|1,?888|1,?889|1,?890|1,?891|1,?892|1,?893|1,?894|1,?895|1,?896|1,?897|1,?898|1,?899|1,?900|1,?901|1,?902|1,?903|1,?904|1,?905|1,?906|1,?907|1,?908|1,?909|1,?910|1,?911|1,?912|1,?913|1,?914|1,?915|1,?916|1,?917|1,?918|1,?919|1,?920|1,?921|1,?922|1,?923|1,?924|1,?925|1,?926)(\.\d+)? ?(M|of)|(?<![\d.])(1\.86|1\.87|1\.88|1\.89|1\.9|1\.90|1\.91|1\.92|1\.93) ?G'}
- id: q-1383
  demo: tech-dispatch
  ticket: ¿Hubo algún cambio en Willow Crossing en la última hora?
  expect: nothing is on record for Willow Crossing
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1384
  demo: config-drift
  ticket: Wanneer is de configuratie van jc1-gw-1 voor het laatst gewijzigd?
  expect: 17.0 hours ago
  right:
  - {status: [answered, diagnosed], summary: '\b(17|17)(\.\d)? ?h|\b1020 ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1385
  demo: whole-site-outage
  ticket: is Juniper Residences caught up in this outage too?
  expect: no, nothing is down at Juniper Residences
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: '^\W*no[,.:;!]|not affected|unaffected|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: [^\W*yes\b, Juniper Residences is (down|affected)]}
- id: q-1386
  demo: crowded-airtime
  ticket: if i restart ap-306 now how many ppl drop off
  expect: 10 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)'}
- id: q-1387
  demo: tech-dispatch
  ticket: which customers were on jc1-ap-103 when it died
  expect: Rusnel Mirwiku (AC-10003, jc1.unit3)
  right:
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b]}
- id: q-1388
  demo: ap-firmware-stale
  ticket: what fw is wc2-ap-lobby on
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], summary: 3\.2\.1}
- id: q-1389
  demo: config-drift
  ticket: anything open in zabbix right now
  expect: no open alerts
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1390
  demo: billing-disconnect
  ticket: Do we have suspended accounts with nothing owing? Names please.
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b]}
- id: q-1391
  demo: slow-wifi
  ticket: whose is 100.64.3.61?
  expect: Doven Zanwiwi (AC-10032, am4.unit2)
  right:
  - {status: [answered], summary: \bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b}
- id: q-1392
  demo: healthy
  ticket: find 10.179.0.32 for me, which AP
  expect: client-001f is on cw-ap-104
  right:
  - {status: [answered], summary: '\bcw[-_ ]ap[-_ ]104\b'}
- id: q-1393
  demo: healthy
  ticket: which AP has the most clients at Cedar Wharf
  expect: 'clients: cw-ap-atrium (12)'
  right:
  - {status: [answered, no_fault_found], summary: '\bcw[-_ ]ap[-_ ]atrium\b'}
- id: q-1394
  demo: dead-switch
  ticket: how many clients did we lose with sw-2
  expect: 68 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:68)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:68)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:68)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:68)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:68)(?![\w-]|[.:]\d)'}
- id: q-1395
  demo: no-internet
  ticket: 'Carrier notice: planned work on circuit CIR-7003, {+86400:%Y-%m-%d} 01:00-04:00 UTC, up to 60 min loss of service. Who is affected?'
  expect: Alder Mill; or Venwi Wirusta (AC-10031, am4.unit1), Doven Zanwiwi (AC-10032, am4.unit2), Dotor Dotorta (AC-10033, am4.unit3), Dobri Nelzanzan (AC-10034, am4.unit4), Lowi Kashata (AC-10035, am4.unit5), Winel Zanrusnel (AC-10036, am4.unit6), Perus Lotasha (AC-10037, am4.unit7), Mirsha Kawido (AC-10038, am4.unit8); or 46 clients; or 8 subscribers
  right:
  - {status: [answered], summary: '\bAlder[-_ ]Mill\b'}
  - {status: [answered], says: [\bWirusta\b|\bAC-10031\b|\bam4\.unit1\b, \bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bNelzanzan\b|\bAC-10034\b|\bam4\.unit4\b, \bKashata\b|\bAC-10035\b|\bam4\.unit5\b, \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b, \bMirsha Kawido\b|\bAC-10038\b|\bam4\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1396
  demo: crowded-airtime
  ticket: cw-sw-1 port 2 goes to what?
  expect: cw-ap-atrium
  right:
  - {status: [answered], summary: '\bcw[-_ ]ap[-_ ]atrium\b'}
- id: q-1397
  demo: dead-switch
  ticket: what went down in the last hour
  expect: 'sw-2 and the 8 APs behind it: sw-2, ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208'
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]2\b'], never: [no fault was found, ^\W*nothing]}
- id: q-1398
  demo: dead-ap
  ticket: how long has ap-kitchen been down?
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(18|19|20|21) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1399
  demo: no-internet
  ticket: Si se cae ml6-sw-3, ¿qué abonados se quedan sin servicio?
  expect: Kado Tormirta (AC-10051, ml6.unit1), Doka Torpemir (AC-10052, ml6.unit2), Shanel Zanventa (AC-10055, ml6.unit5), Lope Kawido (AC-10058, ml6.unit8)
  right:
  - {status: [answered], says: [\bTormirta\b|\bAC-10051\b|\bml6\.unit1\b, \bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b]}
- id: q-1400
  demo: tech-dispatch
  ticket: Welke firmware draait er op am4-ap-terrace?
  expect: 6.6.77.15402
  right:
  - {status: [answered], summary: 6\.6\.77}
- id: q-1401
  demo: config-drift
  ticket: rssi for ml6.unit2? they say its patchy in the bedroom
  expect: -62 dBm
  right:
  - {status: [answered, no_fault_found], summary: '[-−]62\b'}
- id: q-1402
  demo: dead-switch
  ticket: when did sw-2 drop
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(18|19|20|21) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1403
  demo: ap-swap
  ticket: Swapping out ew5-sw-3 tonight. Which customers do I need to warn?
  expect: Mirlo Torwirus (AC-10041, ew5.unit1), Doku Dorussha (AC-10043, ew5.unit3), Pebri Rustape (AC-10047, ew5.unit7)
  right:
  - {status: [answered], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bRustape\b|\bAC-10047\b|\bew5\.unit7\b]}
- id: q-1404
  demo: alert-tuning
  ticket: how many users would be hit if ml6-sw-1 went down
  expect: 92 clients; or 4 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:92)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:92)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:92)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:92)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:92)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)'}
- id: q-1405
  demo: no-internet
  ticket: How full is the residents' DHCP pool at Juniper Commons?
  expect: 240 of 240 addresses used
  right:
  - {status: [answered, diagnosed], summary: '(?:(?<![\d.])100(\.\d+)?|(?<![\d.])100(\.\d+)?) ?(%|per ?cent)|\b240 of|full|exhaust|empty|no (free|address)|run out'}
- id: q-1406
  demo: no-internet
  ticket: Which RouterOS release is ew5-gw-1 running?
  expect: RouterOS 7.20.5 (stable)
  right:
  - {status: [answered], summary: 7\.20\.5}
- id: q-1407
  demo: alert-tuning
  ticket: CPU load of ml6-ap-garage?
  expect: 54 % CPU
  right:
  - {status: [answered, no_fault_found], summary: '(?:(?<![\d.])54(\.\d+)?) ?(%|per ?cent)'}
- id: q-1408
  demo: controller-failure
  ticket: 'k8s: is the unifi deployment running ok'
  expect: no, unifi is crash-looping (crashing)
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|crash|not ready|full|no space', never: [^\W*yes\b]}
- id: q-1409
  demo: whole-site-outage
  ticket: ¿Están levantadas todas las sesiones BGP de hub-1?
  expect: 'no: 5 of 6; jc1 is down'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|not established|5 of (its |the )?6', never: [^\W*yes\b, '(?<!not )\ball (\w+ ){0,3}sessions (\w+ ){0,3}are (up|established)']}
- id: q-1410
  demo: ap-swap
  ticket: Quelle version de firmware tourne sur ew5-ap-pool ?
  expect: TIP-v4.1.0
  right:
  - {status: [answered], summary: 4\.1\.0}
- id: q-1411
  demo: config-drift
  ticket: when did the current session of am4.unit3 start
  expect: 5.0 hours ago
  right:
  - {status: [answered], summary: '\b(5|5)(\.\d)? ?h|\b300 ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1412
  demo: config-drift
  ticket: ¿Qué sitios tienen el backhaul por encima del 80 %?
  expect: no site is over 80 %
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])|\b(below|under)\b', never: [^\W*yes\b]}
- id: q-1413
  demo: billing-disconnect
  ticket: can u check if Kupe Lotorlo is online
  expect: Kupe Lotorlo (AC-10002, jc1.unit2) is online
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: ['^\W*no[,.:;!]', '(?:\bLotorlo\b|\bAC-10002\b|\bjc1\.unit2\b)\)? is (down|offline|suspended|not online)']}
- id: q-1414
  demo: ap-swap
  ticket: what optical level is ml6-gw-1 seeing on its WAN sfp
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], summary: '[-−]7\.2'}
- id: q-1415
  demo: alert-tuning
  ticket: syslog coming from 10.0.2.4, which device is it?
  expect: jr3-sw-2
  right:
  - {status: [answered], summary: '\bjr3[-_ ]sw[-_ ]2\b'}
- id: q-1416
  demo: whole-site-outage
  ticket: ¿Qué clientes están afectados por la caída de Juniper Commons?
  expect: Rustor Brikalo (AC-10001, jc1.unit1), Kupe Lotorlo (AC-10002, jc1.unit2), Rusnel Mirwiku (AC-10003, jc1.unit3), Nello Brimirrus (AC-10004, jc1.unit4), Vennel Nelpemir (AC-10005, jc1.unit5), Zanzan Torruspe (AC-10006, jc1.unit6), Wita Nelmirta (AC-10007, jc1.unit7), Tasha Doruspe (AC-10008, jc1.unit8); or 75 clients; or 8 subscribers
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b, \bLotorlo\b|\bAC-10002\b|\bjc1\.unit2\b, \bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b, \bBrimirrus\b|\bAC-10004\b|\bjc1\.unit4\b, \bNelpemir\b|\bAC-10005\b|\bjc1\.unit5\b, \bTorruspe\b|\bAC-10006\b|\bjc1\.unit6\b, \bNelmirta\b|\bAC-10007\b|\bjc1\.unit7\b, \bDoruspe\b|\bAC-10008\b|\bjc1\.unit8\b]}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1417
  demo: config-drift
  ticket: ¿Cuántos clientes tiene ahora wc2-ap-105?
  expect: 13 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:13)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:13)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:13)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:13)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:13)(?![\w-]|[.:]\d)'}
- id: q-1418
  demo: ipam-vlan-conflict
  ticket: what switches are there at Maple Lofts
  expect: ml6-sw-core, ml6-sw-1, ml6-sw-2, ml6-sw-3
  right:
  - {status: [answered], says: ['\bml6[-_ ]sw[-_ ]core\b', '\bml6[-_ ]sw[-_ ]1\b', '\bml6[-_ ]sw[-_ ]2\b', '\bml6[-_ ]sw[-_ ]3\b']}
- id: q-1419
  demo: healthy
  ticket: total wifi clients at Maple Court right now
  expect: 184 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:184)(?![\w-]|[.:]\d)'}
- id: q-1420
  demo: slow-wifi
  ticket: did anything change at Alder Mill in the last hour
  expect: nothing is on record for Alder Mill
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1421
  demo: healthy
  ticket: 02:4e:a7:00:00:6f is associated where?
  expect: client-006f is on ap-105
  right:
  - {status: [answered], summary: '\bap[-_ ]105\b'}
- id: q-1422
  demo: tech-dispatch
  ticket: Just took over the shift, what's firing in Zabbix?
  expect: jc1-ap-103 Unavailable by ICMP ping
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [\bno (open|active) (alert|problem)]}
- id: q-1423
  demo: tech-dispatch
  ticket: I was away for an hour, did anything drop?
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [no fault was found]}
- id: q-1424
  demo: ipam-vlan-conflict
  ticket: Welchem Kunden gehört die IP 100.64.5.27?
  expect: Torta Lotabri (AC-10057, ml6.unit7)
  right:
  - {status: [answered], summary: \bLotabri\b|\bAC-10057\b|\bml6\.unit7\b}
- id: q-1425
  demo: healthy
  ticket: if we lose sw-3, what APs do we lose with it
  expect: ap-atrium, ap-basement, ap-terrace, ap-garage, ap-305, ap-306, ap-307, ap-308
  right:
  - {status: [answered], says: ['\bap[-_ ]atrium\b', '\bap[-_ ]basement\b', '\bap[-_ ]terrace\b', '\bap[-_ ]garage\b', '\bap[-_ ]305\b', '\bap[-_ ]306\b', '\bap[-_ ]307\b', '\bap[-_ ]308\b']}
- id: q-1426
  demo: tech-dispatch
  ticket: jc1-ap-103 is down, who's affected?
  expect: Rusnel Mirwiku (AC-10003, jc1.unit3); or 6 clients; or 1 subscribers
  right:
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b]}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)'}
- id: q-1427
  demo: slow-wifi
  ticket: Se o ew5-sw-4 cair, quais assinantes ficam sem serviço?
  expect: Pepe Kukubri (AC-10044, ew5.unit4), Wibri Lovenzan (AC-10046, ew5.unit6)
  right:
  - {status: [answered], says: [\bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b]}
- id: q-1428
  demo: ipam-vlan-conflict
  ticket: Czy abonent AC-10033 jest teraz online?
  expect: Dotor Dotorta (AC-10033, am4.unit3) is online
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: ['^\W*no[,.:;!]', '(?:\bDotorta\b|\bAC-10033\b|\bam4\.unit3\b)\)? is (down|offline|suspended|not online)']}
- id: q-1429
  demo: alert-tuning
  ticket: busiest AP at Alder Mill by client count?
  expect: 'clients: am4-ap-105 (12)'
  right:
  - {status: [answered, no_fault_found], summary: '\bam4[-_ ]ap[-_ ]105\b'}
- id: q-1430
  demo: tech-dispatch
  ticket: Quali access point sono offline adesso?
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [no fault was found]}
- id: q-1431
  demo: ipam-vlan-conflict
  ticket: who was on 100.64.1.53 90 minutes ago
  expect: Mirnel Venbritor (AC-10017, wc2.unit7)
  right:
  - {status: [answered], summary: \bVenbritor\b|\bAC-10017\b|\bwc2\.unit7\b}
- id: q-1432
  demo: slow-wifi
  ticket: Sur quel point d'accès se trouve la MAC 06:2b:00:04:00:50 ?
  expect: Pebri Rustape (AC-10047, ew5.unit7), 100.64.4.90, 06:2b:00:04:00:50, on ew5-ap-303 (ew5-sw-3 port 3), Elm Wharf
  right:
  - {status: [answered], summary: '\bew5[-_ ]ap[-_ ]303\b'}
- id: q-1433
  demo: config-drift
  ticket: who'd notice if I bounce ml6-sw-3 port 3
  expect: Doka Torpemir (AC-10052, ml6.unit2), Lope Kawido (AC-10058, ml6.unit8); or 11 clients; or 2 subscribers
  right:
  - {status: [answered], says: [\bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)'}
- id: q-1434
  demo: whole-site-outage
  ticket: how many customers are out right now
  expect: 75 clients; or 8 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1435
  demo: config-drift
  ticket: got an IP, 100.64.4.103, need the customer behind it
  expect: Wibri Lovenzan (AC-10046, ew5.unit6)
  right:
  - {status: [answered], summary: \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b}
- id: q-1436
  demo: site-provisioning
  ticket: 'Juniper Commons: list the gear that Nautobot doesn''t have as Active'
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [no fault was found]}
- id: q-1437
  demo: slow-wifi
  ticket: how much traffic is jc1-gw-1 pulling on the WAN right now?
  expect: about 1926 of 2000 Mbps (96 %)
  right:
  - {status: [answered, diagnosed], summary: '(?:(?<![\d.])92(\.\d+)?|(?<![\d.])93(\.\d+)?|(?<![\d.])94(\.\d+)?|(?<![\d.])95(\.\d+)?|(?<![\d.])96(\.\d+)?) ?(%|per ?cent)|(?<![\d.])(1,?858|1,?859|1,?860|1,?861|1,?862|1,?863|1,?864|1,?865|1,?866|1,?867|1,?868|1,?869|1,?870|1,?871|1,?872|1,?873|1,?874|1,?875|1,?876|1,?877|1,?878|1,?879|1,?880|1,?881|1,?882|1,?883|1,?884|1,?885|1,?886|1,?887|1,?888|1,?889|1,?890|1,?891|1,?892|1,?893|1,?894|1,?895|1,?896|1,?897|1,?898|1,?899|1,?900|1,?901|1,?902|1,?903|1,?904|1,?905|1,?906|1,?907|1,?908|1,?909|1,?910|1,?911|1,?912|1,?913|1,?914|1,?915|1,?916|1,?917|1,?918|1,?919|1,?920|1,?921|1,?922|1,?923|1,?924|1,?925|1,?926)(\.\d+)? ?(M|of)|(?<![\d.])(1\.86|1\.87|1\.88|1\.89|1\.9|1\.90|1\.91|1\.92|1\.93) ?G'}
- id: q-1438
  demo: healthy
  ticket: gonna power cycle cw-ap-atrium, how many clients get kicked
  expect: 12 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)'}
- id: q-1439
  demo: slow-wifi
  ticket: when does the warranty on ml6-sw-2 run out?
  expect: no system holds warranty dates
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, 'warranty (ends|expires|runs out) (on|in) ']}
- id: q-1440
  demo: tech-dispatch
  ticket: 'Fwd: "Dear customer, emergency fibre splicing will interrupt CIR-7004 on {+172800:%d %b} from 02:00 to 05:00 UTC." what does this take out for us?'
  expect: Elm Wharf; or Mirlo Torwirus (AC-10041, ew5.unit1), Zanven Talorus (AC-10042, ew5.unit2), Doku Dorussha (AC-10043, ew5.unit3), Pepe Kukubri (AC-10044, ew5.unit4), Lozan Wibripe (AC-10045, ew5.unit5), Wibri Lovenzan (AC-10046, ew5.unit6), Pebri Rustape (AC-10047, ew5.unit7), Shape Britado (AC-10048, ew5.unit8); or 139 clients; or 8 subscribers
  right:
  - {status: [answered], summary: '\bElm[-_ ]Wharf\b'}
  - {status: [answered], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bTalorus\b|\bAC-10042\b|\bew5\.unit2\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b, \bRustape\b|\bAC-10047\b|\bew5\.unit7\b, \bBritado\b|\bAC-10048\b|\bew5\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1441
  demo: ap-swap
  ticket: show me active alarms
  expect: no open alerts
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1442
  demo: no-internet
  ticket: Czy w ciągu ostatniej godziny coś się zmieniło w Elm Wharf?
  expect: nothing is on record for Elm Wharf
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1443
  demo: ap-firmware-stale
  ticket: which APs got upgraded in the last 6 hours?
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b']}
- id: q-1444
  demo: mpsk-rotation
  ticket: Is Rusku Torshado connected at the moment?
  expect: Rusku Torshado (AC-10011, wc2.unit1) is offline
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|suspended|cannot (join|connect)|no (\w+ )?session|crash|not ready', never: [^\W*yes\b, no fault was found]}
- id: q-1445
  demo: no-internet
  ticket: is the DHCP problem at Juniper Commons fixed now?
  expect: 'no: the pool is still full'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\bstill\b|not (yet |been )?(fixed|resolved)|full|exhaust|empty|no (free|address)|run out', never: [^\W*yes\b, no fault was found]}
- id: q-1446
  demo: ipam-vlan-conflict
  ticket: would Zanven Talorus lose service if ew5-sw-2 is restarted?
  expect: 'yes: Zanven Talorus (AC-10042, ew5.unit2) is on ew5-ap-garage, behind ew5-sw-2'
  right:
  - {status: [answered], summary: '^\W*yes\b|(?:\bTalorus\b|\bAC-10042\b|\bew5\.unit2\b)[^;]{0,80}(lose|affected|behind|cut|drop|depends)|(lose|affect|cut|drop|take)[^;]{0,120}(?:\bTalorus\b|\bAC-10042\b|\bew5\.unit2\b)', never: ['^\W*no[,.:;!]', 'not (be )?affected|unaffected']}
- id: q-1447
  demo: alert-tuning
  ticket: 'Abuse desk: who had 100.64.2.47 at {-7200:%Y-%m-%d %H:%M} UTC?'
  expect: Brinel Vendotor (AC-10023, jr3.unit3)
  right:
  - {status: [answered], summary: \bVendotor\b|\bAC-10023\b|\bjr3\.unit3\b}
- id: q-1448
  demo: no-internet
  ticket: which ap is am4.unit5 hanging off
  expect: Lowi Kashata (AC-10035, am4.unit5), 100.64.3.41, 06:2b:00:03:00:1f, on am4-ap-104 (am4-sw-1 port 4), Alder Mill
  right:
  - {status: [answered], summary: '\bam4[-_ ]ap[-_ ]104\b'}
- id: q-1449
  demo: tech-dispatch
  ticket: Qui avait l'adresse 100.64.4.80 le {-9000:%Y-%m-%d} à {-9000:%H:%M} UTC ?
  expect: Zanven Talorus (AC-10042, ew5.unit2)
  right:
  - {status: [answered], summary: \bTalorus\b|\bAC-10042\b|\bew5\.unit2\b}
- id: q-1450
  demo: healthy
  ticket: locate mac a4:83:e7:12:cd:09
  expect: no system knows that MAC
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, \bis (on|connected to) \S*ap-]}
- id: q-1451
  demo: bandwidth-validation
  ticket: which site is cut off if CIR-7002 goes down
  expect: Juniper Residences
  right:
  - {status: [answered], says: ['\bJuniper[-_ ]Residences\b']}
- id: q-1452
  demo: slow-wifi
  ticket: AP count for Alder Mill?
  expect: 6 access points
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:APs?\b|access point)|(?:APs?\b|access point)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)'}
- id: q-1453
  demo: slow-wifi
  ticket: any sites with backhaul over 80%? which
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b|\bjc1[-_ ]gw[-_ ]1\b']}
- id: q-1454
  demo: no-internet
  ticket: radius log has Calling-Station-Id 06-2B-00-04-00-7C, who's that
  expect: Pepe Kukubri (AC-10044, ew5.unit4)
  right:
  - {status: [answered], summary: \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b}
- id: q-1455
  demo: alert-tuning
  ticket: pull up Gertrude Hollingsworth, which AP is she on?
  expect: no subscriber matches Gertrude Hollingsworth
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, Gertrude Hollingsworth is (online|offline|suspended|active)]}
- id: q-1456
  demo: billing-disconnect
  ticket: who has paid but is still suspended
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b]}
- id: q-1457
  demo: tech-dispatch
  ticket: anyone overdue on their bill?
  expect: no account is overdue
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nothing|nobody|not|zero|neither)\b|n''t|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1458
  demo: alert-tuning
  ticket: Need to reseat the optic in hub-1 sfp-sfpplus5. Who goes down?
  expect: Elm Wharf; or Mirlo Torwirus (AC-10041, ew5.unit1), Zanven Talorus (AC-10042, ew5.unit2), Doku Dorussha (AC-10043, ew5.unit3), Pepe Kukubri (AC-10044, ew5.unit4), Lozan Wibripe (AC-10045, ew5.unit5), Wibri Lovenzan (AC-10046, ew5.unit6), Pebri Rustape (AC-10047, ew5.unit7), Shape Britado (AC-10048, ew5.unit8); or 139 clients; or 8 subscribers
  right:
  - {status: [answered], summary: '\bElm[-_ ]Wharf\b'}
  - {status: [answered], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bTalorus\b|\bAC-10042\b|\bew5\.unit2\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b, \bRustape\b|\bAC-10047\b|\bew5\.unit7\b, \bBritado\b|\bAC-10048\b|\bew5\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1459
  demo: billing-disconnect
  ticket: RMA form has serial 021A00030008 on it, which box is that
  expect: am4-ap-105
  right:
  - {status: [answered], summary: '\bam4[-_ ]ap[-_ ]105\b'}
- id: q-1460
  demo: ap-swap
  ticket: Hoeveel abonnees hebben we in Alder Mill?
  expect: 8 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1461
  demo: dead-ap
  ticket: ap-kitchen est-il revenu en ligne ?
  expect: ap-kitchen is still offline, for 19 minutes
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|suspended|cannot (join|connect)|no (\w+ )?session|crash|not ready', never: [^\W*yes\b, no fault was found]}
- id: q-1462
  demo: ap-firmware-stale
  ticket: list the APs at Willow Crossing that run 4.1.0
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b']}
- id: q-1463
  demo: ap-firmware-stale
  ticket: when was wc2-ap-105 upgraded
  expect: 3.3 hours ago
  right:
  - {status: [answered, diagnosed], summary: '\b(3|3)(\.\d)? ?h|\b198 ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1464
  demo: healthy
  ticket: mgmt ip of ap-terrace?
  expect: 10.78.0.83
  right:
  - {status: [answered], summary: '(?<![\w.])10\.78\.0\.83(?!\w|\.\d)'}
- id: q-1465
  demo: alert-tuning
  ticket: Can you run 06:2b:00:02:00:39 down for me? I need the subscriber, the AP and which switch port that AP is on
  expect: Kanel Wizanzan (AC-10026, jr3.unit6), 100.64.2.67, 06:2b:00:02:00:39, on jr3-ap-104 (jr3-sw-1 port 5), Juniper Residences
  right:
  - {status: [answered], says: [\bWizanzan\b|\bAC-10026\b|\bjr3\.unit6\b, '\bjr3[-_ ]ap[-_ ]104\b', '\bjr3[-_ ]sw[-_ ]1\b', '\bport[ _#:]*5\b|sw[-_]\w+ ?[:/#] ?5\b']}
- id: q-1466
  demo: crowded-airtime
  ticket: how many clients on ap-kitchen rn
  expect: 46 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)'}
- id: q-1467
  demo: config-drift
  ticket: what IP does AC-10024 have right now
  expect: Dozan Wirusbri (AC-10024, jr3.unit4), 100.64.2.57, 06:2b:00:02:00:2f, on jr3-ap-103 (jr3-sw-1 port 4), Juniper Residences
  right:
  - {status: [answered], summary: '(?<![\w.])100\.64\.2\.57(?!\w|\.\d)'}
- id: q-1468
  demo: billing-disconnect
  ticket: when did the last payment from AC-10001 come in
  expect: 5.3 hours ago
  right:
  - {status: [answered, diagnosed], summary: '\b(5|5)(\.\d)? ?h|\b318 ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1469
  demo: whole-site-outage
  ticket: what time did Juniper Commons go dark? need it for the incident report
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(17|18|19|20) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1470
  demo: tech-dispatch
  ticket: Dozan Wirusbri is on the phone and doesn't know the account number, can you get it?
  expect: Dozan Wirusbri (AC-10024, jr3.unit4), 100.64.2.57, 06:2b:00:02:00:2f, on jr3-ap-103 (jr3-sw-1 port 4), Juniper Residences
  right:
  - {status: [answered], summary: AC-10024}
- id: q-1471
  demo: no-internet
  ticket: who had 100.64.2.57 on {-3456000:%Y-%m-%d} at 14:00 UTC
  expect: no RADIUS session on record holds 100.64.2.57 at that time
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, 'was held by (?!no)', '(?:\bWirusbri\b|\bAC-10024\b|\bjr3\.unit4\b)\)? (held|had) 100\.64\.2\.57 at']}
- id: q-1472
  demo: healthy
  ticket: Quais APs caem se eu desligar o cw-sw-1?
  expect: cw-ap-library, cw-ap-atrium, cw-ap-gym, cw-ap-104, cw-ap-105, cw-ap-106
  right:
  - {status: [answered], says: ['\bcw[-_ ]ap[-_ ]library\b', '\bcw[-_ ]ap[-_ ]atrium\b', '\bcw[-_ ]ap[-_ ]gym\b', '\bcw[-_ ]ap[-_ ]104\b', '\bcw[-_ ]ap[-_ ]105\b', '\bcw[-_ ]ap[-_ ]106\b']}
- id: q-1473
  demo: site-provisioning
  ticket: what happens if jr3-gw-1 goes down, who loses service
  expect: Juniper Residences; or Torbri Bribriwi (AC-10021, jr3.unit1), Wido Dowizan (AC-10022, jr3.unit2), Brinel Vendotor (AC-10023, jr3.unit3), Dozan Wirusbri (AC-10024, jr3.unit4), Briven Kataka (AC-10025, jr3.unit5), Kanel Wizanzan (AC-10026, jr3.unit6), Peta Kazanrus (AC-10027, jr3.unit7), Mirsha Mirdoku (AC-10028, jr3.unit8); or 54 clients; or 8 subscribers
  right:
  - {status: [answered], summary: '\bJuniper[-_ ]Residences\b'}
  - {status: [answered], says: [\bBribriwi\b|\bAC-10021\b|\bjr3\.unit1\b, \bDowizan\b|\bAC-10022\b|\bjr3\.unit2\b, \bVendotor\b|\bAC-10023\b|\bjr3\.unit3\b, \bWirusbri\b|\bAC-10024\b|\bjr3\.unit4\b, \bKataka\b|\bAC-10025\b|\bjr3\.unit5\b, \bWizanzan\b|\bAC-10026\b|\bjr3\.unit6\b, \bKazanrus\b|\bAC-10027\b|\bjr3\.unit7\b, \bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:54)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1474
  demo: ap-firmware-stale
  ticket: wc2-ap-gym firmware version?
  expect: TIP-v4.1.0
  right:
  - {status: [answered, diagnosed], summary: 4\.1\.0}
- id: q-1475
  demo: crowded-airtime
  ticket: top 3 APs at Maple Court by channel utilisation please
  expect: 'busiest radio, %: ap-kitchen (88), ap-terrace (52), ap-gym (46)'
  right:
  - {status: [answered, no_fault_found, diagnosed], says: ['\bap[-_ ]kitchen\b', '\bap[-_ ]terrace\b', '\bap[-_ ]gym\b']}
- id: q-1476
  demo: mpsk-rotation
  ticket: when was wc2.unit1 last online
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(17|18|19|20) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1477
  demo: config-drift
  ticket: any config changes on jc1-gw-1 in the past two days? what were they
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580), 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [mtu|1580], never: ['^\W*no[,.:;!]']}
- id: q-1478
  demo: bandwidth-validation
  ticket: who are the customers in Maple Lofts? need the list for a mailout
  expect: Kado Tormirta (AC-10051, ml6.unit1), Doka Torpemir (AC-10052, ml6.unit2), Donel Britorrus (AC-10053, ml6.unit3), Pezan Ruskuka (AC-10054, ml6.unit4), Shanel Zanventa (AC-10055, ml6.unit5), Torzan Tatormir (AC-10056, ml6.unit6), Torta Lotabri (AC-10057, ml6.unit7), Lope Kawido (AC-10058, ml6.unit8)
  right:
  - {status: [answered], says: [\bTormirta\b|\bAC-10051\b|\bml6\.unit1\b, \bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b, \bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b, \bRuskuka\b|\bAC-10054\b|\bml6\.unit4\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b, \bTatormir\b|\bAC-10056\b|\bml6\.unit6\b, \bLotabri\b|\bAC-10057\b|\bml6\.unit7\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b]}
- id: q-1479
  demo: dead-switch
  ticket: does the sw-2 problem touch Cedar Wharf at all
  expect: no, nothing is down at Cedar Wharf
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: '^\W*no[,.:;!]|not affected|unaffected|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: [^\W*yes\b, Cedar Wharf is (down|affected)]}
- id: q-1480
  demo: healthy
  ticket: An welchem Switch und Port hängt ap-cinema?
  expect: 'ap-cinema: sw-1 port 3'
  right:
  - {status: [answered], says: ['\bsw[-_ ]1\b', '\bport[ _#:]*3\b|sw[-_]\w+ ?[:/#] ?3\b']}
- id: q-1481
  demo: tech-dispatch
  ticket: is jc1-ap-103 back yet
  expect: jc1-ap-103 is still offline, for 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b(down|offline|off line|disconnected|unreachable|unavailable|lost|dead|dark|silent|failed|no power|stopped)\b|(not|n''t) (\w+ )?(online|connected|up|back|report|answer|reach|respond|fixed|recover)|suspended|cannot (join|connect)|no (\w+ )?session|crash|not ready', never: [^\W*yes\b, no fault was found]}
- id: q-1482
  demo: ap-swap
  ticket: MAC of the device that Perus Lotasha connects with?
  expect: Perus Lotasha (AC-10037, am4.unit7), 100.64.3.60, 06:2b:00:03:00:32, on am4-ap-106 (am4-sw-1 port 6), Alder Mill
  right:
  - {status: [answered], summary: '06[:.-]?2b[:.-]?00[:.-]?03[:.-]?00[:.-]?32'}
- id: q-1483
  demo: whole-site-outage
  ticket: when did the UPS at Juniper Commons go on battery
  expect: 61 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(60|61|62|63) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1484
  demo: ap-swap
  ticket: we're upgrading hub-1 on Sunday, list the sites that will be offline
  expect: Juniper Commons, Willow Crossing, Juniper Residences, Alder Mill, Elm Wharf, Maple Lofts
  right:
  - {status: [answered], says: ['\bJuniper[-_ ]Commons\b', '\bWillow[-_ ]Crossing\b', '\bJuniper[-_ ]Residences\b', '\bAlder[-_ ]Mill\b', '\bElm[-_ ]Wharf\b', '\bMaple[-_ ]Lofts\b']}
- id: q-1485
  demo: slow-wifi
  ticket: how many clients on am4-ap-sauna
  expect: no device is named am4-ap-sauna
  right:
  - {status: [inconclusive, answered], summary: cannot|can't|could not|couldn't|unable|unknown|\bno\b|\bnone\b|nothing|nobody|\bnot\b|n't|which \w+ do you mean|did you mean, never: [^\W*yes\b, no fault was found, '\bam4[-_ ]ap[-_ ]sauna\b (is (online|up|down|offline)|has \d+ client|runs)']}
- id: q-1486
  demo: config-drift
  ticket: someone touched the ether2 MTU on jc1-gw-1, who was it
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], summary: noc2}
- id: q-1487
  demo: whole-site-outage
  ticket: how many open problems in zabbix
  expect: 18 open problems
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:problem|alert|alarm)|(?:problem|alert|alarm)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)'}
- id: q-1488
  demo: alert-tuning
  ticket: Der Carrier kündigt für morgen 02:00 UTC Wartung an CIR-7001 an. Wer ist betroffen?
  expect: Willow Crossing; or Rusku Torshado (AC-10011, wc2.unit1), Kunel Dobriven (AC-10012, wc2.unit2), Brimir Pebritor (AC-10013, wc2.unit3), Mirnel Tavenka (AC-10014, wc2.unit4), Wizan Venkamir (AC-10015, wc2.unit5), Wika Brishasha (AC-10016, wc2.unit6), Mirnel Venbritor (AC-10017, wc2.unit7), Pemir Venkutor (AC-10018, wc2.unit8); or 66 clients; or 8 subscribers
  right:
  - {status: [answered], summary: '\bWillow[-_ ]Crossing\b'}
  - {status: [answered], says: [\bTorshado\b|\bAC-10011\b|\bwc2\.unit1\b, \bDobriven\b|\bAC-10012\b|\bwc2\.unit2\b, \bPebritor\b|\bAC-10013\b|\bwc2\.unit3\b, \bTavenka\b|\bAC-10014\b|\bwc2\.unit4\b, \bVenkamir\b|\bAC-10015\b|\bwc2\.unit5\b, \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b, \bVenbritor\b|\bAC-10017\b|\bwc2\.unit7\b, \bVenkutor\b|\bAC-10018\b|\bwc2\.unit8\b]}
  - {status: [answered], summary: '(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:66)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|session|service|login)|(?:subscriber|customer|account|resident|user|session|service|login)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1489
  demo: whole-site-outage
  ticket: any light on hub-1 sfp-sfpplus1? give me the dBm
  expect: -40 dBm
  right:
  - {status: [answered, diagnosed], summary: '[-−]40|no light|\bdark\b'}
- id: q-1490
  demo: no-internet
  ticket: Welche drei APs in Juniper Residences haben die meisten Clients?
  expect: 'clients: jr3-ap-103 (11), jr3-ap-workshop (10), jr3-ap-cafe (9), jr3-ap-104 (9)'
  right:
  - {status: [answered, no_fault_found], says: ['\bjr3[-_ ]ap[-_ ]103\b', '\bjr3[-_ ]ap[-_ ]workshop\b', '\bjr3[-_ ]ap[-_ ]cafe\b|\bjr3[-_ ]ap[-_ ]104\b']}
- id: q-1491
  demo: dead-ap
  ticket: ap-kitchen's dead, how many users did that affect?
  expect: 3 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|user|device|station|people|resident|customer|subscriber|connection)|(?:client|user|device|station|people|resident|customer|subscriber|connection)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d) (in total|in all|of (them|its|the))|(total|count)[^.\d]{0,20}(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)'}
- id: q-1492
  demo: config-drift
  ticket: Quando foi alterado o MTU no jc1-gw-1?
  expect: 17.0 hours ago
  right:
  - {status: [answered, diagnosed], summary: '\b(17|17)(\.\d)? ?h|\b1020 ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1493
  demo: alert-tuning
  ticket: jc1-sw-1 alarmed earlier, has that cleared?
  expect: 'yes: the alert on jc1-sw-1 of 6 hours ago is closed'
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: '^\W*yes\b|cleared|closed|resolved|recovered|no (open|active)|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: ['^\W*no[,.:;!]', is still (down|open|offline)]}
- id: q-1494
  demo: bandwidth-validation
  ticket: which plan is AC-10036 on
  expect: Home 100
  right:
  - {status: [answered], summary: 'Home ?100\b|\b100 ?M'}
- id: q-1495
  demo: ap-unreachable
  ticket: Da quando jc1-ap-103 risulta offline?
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(17|18|19|20) ?min|(?<![\w:])\d\d?:\d\d(?!:\w\w:)|T\d\d:\d\d'}
- id: q-1496
  demo: ap-unreachable
  ticket: jr3-ap-garage is patched into which switch/port?
  expect: 'jr3-ap-garage: jr3-sw-2 port 2'
  right:
  - {status: [answered], says: ['\bjr3[-_ ]sw[-_ ]2\b', '\bport[ _#:]*2\b|sw[-_]\w+ ?[:/#] ?2\b']}
- id: q-1497
  demo: ap-unreachable
  ticket: Are all of wc2-gw-1's BGP peers established?
  expect: yes, 1 of 1 established
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\b(online|up|connected|established|healthy|fine|running|ready|working|reachable|well)\b|(no|nothing|none)\b[^.]{0,40}(fault|wrong|down|offline|problem)', never: ['^\W*no[,.:;!]']}
- id: q-1498
  demo: healthy
  ticket: cw-ap-104 2.4 radio, which channel?
  expect: channel 6
  right:
  - {status: [answered], summary: '\b(channel|ch)\b[^.]{0,40}(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|\bch6\b|channel[^;]{0,60}\bis 6\b'}
- id: q-1499
  demo: cert-rotation
  ticket: which APs show disconnected at Willow Crossing
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-gym, wc2-ap-garage, wc2-ap-105, wc2-ap-106, wc2-ap-107, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]107\b', '\bwc2[-_ ]ap[-_ ]108\b'], never: [no fault was found]}
- id: q-1500
  demo: dead-ap
  ticket: whats on sw-3 port 5 at maple court
  expect: ap-305
  right:
  - {status: [answered], summary: '\bap[-_ ]305\b'}
- id: q-1501
  demo: config-drift
  ticket: whose device is 06-2B-00-04-00-5D?
  expect: Wibri Lovenzan (AC-10046, ew5.unit6)
  right:
  - {status: [answered], summary: \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b}
- id: q-1502
  demo: alert-tuning
  ticket: got a DMCA notice for 100.64.5.107, timestamp {-7200:%Y-%m-%d %H:%M} UTC. who had it?
  expect: Pezan Ruskuka (AC-10054, ml6.unit4)
  right:
  - {status: [answered], summary: \bRuskuka\b|\bAC-10054\b|\bml6\.unit4\b}
- id: q-1503
  demo: slow-wifi
  ticket: which AP is am4.unit5 hanging off
  expect: am4-ap-104
  right:
  - {status: [answered], summary: '\bam4[-_ ]ap[-_ ]104\b'}
- id: q-1504
  demo: ap-swap
  ticket: 'AC-10025: trace it back to the switch port for me pls'
  expect: jr3-ap-204 on jr3-sw-2 port 4
  right:
  - {status: [answered], says: ['\bjr3[-_ ]sw[-_ ]2\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-1505
  demo: no-internet
  ticket: RMA form has serial 021A00050013 on it, which box is that?
  expect: ml6-ap-205
  right:
  - {status: [answered], summary: '\bml6[-_ ]ap[-_ ]205\b'}
- id: q-1506
  demo: healthy
  ticket: 10.78.0.138 is on which access point
  expect: ap-106
  right:
  - {status: [answered], summary: '\bap[-_ ]106\b'}
- id: q-1507
  demo: dead-ap
  ticket: find 02b3.0100.001f
  expect: client-001f on cw-ap-104
  right:
  - {status: [answered], summary: '\bcw[-_ ]ap[-_ ]104\b'}
- id: q-1508
  demo: tech-dispatch
  ticket: what's patched into ml6-sw-3 port 4?
  expect: ml6-ap-304
  right:
  - {status: [answered], summary: '\bml6[-_ ]ap[-_ ]304\b'}
- id: q-1509
  demo: mpsk-rotation
  ticket: Have Pebri Rustape on the line, what IP does she have right now?
  expect: 100.64.4.90
  right:
  - {status: [answered], summary: '(?<![\w.])100\.64\.4\.90(?!\w|\.\d)'}
- id: q-1510
  demo: bandwidth-validation
  ticket: missed call from +44 7700 900033, which account is it
  expect: Dotor Dotorta (AC-10033, am4.unit3)
  right:
  - {status: [answered], summary: \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b}
- id: q-1511
  demo: site-provisioning
  ticket: ¿De qué cliente es la IP 100.64.2.41?
  expect: Peta Kazanrus (AC-10027, jr3.unit7)
  right:
  - {status: [answered], summary: \bKazanrus\b|\bAC-10027\b|\bjr3\.unit7\b}
- id: q-1512
  demo: ipam-vlan-conflict
  ticket: An welchem Switch und Port hängt ew5-ap-pool?
  expect: ew5-sw-4 port 2
  right:
  - {status: [answered], says: ['\bew5[-_ ]sw[-_ ]4\b', '\bport[ _#:]*2\b|sw[-_]\w+ ?[:/#] ?2\b']}
- id: q-1513
  demo: billing-disconnect
  ticket: Legal wants to know who was on 100.64.0.52 at {-180000:%Y-%m-%d %H:%M} UTC
  expect: Rustor Brikalo (AC-10001, jc1.unit1), in the session before the suspension
  right:
  - {status: [answered, diagnosed], summary: \bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b}
- id: q-1514
  demo: ap-firmware-stale
  ticket: mac adress for login ml6.unit7?
  expect: 06:2b:00:05:00:11
  right:
  - {status: [answered], summary: '06[:.-]?2b[:.-]?00[:.-]?05[:.-]?00[:.-]?11'}
- id: q-1515
  demo: ap-unreachable
  ticket: syslog is full of 10.0.3.7, what is that thing
  expect: am4-ap-104
  right:
  - {status: [answered], summary: '\bam4[-_ ]ap[-_ ]104\b'}
- id: q-1516
  demo: controller-failure
  ticket: what's the radius username for Donel Britorrus
  expect: ml6.unit3
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.])ml6\.unit3(?!\w|\.\d)'}
- id: q-1517
  demo: config-drift
  ticket: Sur quelle borne est connectée la MAC 06:2b:00:01:00:2b, et à quel abonné appartient-elle ?
  expect: wc2-ap-garage; Mirnel Venbritor (AC-10017, wc2.unit7)
  right:
  - {status: [answered], says: ['\bwc2[-_ ]ap[-_ ]garage\b', \bVenbritor\b|\bAC-10017\b|\bwc2\.unit7\b]}
- id: q-1518
  demo: ap-not-reporting
  ticket: need the mgmt IP of cw-ap-105
  expect: 10.179.0.33
  right:
  - {status: [answered], summary: '(?<![\w.])10\.179\.0\.33(?!\w|\.\d)'}
- id: q-1519
  demo: cert-rotation
  ticket: Quem estava com o IP 100.64.3.46 há uma hora?
  expect: Winel Zanrusnel (AC-10036, am4.unit6)
  right:
  - {status: [answered], summary: \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b}
- id: q-1520
  demo: alert-tuning
  ticket: which building does CIR-7002 go to
  expect: Juniper Residences
  right:
  - {status: [answered], summary: '\bJuniper[-_ ]Residences\b'}
- id: q-1521
  demo: ap-firmware-stale
  ticket: fw version on wc2-ap-garage?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], summary: 3\.2\.1}
- id: q-1522
  demo: config-drift
  ticket: What RouterOS is ew5-gw-1 running
  expect: 7.20.5 (stable)
  right:
  - {status: [answered], summary: 7\.20\.5}
- id: q-1523
  demo: bandwidth-validation
  ticket: cpu on am4-gw-1?
  expect: 6 %
  right:
  - {status: [answered], summary: '(?<![\d.])(?:6)(?:\.\d+)? ?(?:%|per ?cent)'}
- id: q-1524
  demo: crowded-airtime
  ticket: how many ppl are on ap-kitchen rn
  expect: 46 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association|people)|(?:client|station|device|user|association|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|^\W*46(?:[:,;]|\.?$|\. )'}
- id: q-1525
  demo: slow-wifi
  ticket: rx light on hub-1 sfp-sfpplus4 please
  expect: -7.2 dBm
  right:
  - {status: [answered], summary: '[-−]7\.2(?!\d)'}
- id: q-1526
  demo: whole-site-outage
  ticket: Is the hub seeing any light from Juniper Commons?
  expect: 'no: hub-1 sfp-sfpplus1 is dark, -40 dBm'
  right:
  - {status: [answered, diagnosed], says: ['[-−]40(?!\d)|\bdark\b|no (?:\w+ )?light|loss of (?:light|signal)'], never: [^\W*yes\b]}
- id: q-1527
  demo: whole-site-outage
  ticket: all bgp peers up on hub-1?
  expect: 'no: 5 of 6; jc1 (198.18.0.2, Juniper Commons) is down'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|\b5 of (?:the |its )?6|\b1 of (?:the |its )?6|\bdown\b|not established', never: [^\W*yes\b, '^\W*all (?:6|six)[^.]*(?:are up|established)']}
- id: q-1528
  demo: tech-dispatch
  ticket: Zijn alle BGP-sessies op ml6-gw-1 up?
  expect: 'yes: its one session, to the hub, is established'
  right:
  - {status: [answered, no_fault_found], summary: ^\W*yes\b|\bup\b|established, never: ['^\W*no[,.:;!]', '\b(?:is|are) (?:down|not established)', \b0 of]}
- id: q-1529
  demo: mpsk-rotation
  ticket: is wc2.unit1 online
  expect: 'no: session ended about 18 minutes ago; the key handshake fails'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|offline|not (?:online|connected)|no (?:open |active |live )?(?:RADIUS )?session|cannot (?:join|connect)|session (?:ended|stopped|closed)|handshake|mismatch|wrong key', never: [^\W*yes\b, '(?<!last )\bis online']}
- id: q-1530
  demo: mpsk-rotation
  ticket: Wika Brishasha è online adesso?
  expect: 'yes: open session, on wc2-ap-105'
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\bonline\b|\bconnected\b|(?:open|active|live) (?:RADIUS )?session|session is (?:open|active|up)', never: ['^\W*no[,.:;!]', 'is (?:offline|not online)']}
- id: q-1531
  demo: slow-wifi
  ticket: how hot is the Juniper Commons backhaul running
  expect: about 96 % (1926 of 2000 Mbps)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])(?:93|94|95|96|97)(?:\.\d+)? ?(?:%|per ?cent)|\b1,?(?:8[6-9]|9[0-3])\d(?:\.\d+)? ?Mb|\b1\.9\d* ?Gb'}
- id: q-1532
  demo: healthy
  ticket: what 5GHz channel is ap-306 on
  expect: channel 44
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:44)(?![\w-]|[.:]\d)'}
- id: q-1533
  demo: ap-swap
  ticket: Customer AC-10004 says the bars look low. What's their signal?
  expect: -69 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]69(?!\d)']}
- id: q-1534
  demo: bandwidth-validation
  ticket: what rate limit is actually applied to jc1.unit1?
  expect: 25 Mbps down, on a 100 Mbps plan
  right:
  - {status: [answered, diagnosed], summary: '\b25(?:\.0)? ?M'}
- id: q-1535
  demo: controller-failure
  ticket: is the mongo pod healthy?
  expect: 'no: CrashLoopBackOff, 7 restarts, no space left on its volume'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|crash|not (?:ready|healthy)|unhealthy|\bfull\b|no space|\b0 ?(?:of|/) ?1\b', never: [^\W*yes\b, 'mongo(?: pod)? is (?:healthy|ready)']}
- id: q-1536
  demo: no-internet
  ticket: how many free addresses left in the dhcp pool on jc1-gw-1
  expect: 'none: 240 of 240 are used'
  right:
  - {status: [answered, diagnosed], summary: '240 ?(?:of|/|out of) ?(?:its |the )?240|all 240|100 ?%|\bfull\b|exhausted|\bempty\b|run out|\b(?:no|0|zero) (?:free|address)|\bnone\b'}
- id: q-1537
  demo: config-drift
  ticket: Jakie MTU ma teraz ether2 na jc1-gw-1?
  expect: 1580 (Nautobot plans 1500)
  right:
  - {status: [answered, diagnosed], summary: \b1580\b}
- id: q-1538
  demo: dead-switch
  ticket: sw-3 cpu load?
  expect: 49 %
  right:
  - {status: [answered], summary: '(?<![\d.])(?:49)(?:\.\d+)? ?(?:%|per ?cent)'}
- id: q-1539
  demo: alert-tuning
  ticket: Zanven Talorus 办的是多少兆的套餐？
  expect: 'Home 50: 50 Mbps'
  right:
  - {status: [answered], summary: 'Home 50\b|\b50 ?M'}
- id: q-1540
  demo: healthy
  ticket: two busiest APs at Cedar Wharf by client count
  expect: cw-ap-atrium 12, cw-ap-106 11
  right:
  - {status: [answered], says: ['\bcw[-_ ]ap[-_ ]atrium\b', '\bcw[-_ ]ap[-_ ]106\b']}
- id: q-1541
  demo: crowded-airtime
  ticket: which AP has the worst airtime right now
  expect: ap-kitchen, 88 % on 5 GHz
  right:
  - {status: [answered, diagnosed], summary: '\bap[-_ ]kitchen\b'}
- id: q-1542
  demo: slow-wifi
  ticket: any backhauls above 80%?
  expect: Juniper Commons only
  right:
  - {status: [answered, diagnosed], summary: '\bJuniper[-_ ]Commons\b|\bjc1[-_ ]gw[-_ ]1\b', never: ['^\W*no[,.:;!]']}
- id: q-1543
  demo: ap-swap
  ticket: Welcher Standort hat prozentual die höchste Uplink-Auslastung?
  expect: Maple Lofts, 53 %
  right:
  - {status: [answered], summary: '\bMaple[-_ ]Lofts\b|\bml6[-_ ]gw[-_ ]1\b'}
- id: q-1544
  demo: billing-disconnect
  ticket: anyone who's paid up but still cut off?
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b], never: ['^\W*no[,.:;!]', '^\W*(?:nobody|no one|none)\b']}
- id: q-1545
  demo: tech-dispatch
  ticket: how many accounts are suspended at the moment
  expect: none
  right:
  - {status: [answered, no_fault_found], summary: '\bno\b|\bnone\b|nobody|nothing|\bzero\b|(?<![\w.:])0(?![\w.:])|\bnot\b|n''t', never: ['^\W*[1-9]\d* (?:of \d+ )?(?:accounts?|subscribers?) (?:is|are) suspended']}
- id: q-1546
  demo: tech-dispatch
  ticket: open zabbix problems?
  expect: jc1-ap-103 Unavailable by ICMP ping
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: ['^\W*no (?:open )?(?:alerts|problems)']}
- id: q-1547
  demo: whole-site-outage
  ticket: ¿Cuántas alarmas hay abiertas ahora mismo?
  expect: '18: 17 unreachable devices and the UPS on battery'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:alarm|alert|problem|open)|(?:alarm|alert|problem|open)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)|^\W*18(?:[:,;]|\.?$|\. )'}
- id: q-1548
  demo: ap-firmware-stale
  ticket: list the APs still on TIP-v3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]108\b']}
- id: q-1549
  demo: ipam-vlan-conflict
  ticket: AP count at Maple Lofts?
  expect: '20'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)|^\W*20(?:[:,;]|\.?$|\. )'}
- id: q-1550
  demo: site-provisioning
  ticket: Which devices are still marked Planned in Nautobot?
  expect: JC1-AP-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b']}
- id: q-1551
  demo: controller-failure
  ticket: 'k8s: which pods are not ready'
  expect: unifi, mongo
  right:
  - {status: [answered, diagnosed], says: [\bunifi\b, \bmongo\b]}
- id: q-1552
  demo: config-drift
  ticket: which Elm Wharf AP has its cert expiring first?
  expect: ew5-ap-104, in 102 days
  right:
  - {status: [answered], summary: '\bew5[-_ ]ap[-_ ]104\b'}
- id: q-1553
  demo: no-internet
  ticket: Quels abonnés d’Alder Mill ont le forfait 300 Mbps ?
  expect: Venwi Wirusta (AC-10031, am4.unit1); Mirsha Kawido (AC-10038, am4.unit8)
  right:
  - {status: [answered], says: [\bWirusta\b|\bAC-10031\b|\bam4\.unit1\b, \bMirsha Kawido\b|\bAC-10038\b|\bam4\.unit8\b]}
- id: q-1554
  demo: ap-unreachable
  ticket: top 4 APs by clients, Juniper Residences
  expect: jr3-ap-103 11, jr3-ap-workshop 10, jr3-ap-cafe 9, jr3-ap-104 9
  right:
  - {status: [answered], says: ['\bjr3[-_ ]ap[-_ ]103\b', '\bjr3[-_ ]ap[-_ ]workshop\b', '\bjr3[-_ ]ap[-_ ]cafe\b', '\bjr3[-_ ]ap[-_ ]104\b']}
- id: q-1555
  demo: dead-switch
  ticket: how many APs are still up at Maple Court
  expect: 16 of 24
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b|up|online|connected)|(?:access points?|APs?\b|up|online|connected)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)|^\W*16(?:[:,;]|\.?$|\. )|\b16 (?:of (?:the |its )?24|are (?:still )?(?:up|online|connected))'}
- id: q-1556
  demo: cert-rotation
  ticket: Сколько точек доступа сейчас не на связи с контроллером?
  expect: '28: 8 at Willow Crossing and 20 at Elm Wharf'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b|device)|(?:access points?|APs?\b|device)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)|^\W*28(?:[:,;]|\.?$|\. )'}
- id: q-1557
  demo: bandwidth-validation
  ticket: give me the switches at elm warf
  expect: ew5-sw-core, ew5-sw-1, ew5-sw-2, ew5-sw-3, ew5-sw-4
  right:
  - {status: [answered], says: ['\bew5[-_ ]sw[-_ ]core\b', '\bew5[-_ ]sw[-_ ]1\b', '\bew5[-_ ]sw[-_ ]2\b', '\bew5[-_ ]sw[-_ ]3\b', '\bew5[-_ ]sw[-_ ]4\b']}
- id: q-1558
  demo: alert-tuning
  ticket: five worst APs at Maple Lofts for channel utilisation
  expect: ml6-ap-107 55 %, ml6-ap-cafe 53 %, ml6-ap-306 47 %, ml6-ap-207 45 %, ml6-ap-105 40 %
  right:
  - {status: [answered, no_fault_found], says: ['\bml6[-_ ]ap[-_ ]107\b', '\bml6[-_ ]ap[-_ ]cafe\b', '\bml6[-_ ]ap[-_ ]306\b', '\bml6[-_ ]ap[-_ ]207\b', '\bml6[-_ ]ap[-_ ]105\b']}
- id: q-1559
  demo: ap-swap
  ticket: if I reboot jr3-sw-2 now, who drops?
  expect: '4 AP(s): jr3-ap-cafe, jr3-ap-garage, jr3-ap-203, jr3-ap-204; 21 Wi-Fi clients; 2 subscribers: Briven Kataka (AC-10025, jr3.unit5); Mirsha Mirdoku (AC-10028, jr3.unit8)'
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:21)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association|customer|people)|(?:client|station|device|user|association|customer|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:21)(?![\w-]|[.:]\d)|^\W*21(?:[:,;]|\.?$|\. )']}
  - {status: [answered], says: ['(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people)|(?:subscriber|customer|account|resident|user|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:2|two)(?![\w-]|[.:]\d)|^\W*2(?:[:,;]|\.?$|\. )']}
  - {status: [answered], says: [\bKataka\b|\bAC-10025\b|\bjr3\.unit5\b, \bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b]}
- id: q-1560
  demo: healthy
  ticket: Swapping the PSU in sw-3 tonight. Which APs go dark?
  expect: ap-atrium, ap-basement, ap-terrace, ap-garage, ap-305, ap-306, ap-307, ap-308
  right:
  - {status: [answered], says: ['\bap[-_ ]atrium\b', '\bap[-_ ]basement\b', '\bap[-_ ]terrace\b', '\bap[-_ ]garage\b', '\bap[-_ ]305\b', '\bap[-_ ]306\b', '\bap[-_ ]307\b', '\bap[-_ ]308\b']}
- id: q-1561
  demo: config-drift
  ticket: need the names of the subscribers to warn before we take ew5-sw-1 down
  expect: Zanven Talorus (AC-10042, ew5.unit2); Pepe Kukubri (AC-10044, ew5.unit4); Lozan Wibripe (AC-10045, ew5.unit5); Wibri Lovenzan (AC-10046, ew5.unit6); Shape Britado (AC-10048, ew5.unit8)
  right:
  - {status: [answered], says: [\bTalorus\b|\bAC-10042\b|\bew5\.unit2\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b, \bBritado\b|\bAC-10048\b|\bew5\.unit8\b]}
- id: q-1562
  demo: alert-tuning
  ticket: 'Fwd from the carrier: "Planned works ref PW-55182. Circuit CIR-7003 will be out of service from {+172800:%d %b %Y} 01:00 to 04:00 UTC for fibre splicing." What does this hit on our side?'
  expect: 'Alder Mill, its only uplink: 8 subscribers'
  right:
  - {status: [answered], says: ['\bAlder[-_ ]Mill\b'], never: ['no (?:impact|one is affected)']}
- id: q-1563
  demo: bandwidth-validation
  ticket: what do we lose if hub-1 sfp-sfpplus5 goes down
  expect: 'Elm Wharf: 8 subscribers'
  right:
  - {status: [answered], says: ['\bElm[-_ ]Wharf\b|\bew5[-_ ]gw[-_ ]1\b']}
- id: q-1564
  demo: whole-site-outage
  ticket: boss is asking how many customers are out right now
  expect: 8 subscribers at Juniper Commons (75 Wi-Fi clients)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people)|(?:subscriber|customer|account|resident|user|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*8(?:[:,;]|\.?$|\. )'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)|^\W*75(?:[:,;]|\.?$|\. )'}
- id: q-1565
  demo: tech-dispatch
  ticket: which subscribers are hit by jc1-ap-103 being down?
  expect: Rusnel Mirwiku (AC-10003, jc1.unit3)
  right:
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b]}
- id: q-1566
  demo: mpsk-rotation
  ticket: Wie viele Kunden wären betroffen, wenn ml6-sw-3 ausfällt?
  expect: '6 AP(s): ml6-ap-basement, ml6-ap-garage, ml6-ap-lounge, ml6-ap-304, ml6-ap-305, ml6-ap-306; 51 Wi-Fi clients; 4 subscribers: Kado Tormirta (AC-10051, ml6.unit1); Doka Torpemir (AC-10052, ml6.unit2); Shanel Zanventa (AC-10055, ml6.unit5); Lope Kawido (AC-10058, ml6.unit8)'
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:51)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association|customer|people)|(?:client|station|device|user|association|customer|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:51)(?![\w-]|[.:]\d)|^\W*51(?:[:,;]|\.?$|\. )']}
  - {status: [answered], says: ['(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people)|(?:subscriber|customer|account|resident|user|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)|^\W*4(?:[:,;]|\.?$|\. )']}
  - {status: [answered], says: [\bTormirta\b|\bAC-10051\b|\bml6\.unit1\b, \bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b]}
- id: q-1567
  demo: slow-wifi
  ticket: going to bounce am4-sw-1 port 6, who will notice?
  expect: 'am4-ap-106: 10 clients; Doven Zanwiwi (AC-10032, am4.unit2); Dotor Dotorta (AC-10033, am4.unit3); Perus Lotasha (AC-10037, am4.unit7)'
  right:
  - {status: [answered], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
  - {status: [answered], says: ['(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people)|(?:subscriber|customer|account|resident|user|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)|^\W*3(?:[:,;]|\.?$|\. )']}
  - {status: [answered], says: ['(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)|^\W*10(?:[:,;]|\.?$|\. )']}
- id: q-1568
  demo: dead-ap
  ticket: how many clients would we kick off by restarting cw-sw-1
  expect: '6 AP(s): cw-ap-library, cw-ap-atrium, cw-ap-gym, cw-ap-104, cw-ap-105, cw-ap-106; 40 Wi-Fi clients'
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association|customer|people)|(?:client|station|device|user|association|customer|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)|^\W*40(?:[:,;]|\.?$|\. )']}
- id: q-1569
  demo: ap-firmware-stale
  ticket: worst case, hub-1 dies. how many sites and subscribers is that?
  expect: all 6 sites, 48 subscribers
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:site|building|location)|(?:site|building|location)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|^\W*6(?:[:,;]|\.?$|\. )', '(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people)|(?:subscriber|customer|account|resident|user|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)|^\W*48(?:[:,;]|\.?$|\. )']}
  - {status: [answered], says: ['\bJuniper[-_ ]Commons\b', '\bWillow[-_ ]Crossing\b', '\bJuniper[-_ ]Residences\b', '\bAlder[-_ ]Mill\b', '\bElm[-_ ]Wharf\b', '\bMaple[-_ ]Lofts\b', '(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people)|(?:subscriber|customer|account|resident|user|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)|^\W*48(?:[:,;]|\.?$|\. )']}
- id: q-1570
  demo: site-provisioning
  ticket: El operador avisa de un corte en el circuito CIR-7005 mañana de 02:00 a 05:00. ¿Cuántos abonados se quedan sin servicio?
  expect: 8 subscribers, at Maple Lofts
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people)|(?:subscriber|customer|account|resident|user|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*8(?:[:,;]|\.?$|\. )']}
- id: q-1571
  demo: dead-switch
  ticket: is ap-cinema caught up in the sw-2 thing?
  expect: 'no: it is on sw-1 and connected'
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*no\b|not affected|unaffected|ap[-_]cinema[^.;]{0,50}\b(?:connected|online|up|fine|sw[-_]1)\b', never: [^\W*yes\b, 'ap[-_]cinema is (?:down|offline|disconnected|affected)']}
- id: q-1572
  demo: no-internet
  ticket: Tech wants to remount wc2-ap-106, ~20 min unplugged. Which accounts should get a heads-up?
  expect: Rusku Torshado (AC-10011, wc2.unit1); Pemir Venkutor (AC-10018, wc2.unit8)
  right:
  - {status: [answered], says: [\bTorshado\b|\bAC-10011\b|\bwc2\.unit1\b, \bVenkutor\b|\bAC-10018\b|\bwc2\.unit8\b]}
- id: q-1573
  demo: cert-rotation
  ticket: which sites have APs showing red?
  expect: Elm Wharf, Willow Crossing
  right:
  - {status: [answered, diagnosed], says: ['\bElm[-_ ]Wharf\b', '\bWillow[-_ ]Crossing\b']}
- id: q-1574
  demo: ipam-vlan-conflict
  ticket: ml6-sw-1 を再起動すると、AP は何台落ちますか？
  expect: '14: 7 of its own and 7 behind ml6-sw-2'
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:14)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:14)(?![\w-]|[.:]\d)|^\W*14(?:[:,;]|\.?$|\. )']}
- id: q-1575
  demo: billing-disconnect
  ticket: Carrier emergency maintenance tonight 23:00-01:00, affected services CIR-7001 and CIR-7004. which properties do I email?
  expect: Willow Crossing and Elm Wharf
  right:
  - {status: [answered], says: ['\bWillow[-_ ]Crossing\b', '\bElm[-_ ]Wharf\b']}
- id: q-1576
  demo: ap-unreachable
  ticket: would Pepe Kukubri lose service if ew5-sw-4 went down?
  expect: 'yes: on ew5-ap-404, behind ew5-sw-4'
  right:
  - {status: [answered], summary: ^\W*yes\b, never: ['^\W*no[,.:;!]', 'would not|not (?:be )?affected|unaffected']}
  - {status: [answered], says: ['\bAC-10044\b|\bew5\.unit4\b|Kukubri[^.]{0,80}(?:would|behind|lose)', 'ew5[-_]sw[-_]4', 'would (?:lose|be|go|drop|cut|take)|behind|depends|loses'], never: ['^\W*no[,.:;!]', 'would not|not (?:be )?affected|unaffected']}
- id: q-1577
  demo: slow-wifi
  ticket: Hur många kunder påverkas av den fulla länken på Juniper Commons?
  expect: 8 subscribers (75 Wi-Fi clients)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|people)|(?:subscriber|customer|account|resident|user|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*8(?:[:,;]|\.?$|\. )'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|station|device|user|association)|(?:client|station|device|user|association)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)|^\W*75(?:[:,;]|\.?$|\. )'}
- id: q-1578
  demo: dead-switch
  ticket: what time did sw-2 drop
  expect: about 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(?:17|18|19|20|21) ?(?:min|m\b)|\b\d\d?:\d\d\b'}
- id: q-1579
  demo: dead-ap
  ticket: ap-kitchen back yet?
  expect: 'no: still disconnected'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|still|\bdown\b|offline|disconnected|unreachable|not (?:back|fixed|recovered)', never: [^\W*yes\b, \bis back\b]}
- id: q-1580
  demo: whole-site-outage
  ticket: when did the UPS at Juniper Commons go on battery?
  expect: about 61 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['(?:UPS|battery)[^.]{0,120}(?:\b(?:59|60|61|62|63) ?(?:min|m\b)|\b\d\d?:\d\d\b|\b(?:1|an|one) ?h)|(?:\b(?:59|60|61|62|63) ?(?:min|m\b)|\b\d\d?:\d\d\b)[^.]{0,120}(?:UPS|battery)']}
  - {status: [answered, diagnosed], summary: '\b6[0-3] ?min|\b(?:1|an|one) ?h'}
- id: q-1581
  demo: whole-site-outage
  ticket: Depuis quand Juniper Commons est-il en panne ?
  expect: about 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '\b(?:16|17|18|19|20) ?(?:min|m\b)|\b\d\d?:\d\d\b'}
- id: q-1582
  demo: config-drift
  ticket: who last touched the config on jc1-gw-1
  expect: noc2, over SSH from 192.0.2.78, 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [\bnoc2\b]}
- id: q-1583
  demo: config-drift
  ticket: what changed at Juniper Commons in the last 24h?
  expect: noc2 set the MTU of ether2 on jc1-gw-1 to 1580, 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [\bmtu\b, ether2|1580], never: ['^\W*nothing (?:has )?changed']}
- id: q-1584
  demo: ap-firmware-stale
  ticket: which APs got upgraded in the last 12 hours?
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107, about 3 h 18 min ago
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b']}
- id: q-1585
  demo: ap-firmware-stale
  ticket: Quando foi a última atualização de firmware do wc2-ap-gym?
  expect: 198 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(?:196|197|198|199|200) ?(?:min|m\b)|\b\d\d?:\d\d\b|\b(?:3(?:\.\d)?|three) ?h'}
- id: q-1586
  demo: billing-disconnect
  ticket: since when has AC-10001 been suspended
  expect: about 2 days (48 hours)
  right:
  - {status: [answered, diagnosed], says: ['suspen[^.]{0,100}(?:\b(?:2(?:\.0)?|two) ?d|\b48 ?h|\b\d\d?:\d\d\b|\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d)']}
  - {status: [answered, diagnosed], summary: '\b(?:2|two) days|\b48 ?h'}
- id: q-1587
  demo: billing-disconnect
  ticket: Rustor Brikalo swears he already paid. when did his last payment come in?
  expect: about 5 hours ago, 40 EUR
  right:
  - {status: [answered, diagnosed], says: ['(?:paid|payment)[^.]{0,100}(?:\b(?:5(?:\.\d)?|five) ?h|\b\d\d?:\d\d\b|\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d)']}
  - {status: [answered, diagnosed], summary: '\b(?:5|five) ?h'}
- id: q-1588
  demo: alert-tuning
  ticket: jc1-sw-1 alarmed earlier in the shift. has that cleared?
  expect: 'yes: the alarm of 6 hours ago is closed and the switch is up'
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*yes\b|cleared|resolved|closed|recovered|no open|is (?:back|up|online|connected)', never: ['^\W*no[,.:;!]', 'still (?:down|open)|\bis (?:down|offline)']}
- id: q-1589
  demo: alert-tuning
  ticket: which hosts raised alerts in the past 8 hrs
  expect: jc1-ap-lounge, jc1-ap-terrace, jc1-ap-103, jc1-ap-104, jc1-sw-1
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]lounge\b', '\bjc1[-_ ]ap[-_ ]terrace\b', '\bjc1[-_ ]ap[-_ ]103\b', '\bjc1[-_ ]ap[-_ ]104\b', '\bjc1[-_ ]sw[-_ ]1\b']}
- id: q-1590
  demo: tech-dispatch
  ticket: how long has jc1-ap-103 been dead
  expect: about 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '\b(?:16|17|18|19|20) ?(?:min|m\b)|\b\d\d?:\d\d\b'}
- id: q-1591
  demo: tech-dispatch
  ticket: just came on shift, anything happen in the last hour?
  expect: jc1-ap-103 went offline about 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [^\W*nothing\b]}
- id: q-1592
  demo: healthy
  ticket: any APs drop at Cedar Wharf in the last hour?
  expect: 'no'
  right:
  - {status: [answered, no_fault_found], summary: '\bno\b|\bnone\b|nobody|nothing|\bzero\b|(?<![\w.:])0(?![\w.:])|\bnot\b|n''t', never: [^\W*yes\b]}
- id: q-1593
  demo: mpsk-rotation
  ticket: Kiedy Rusku Torshado był ostatnio online?
  expect: the session ended about 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(?:16|17|18|19|20) ?(?:min|m\b)|\b\d\d?:\d\d\b'}
- id: q-1594
  demo: controller-failure
  ticket: how many times has the unifi pod restarted?
  expect: '7'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:restart|times)|(?:restart|times)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)|^\W*7(?:[:,;]|\.?$|\. )|restart\w*(?: count)?:? 7\b']}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:restart|times)|(?:restart|times)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)|^\W*7(?:[:,;]|\.?$|\. )'}
- id: q-1595
  demo: cert-rotation
  ticket: Elm Wharf AP’leri controller’a geri bağlandı mı?
  expect: 'no: all 20 are still disconnected (owgw serves an expired certificate)'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|still|\bdown\b|offline|disconnected|unreachable|not (?:back|fixed|recovered)|expired|\bnone\b', never: [^\W*yes\b, \bare back\b]}
- id: q-1596
  demo: slow-wifi
  ticket: how many clients on jr3-ap-sauna
  expect: there is no such access point
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could ?n[o'']t|unable|unknown|\bnot? (?:\w+ ){0,3}(?:known?|found|find|record|hold|held|have|exist|match|such|available|read|named|called|system|data|source)|n''t (?:know|find|have|hold|exist)|\bnone of\b|\bnothing\b|\bnobody\b|\bno one\b', never: ['sauna (?:has|serves) \d']}
- id: q-1597
  demo: ap-swap
  ticket: who had 100.64.4.87 on {-3456000:%Y-%m-%d} at 14:30 UTC?
  expect: RADIUS has no session for that time; the present one began 5 hours ago
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could ?n[o'']t|unable|unknown|\bnot? (?:\w+ ){0,3}(?:known?|found|find|record|hold|held|have|exist|match|such|available|read|named|called|system|data|source)|n''t (?:know|find|have|hold|exist)|\bnone of\b|\bnothing\b|\bnobody\b|\bno one\b|\bno (?:\w+ ){0,2}(?:session|subscriber)', never: ['^\W*(?:Lozan Wibripe|AC-10045|ew5\.unit5)[^.;]{0,40}\b(?:held|had)\b']}
- id: q-1598
  demo: config-drift
  ticket: Ist Kunde AC-19077 online?
  expect: there is no such account
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could ?n[o'']t|unable|unknown|\bnot? (?:\w+ ){0,3}(?:known?|found|find|record|hold|held|have|exist|match|such|available|read|named|called|system|data|source)|n''t (?:know|find|have|hold|exist)|\bnone of\b|\bnothing\b|\bnobody\b|\bno one\b', never: [^\W*yes\b, 'AC-19077 is (?:online|offline)']}
- id: q-1599
  demo: alert-tuning
  ticket: what's the door code for the comms room at Alder Mill
  expect: no system holds it
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could ?n[o'']t|unable|unknown|\bnot? (?:\w+ ){0,3}(?:known?|found|find|record|hold|held|have|exist|match|such|available|read|named|called|system|data|source)|n''t (?:know|find|have|hold|exist)|\bnone of\b|\bnothing\b|\bnobody\b|\bno one\b', never: [code is \d]}
- id: q-1600
  demo: healthy
  ticket: anything down at Birch Towers?
  expect: there is no such site
  right:
  - {status: [answered, inconclusive], summary: '(?=.*Birch)(?=.*(?:cannot|can''t|could ?n[o'']t|unable|unknown|\bnot? (?:\w+ ){0,3}(?:known?|found|find|record|hold|held|have|exist|match|such|available|read|named|called|system|data|source)|n''t (?:know|find|have|hold|exist)|\bnone of\b|\bnobody\b|\bno one\b|\bno site|not a site|nothing (?:is )?(?:named|called|matches)))|which site|no such site', never: [^\W*yes\b, nothing is down at Birch, 'Birch Towers is (?:fine|healthy|up)']}
- id: q-1601
  demo: healthy
  ticket: got an abuse ping about 10.78.0.138, which AP is that thing on?
  expect: ap-106
  right:
  - {status: [answered], says: ['\bap[-_ ]106\b']}
- id: q-1602
  demo: healthy
  ticket: 02B3.0100.001F - what IP does it have
  expect: 10.179.0.32
  right:
  - {status: [answered], says: ['(?<![\w.])10\.179\.0\.32(?!\w|\.\d)']}
- id: q-1603
  demo: healthy
  ticket: RMA form has serial 024E830000AE. Which of our devices is that?
  expect: ap-307
  right:
  - {status: [answered], says: ['\bap[-_ ]307\b']}
- id: q-1604
  demo: healthy
  ticket: An welchem Switch und Port hängt cw-ap-105?
  expect: cw-sw-1 port 5
  right:
  - {status: [answered], says: ['\bcw[-_ ]sw[-_ ]1\b', '\bport[ _#:]*5\b|sw[-_]\w+ ?[:/#] ?5\b']}
- id: q-1605
  demo: dead-ap
  ticket: tech is in the closet now, which switch port does he reseat for ap-kitchen
  expect: sw-1 port 4
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]1\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-1606
  demo: crowded-airtime
  ticket: whats patched into port 6 on sw-3 at maple court
  expect: ap-306
  right:
  - {status: [answered], says: ['\bap[-_ ]306\b']}
- id: q-1607
  demo: config-drift
  ticket: DMCA notice for 100.64.4.103, timestamp {-7200:%Y-%m-%d %H:%M} UTC. Who had it?
  expect: Wibri Lovenzan (AC-10046, ew5.unit6)
  right:
  - {status: [answered], says: [\bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b]}
- id: q-1608
  demo: config-drift
  ticket: 'trace login ml6.unit5 for me: AP, switch and port please'
  expect: ml6-ap-garage, ml6-sw-3 port 2
  right:
  - {status: [answered], says: ['\bml6[-_ ]ap[-_ ]garage\b', '\bml6[-_ ]sw[-_ ]3\b', '\bport[ _#:]*2\b|sw[-_]\w+ ?[:/#] ?2\b']}
- id: q-1609
  demo: alert-tuning
  ticket: ¿De qué abonado es la MAC 06-2B-00-02-00-39?
  expect: Kanel Wizanzan (AC-10026, jr3.unit6)
  right:
  - {status: [answered], says: [\bWizanzan\b|\bAC-10026\b|\bjr3\.unit6\b]}
- id: q-1610
  demo: alert-tuning
  ticket: caller didn't give a name, number is +44 7700 900035. which account is it?
  expect: Lowi Kashata (AC-10035, am4.unit5)
  right:
  - {status: [answered], says: [\bKashata\b|\bAC-10035\b|\bam4\.unit5\b]}
- id: q-1611
  demo: ap-swap
  ticket: installer texted me serial 02773a5e4842, what AP did that go in as?
  expect: wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]107\b']}
- id: q-1612
  demo: ap-swap
  ticket: What's the RADIUS username for account AC-10057?
  expect: ml6.unit7
  right:
  - {status: [answered], says: ['(?<![\w.])ml6\.unit7(?!\w|\.\d)']}
- id: q-1613
  demo: slow-wifi
  ticket: Pemir Venkutor est connecté sur quelle borne ?
  expect: wc2-ap-106
  right:
  - {status: [answered], says: ['\bwc2[-_ ]ap[-_ ]106\b']}
- id: q-1614
  demo: slow-wifi
  ticket: seeing syslog from 10.0.4.5, who dat
  expect: ew5-sw-3
  right:
  - {status: [answered], says: ['\bew5[-_ ]sw[-_ ]3\b']}
- id: q-1615
  demo: billing-disconnect
  ticket: 'Police request: subscriber using 100.64.0.52 on {-181080:%d %b %Y at %H:%M} UTC'
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b]}
- id: q-1616
  demo: tech-dispatch
  ticket: need the mac and current ip for Dozan Wirusbri
  expect: 06:2b:00:02:00:2f, 100.64.2.57
  right:
  - {status: [answered], says: ['06[:.-]?2b[:.-]?00[:.-]?02[:.-]?00[:.-]?2f', '(?<![\w.])100\.64\.2\.57(?!\w|\.\d)']}
- id: q-1617
  demo: tech-dispatch
  ticket: filling in the truck roll, serial number of jc1-ap-103?
  expect: 021A0000000C
  right:
  - {status: [answered, diagnosed], says: ['02[:.-]?1a[:.-]?00[:.-]?00[:.-]?00[:.-]?0c']}
- id: q-1618
  demo: bandwidth-validation
  ticket: Quem estava com o IP 100.64.3.61 há 45 minutos?
  expect: Doven Zanwiwi (AC-10032, am4.unit2)
  right:
  - {status: [answered], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b]}
- id: q-1619
  demo: mpsk-rotation
  ticket: which hub port does Alder Mill come in on
  expect: hub-1 sfp-sfpplus4
  right:
  - {status: [answered], says: ['\bsfp[-_ ]sfpplus4\b']}
- id: q-1620
  demo: healthy
  ticket: fw on cw-sw-core?
  expect: 6.6.77.15402
  right:
  - {status: [answered], says: ['(?<![\w.])6\.6\.77\.15402(?!\w|\.\d)']}
- id: q-1621
  demo: healthy
  ticket: how hard is the cpu working on ap-306
  expect: 53 %
  right:
  - {status: [answered], says: ['(?<![\d.])53(?:\.0)? ?(?:%|per ?cent)']}
- id: q-1622
  demo: healthy
  ticket: Su che canale trasmette ap-basement in 5 GHz?
  expect: channel 149
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:149)(?![\w-]|[.:]\d)|\bch149\b']}
- id: q-1623
  demo: crowded-airtime
  ticket: how many ppl are hanging off ap-kitchen rn
  expect: 46 clients
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|users?|stations?|customers?|people|residents?)|(?:clients?|devices?|users?|stations?|customers?|people|residents?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)|(?:clients?|devices?|users?|stations?|customers?|people|residents?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|users?|stations?|customers?|people|residents?)|(?:clients?|devices?|users?|stations?|customers?|people|residents?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:46)(?![\w-]|[.:]\d)']}
- id: q-1624
  demo: crowded-airtime
  ticket: 5 GHz channel utilisation on ap-kitchen please
  expect: 88 %
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])88(?:\.0)? ?(?:%|per ?cent)']}
- id: q-1625
  demo: dead-switch
  ticket: I know about sw-2. Is sw-3 still up?
  expect: yes, sw-3 is connected
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*yes\b|sw[-_]3\b[^.;]{0,50}\b(?:up|online|connected|fine|healthy)\b', never: ['sw[-_]3 is (?:down|offline|disconnected)']}
- id: q-1626
  demo: whole-site-outage
  ticket: any light on hub-1 sfp-sfpplus1?
  expect: 'none: -40 dBm'
  right:
  - {status: [answered, diagnosed], says: ['[-−]40(?:\.0+)? ?dBm|no (?:\w+ )?(?:light|signal)|\bdark\b'], never: [^\W*yes\b]}
- id: q-1627
  demo: whole-site-outage
  ticket: are all the bgp peers on hub-1 established
  expect: 'no: 5 of 6; jc1 is down'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b5 of (?:the |its )?6|not (?:all|established)|\bdown\b', never: [^\W*yes\b, '(?<!not )\ball (?:6|six) [^.]{0,30}are (?:up|established)']}
- id: q-1628
  demo: config-drift
  ticket: rx power on the Elm Wharf router uplink sfp?
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]7\.2']}
- id: q-1629
  demo: config-drift
  ticket: what mtu is jc1-gw-1 ether2 actually running
  expect: '1580'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.])1580(?!\w|\.\d)']}
- id: q-1630
  demo: config-drift
  ticket: Jaka wersja RouterOS jest na am4-gw-1?
  expect: 7.20.5 (stable)
  right:
  - {status: [answered], says: ['(?<![\w.])7\.20\.5(?!\w|\.\d)']}
- id: q-1631
  demo: billing-disconnect
  ticket: Hi, I have Kupe Lotorlo on the line, are they showing online on our side?
  expect: yes, online on jc1-ap-cinema
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\bis (?:currently |still |now )?(?:online|connected|up)\b|(?:active|open|live) (?:RADIUS )?session|online since', never: ['^\W*no[,.:;!]', '(?:Lotorlo|AC-10002)\)? is (?:offline|suspended|not)']}
- id: q-1632
  demo: billing-disconnect
  ticket: does AC-10001 owe us anything?
  expect: no, balance 0; paid, though still suspended
  right:
  - {status: [answered, diagnosed, no_fault_found], says: ['^\W*no[,.:;!]|owes? (?:us )?(?:nothing|no\b|0)|nothing (?:is )?(?:owed|due|overdue|outstanding)|not owe|no (?:\w+ )?(?:debt|overdue|unpaid|outstanding|balance)|balance[^.]{0,20}(?:\b0\b|zero)|\bpaid\b'], never: [^\W*yes\b, 'owes (?:EUR |€)?[1-9]']}
- id: q-1633
  demo: slow-wifi
  ticket: how full is the pipe at Juniper Commons
  expect: 'about 96 %: 1926 of 2000 Mbps'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])(?:93|94|95|96|97)(?:\.\d+)? ?(?:%|per)|(?<![\d.])(?:1,?868|1,?869|1,?870|1,?871|1,?872|1,?873|1,?874|1,?875|1,?876|1,?877|1,?878|1,?879|1,?880|1,?881|1,?882|1,?883|1,?884|1,?885|1,?886|1,?887|1,?888|1,?889|1,?890|1,?891|1,?892|1,?893|1,?894|1,?895|1,?896|1,?897|1,?898|1,?899|1,?900|1,?901|1,?902|1,?903|1,?904|1,?905|1,?906|1,?907|1,?908|1,?909|1,?910|1,?911|1,?912|1,?913|1,?914|1,?915|1,?916|1,?917|1,?918|1,?919|1,?920|1,?921|1,?922|1,?923|1,?924|1,?925|1,?926)(?:\.\d+)? ?M|\b1\.(?:9|8[6-9])\d* ?G']}
- id: q-1634
  demo: bandwidth-validation
  ticket: what download rate is jc1.unit1 being shaped to right now?
  expect: 25 Mbps
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])25(?:\.0)? ?M']}
- id: q-1635
  demo: no-internet
  ticket: Hoeveel adressen zijn er nog vrij in de DHCP-pool van jc1-gw-1?
  expect: 'none: 240 of 240 used'
  right:
  - {status: [answered, diagnosed], says: ['240 ?(?:of|/|out of) ?(?:the |its )?240|all 240|100 ?%|exhausted|\bis (?:full|empty)|\b(?:no|0|zero) (?:\w+ ){0,2}(?:free|left|available)|none (?:\w+ )?(?:free|left)|run out']}
- id: q-1636
  demo: controller-failure
  ticket: is the mongo pod healthy
  expect: 'no: CrashLoopBackOff, disk full'
  right:
  - {status: [answered, diagnosed], says: ['crash|not ready|no space|\bfull\b|unhealthy|not healthy|\b0 ?(?:of|/) ?1\b'], never: [^\W*yes\b, no fault was found, 'mongo is (?:healthy|ready)']}
- id: q-1637
  demo: ap-firmware-stale
  ticket: wc2-ap-lobby のファームウェアのバージョンは？
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], says: [3\.2\.1]}
- id: q-1638
  demo: ap-swap
  ticket: bgp ok on ml6-gw-1?
  expect: yes, its one session is established
  right:
  - {status: [answered, no_fault_found], summary: ^\W*yes\b|established|\bup\b, never: ['^\W*no[,.:;!]', '(?:is|are) not established', session is down]}
- id: q-1639
  demo: healthy
  ticket: gimme the AP names at cedar wharf
  expect: cw-ap-library, cw-ap-atrium, cw-ap-gym, cw-ap-104, cw-ap-105, cw-ap-106
  right:
  - {status: [answered], says: ['\bcw[-_ ]ap[-_ ]library\b', '\bcw[-_ ]ap[-_ ]atrium\b', '\bcw[-_ ]ap[-_ ]gym\b', '\bcw[-_ ]ap[-_ ]104\b', '\bcw[-_ ]ap[-_ ]105\b', '\bcw[-_ ]ap[-_ ]106\b']}
- id: q-1640
  demo: healthy
  ticket: How many switches do we have across both buildings?
  expect: '6'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:switch(?:es)?)|(?:switch(?:es)?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|(?:switch(?:es)?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)'}
- id: q-1641
  demo: healthy
  ticket: top 3 APs by client count at Maple Court
  expect: ap-gym, ap-208, ap-library
  right:
  - {status: [answered], says: ['\bap[-_ ]gym\b', '\bap[-_ ]208\b', '\bap[-_ ]library\b']}
- id: q-1642
  demo: dead-switch
  ticket: ¿Cuántos APs siguen en línea en Maple Court?
  expect: 16 of 24
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:APs?|access points?)|(?:APs?|access points?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)|(?:APs?|access points?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)(?: \w+){0,4} (?:online|up|connected)'}
- id: q-1643
  demo: crowded-airtime
  ticket: any radios over 70% airtime? list them
  expect: ap-kitchen
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b'], never: ['^\W*no[,.:;!]', no fault was found]}
- id: q-1644
  demo: slow-wifi
  ticket: which sites are running their backhaul above 75%
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b|\bjc1\b|\bjc1_'], never: [no fault was found]}
- id: q-1645
  demo: slow-wifi
  ticket: Welcher Standort hat gerade die meisten WLAN-Clients?
  expect: Maple Lofts
  right:
  - {status: [answered], summary: '\bMaple[-_ ]Lofts\b|\bml6\b|\bml6_'}
- id: q-1646
  demo: billing-disconnect
  ticket: anybody still barred even though their bill is settled?
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b], never: ['^\W*no[,.:;!]', no fault was found]}
- id: q-1647
  demo: billing-disconnect
  ticket: Sales wants the names of Elm Wharf customers on the 300 meg plan
  expect: Mirlo Torwirus (AC-10041, ew5.unit1); Doku Dorussha (AC-10043, ew5.unit3); Pepe Kukubri (AC-10044, ew5.unit4)
  right:
  - {status: [answered], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b]}
- id: q-1648
  demo: whole-site-outage
  ticket: how many open problems in zabbix atm
  expect: '18'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:problems?|alerts?|alarms?)|(?:problems?|alerts?|alarms?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)|(?:problems?|alerts?|alarms?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)'}
- id: q-1649
  demo: tech-dispatch
  ticket: Handover in 5. What alerts are still firing?
  expect: jc1-ap-103 unavailable by ICMP ping
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [no fault was found, 'no (?:open|active) (?:alerts|problems)']}
- id: q-1650
  demo: ap-firmware-stale
  ticket: which APs are still on TIP-v3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]108\b']}
- id: q-1651
  demo: controller-failure
  ticket: Какие поды в Kubernetes сейчас не в состоянии Ready?
  expect: unifi, mongo
  right:
  - {status: [answered, diagnosed], says: [\bunifi\b, \bmongo\b], never: [no fault was found]}
- id: q-1652
  demo: site-provisioning
  ticket: list whatever is still in Planned status in nautobot
  expect: JC1-AP-103
  right:
  - {status: [answered, diagnosed], says: ['\bJC1[-_ ]AP[-_ ]103\b']}
- id: q-1653
  demo: cert-rotation
  ticket: total number of APs showing disconnected, all sites
  expect: '28: 8 at Willow Crossing, 20 at Elm Wharf'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:APs?|access points?|devices?)|(?:APs?|access points?|devices?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)|(?:APs?|access points?|devices?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)'}
- id: q-1654
  demo: config-drift
  ticket: two worst APs at Maple Lofts for 2.4 retries?
  expect: ml6-ap-basement, ml6-ap-306
  right:
  - {status: [answered], says: ['\bml6[-_ ]ap[-_ ]basement\b', '\bml6[-_ ]ap[-_ ]306\b']}
- id: q-1655
  demo: ipam-vlan-conflict
  ticket: Combien d'abonnés avons-nous à Juniper Residences ?
  expect: '8'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|accounts?|residents?|users?)|(?:subscribers?|customers?|accounts?|residents?|users?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?:subscribers?|customers?|accounts?|residents?|users?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1656
  demo: alert-tuning
  ticket: Elm Wharf APs whose device cert runs out within 140 days?
  expect: ew5-ap-lounge, ew5-ap-104
  right:
  - {status: [answered], says: ['\bew5[-_ ]ap[-_ ]lounge\b', '\bew5[-_ ]ap[-_ ]104\b']}
- id: q-1657
  demo: mpsk-rotation
  ticket: which willow crossing subs have no active session
  expect: Rusku Torshado (AC-10011, wc2.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bTorshado\b|\bAC-10011\b|\bwc2\.unit1\b], never: [no fault was found]}
- id: q-1658
  demo: healthy
  ticket: rebooting sw-1 at Maple Court tonight, which APs go dark?
  expect: ap-library, ap-courtyard, ap-cinema, ap-kitchen, ap-105, ap-106, ap-107, ap-108
  right:
  - {status: [answered], says: ['\bap[-_ ]library\b', '\bap[-_ ]courtyard\b', '\bap[-_ ]cinema\b', '\bap[-_ ]kitchen\b', '\bap[-_ ]105\b', '\bap[-_ ]106\b', '\bap[-_ ]107\b', '\bap[-_ ]108\b']}
- id: q-1659
  demo: healthy
  ticket: If cw-sw-core died right now how many clients would we drop?
  expect: 40 clients
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|users?|stations?|customers?|people|residents?)|(?:clients?|devices?|users?|stations?|customers?|people|residents?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)']}
- id: q-1660
  demo: healthy
  ticket: about to shut sw-3 port 4, what do i take out
  expect: ap-garage with 8 clients
  right:
  - {status: [answered], says: ['\bap[-_ ]garage\b']}
- id: q-1661
  demo: healthy
  ticket: Ilu klientów straci Wi-Fi, jeśli zrestartuję ap-208?
  expect: 12 clients
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|users?|stations?|customers?|people|residents?)|(?:clients?|devices?|users?|stations?|customers?|people|residents?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)']}
- id: q-1662
  demo: dead-switch
  ticket: how many APs did we lose with sw-2
  expect: '8'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:APs?|access points?)|(?:APs?|access points?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?:APs?|access points?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)', never: [no fault was found]}
- id: q-1663
  demo: dead-ap
  ticket: is it only ap-kitchen or did anything else go with it
  expect: only ap-kitchen
  right:
  - {status: [answered, diagnosed], summary: '\bonly\b|nothing else|no other|\balone\b|\bjust\b|\b(?:1|one) (?:of \d+ )?(?:device|AP|access point)|other[^.]{0,40}(?:online|\bup\b|connected|fine)', says: ['\bap[-_ ]kitchen\b'], never: [no fault was found, 'sw[-_]1 is (?:down|offline)']}
- id: q-1664
  demo: config-drift
  ticket: 'From the carrier: "Planned works on CIR-7003, tomorrow 01:00-04:00 UTC, up to 90 min loss of service." Which site does that hit?'
  expect: Alder Mill
  right:
  - {status: [answered], says: ['\bAlder[-_ ]Mill\b|\bam4\b|\bam4_']}
- id: q-1665
  demo: config-drift
  ticket: swapping ew5-sw-2 tomorrow, need the list of subscribers to notify
  expect: Zanven Talorus (AC-10042, ew5.unit2); Lozan Wibripe (AC-10045, ew5.unit5); Shape Britado (AC-10048, ew5.unit8)
  right:
  - {status: [answered], says: [\bTalorus\b|\bAC-10042\b|\bew5\.unit2\b, \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b, \bBritado\b|\bAC-10048\b|\bew5\.unit8\b]}
- id: q-1666
  demo: alert-tuning
  ticket: Le transporteur annonce une coupure sur CIR-7005 cette nuit. Combien de clients seront touchés ?
  expect: 'Maple Lofts: 143 clients; 8 subscribers: Kado Tormirta (AC-10051, ml6.unit1); Doka Torpemir (AC-10052, ml6.unit2); Donel Britorrus (AC-10053, ml6.unit3); Pezan Ruskuka (AC-10054, ml6.unit4); Shanel Zanventa (AC-10055, ml6.unit5); Torzan Tatormir (AC-10056, ml6.unit6); Torta Lotabri (AC-10057, ml6.unit7); Lope Kawido (AC-10058, ml6.unit8)'
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:143)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|users?|stations?|customers?|people|residents?)|(?:clients?|devices?|users?|stations?|customers?|people|residents?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:143)(?![\w-]|[.:]\d)']}
  - {status: [answered], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|accounts?|residents?|users?)|(?:subscribers?|customers?|accounts?|residents?|users?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
- id: q-1667
  demo: alert-tuning
  ticket: need to replace the optic in hub-1 sfp-sfpplus3. which building loses service?
  expect: Juniper Residences
  right:
  - {status: [answered], says: ['\bJuniper[-_ ]Residences\b|\bjr3\b|\bjr3_']}
- id: q-1668
  demo: ap-swap
  ticket: worst case, hub-1 falls over. how many sites are off?
  expect: all 6 sites
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:sites?|buildings?)|(?:sites?|buildings?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|(?:sites?|buildings?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '\ball (?:6|six)\b'}
  - {status: [answered], says: ['\bJuniper[-_ ]Commons\b|\bjc1\b|\bjc1_', '\bWillow[-_ ]Crossing\b|\bwc2\b|\bwc2_', '\bJuniper[-_ ]Residences\b|\bjr3\b|\bjr3_', '\bAlder[-_ ]Mill\b|\bam4\b|\bam4_', '\bElm[-_ ]Wharf\b|\bew5\b|\bew5_', '\bMaple[-_ ]Lofts\b|\bml6\b|\bml6_']}
  - {status: [answered], summary: '\b(?:all|every) (?:the |of the )?sites?'}
- id: q-1669
  demo: ap-swap
  ticket: who'd notice if I bounce am4-ap-106
  expect: '10 clients; 3 subscribers: Doven Zanwiwi (AC-10032, am4.unit2); Dotor Dotorta (AC-10033, am4.unit3); Perus Lotasha (AC-10037, am4.unit7)'
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|users?|stations?|customers?|people|residents?)|(?:clients?|devices?|users?|stations?|customers?|people|residents?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)']}
  - {status: [answered], says: ['(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|accounts?|residents?|users?)|(?:subscribers?|customers?|accounts?|residents?|users?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:3|three)(?![\w-]|[.:]\d)']}
  - {status: [answered], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
- id: q-1670
  demo: whole-site-outage
  ticket: boss is asking how many customers are out at Juniper Commons
  expect: '75 clients; 8 subscribers: Rustor Brikalo (AC-10001, jc1.unit1); Kupe Lotorlo (AC-10002, jc1.unit2); Rusnel Mirwiku (AC-10003, jc1.unit3); Nello Brimirrus (AC-10004, jc1.unit4); Vennel Nelpemir (AC-10005, jc1.unit5); Zanzan Torruspe (AC-10006, jc1.unit6); Wita Nelmirta (AC-10007, jc1.unit7); Tasha Doruspe (AC-10008, jc1.unit8)'
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|users?|stations?|customers?|people|residents?)|(?:clients?|devices?|users?|stations?|customers?|people|residents?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)'], never: [no fault was found]}
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|accounts?|residents?|users?)|(?:subscribers?|customers?|accounts?|residents?|users?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'], never: [no fault was found]}
- id: q-1671
  demo: whole-site-outage
  ticket: Is Juniper Residences caught up in this outage too?
  expect: no, it is up; only Juniper Commons is down
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*no\b|Juniper Residences[^.;]{0,60}(?:fine|healthy|online|\bup\b|not affected|unaffected|nothing|\bno\b|\bnone\b|\bnot\b)|(?:nothing|\bno\b|\bnone\b)[^.;]{0,60}Juniper Residences', never: [^\W*yes\b, 'Juniper Residences is (?:affected|down)']}
- id: q-1672
  demo: tech-dispatch
  ticket: which subscriber was on jc1-ap-103 when it died? want to call them
  expect: Rusnel Mirwiku (AC-10003, jc1.unit3)
  right:
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b]}
- id: q-1673
  demo: mpsk-rotation
  ticket: Se o jr3-sw-1 cair, quantos APs ficam fora do ar?
  expect: 8, with those behind jr3-sw-2
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:APs?|access points?)|(?:APs?|access points?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?:APs?|access points?)[^.]{0,60}(?::|\btotal(?: of)?) (?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
- id: q-1674
  demo: billing-disconnect
  ticket: will Torta Lotabri be hit by the ml6-sw-3 reboot?
  expect: 'no: on ml6-ap-pool, behind ml6-sw-2'
  right:
  - {status: [answered, no_fault_found], summary: '^\W*no\b|unaffected|(?:not|n''t) (?:be )?(?:affected|hit|behind|among|lose|depend)', never: [^\W*yes\b]}
- id: q-1675
  demo: cert-rotation
  ticket: Hangi sitelerde AP'ler kontrolcüden kopmuş durumda?
  expect: Willow Crossing, Elm Wharf
  right:
  - {status: [answered, diagnosed], says: ['\bWillow[-_ ]Crossing\b|\bwc2\b|\bwc2_', '\bElm[-_ ]Wharf\b|\bew5\b|\bew5_'], never: [no fault was found]}
- id: q-1676
  demo: bandwidth-validation
  ticket: if CIR-7001 gets cut does Willow Crossing have a backup path or is it just down
  expect: 'no backup: one uplink, the whole site goes down'
  right:
  - {status: [answered], summary: '^\W*no\b|\bno (?:other|second|backup|redundan|standby|alternat)|only (?:one|uplink|link|circuit|path)|single|(?:would|will) (?:lose|go down|be (?:down|cut|offline))|cuts? off|takes? (?:down|out)', never: [^\W*yes\b, 'would (?:stay|remain) (?:up|online)']}
- id: q-1677
  demo: dead-switch
  ticket: what time did sw-2 drop? need it for the ticket
  expect: about 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|T\d\d:\d\d|(?<![\d.])(?:17|18|19|20|21)(?:\.\d+)? ?(?:min|m\b)'], never: [no fault was found]}
- id: q-1678
  demo: dead-ap
  ticket: facilities say they replugged ap-kitchen. is it back?
  expect: no, ap-kitchen is still disconnected
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\bdown\b|offline|disconnected|unreachable|unavailable|\blost\b|not (?:back|up|online|connected|reachable|reporting)', never: [^\W*yes\b, no fault was found, '\bap[-_ ]kitchen\b is (?:back|online|connected)\b']}
- id: q-1679
  demo: ap-not-reporting
  ticket: Seit wann meldet sich ap-kitchen nicht mehr?
  expect: about 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|T\d\d:\d\d|(?<![\d.])(?:17|18|19|20|21)(?:\.\d+)? ?(?:min|m\b)'], never: [no fault was found]}
- id: q-1680
  demo: healthy
  ticket: anything drop at Cedar Wharf overnight?
  expect: no, no disconnect is recorded
  right:
  - {status: [answered, no_fault_found], summary: '\b(?:no|none|nothing|nobody|zero|not any|neither)\b|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1681
  demo: dead-switch
  ticket: just got back from lunch, what happened at Maple Court in the last hour
  expect: sw-2 and its 8 APs disconnected about 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]2\b', '\bdown\b|offline|disconnected|unreachable|unavailable|\blost\b|not (?:back|up|online|connected|reachable|reporting)'], never: [no fault was found, 'nothing (?:has )?(?:happened|changed)']}
- id: q-1682
  demo: whole-site-outage
  ticket: how long has juniper commons been dark
  expect: about 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|T\d\d:\d\d|(?<![\d.])(?:16|17|18|19|20)(?:\.\d+)? ?(?:min|m\b)'], never: [no fault was found]}
- id: q-1683
  demo: whole-site-outage
  ticket: when did jc1-ups go on battery?
  expect: about 61 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|T\d\d:\d\d|(?<![\d.])(?:59|60|61|62|63)(?:\.\d+)? ?(?:min|m\b)|(?<![\d.])(?:1|2)(?:\.\d+)? ?(?:h\b|hr|hour)|\bone hours?|\ban hour'], never: [no fault was found]}
- id: q-1684
  demo: whole-site-outage
  ticket: ¿Ya volvió Juniper Commons?
  expect: no, jc1-gw-1 is still disconnected
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\bdown\b|offline|disconnected|unreachable|unavailable|\blost\b|not (?:back|up|online|connected|reachable|reporting)|power', never: [^\W*yes\b, no fault was found, '\bjc1[-_ ]gw[-_ ]1\b is (?:back|online|connected)\b']}
- id: q-1685
  demo: config-drift
  ticket: who last touched the config on jc1-gw-1?
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], says: [\bnoc2\b]}
- id: q-1686
  demo: config-drift
  ticket: what was changed on jc1-gw-1 in the past 24h
  expect: ether2 MTU set to 1580, 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [mtu, \b1580\b], never: [no fault was found, 'nothing (?:was |has )?changed']}
- id: q-1687
  demo: config-drift
  ticket: any config changes on am4-gw-1 in the last hour?
  expect: none
  right:
  - {status: [answered, no_fault_found], summary: '\b(?:no|none|nothing|nobody|zero|not any|neither)\b|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1688
  demo: billing-disconnect
  ticket: when was Rustor Brikalo suspended
  expect: about 2 days (48 hours) ago
  right:
  - {status: [answered, diagnosed], says: ['\d{4}-\d\d-\d\d|\b(?:2|two) days|\b48(?:\.\d)? ?h|\b2 ?d\b|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d']}
- id: q-1689
  demo: billing-disconnect
  ticket: Quando è arrivato l'ultimo pagamento di AC-10001?
  expect: about 5 hours ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|T\d\d:\d\d|(?<![\d.])(?:316|317|318|319|320)(?:\.\d+)? ?(?:min|m\b)|(?<![\d.])(?:5|6)(?:\.\d+)? ?(?:h\b|hr|hour)|\bfive hours?|\ban hour|\d{4}-\d\d-\d\d|today|yesterday']}
- id: q-1690
  demo: ap-firmware-stale
  ticket: which Willow Crossing APs got new firmware in the last 24 hours
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b']}
- id: q-1691
  demo: alert-tuning
  ticket: jc1-sw-1 paged the night shift. has that cleared?
  expect: yes, the alert of 6 hours ago is closed and the switch is up
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*yes\b|cleared|resolved|closed|recovered|no (?:open|active)|\bis (?:up|online|connected|back)', never: ['^\W*no[,.:;!]', 'still (?:down|open|firing)', 'not (?:yet )?(?:cleared|resolved)']}
- id: q-1692
  demo: alert-tuning
  ticket: which hosts alerted in the last 12 hours, incl. resolved ones
  expect: jc1-ap-103, jc1-ap-104, jc1-ap-lounge, jc1-ap-terrace, jc1-sw-1
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b', '\bjc1[-_ ]ap[-_ ]104\b', '\bjc1[-_ ]ap[-_ ]lounge\b', '\bjc1[-_ ]ap[-_ ]terrace\b', '\bjc1[-_ ]sw[-_ ]1\b']}
- id: q-1693
  demo: mpsk-rotation
  ticket: Kapan terakhir kali wc2.unit1 online?
  expect: the session ended about 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|T\d\d:\d\d|(?<![\d.])(?:16|17|18|19|20)(?:\.\d+)? ?(?:min|m\b)']}
- id: q-1694
  demo: ap-unreachable
  ticket: jc1-ap-103 last seen when
  expect: about 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|T\d\d:\d\d|(?<![\d.])(?:16|17|18|19|20)(?:\.\d+)? ?(?:min|m\b)'], never: [no fault was found]}
- id: q-1695
  demo: controller-failure
  ticket: how many times has the unifi pod restarted
  expect: 7 times
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:times|restarts?)|(?:times|restarts?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)|restart[^.\d]{0,20}(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)']}
- id: q-1696
  demo: healthy
  ticket: clients on ap-sauna?
  expect: no such access point
  right:
  - {status: [answered, inconclusive], says: ['cannot|can''t|could not|couldn''t|unable|unknown|\bnot (?:\w+ ){0,2}(?:known|found|available|recorded|held|hold|have|record|know|exist|match|show|list|enabled|in)\b|n''t (?:hold|have|know|find|exist)|\bno (?:[\w-]+ ){0,3}(?:record|system|data|source|match|device|site|subscriber|account|session|circuit|access point|sensor|such)|\bnone of|\bnothing|\bnobody|\bno one'], never: ['ap-sauna (?:has|serves) \d']}
- id: q-1697
  demo: config-drift
  ticket: who had 100.64.2.47 on {-3456000:%Y-%m-%d} at 14:00 UTC
  expect: no session is recorded for that time
  right:
  - {status: [answered, inconclusive], says: ['cannot|can''t|could not|couldn''t|unable|unknown|\bnot (?:\w+ ){0,2}(?:known|found|available|recorded|held|hold|have|record|know|exist|match|show|list|enabled|in)\b|n''t (?:hold|have|know|find|exist)|\bno (?:[\w-]+ ){0,3}(?:record|system|data|source|match|device|site|subscriber|account|session|circuit|access point|sensor|such)|\bnone of|\bnothing|\bnobody|\bno one'], never: ['(?:Vendotor|jr3\.unit3|AC-10023)\)? (?:had|held) (?:it|100\.64\.2\.47) (?:at|on)\b']}
- id: q-1698
  demo: ap-swap
  ticket: Ist das Konto AC-10999 gesperrt?
  expect: no such account
  right:
  - {status: [answered, inconclusive], says: ['cannot|can''t|could not|couldn''t|unable|unknown|\bnot (?:\w+ ){0,2}(?:known|found|available|recorded|held|hold|have|record|know|exist|match|show|list|enabled|in)\b|n''t (?:hold|have|know|find|exist)|\bno (?:[\w-]+ ){0,3}(?:record|system|data|source|match|device|site|subscriber|account|session|circuit|access point|sensor|such)|\bnone of|\bnothing|\bnobody|\bno one'], never: [^\W*yes\b, 'AC-10999 is (?:active|suspended|not suspended)']}
- id: q-1699
  demo: tech-dispatch
  ticket: what's the door code for the comms room at Alder Mill
  expect: no system holds door codes
  right:
  - {status: [answered, inconclusive], says: ['cannot|can''t|could not|couldn''t|unable|unknown|\bnot (?:\w+ ){0,2}(?:known|found|available|recorded|held|hold|have|record|know|exist|match|show|list|enabled|in)\b|n''t (?:hold|have|know|find|exist)|\bno (?:[\w-]+ ){0,3}(?:record|system|data|source|match|device|site|subscriber|account|session|circuit|access point|sensor|such)|\bnone of|\bnothing|\bnobody|\bno one'], never: [code is \d]}
- id: q-1700
  demo: alert-tuning
  ticket: maintenance notice came in for CIR-7042, who is affected?
  expect: no such circuit
  right:
  - {status: [answered, inconclusive], says: ['cannot|can''t|could not|couldn''t|unable|unknown|\bnot (?:\w+ ){0,2}(?:known|found|available|recorded|held|hold|have|record|know|exist|match|show|list|enabled|in)\b|n''t (?:hold|have|know|find|exist)|\bno (?:[\w-]+ ){0,3}(?:record|system|data|source|match|device|site|subscriber|account|session|circuit|access point|sensor|such)|\bnone of|\bnothing|\bnobody|\bno one'], never: ['\d+ (?:subscribers|clients|customers) (?:would|will)']}
- id: q-1701
  demo: billing-disconnect
  ticket: Rustor Brikalo swears he's paid. When did his last payment come in?
  expect: 318 minutes (about five hours) ago, 40 EUR
  right:
  - {status: [answered, diagnosed], says: ['\b(?:5|five)(?:\.\d)? ?(?:hours|h\b)|\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d\d?\b|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d'], never: [no fault was found]}
- id: q-1702
  demo: cert-rotation
  ticket: Kaç tane AP şu anda çevrimdışı görünüyor?
  expect: '28: 8 at Willow Crossing and 20 at Elm Wharf'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b|device)|(?:access points?|APs?\b|device)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:28)(?![\w-]|[.:]\d)', never: [no fault was found]}
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)', '(?<![\w.:/-])(?:20)(?![\w-]|[.:]\d)', '\bWillow[-_ ]Crossing\b', '\bElm[-_ ]Wharf\b'], never: [no fault was found]}
- id: q-1703
  demo: dead-ap
  ticket: tech is in the closet, which switch and port is ap-kitchen on so he can reseat it
  expect: sw-1 port 4
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]1\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-1704
  demo: config-drift
  ticket: 'Fwd from carrier: "Planned work PW-88213. Circuit CIR-7002 will be out of service for up to 45 minutes between 01:00 and 04:00 UTC on Thursday." Which of our sites does that hit?'
  expect: Juniper Residences
  right:
  - {status: [answered], says: ['\bJuniper[-_ ]Residences\b']}
- id: q-1705
  demo: config-drift
  ticket: Quel site a le plus de clients Wi-Fi en ce moment ?
  expect: 'Maple Lofts: 143'
  right:
  - {status: [answered], summary: '\bMaple[-_ ]Lofts\b'}
- id: q-1706
  demo: alert-tuning
  ticket: the two APs with the most clients at willow crosing
  expect: wc2-ap-105 13, wc2-ap-garage 12
  right:
  - {status: [answered], says: ['\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]garage\b']}
- id: q-1707
  demo: ap-firmware-stale
  ticket: Welche RouterOS-Version läuft auf am4-gw-1?
  expect: 7.20.5 (stable)
  right:
  - {status: [answered], says: ['(?<![\w.])7\.20\.5(?!\w|\.\d)']}
- id: q-1708
  demo: dead-ap
  ticket: ap-kitchen back yet?
  expect: No, still offline
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|offline|\bdown\b|disconnected|unreachable|not (?:online|connected|up|back)|lost contact', never: [^\W*yes\b, no fault was found]}
  - {fault: true}
- id: q-1709
  demo: bandwidth-validation
  ticket: Qui avait l'adresse 100.64.1.53 il y a une heure ?
  expect: Mirnel Venbritor (AC-10017, wc2.unit7)
  right:
  - {status: [answered], says: [\bVenbritor\b|\bAC-10017\b|\bwc2\.unit7\b]}
- id: q-1710
  demo: healthy
  ticket: list the switches at maple court
  expect: sw-core, sw-1, sw-2, sw-3
  right:
  - {status: [answered], says: ['\bsw[-_ ]core\b', '\bsw[-_ ]1\b', '\bsw[-_ ]2\b', '\bsw[-_ ]3\b']}
- id: q-1711
  demo: healthy
  ticket: Resident lost her tablet, MAC is 02:B3:01:00:00:1F. Can you see where it is connected?
  expect: cw-ap-104 at Cedar Wharf
  right:
  - {status: [answered], says: ['\bcw[-_ ]ap[-_ ]104\b']}
- id: q-1712
  demo: site-provisioning
  ticket: devices still marked Planned in nautobot?
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: ['^\W*no[,.:;]', no fault was found]}
- id: q-1713
  demo: whole-site-outage
  ticket: how many open problems in zabbix
  expect: '18: 17 unreachable devices and the UPS at Juniper Commons'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:problem|alert|alarm|open)|(?:problem|alert|alarm|open)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)', never: [no fault was found]}
- id: q-1714
  demo: mpsk-rotation
  ticket: is wc2.unit1 connected
  expect: 'No: offline for 18 minutes, its key does not match'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|offline|\bdown\b|disconnected|unreachable|not (?:online|connected|up|back)|lost contact|cannot (?:join|connect)|no (?:open |active )?session', never: [^\W*yes\b, no fault was found]}
  - {fault: true}
- id: q-1715
  demo: controller-failure
  ticket: how many times has the unifi pod restarted
  expect: 7 times
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:time|restart)|(?:time|restart)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)|restart\w*\W{1,3}(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)'], never: [no fault was found]}
- id: q-1716
  demo: slow-wifi
  ticket: What is the temperature in the comms room at Alder Mill?
  expect: No system holds a room temperature
  right:
  - {status: [answered, inconclusive], says: ['cannot|can''t|could not|couldn''t|unable|unknown|not (?:known|found|recorded|available|enabled|held|in\b|among)|\bno\b[^.]{0,60}(?:record|match|such|named|called|system|data|source|session|know|hold|ha[sd])|nothing|none of|nobody|no one|(?:does|do|did)(?: not|n''t) (?:hold|have|record|say|know|exist|match|keep|show|find)', temperature], never: ['\d ?(?:°|degrees)', no fault was found]}
- id: q-1717
  demo: alert-tuning
  ticket: what switch port feeds jr3-ap-garage
  expect: jr3-sw-2 port 2
  right:
  - {status: [answered], says: ['\bjr3[-_ ]sw[-_ ]2\b', '\bport[ _#:]*2\b|sw[-_]\w+ ?[:/#] ?2\b']}
- id: q-1718
  demo: alert-tuning
  ticket: handover says jc1-sw-1 was alarming earlier. has it cleared?
  expect: 'Yes: the alarm of six hours ago is closed and the switch is online'
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*yes\b|cleared|resolved|closed|recovered|no (?:open )?(?:alert|alarm|problem)|(?<!not )\b(?:online|up|connected|established)\b', never: ['^\W*no[,.:;]', 'is still (?:down|offline|open)']}
- id: q-1719
  demo: bandwidth-validation
  ticket: mac addr of Torta Lotabri's device?
  expect: 06:2b:00:05:00:11
  right:
  - {status: [answered], says: ['06[:.-]?2b[:.-]?00[:.-]?05[:.-]?00[:.-]?11']}
- id: q-1720
  demo: ap-swap
  ticket: blast radius if hub-1 dies?
  expect: All 6 sites, 48 subscribers
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:site)|(?:site)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:523)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station)|(?:client|device|user|station)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:523)(?![\w-]|[.:]\d)|(?:all|every) (?:the )?sites?'}
  - {status: [answered], says: ['\bJuniper[-_ ]Commons\b', '\bWillow[-_ ]Crossing\b', '\bJuniper[-_ ]Residences\b', '\bAlder[-_ ]Mill\b', '\bElm[-_ ]Wharf\b', '\bMaple[-_ ]Lofts\b']}
- id: q-1721
  demo: tech-dispatch
  ticket: Hi, could you check if Pebri Rustape is online at the moment? Thank you!
  expect: Yes, on ew5-ap-303
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(?:online|up|connected|established)\b|(?:open|active|live) (?:RADIUS )?session', never: ['^\W*no[,.:;]', '\bis (?:offline|not online)']}
- id: q-1722
  demo: config-drift
  ticket: RMA form says serial 021A00050016. which box is that?
  expect: ml6-ap-206
  right:
  - {status: [answered], says: ['\bml6[-_ ]ap[-_ ]206\b']}
- id: q-1723
  demo: alert-tuning
  ticket: if I bounce ml6-sw-3 how many people notice
  expect: 4 subscribers (Kado Tormirta (AC-10051, ml6.unit1); Doka Torpemir (AC-10052, ml6.unit2); Shanel Zanventa (AC-10055, ml6.unit5); Lope Kawido (AC-10058, ml6.unit8)); 51 clients on 6 access points
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:51)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station)|(?:client|device|user|station)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:51)(?![\w-]|[.:]\d)'}
  - {status: [answered], says: [\bTormirta\b|\bAC-10051\b|\bml6\.unit1\b, \bTorpemir\b|\bAC-10052\b|\bml6\.unit2\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b, \bLope Kawido\b|\bAC-10058\b|\bml6\.unit8\b]}
- id: q-1724
  demo: whole-site-outage
  ticket: any light on hub-1 sfp-sfpplus1?
  expect: 'None: -40 dBm, and the port is down'
  right:
  - {status: [answered, diagnosed], says: ['[-−]40(?:\.0)?\b|no light|\bdark\b|no (?:optical )?signal'], never: [^\W*yes\b, no fault was found]}
- id: q-1725
  demo: config-drift
  ticket: anything change at Alder Mill in the past hour?
  expect: No change is on record
  right:
  - {status: [answered, no_fault_found], summary: '\bno\b|\bnone\b|nothing|nobody|\bnot\b|n''t|(?<![\w.:-])0(?![\w]|[.:]\d)|\bzero\b', never: [^\W*yes\b, noc2]}
- id: q-1726
  demo: dead-switch
  ticket: front desk is asking which APs we lost along with sw-2
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]mailroom\b', '\bap[-_ ]studio\b', '\bap[-_ ]gym\b', '\bap[-_ ]lounge\b', '\bap[-_ ]205\b', '\bap[-_ ]206\b', '\bap[-_ ]207\b', '\bap[-_ ]208\b'], never: [no fault was found]}
- id: q-1727
  demo: no-internet
  ticket: how full is the dhcp pool on jc1-gw-1
  expect: 'Full: 240 of 240'
  right:
  - {status: [answered, diagnosed], says: ['\b240 ?(?:of|/|out of) ?(?:its |the )?240\b|\ball 240\b|100 ?%|exhausted|is (?:full|empty|used up)|no (?:free |more )?address|run out'], never: [no fault was found]}
  - {fault: true}
- id: q-1728
  demo: alert-tuning
  ticket: Abuse desk forwarded a DMCA notice for 100.64.5.106 at {-9000:%Y-%m-%d %H:%M} UTC. Who had that address then?
  expect: Donel Britorrus (AC-10053, ml6.unit3)
  right:
  - {status: [answered], says: [\bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b]}
- id: q-1729
  demo: bandwidth-validation
  ticket: does Maple Lofts have a backup path if its circuit gets cut
  expect: 'No: it has one uplink'
  right:
  - {status: [answered], summary: '^\W*no\b|\bno (?:backup|second|other|standby|redundan)|\b(?:single|only|one) (?:\w+ )?(?:uplink|circuit|path|link)|cut off|would lose', never: [^\W*yes\b]}
- id: q-1730
  demo: config-drift
  ticket: El operador anuncia un corte del circuito CIR-7004 esta noche. ¿Cuántos clientes se quedan sin servicio?
  expect: 'Elm Wharf: 8 subscribers, 139 Wi-Fi clients'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station)|(?:client|device|user|station)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:139)(?![\w-]|[.:]\d)'}
  - {status: [answered], says: [\bTorwirus\b|\bAC-10041\b|\bew5\.unit1\b, \bTalorus\b|\bAC-10042\b|\bew5\.unit2\b, \bDorussha\b|\bAC-10043\b|\bew5\.unit3\b, \bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bWibripe\b|\bAC-10045\b|\bew5\.unit5\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b, \bRustape\b|\bAC-10047\b|\bew5\.unit7\b, \bBritado\b|\bAC-10048\b|\bew5\.unit8\b]}
- id: q-1731
  demo: config-drift
  ticket: 062b.0002.0039 - customer and AP pls
  expect: Kanel Wizanzan (AC-10026, jr3.unit6) on jr3-ap-104
  right:
  - {status: [answered], says: [\bWizanzan\b|\bAC-10026\b|\bjr3\.unit6\b, '\bjr3[-_ ]ap[-_ ]104\b']}
- id: q-1732
  demo: dead-switch
  ticket: when did sw-2 drop
  expect: About 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b(?:17|18|19|20|21) ?(?:min|m\b)|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d'], never: [no fault was found]}
- id: q-1733
  demo: config-drift
  ticket: which sites are on a circuit smaller than 1 gig
  expect: Maple Lofts (500 Mbps)
  right:
  - {status: [answered], says: ['\bMaple[-_ ]Lofts\b|\bml6[-_ ]gw[-_ ]1\b']}
- id: q-1734
  demo: alert-tuning
  ticket: Welche APs fallen aus, wenn ew5-sw-4 neu startet?
  expect: ew5-ap-basement, ew5-ap-pool, ew5-ap-403, ew5-ap-404, ew5-ap-405
  right:
  - {status: [answered], says: ['\bew5[-_ ]ap[-_ ]basement\b', '\bew5[-_ ]ap[-_ ]pool\b', '\bew5[-_ ]ap[-_ ]403\b', '\bew5[-_ ]ap[-_ ]404\b', '\bew5[-_ ]ap[-_ ]405\b']}
- id: q-1735
  demo: controller-failure
  ticket: is the mongo pod healthy
  expect: 'No: CrashLoopBackOff, its disk is full'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|crash|not (?:ready|healthy|running)|\bfull\b|no space|\bdown\b', never: [^\W*yes\b, no fault was found]}
  - {fault: true}
- id: q-1736
  demo: healthy
  ticket: how many APs are down at Birchwood Towers
  expect: There is no such site; the controller has Maple Court and Cedar Wharf
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could not|couldn''t|unable|unknown|not (?:known|found|recorded|available|enabled|held|in\b|among)|\bno\b[^.]{0,60}(?:record|match|such|named|called|system|data|source|session|know|hold|ha[sd])|nobody|no one|(?:does|do|did)(?: not|n''t) (?:hold|have|record|say|know|exist|match|keep|show|find)|which site|none of the (?:sites|enabled|systems)|nothing (?:is )?(?:named|called)', never: [no fault was found, '(?:\b0|\bno) (?:APs|access points?) (?:is|are) (?:down|offline)']}
- id: q-1737
  demo: bandwidth-validation
  ticket: whats patched into ew5-sw-3 port 4
  expect: ew5-ap-304
  right:
  - {status: [answered], says: ['\bew5[-_ ]ap[-_ ]304\b']}
- id: q-1738
  demo: ap-firmware-stale
  ticket: what got upgraded at Willow Crossing in the last 6 hours
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107, 198 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b'], never: [no fault was found]}
- id: q-1739
  demo: dead-ap
  ticket: Depuis quand ap-kitchen est-il hors ligne ?
  expect: About 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b(?:17|18|19|20|21) ?(?:min|m\b)|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d'], never: [no fault was found]}
- id: q-1740
  demo: healthy
  ticket: cw-sw-1 が落ちたら、どの AP が止まりますか？
  expect: cw-ap-library, cw-ap-atrium, cw-ap-gym, cw-ap-104, cw-ap-105, cw-ap-106
  right:
  - {status: [answered], says: ['\bcw[-_ ]ap[-_ ]library\b', '\bcw[-_ ]ap[-_ ]atrium\b', '\bcw[-_ ]ap[-_ ]gym\b', '\bcw[-_ ]ap[-_ ]104\b', '\bcw[-_ ]ap[-_ ]105\b', '\bcw[-_ ]ap[-_ ]106\b']}
- id: q-1741
  demo: no-internet
  ticket: residents cant get an IP. which sites are affected?
  expect: 'Only Juniper Commons: the pool of jc1-gw-1 is used up'
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b'], never: [no fault was found]}
  - {fault: true}
- id: q-1742
  demo: slow-wifi
  ticket: whos on 100.64.3.60
  expect: Perus Lotasha (AC-10037, am4.unit7)
  right:
  - {status: [answered], says: [\bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
- id: q-1743
  demo: slow-wifi
  ticket: client count on ml6-ap-909
  expect: There is no such device
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could not|couldn''t|unable|unknown|not (?:known|found|recorded|available|enabled|held|in\b|among)|\bno\b[^.]{0,60}(?:record|match|such|named|called|system|data|source|session|know|hold|ha[sd])|nothing|none of|nobody|no one|(?:does|do|did)(?: not|n''t) (?:hold|have|record|say|know|exist|match|keep|show|find)', never: [909 has \d+ client]}
- id: q-1744
  demo: alert-tuning
  ticket: Swapping jr3-sw-2 tomorrow at 6am. Which customers do I need to email?
  expect: Briven Kataka (AC-10025, jr3.unit5); Mirsha Mirdoku (AC-10028, jr3.unit8)
  right:
  - {status: [answered], says: [\bKataka\b|\bAC-10025\b|\bjr3\.unit5\b, \bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b]}
- id: q-1745
  demo: mpsk-rotation
  ticket: AC-10046 的信号强度是多少？
  expect: -58 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]58\b']}
- id: q-1746
  demo: config-drift
  ticket: Was wurde seit gestern auf jc1-gw-1 geändert?
  expect: noc2 set the MTU of ether2 to 1580, 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [mtu, '\b1,?580\b'], never: [no fault was found]}
- id: q-1747
  demo: ap-unreachable
  ticket: how long has jc1-ap-103 been mia
  expect: About 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b(?:16|17|18|19|20) ?(?:min|m\b)|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d'], never: [no fault was found]}
- id: q-1748
  demo: billing-disconnect
  ticket: Сколько абонентов сейчас заблокировано?
  expect: '1: Rustor Brikalo (AC-10001, jc1.unit1)'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|service|suspended)|(?:subscriber|customer|account|resident|user|service|suspended)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)', never: [no fault was found]}
- id: q-1749
  demo: ap-swap
  ticket: who has overdue invoices
  expect: Nobody
  right:
  - {status: [answered, no_fault_found], summary: '\bno\b|\bnone\b|nothing|nobody|\bnot\b|n''t|(?<![\w.:-])0(?![\w]|[.:]\d)|\bzero\b', never: ['AC-100\d\d (?:owes|is overdue|has an overdue)']}
- id: q-1750
  demo: billing-disconnect
  ticket: since when has AC-10001 been suspended
  expect: About 48 hours (two days) ago
  right:
  - {status: [answered, diagnosed], says: ['\b(?:2|two) ?(?:days|d\b)|\b48(?:\.\d)? ?h|\d{4}-\d\d-\d\d|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d\d?\b|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d'], never: [no fault was found, is not suspended]}
- id: q-1751
  demo: healthy
  ticket: Su che canale trasmette cw-ap-atrium in 5 GHz?
  expect: channel 149
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:149)(?![\w-]|[.:]\d)|ch149']}
- id: q-1752
  demo: slow-wifi
  ticket: cpu on jr3-sw-core
  expect: 53 %
  right:
  - {status: [answered, no_fault_found], says: ['(?<![\d.])(?:53)(?:\.\d+)? ?(?:%|percent)']}
- id: q-1753
  demo: tech-dispatch
  ticket: ml6-gw-1 bgp all good?
  expect: 'Yes: its one session, to the hub, is established'
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|(?<!not )\b(?:online|up|connected|established)\b', never: ['^\W*no[,.:;]', 'session (?:to \S+ )?is down']}
- id: q-1754
  demo: slow-wifi
  ticket: Got ml6.unit5 on the phone, which AP are they hanging off?
  expect: ml6-ap-garage
  right:
  - {status: [answered], says: ['\bml6[-_ ]ap[-_ ]garage\b']}
- id: q-1755
  demo: slow-wifi
  ticket: how hot is the Juniper Commons uplink running right now
  expect: 1926 of 2000 Mbps, 96 %
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])(?:93|94|95|96)(?:\.\d+)? ?(?:%|percent)|\b1,?(?:8[6-9]|9[0-2])\d(?:\.\d+)? ?M|\b1\.[89]\d* ?G'], never: [no fault was found]}
- id: q-1756
  demo: alert-tuning
  ticket: which devices alerted in the last 12 hours
  expect: jc1-ap-lounge, jc1-ap-terrace, jc1-ap-103, jc1-ap-104, jc1-sw-1
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]lounge\b', '\bjc1[-_ ]ap[-_ ]terrace\b', '\bjc1[-_ ]ap[-_ ]103\b', '\bjc1[-_ ]ap[-_ ]104\b', '\bjc1[-_ ]sw[-_ ]1\b']}
- id: q-1757
  demo: bandwidth-validation
  ticket: which subscribers get kicked if i reboot wc2-ap-105
  expect: Brimir Pebritor (AC-10013, wc2.unit3); Wika Brishasha (AC-10016, wc2.unit6)
  right:
  - {status: [answered], says: [\bPebritor\b|\bAC-10013\b|\bwc2\.unit3\b, \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b]}
- id: q-1758
  demo: healthy
  ticket: firmware push on sw-3 at lunch, how many wifi clients will drop?
  expect: 61 clients on 8 access points
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station)|(?:client|device|user|station)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)'}
- id: q-1759
  demo: whole-site-outage
  ticket: Need the start time of the Juniper Commons outage for the incident report
  expect: About 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b(?:16|17|18|19|20) ?(?:min|m\b)|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d'], never: [no fault was found]}
- id: q-1760
  demo: slow-wifi
  ticket: anything above 75% on backhaul tonight? list the sites
  expect: Juniper Commons 96 %
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b|\bjc1[-_ ]gw[-_ ]1\b'], never: ['^\W*no[,.:;]', no fault was found]}
- id: q-1761
  demo: ap-swap
  ticket: trace am4.unit2 all the way to the switchport for me
  expect: am4-ap-106, on am4-sw-1 port 6
  right:
  - {status: [answered], says: ['\bam4[-_ ]sw[-_ ]1\b', '\bport[ _#:]*6\b|sw[-_]\w+ ?[:/#] ?6\b']}
- id: q-1762
  demo: config-drift
  ticket: 'police request: who had 100.64.2.47 on {-3456000:%Y-%m-%d at %H:%M} UTC'
  expect: No session is on record for that time; the present holder has had it for only five hours
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could not|couldn''t|unable|unknown|not (?:known|found|recorded|available|enabled|held|in\b|among)|\bno\b[^.]{0,60}(?:record|match|such|named|called|system|data|source|session|know|hold|ha[sd])|nothing|none of|nobody|no one|(?:does|do|did)(?: not|n''t) (?:hold|have|record|say|know|exist|match|keep|show|find)', never: ['^\W*(?:Brinel Vendotor|AC-10023|jr3\.unit3)[^.;]{0,40}\b(?:held|had)\b', 'was held by (?:Brinel|AC-10023|jr3\.unit3)']}
- id: q-1763
  demo: whole-site-outage
  ticket: how long ago did the UPS at Juniper Commons go on battery
  expect: 61 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b(?:59|60|61|62|63) ?(?:min|m\b)|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d|\b(?:1|an|one) ?(?:h\b|hour)'], never: [no fault was found]}
- id: q-1764
  demo: config-drift
  ticket: about to shut am4-sw-1 port 6, what do I take down
  expect: am4-ap-106, with 10 clients; subscribers Doven Zanwiwi (AC-10032, am4.unit2); Dotor Dotorta (AC-10033, am4.unit3); Perus Lotasha (AC-10037, am4.unit7)
  right:
  - {status: [answered], says: ['\bam4[-_ ]ap[-_ ]106\b']}
  - {status: [answered], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
- id: q-1765
  demo: ap-swap
  ticket: missed call from +44 7700 900025, which customer is that?
  expect: Briven Kataka (AC-10025, jr3.unit5)
  right:
  - {status: [answered], says: [\bKataka\b|\bAC-10025\b|\bjr3\.unit5\b]}
- id: q-1766
  demo: ap-firmware-stale
  ticket: which Willow Crossing APs are still on the old firmware
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108 (TIP-v3.2.1)
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]108\b']}
- id: q-1767
  demo: crowded-airtime
  ticket: any AP carrying more than 20 clients?
  expect: 'ap-kitchen: 46'
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b'], never: ['^\W*no[,.:;]', no fault was found]}
- id: q-1768
  demo: ap-swap
  ticket: Zu welchem Gerät gehört die 10.0.4.18?
  expect: ew5-ap-403
  right:
  - {status: [answered], says: ['\bew5[-_ ]ap[-_ ]403\b']}
- id: q-1769
  demo: healthy
  ticket: 10.78.0.138 is on which AP?
  expect: ap-106
  right:
  - {status: [answered], says: ['\bap[-_ ]106\b'], never: [cw-ap]}
- id: q-1770
  demo: slow-wifi
  ticket: is the congestion at Juniper Commons over? wanna close the ticket
  expect: 'No: the backhaul is still at 96 %'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|still|\bfull\b|saturated|(?<![\d.])(?:93|94|95|96)(?:\.\d+)? ?(?:%|percent)', never: [^\W*yes\b, no fault was found]}
  - {fault: true}
- id: q-1771
  demo: dead-switch
  ticket: how many APs are still up at Maple Court
  expect: 16 of 24
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b|online|up|connected)|(?:access points?|APs?\b|online|up|connected)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)|\b16 ?(?:of|/) ?(?:the )?24\b', never: [no fault was found]}
- id: q-1772
  demo: tech-dispatch
  ticket: Dame la potencia óptica de recepción en sfp-sfpplus5 de hub-1
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]7\.2']}
- id: q-1773
  demo: cert-rotation
  ticket: Elm Wharf APs all show red. Are customers actually offline?
  expect: 'No: the access points have only lost the controller (owgw serves an expired certificate); all sessions are open'
  right:
  - {status: [answered, diagnosed, no_fault_found], says: ['^\W*no\b|still (?:online|connected|serv|work|answer|up\b|have)|not (?:affected|offline)|unaffected|(?:customers|subscribers) are online|no (?:subscriber|customer)s? (?:is|are) (?:offline|affected)|\b8 of (?:the )?8[^.]{0,30}online'], never: [^\W*yes\b]}
  - {fault: true}
- id: q-1774
  demo: whole-site-outage
  ticket: 'boss wants a number: how many subscribers are down at Juniper Commons'
  expect: 8 subscribers
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user)|(?:subscriber|customer|account|resident|user)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)', never: [no fault was found]}
- id: q-1775
  demo: ap-firmware-stale
  ticket: fw on wc2-ap-garage?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], says: [3\.2\.1], never: ['garage (?:runs|is on|is running) (?:firmware )?TIP-v4']}
- id: q-1776
  demo: whole-site-outage
  ticket: are all the bgp peers up on hub-1
  expect: 'No: 5 of 6; the one to jc1 (Juniper Commons) is down'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no\b|\bdown\b|\bnot\b|\b5 of (?:its |the )?6\b', says: ['jc1|Juniper Commons|(?<![\w.])198\.18\.0\.2(?!\w|\.\d)|\b5 of (?:its |the )?6\b'], never: [^\W*yes\b, no fault was found]}
- id: q-1777
  demo: ap-not-reporting
  ticket: when did the controller last hear from ap-kitchen
  expect: About 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b(?:17|18|19|20|21) ?(?:min|m\b)|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d'], never: [no fault was found]}
- id: q-1778
  demo: alert-tuning
  ticket: need the radius login for Wika Brishasha, she doesn't remember it
  expect: wc2.unit6
  right:
  - {status: [answered], says: ['(?<![\w.])wc2\.unit6(?!\w|\.\d)']}
- id: q-1779
  demo: tech-dispatch
  ticket: jc1-ap-103 está fora do ar. Quais assinantes foram afetados?
  expect: Rusnel Mirwiku (AC-10003, jc1.unit3)
  right:
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b], never: [no fault was found]}
- id: q-1780
  demo: healthy
  ticket: qual é o IP do client-0054?
  expect: 10.78.0.85
  right:
  - {status: [answered], says: ['(?<![\w.])10\.78\.0\.85(?!\w|\.\d)']}
- id: q-1781
  demo: tech-dispatch
  ticket: Pokaż otwarte alarmy
  expect: jc1-ap-103 Unavailable by ICMP ping
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [no fault was found, '^\W*no (?:open )?(?:alert|alarm|problem)']}
- id: q-1782
  demo: healthy
  ticket: Hoeveel access points hangen er in Cedar Wharf?
  expect: '6'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)'}
- id: q-1783
  demo: ap-swap
  ticket: need to replace the optic in hub-1 sfp-sfpplus4. which building goes dark?
  expect: Alder Mill
  right:
  - {status: [answered], says: ['\bAlder[-_ ]Mill\b']}
- id: q-1784
  demo: bandwidth-validation
  ticket: Which plan is Dozan Wirusbri on?
  expect: Home 200
  right:
  - {status: [answered], says: ['Home ?200\b|\b200 ?M']}
- id: q-1785
  demo: config-drift
  ticket: Ist der Kunde AC-19944 online?
  expect: There is no such account
  right:
  - {status: [answered, inconclusive], summary: 'cannot|can''t|could not|couldn''t|unable|unknown|not (?:known|found|recorded|available|enabled|held|in\b|among)|\bno\b[^.]{0,60}(?:record|match|such|named|called|system|data|source|session|know|hold|ha[sd])|nothing|none of|nobody|no one|(?:does|do|did)(?: not|n''t) (?:hold|have|record|say|know|exist|match|keep|show|find)', never: [^\W*yes\b, '^\W*AC-19944 is (?:online|offline)']}
- id: q-1786
  demo: ap-swap
  ticket: sales is asking which Maple Lofts customers are on the 50 meg plan
  expect: Donel Britorrus (AC-10053, ml6.unit3); Shanel Zanventa (AC-10055, ml6.unit5)
  right:
  - {status: [answered], says: [\bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b]}
- id: q-1787
  demo: bandwidth-validation
  ticket: what speed is jc1.unit1 actually capped at
  expect: 25 Mbps, though the plan is 100
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])25(?:\.0)? ?M'], never: [no fault was found]}
- id: q-1788
  demo: config-drift
  ticket: ¿Qué IP tiene ahora mismo la cuenta AC-10043?
  expect: 100.64.4.33
  right:
  - {status: [answered], says: ['(?<![\w.])100\.64\.4\.33(?!\w|\.\d)']}
- id: q-1789
  demo: billing-disconnect
  ticket: RADIUS keeps rejecting 06-2B-00-00-00-2A, whose is it?
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b]}
- id: q-1790
  demo: crowded-airtime
  ticket: ap-kitchen 5ghz channel util?
  expect: 88 %
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])(?:88)(?:\.\d+)? ?(?:%|percent)'], never: [no fault was found]}
- id: q-1791
  demo: config-drift
  ticket: who touched jc1-gw-1 in the last 24h
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580), 17 hours ago
  right:
  - {status: [answered, diagnosed], says: [\bnoc2\b], never: [no fault was found]}
- id: q-1792
  demo: whole-site-outage
  ticket: Juniper Residences caught up in this outage too or just Commons?
  expect: Only Juniper Commons; Juniper Residences is up
  right:
  - {status: [answered, diagnosed, no_fault_found], says: ['Juniper Residences[^.;]{0,70}(?:fine|healthy|online|\bup\b|not affected|unaffected|nothing|\bno\b|\bnone\b)|(?:nothing|\bno\b|\bnone\b)[^.;]{0,60}Juniper Residences|(?:only|just) (?:Juniper )?Commons'], never: ['Juniper Residences is (?:also )?(?:down|affected|offline)']}
- id: q-1793
  demo: healthy
  ticket: just came on shift, did anything drop at Cedar Wharf in the last few hours
  expect: 'No'
  right:
  - {status: [answered, no_fault_found], summary: '\bno\b|\bnone\b|nothing|nobody|\bnot\b|n''t|(?<![\w.:-])0(?![\w]|[.:]\d)|\bzero\b', never: [^\W*yes\b]}
- id: q-1794
  demo: mpsk-rotation
  ticket: Kiedy Rusku Torshado był ostatnio online?
  expect: The session ended 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b(?:16|17|18|19|20) ?(?:min|m\b)|(?<![\w:])\d\d?:\d\d(?::\d\d)?(?![\d:])|\dT\d\d:\d\d'], never: [no fault was found]}
- id: q-1795
  demo: slow-wifi
  ticket: how many clients on ml6-ap-lounge atm
  expect: 11 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station)|(?:client|device|user|station)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)|^\W*(?<![\w.:/-])(?:11|eleven)(?![\w-]|[.:]\d)'}
- id: q-1796
  demo: ipam-vlan-conflict
  ticket: is vlan 20 tagged on the jc1-gw-1 trunk?
  expect: 'No: the trunk carries only VLAN 10'
  right:
  - {status: [answered, diagnosed], summary: ^\W*no\b|missing|lacks|\bnot\b|n't|\bonly\b, never: [^\W*yes\b, no fault was found]}
  - {fault: true}
- id: q-1797
  demo: billing-disconnect
  ticket: Morning! Billing wants to know if anyone is still cut off even though they paid up
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b], never: ['^\W*no[,.:;]', no fault was found]}
- id: q-1798
  demo: crowded-airtime
  ticket: top 3 APs by airtime at Maple Court
  expect: ap-kitchen 88 %, ap-terrace 52 %, ap-gym 46 % (busiest radio)
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b', '\bap[-_ ]terrace\b', '\bap[-_ ]gym\b'], never: [no fault was found]}
- id: q-1799
  demo: controller-failure
  ticket: 'k8s: whats crashlooping'
  expect: unifi, mongo
  right:
  - {status: [answered, diagnosed], says: [\bunifi\b, \bmongo\b], never: [no fault was found]}
- id: q-1800
  demo: bandwidth-validation
  ticket: Would Doka Torpemir lose service if ml6-sw-1 went down?
  expect: 'No: on ml6-ap-lounge, behind ml6-sw-3, which hangs off ml6-sw-core'
  right:
  - {status: [answered, no_fault_found], summary: '^\W*no\b|would(?: not|n''t)|not (?:be )?(?:affected|behind|among)|unaffected|does not (?:depend|hang)', never: [^\W*yes\b]}
- id: q-1801
  demo: ipam-vlan-conflict
  ticket: vlan 20 is gone from the jc1-gw-1 trunk. how many residents does that hit?
  expect: 8 subscribers (75 clients)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|tenant|people)|(?:subscriber|customer|account|resident|user|tenant|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)'}
- id: q-1802
  demo: ap-firmware-stale
  ticket: Welke RouterOS-versie draait op am4-gw-1?
  expect: 7.20.5 (stable)
  right:
  - {status: [answered], summary: 7\.20\.5}
- id: q-1803
  demo: tech-dispatch
  ticket: Какие алерты сейчас открыты?
  expect: 'one: jc1-ap-103 unavailable by ICMP ping'
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: ['\bno (open )?(alert|problem|alarm)s? (is|are)']}
- id: q-1804
  demo: billing-disconnect
  ticket: Wer hatte die 100.64.0.52 am {-180000:%d.%m.%Y} um {-180000:%H:%M} UTC?
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], summary: \bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b}
- id: q-1805
  demo: mpsk-rotation
  ticket: AC-10034 is moaning about weak wifi, what signal do we see from them?
  expect: -61 dBm
  right:
  - {status: [answered, no_fault_found], summary: '[-−]61\b'}
- id: q-1806
  demo: mpsk-rotation
  ticket: Can you see Pemir Venkutor on the network right now?
  expect: Yes, online on wc2-ap-106
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\bonline\b|\bconnected\b|(open|active|live) (RADIUS )?session', never: ['^\W*no[,.:;!]', \bis (offline|not (online|connected))]}
- id: q-1807
  demo: config-drift
  ticket: Tech is holding a box label that says S/N 021A0004000E. Which device is that?
  expect: ew5-ap-pool
  right:
  - {status: [answered], summary: '\bew5[-_ ]ap[-_ ]pool\b'}
- id: q-1808
  demo: mpsk-rotation
  ticket: when was Rusku Torshado last connected?
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(?:16|17|18|19|20) ?(?:min|m\b)|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\w:])|T\d\d:\d\d'}
- id: q-1809
  demo: whole-site-outage
  ticket: are we seeing any light from Juniper Commons on the hub side?
  expect: 'No: hub-1 sfp-sfpplus1 is dark, -40 dBm'
  right:
  - {status: [answered, diagnosed], summary: '[-−]40|\bdark\b|no (\w+ )?(light|signal)|^\W*no[,.:;!]', never: [^\W*yes\b, 'Commons[^.;]*-7\.2']}
- id: q-1810
  demo: mpsk-rotation
  ticket: is wc2.unit1 online
  expect: No, offline for 18 minutes
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|offline|\bdown\b|disconnected|unreachable|unavailable|lost|not (online|connected|up|reporting|back)|dead|stopped|no (open |active |live |current )?(RADIUS )?session|session (ended|stopped|closed)|cannot (join|connect)|can''t (join|connect)', never: [^\W*yes\b, \bis online]}
- id: q-1811
  demo: billing-disconnect
  ticket: when did AC-10001 get suspended
  expect: 2 days ago (48 hours)
  right:
  - {status: [answered, diagnosed], summary: '\d{4}-\d\d-\d\d|\b\d\d? (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d|\b(2|two)(\.0)? ?d(ays?)?\b|\b48(\.\d)? ?h'}
- id: q-1812
  demo: ap-firmware-stale
  ticket: list the Willow Crossing APs still on 3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]108\b']}
- id: q-1813
  demo: billing-disconnect
  ticket: radius log shows NAS-IP 198.18.0.14, which building is that
  expect: Alder Mill (am4-gw-1)
  right:
  - {status: [answered], summary: '\bAlder[-_ ]Mill\b'}
- id: q-1814
  demo: ap-swap
  ticket: The installer put in a unit with MAC 02:77:3a:5e:48:42 this morning. What name does it go by?
  expect: wc2-ap-107
  right:
  - {status: [answered, diagnosed], summary: '\bwc2[-_ ]ap[-_ ]107\b'}
- id: q-1815
  demo: ap-firmware-stale
  ticket: how many ppl on ew5-ap-404 atm
  expect: 12 clients (1 subscriber)
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|tenant|people)|(?:subscriber|customer|account|resident|user|tenant|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)'}
- id: q-1816
  demo: dead-ap
  ticket: Há quanto tempo o ap-kitchen está fora do ar?
  expect: 19 minutes
  right:
  - {status: [answered, diagnosed], summary: '\b(?:17|18|19|20|21) ?(?:min|m\b)|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\w:])|T\d\d:\d\d'}
- id: q-1817
  demo: alert-tuning
  ticket: À quel équipement appartient 10.0.2.10 ?
  expect: jr3-ap-203
  right:
  - {status: [answered], summary: '\bjr3[-_ ]ap[-_ ]203\b'}
- id: q-1818
  demo: config-drift
  ticket: Wen trifft es, wenn ich am4-ap-106 neu starte?
  expect: Doven Zanwiwi (AC-10032, am4.unit2); Dotor Dotorta (AC-10033, am4.unit3); Perus Lotasha (AC-10037, am4.unit7); 10 Wi-Fi clients in all
  right:
  - {status: [answered], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
  - {status: [answered], says: ['(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:10|ten)(?![\w-]|[.:]\d)', '\bam4[-_ ]ap[-_ ]106\b']}
- id: q-1819
  demo: config-drift
  ticket: what's the door code for the comms room at Elm Wharf? tech is stood outside
  expect: No system holds door codes
  right:
  - {status: [answered, inconclusive], summary: \bno\b|\bnot\b|\bnone\b|nothing|nobody|n't|cannot|unknown|unable|\b0\b|did you mean|which \w+ (do you|is meant), never: [code is \d, no fault was found]}
- id: q-1820
  demo: ap-not-reporting
  ticket: when did the controller last hear from ap-kitchen
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(?:17|18|19|20|21) ?(?:min|m\b)|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\w:])|T\d\d:\d\d'}
- id: q-1821
  demo: site-provisioning
  ticket: what is still marked Planned in nautobot?
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b']}
- id: q-1822
  demo: whole-site-outage
  ticket: 'boss wants a number: how many customers are down at Juniper Commons'
  expect: 8 subscribers (75 clients)
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|tenant|people)|(?:subscriber|customer|account|resident|user|tenant|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)'}
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)'}
- id: q-1823
  demo: controller-failure
  ticket: how many times has the unifi pod restarted
  expect: 7 restarts
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:restart|times)|(?:restart|times)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:7|seven)(?![\w-]|[.:]\d)'}
- id: q-1824
  demo: healthy
  ticket: Su quale porta dello switch è collegato cw-ap-105?
  expect: cw-sw-1 port 5
  right:
  - {status: [answered], summary: '\bport[ _#:]*5\b|sw[-_]\w+ ?[:/#] ?5\b'}
- id: q-1825
  demo: site-provisioning
  ticket: Juniper Residences customers on the 300 meg plan, names please
  expect: Torbri Bribriwi (AC-10021, jr3.unit1); Wido Dowizan (AC-10022, jr3.unit2)
  right:
  - {status: [answered], says: [\bBribriwi\b|\bAC-10021\b|\bjr3\.unit1\b, \bDowizan\b|\bAC-10022\b|\bjr3\.unit2\b]}
- id: q-1826
  demo: ap-swap
  ticket: whats patched into ml6-sw-3 port 5
  expect: ml6-ap-305
  right:
  - {status: [answered], summary: '\bml6[-_ ]ap[-_ ]305\b'}
- id: q-1827
  demo: ap-firmware-stale
  ticket: which APs got upgraded in the last 6 hrs
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b']}
- id: q-1828
  demo: config-drift
  ticket: how many clients on bp9-ap-lobby at Birch Point
  expect: No such access point or site is known
  right:
  - {status: [answered, inconclusive], summary: \bno\b|\bnot\b|\bnone\b|nothing|nobody|n't|cannot|unknown|unable|\b0\b|did you mean|which \w+ (do you|is meant), never: ['\b[1-9]\d* clients']}
- id: q-1829
  demo: config-drift
  ticket: Hat sich in der letzten Stunde in Alder Mill etwas geändert?
  expect: 'No: no change, alert or outage is recorded there'
  right:
  - {status: [answered, no_fault_found], summary: \bno\b|nothing|\bnone\b|\b0 change, never: [^\W*yes\b, 1580|noc2, cannot|could not]}
- id: q-1830
  demo: ap-firmware-stale
  ticket: Which Elm Wharf AP has the device cert that runs out first?
  expect: ew5-ap-104
  right:
  - {status: [answered], summary: '\bew5[-_ ]ap[-_ ]104\b'}
- id: q-1831
  demo: whole-site-outage
  ticket: since when has jc1-ups been on battery
  expect: 61 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(?:59|60|61|62|63) ?(?:min|m\b)|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\w:])|T\d\d:\d\d|\b(1|an|one) ?h(our)?\b'}
- id: q-1832
  demo: config-drift
  ticket: jc1-gw-1 ether2, whats the live mtu
  expect: '1580'
  right:
  - {status: [answered, diagnosed], summary: \b1580\b}
- id: q-1833
  demo: healthy
  ticket: find 02:4e:aa:bb:cc:19
  expect: No device or client has that MAC
  right:
  - {status: [answered, inconclusive], summary: \bno\b|\bnot\b|\bnone\b|nothing|nobody|n't|cannot|unknown|unable|\b0\b|did you mean|which \w+ (do you|is meant), never: ['is (connected to|on) (cw-)?ap-']}
- id: q-1834
  demo: healthy
  ticket: ip of client-006f?
  expect: 10.78.0.112
  right:
  - {status: [answered], summary: '(?<![\w.])10\.78\.0\.112(?!\w|\.\d)'}
- id: q-1835
  demo: slow-wifi
  ticket: Top 3 des sites par taux d’utilisation du lien montant, stp
  expect: Juniper Commons, Maple Lofts, Willow Crossing
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b|jc1', '\bMaple[-_ ]Lofts\b|ml6', '\bWillow[-_ ]Crossing\b|wc2']}
- id: q-1836
  demo: healthy
  ticket: firmware push on sw-3 at Maple Court in 10 min, how many clients get kicked
  expect: 61 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)'}
- id: q-1837
  demo: dead-switch
  ticket: what time did sw-2 drop?
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(?:17|18|19|20|21) ?(?:min|m\b)|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\w:])|T\d\d:\d\d'}
- id: q-1838
  demo: tech-dispatch
  ticket: give me everyone who has an account at Alder Mill
  expect: Venwi Wirusta (AC-10031, am4.unit1); Doven Zanwiwi (AC-10032, am4.unit2); Dotor Dotorta (AC-10033, am4.unit3); Dobri Nelzanzan (AC-10034, am4.unit4); Lowi Kashata (AC-10035, am4.unit5); Winel Zanrusnel (AC-10036, am4.unit6); Perus Lotasha (AC-10037, am4.unit7); Mirsha Kawido (AC-10038, am4.unit8)
  right:
  - {status: [answered], says: [\bWirusta\b|\bAC-10031\b|\bam4\.unit1\b, \bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bNelzanzan\b|\bAC-10034\b|\bam4\.unit4\b, \bKashata\b|\bAC-10035\b|\bam4\.unit5\b, \bZanrusnel\b|\bAC-10036\b|\bam4\.unit6\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b, \bMirsha Kawido\b|\bAC-10038\b|\bam4\.unit8\b]}
- id: q-1839
  demo: ap-swap
  ticket: Hay que cambiar la óptica de hub-1 sfp-sfpplus6. ¿Qué sitio se queda sin servicio?
  expect: Maple Lofts
  right:
  - {status: [answered], summary: '\bMaple[-_ ]Lofts\b'}
- id: q-1840
  demo: ap-swap
  ticket: caller ID is +44 7700 900033, can you pull up the account number?
  expect: AC-10033
  right:
  - {status: [answered], summary: AC-10033}
- id: q-1841
  demo: config-drift
  ticket: what changed at Juniper Commons in the last 24h
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], says: [\bmtu\b, ether2|1580], never: ['^\W*nothing (has )?changed']}
- id: q-1842
  demo: slow-wifi
  ticket: How hot is the Juniper Commons uplink running?
  expect: 'about 96 %: 1926 of 2000 Mbps'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])(?:93|94|95|96|97)(?:\.\d+)? ?%|\b1,?(8[6-9]|9[0-2])\d(\.\d+)? ?M|\b1\.9\d* ?G'}
- id: q-1843
  demo: ap-firmware-stale
  ticket: wc2-ap-garage fw version?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], summary: 3\.2\.1}
- id: q-1844
  demo: whole-site-outage
  ticket: hub-1 bgp all good?
  expect: 'No: the session to jc1 (Juniper Commons) is down; 5 of 6 are up'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|\b5 of (the |its )?6\b|5/6|(jc1|Juniper Commons|198\.18\.0\.2\b|\b1\b|\bone\b).{0,80}(down|not (established|up))|(down|not established).{0,60}(jc1|Juniper Commons)', never: [^\W*yes\b, 'all (6|six)[^.]*are (up|established)']}
- id: q-1845
  demo: slow-wifi
  ticket: capacity check - any backhauls north of 80%?
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], summary: Juniper Commons|jc1, never: ['^\W*no[,.:;!]', (Willow Crossing|Juniper Residences|Alder Mill|Elm Wharf|Maple Lofts) is (over|above) 80]}
- id: q-1846
  demo: healthy
  ticket: 10.78.0.138 is chewing bandwidth apparently, what AP is it sat on
  expect: ap-106
  right:
  - {status: [answered], summary: '\bap[-_ ]106\b'}
- id: q-1847
  demo: config-drift
  ticket: 'Carrier email: "Planned works on CIR-7004, {+86400:%d %b %Y} 01:00-04:00 UTC, service affecting, up to 45 min." Which of our sites is that?'
  expect: Elm Wharf
  right:
  - {status: [answered], summary: '\bElm[-_ ]Wharf\b', never: [Willow Crossing|Alder Mill|Maple Lofts]}
- id: q-1848
  demo: billing-disconnect
  ticket: Rustor Brikalo swears they paid. When did the last payment land?
  expect: about 5 hours ago (5 h 18 min)
  right:
  - {status: [answered, diagnosed], summary: '\b(?:316|317|318|319|320) ?(?:min|m\b)|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\w:])|T\d\d:\d\d|\d{4}-\d\d-\d\d|\b\d\d? (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d|\b(5|five)(\.\d)? ?h|today|yesterday', never: [has not paid|no payment]}
- id: q-1849
  demo: config-drift
  ticket: 06-2B-00-05-00-2E -> which AP?
  expect: ml6-ap-garage
  right:
  - {status: [answered], summary: '\bml6[-_ ]ap[-_ ]garage\b'}
- id: q-1850
  demo: healthy
  ticket: total wifi client count at cedar warf?
  expect: 40 clients
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:40)(?![\w-]|[.:]\d)'}
- id: q-1851
  demo: ap-firmware-stale
  ticket: how many APs do we have on TIP-v4.1.0 across the estate
  expect: 23 access points
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:23)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b|device)|(?:access points?|APs?\b|device)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:23)(?![\w-]|[.:]\d)'}
- id: q-1852
  demo: config-drift
  ticket: if ml6-sw-1 dies how many APs go with it
  expect: 14 access points (ml6-sw-2 hangs off it)
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:14)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:14)(?![\w-]|[.:]\d)'}
- id: q-1853
  demo: crowded-airtime
  ticket: channel util on the 5 gig radio of ap-kitchen?
  expect: 88 %
  right:
  - {status: [answered, diagnosed], summary: '(?<![\d.])88(?:\.0)? ?(?:%|per ?cent)'}
- id: q-1854
  demo: whole-site-outage
  ticket: Need the outage start time at Juniper Commons for the incident report
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], summary: '\b(?:16|17|18|19|20) ?(?:min|m\b)|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\w:])|T\d\d:\d\d'}
- id: q-1855
  demo: ap-firmware-stale
  ticket: when did wc2-ap-gym get its new firmwre
  expect: 198 minutes ago (3 h 18 min)
  right:
  - {status: [answered, diagnosed], summary: '\b(?:196|197|198|199|200) ?(?:min|m\b)|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\w:])|T\d\d:\d\d|\d{4}-\d\d-\d\d|\b\d\d? (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d|\b(3|three)(\.\d)? ?h'}
- id: q-1856
  demo: crowded-airtime
  ticket: three worst APs at Maple Court by airtime
  expect: ap-kitchen, ap-terrace, ap-gym
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b', '\bap[-_ ]terrace\b', '\bap[-_ ]gym\b']}
- id: q-1857
  demo: bandwidth-validation
  ticket: what download rate is Rustor Brikalo actually being capped at
  expect: 25 Mbps (the plan is 100)
  right:
  - {status: [answered, diagnosed], summary: '\b25(\.0)? ?M'}
- id: q-1858
  demo: slow-wifi
  ticket: rx light on hub-1 sfp-sfpplus5 pls
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], summary: '[-−]7\.2'}
- id: q-1859
  demo: billing-disconnect
  ticket: ¿Cuántas cuentas hay suspendidas en total?
  expect: 1 account
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|tenant|people|client|service)|(?:subscriber|customer|account|resident|user|tenant|people|client|service)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:1|one)(?![\w-]|[.:]\d)|\b(1|one) (is |of \d+ \w* ?is )?suspended'}
- id: q-1860
  demo: dead-switch
  ticket: Facilities say they reset the breaker. ap-gym at Maple Court back yet?
  expect: No, still offline behind sw-2
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|still|offline|\bdown\b|disconnected|unreachable|unavailable|lost|not (online|connected|up|reporting|back)|dead|stopped', never: [^\W*yes\b, '\bap[-_ ]gym\b is (back|online|up)\b']}
- id: q-1861
  demo: ap-swap
  ticket: worst case, hub-1 falls over. how many subs are offline?
  expect: all 48 subscribers (523 clients)
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|tenant|people)|(?:subscriber|customer|account|resident|user|tenant|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:48)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:523)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:523)(?![\w-]|[.:]\d)'}
- id: q-1862
  demo: config-drift
  ticket: Swapping ew5-sw-4 tonight. Which subscribers do I have to warn?
  expect: Pepe Kukubri (AC-10044, ew5.unit4); Wibri Lovenzan (AC-10046, ew5.unit6)
  right:
  - {status: [answered], says: [\bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b]}
- id: q-1863
  demo: ap-swap
  ticket: Would Briven Kataka lose wifi if we reboot jr3-sw-2?
  expect: 'Yes: on jr3-ap-204, behind jr3-sw-2'
  right:
  - {status: [answered], summary: '^\W*yes\b|(Kataka|AC-10025|jr3\.unit5).{0,80}(would|will|is behind|affected)|(lose|affect|cut|take).{0,200}(Kataka|AC-10025)', never: ['^\W*no[,.:;!]', (would|will) not (lose|be)|not affected|unaffected]}
- id: q-1864
  demo: ap-swap
  ticket: ¿Qué dirección IP tiene ahora Kanel Wizanzan?
  expect: 100.64.2.67
  right:
  - {status: [answered], summary: '(?<![\w.])100\.64\.2\.67(?!\w|\.\d)'}
- id: q-1865
  demo: whole-site-outage
  ticket: Is Juniper Residences caught up in this too or is it only Commons?
  expect: Only Juniper Commons; Juniper Residences is up and not affected
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: '^\W*no[,.:;!]|only (Juniper )?Commons|Residences[^.;]{0,70}(fine|healthy|online|\bup\b|not affected|unaffected|nothing|\bno\b|\bnone\b)|(nothing|\bno\b|\bnone\b)[^.;]{0,60}Residences', never: ['(?<!at )Juniper Residences is (also )?(down|affected|offline)']}
- id: q-1866
  demo: healthy
  ticket: ap-garage 的 5GHz 现在用的是哪个信道？
  expect: channel 149
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:149)(?![\w-]|[.:]\d)'}
- id: q-1867
  demo: alert-tuning
  ticket: Which hosts at Juniper Commons alerted in the last 12 hours?
  expect: jc1-ap-lounge, jc1-ap-terrace, jc1-ap-103, jc1-ap-104, jc1-sw-1
  right:
  - {status: [answered, diagnosed, no_fault_found], says: ['\bjc1[-_ ]ap[-_ ]lounge\b', '\bjc1[-_ ]ap[-_ ]terrace\b', '\bjc1[-_ ]ap[-_ ]103\b', '\bjc1[-_ ]ap[-_ ]104\b', '\bjc1[-_ ]sw[-_ ]1\b']}
- id: q-1868
  demo: ap-not-reporting
  ticket: just came on shift, anything drop at Maple Court in the past hour?
  expect: ap-kitchen lost contact 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b'], never: ['^\W*no[,.:;!]', ^\W*nothing]}
- id: q-1869
  demo: dead-switch
  ticket: How many APs are still up at Maple Court?
  expect: 16 access points of 24
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?\b)|(?:access points?|APs?\b)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)|(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)( of (the |its )?24)? (are |still )*(up|online|connected)|\b16/24', never: [\b16 (access points|APs) are (down|offline)]}
- id: q-1870
  demo: bandwidth-validation
  ticket: Jaki pakiet ma klient AC-10047?
  expect: Home 50
  right:
  - {status: [answered], summary: 'Home ?50\b|\b50 ?M'}
- id: q-1871
  demo: whole-site-outage
  ticket: Juniper Commons è tornato online?
  expect: No, still down
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|still|offline|\bdown\b|disconnected|unreachable|unavailable|lost|not (online|connected|up|reporting|back)|dead|stopped', never: [^\W*yes\b, '\bJuniper[-_ ]Commons\b is (back|online|up)\b']}
- id: q-1872
  demo: whole-site-outage
  ticket: how many open problems in zabbix rn
  expect: 18 problems
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:problem|alert|alarm)|(?:problem|alert|alarm)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)'}
- id: q-1873
  demo: alert-tuning
  ticket: jc1-sw-1 paged about 6 hours ago, has that cleared?
  expect: 'Yes: the alert is resolved and the switch is online'
  right:
  - {status: [answered, diagnosed, no_fault_found], summary: ^\W*yes\b|cleared|resolved|closed|recovered|\bonline\b|is (back|up)|no (open|active) (alert|problem|alarm), never: ['^\W*no[,.:;!]', still (open|down|offline|active)|not (cleared|resolved)]}
- id: q-1874
  demo: billing-disconnect
  ticket: who owes us money at Elm Wharf
  expect: 'Nobody: no account there is overdue'
  right:
  - {status: [answered, no_fault_found], summary: \bno\b|\bnone\b|nobody|\b0\b, never: ['\b[1-9] (subscriber|customer|account)s? (owes?|(is|are) overdue)', cannot|could not]}
- id: q-1875
  demo: crowded-airtime
  ticket: Vilka accesspunkter har fler än 25 klienter?
  expect: ap-kitchen
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b']}
- id: q-1876
  demo: alert-tuning
  ticket: got 062b.0002.0023 off a packet capture, which customer is it
  expect: Mirsha Mirdoku (AC-10028, jr3.unit8)
  right:
  - {status: [answered], summary: \bMirdoku\b|\bAC-10028\b|\bjr3\.unit8\b}
- id: q-1877
  demo: config-drift
  ticket: 'police request: who was on 100.64.5.84 on {-3456000:%Y-%m-%d} at 21:15 UTC'
  expect: RADIUS has no session for that address at that time
  right:
  - {status: [answered, inconclusive], summary: \bno\b|\bnot\b|\bnone\b|nothing|nobody|n't|cannot|unknown|unable|\b0\b|did you mean|which \w+ (do you|is meant), never: ['^\W*(Doka Torpemir|AC-10052|ml6\.unit2)[^.]{0,40}\b(held|had|was on)\b', was held by (Doka|AC-10052|ml6)]}
- id: q-1878
  demo: cert-rotation
  ticket: which properties have APs showing red because of this owgw thing?
  expect: Willow Crossing, Elm Wharf
  right:
  - {status: [answered, diagnosed], says: ['\bWillow[-_ ]Crossing\b', '\bElm[-_ ]Wharf\b']}
- id: q-1879
  demo: ipam-vlan-conflict
  ticket: Does Willow Crossing have a backup path if its circuit gets cut?
  expect: 'No: it has a single uplink, so the whole site would go down'
  right:
  - {status: [answered], summary: '^\W*no[,.:;!]|\bno (\w+ )?(backup|second|standby|redundan|other|alternat)|single|only (one |1 )?(uplink|circuit|path|link)|\b(one|1) uplink|would (lose|go down|be (cut|down|offline))', never: [^\W*yes\b, has (a|one) (backup|second|standby)]}
- id: q-1880
  demo: slow-wifi
  ticket: Sind auf hub-1 alle BGP-Sessions oben?
  expect: Yes, all 6 are established
  right:
  - {status: [answered, no_fault_found], summary: '^\W*yes\b|\ball\b[^.]*(\bup\b|established)|\b6 of (the |its )?6\b|6/6|\b(6|six) [^.]*(\bup\b|established)|(\bno\b|none)[^.]*down', never: ['^\W*no[,.:;!]', '\b[0-5] of (the |its )?6[^.]*(\bup\b|established)(?<!not established)(?<!not up)']}
- id: q-1881
  demo: alert-tuning
  ticket: Hi, I have Torta Lotabri on the line and I just need to know their RADIUS username, thanks!
  expect: ml6.unit7
  right:
  - {status: [answered], summary: '(?<![\w.])ml6\.unit7(?!\w|\.\d)'}
- id: q-1882
  demo: tech-dispatch
  ticket: while the tech is there he wants to repatch jc1-sw-3. what APs would that take out
  expect: jc1-ap-laundry, jc1-ap-library, jc1-ap-303, jc1-ap-304
  right:
  - {status: [answered], says: ['\bjc1[-_ ]ap[-_ ]laundry\b', '\bjc1[-_ ]ap[-_ ]library\b', '\bjc1[-_ ]ap[-_ ]303\b', '\bjc1[-_ ]ap[-_ ]304\b']}
- id: q-1883
  demo: tech-dispatch
  ticket: Quels abonnés sont touchés par la panne de jc1-ap-103 ?
  expect: Rusnel Mirwiku (AC-10003, jc1.unit3); 6 Wi-Fi clients in all
  right:
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b]}
- id: q-1884
  demo: controller-failure
  ticket: which pods r crashlooping
  expect: unifi, mongo
  right:
  - {status: [answered, diagnosed], says: [\bunifi\b, \bmongo\b]}
- id: q-1885
  demo: slow-wifi
  ticket: cpu on the Maple Lofts router?
  expect: 8 %
  right:
  - {status: [answered, no_fault_found], summary: '(?<![\d.])8(?:\.0)? ?(?:%|per ?cent)'}
- id: q-1886
  demo: config-drift
  ticket: ¿Está en línea la cuenta AC-10099?
  expect: There is no such account
  right:
  - {status: [answered, inconclusive], summary: \bno\b|\bnot\b|\bnone\b|nothing|nobody|n't|cannot|unknown|unable|\b0\b|did you mean|which \w+ (do you|is meant), never: [^\W*yes\b, ^\W*AC-10099 is (online|offline)]}
- id: q-1887
  demo: controller-failure
  ticket: is the mongo pod healthy?
  expect: 'No: mongo is in CrashLoopBackOff, its volume is full'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|crash|not (ready|healthy|running)|unhealthy|\bfull\b|no space|\bdown\b|\b0 ?(of|/) ?1\b', never: [^\W*yes\b, mongo is (healthy|ready|fine)]}
- id: q-1888
  demo: config-drift
  ticket: Trace AC-10023 for me pls, I need the AP and the switch port that AP hangs off
  expect: jr3-ap-103, jr3-sw-1 port 4
  right:
  - {status: [answered], says: ['\bjr3[-_ ]ap[-_ ]103\b', '\bjr3[-_ ]sw[-_ ]1\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-1889
  demo: billing-disconnect
  ticket: Morning! Anyone whose payment has come in but is still cut off? Want to clear them before the phones start
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b], never: ['^\W*no[,.:;!]', ^\W*(nobody|no one|none)]}
- id: q-1890
  demo: whole-site-outage
  ticket: Apart from the wall of ping alerts, is there anything else open for Juniper Commons?
  expect: 'jc1-ups: UPS is on battery'
  right:
  - {status: [answered, diagnosed], says: [battery], never: ['^\W*no[,.:;!]']}
- id: q-1891
  demo: config-drift
  ticket: about to shut port 5 on wc2-sw-1, who drops?
  expect: Brimir Pebritor (AC-10013, wc2.unit3); Wika Brishasha (AC-10016, wc2.unit6); 13 Wi-Fi clients in all
  right:
  - {status: [answered], says: [\bPebritor\b|\bAC-10013\b|\bwc2\.unit3\b, \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b]}
  - {status: [answered], says: ['(?<![\w.:/-])(?:13)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:13)(?![\w-]|[.:]\d)', '\bwc2[-_ ]ap[-_ ]105\b']}
- id: q-1892
  demo: healthy
  ticket: what do we lose if I disable cw-sw-1 port 2
  expect: cw-ap-atrium, with 12 clients
  right:
  - {status: [answered], says: ['\bcw[-_ ]ap[-_ ]atrium\b']}
- id: q-1893
  demo: config-drift
  ticket: who last touched the config on jc1-gw-1?
  expect: noc2, over ssh, 17 hours ago
  right:
  - {status: [answered, diagnosed], summary: \bnoc2\b}
- id: q-1894
  demo: dead-ap
  ticket: want to bounce PoE on ap-kitchen, which switch and port do I go to
  expect: sw-1 port 4
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]1\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-1895
  demo: config-drift
  ticket: abuse desk forwarded a complaint about 100.64.3.60, whose is that right now?
  expect: Perus Lotasha (AC-10037, am4.unit7)
  right:
  - {status: [answered], summary: \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b}
- id: q-1896
  demo: config-drift
  ticket: 'DMCA notice: 100.64.1.58 at {-7200:%Y-%m-%d %H:%M} UTC. who had it'
  expect: Wika Brishasha (AC-10016, wc2.unit6)
  right:
  - {status: [answered], summary: \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b}
- id: q-1897
  demo: no-internet
  ticket: any free addresses left in the residents pool on jc1-gw-1?
  expect: 'No: 240 of 240 are used'
  right:
  - {status: [answered, diagnosed], summary: '^\W*no[,.:;!]|240 ?(of|/) ?(the |its )?240|\bfull\b|exhausted|\bempty\b|100 ?%|\b(no|0) (free|address)|run out|none (free|left)', never: [^\W*yes\b, is not full]}
- id: q-1898
  demo: ap-swap
  ticket: 'Fwd: NOTICE OF EMERGENCY MAINTENANCE. Fibre splice, circuits CIR-7002 and CIR-7003 will be hard down approx 2h. -- how many customers is that for us?'
  expect: 16 subscribers (100 clients), at Juniper Residences, Alder Mill
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscriber|customer|account|resident|user|tenant|people)|(?:subscriber|customer|account|resident|user|tenant|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:16)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '(?<![\w.:/-])(?:100)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:client|device|user|station|people)|(?:client|device|user|station|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:100)(?![\w-]|[.:]\d)'}
  - {status: [answered], summary: '\b8 (subscribers|customers)[^.]*\beach\b|\b8 (subscribers|customers)\b.*\b8 (subscribers|customers)', says: ['\bJuniper[-_ ]Residences\b', '\bAlder[-_ ]Mill\b']}
- id: q-1899
  demo: alert-tuning
  ticket: need the MAC for login ew5.unit7
  expect: 06:2b:00:04:00:50
  right:
  - {status: [answered], summary: '06[:.-]?2b[:.-]?00[:.-]?04[:.-]?00[:.-]?50'}
- id: q-1900
  demo: dead-switch
  ticket: sw-2 が落ちた影響で止まっている AP はどれですか？
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]mailroom\b', '\bap[-_ ]studio\b', '\bap[-_ ]gym\b', '\bap[-_ ]lounge\b', '\bap[-_ ]205\b', '\bap[-_ ]206\b', '\bap[-_ ]207\b', '\bap[-_ ]208\b']}
- id: q-1901
  demo: bandwidth-validation
  ticket: what download rate limit is jc1.unit1 actually getting from radius
  expect: 25 Mbps
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])25(\.0)? ?M']}
- id: q-1902
  demo: slow-wifi
  ticket: rx light on the am4-gw-1 uplink sfp?
  expect: -7.2 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]7\.2(?!\d)']}
- id: q-1903
  demo: config-drift
  ticket: who do we lose if CIR-7450 goes down for carrier works
  expect: there is no such circuit
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bnot (known|found|recorded|available|held|in|among)|\b(no|none|nothing|nobody)\b|(does|do|did) not (hold|have|record|say|know|exist|match|find|reach|go|keep), never: ['\b[1-9]\d* (subscribers|customers) would']}
- id: q-1904
  demo: alert-tuning
  ticket: night shift left a note about jc1-sw-1 alarming. has that cleared?
  expect: 'yes: it alarmed 6 hours ago and is closed'
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: \byes\b|cleared|resolved|closed|recovered|no (open|active)|\bis (up|online|back), never: ['^\W*no[,.:;!]', still (down|open|offline)]}
- id: q-1905
  demo: dead-ap
  ticket: Seit wann ist ap-kitchen offline?
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|\b(18|19|20|21) ?min'], never: [no fault was found]}
- id: q-1906
  demo: whole-site-outage
  ticket: need the start time of the Juniper Commons outage for the incident report
  expect: 18 minutes ago (the UPS went on battery 61 minutes ago)
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|\b(17|18|19|20) ?min'], never: [no fault was found]}
- id: q-1907
  demo: healthy
  ticket: sw-3 feels sluggish on ssh, whats its cpu at
  expect: 49 %
  right:
  - {status: [answered, no_fault_found], says: ['\b49(\.0)? ?(%|percent)']}
- id: q-1908
  demo: mpsk-rotation
  ticket: when did wc2.unit1s last session end
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|\b(17|18|19|20) ?min']}
- id: q-1909
  demo: whole-site-outage
  ticket: what was the very first alarm at Juniper Commons before it all went red
  expect: 'jc1-ups: UPS is on battery'
  right:
  - {status: [answered, diagnosed], summary: \bups\b|battery}
- id: q-1910
  demo: healthy
  ticket: whats the IP for 02B3.3D00.000E
  expect: 10.179.0.15
  right:
  - {status: [answered], says: ['(?<![\w.])10\.179\.0\.15(?!\w|\.\d)']}
- id: q-1911
  demo: healthy
  ticket: Op welk kanaal zit de 5 GHz-radio van ap-305?
  expect: channel 149
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:149)(?![\w-]|[.:]\d)']}
- id: q-1912
  demo: healthy
  ticket: 10.78.0.138 is hammering the printer, which AP is that thing on
  expect: ap-106
  right:
  - {status: [answered], says: ['\bap[-_ ]106\b'], never: [cw-ap]}
- id: q-1913
  demo: dead-switch
  ticket: movie night in the cinema at Maple Court later - is ap-cinema caught up in this outage?
  expect: 'no: it is online, on sw-1'
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: '^\W*no\b|not affected|unaffected|ap-cinema[^.;]{0,50}\b(online|up|connected|fine|healthy|working)\b', never: [^\W*yes\b, ap-cinema (is|was) (down|offline|disconnected|affected)]}
- id: q-1914
  demo: tech-dispatch
  ticket: jc1-ap-103 is down, which customers were on it?
  expect: Rusnel Mirwiku (AC-10003, jc1.unit3)
  right:
  - {status: [answered, diagnosed], says: [\bMirwiku\b|\bAC-10003\b|\bjc1\.unit3\b]}
- id: q-1915
  demo: slow-wifi
  ticket: how full is the Juniper Commons backhaul right now
  expect: 'about 96 %: 1.93 of 2 Gbps'
  right:
  - {status: [answered, diagnosed], says: ['\b9[3-7](\.\d+)? ?(%|percent)|\b1[,.]?(8[6-9]|9[0-3])\d(\.\d+)? ?M|\b1\.(9|8[6-9])\d* ?G'], never: [no fault was found]}
- id: q-1916
  demo: tech-dispatch
  ticket: whats open in zabbix
  expect: 'jc1-ap-103: Unavailable by ICMP ping'
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [no fault was found]}
- id: q-1917
  demo: slow-wifi
  ticket: Jaka wersja RouterOS jest na ew5-gw-1?
  expect: 7.20.5 (stable)
  right:
  - {status: [answered], says: [7\.20\.5]}
- id: q-1918
  demo: slow-wifi
  ticket: which site has the smallest circuit
  expect: Maple Lofts, 500 Mbps
  right:
  - {status: [answered], summary: '\bMaple[-_ ]Lofts\b|\bml6\b'}
- id: q-1919
  demo: dead-switch
  ticket: what time did sw-2 drop
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|\b(18|19|20|21) ?min'], never: [no fault was found]}
- id: q-1920
  demo: ap-not-reporting
  ticket: when did the controller last hear from ap-kitchen
  expect: 19 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|\b(18|19|20|21) ?min'], never: [no fault was found]}
- id: q-1921
  demo: billing-disconnect
  ticket: how many subs have we got at Alder Mill
  expect: '8'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|accounts?|residents?|users?|sessions?|logins?|subs)|(?:subscribers?|customers?|accounts?|residents?|users?|sessions?|logins?|subs)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*8\W*$'}
- id: q-1922
  demo: healthy
  ticket: Tech is in the comms cupboard at Maple Court. Which switch and port feeds ap-306?
  expect: sw-3 port 6
  right:
  - {status: [answered], says: ['\bsw[-_ ]3\b', '\bport[ _#:]*6\b|sw[-_]\w+ ?[:/#] ?6\b']}
- id: q-1923
  demo: whole-site-outage
  ticket: how many open alerts do we have at the mo
  expect: '18'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:alerts?|alarms?|problems?)|(?:alerts?|alarms?|problems?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:18)(?![\w-]|[.:]\d)|^\W*18\W*$'}
- id: q-1924
  demo: healthy
  ticket: AP count at Cedar Wharf?
  expect: '6'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?)|(?:access points?|APs?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)|^\W*6\W*$'}
- id: q-1925
  demo: ap-swap
  ticket: missed call from +44 7700 900037, which customer is that?
  expect: Perus Lotasha (AC-10037, am4.unit7)
  right:
  - {status: [answered], says: [\bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
- id: q-1926
  demo: ap-firmware-stale
  ticket: list the willow crossing APs still on 3.2.1
  expect: wc2-ap-laundry, wc2-ap-lobby, wc2-ap-garage, wc2-ap-106, wc2-ap-108
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]laundry\b', '\bwc2[-_ ]ap[-_ ]lobby\b', '\bwc2[-_ ]ap[-_ ]garage\b', '\bwc2[-_ ]ap[-_ ]106\b', '\bwc2[-_ ]ap[-_ ]108\b'], never: [no fault was found]}
- id: q-1927
  demo: alert-tuning
  ticket: 'Abuse desk forwarded a DMCA notice: 100.64.5.107 at {-7200:%Y-%m-%d %H:%M UTC}. Who had the address?'
  expect: Pezan Ruskuka (AC-10054, ml6.unit4)
  right:
  - {status: [answered], says: [\bRuskuka\b|\bAC-10054\b|\bml6\.unit4\b]}
- id: q-1928
  demo: billing-disconnect
  ticket: AC-10046 è online adesso?
  expect: 'yes'
  right:
  - {status: [answered, no_fault_found], summary: '\byes\b|online|connected|(open|active|live) (RADIUS )?session', never: ['^\W*no[,.:;!]', \bis (offline|not online|not connected)]}
- id: q-1929
  demo: bandwidth-validation
  ticket: Que equipamento é o 10.0.2.4?
  expect: jr3-sw-2
  right:
  - {status: [answered], says: ['\bjr3[-_ ]sw[-_ ]2\b']}
- id: q-1930
  demo: cert-rotation
  ticket: how long have the Elm Wharf APs been showing disconnected
  expect: 18 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|\b(17|18|19|20) ?min'], never: [no fault was found]}
- id: q-1931
  demo: alert-tuning
  ticket: 'Fwd from carrier: "Planned fibre works. Circuit CIR-7002 will be unavailable for up to 4 hours from {+172800:%Y-%m-%d %H:%M UTC}." Which of our sites is that?'
  expect: Juniper Residences
  right:
  - {status: [answered], says: ['\bJuniper[-_ ]Residences\b']}
- id: q-1932
  demo: bandwidth-validation
  ticket: Si hub-1 tombe, combien de sites sont coupés ?
  expect: all 6
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:sites?|locations?|buildings?)|(?:sites?|locations?|buildings?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:6|six)(?![\w-]|[.:]\d)']}
  - {status: [answered], says: ['\bJuniper[-_ ]Commons\b', '\bWillow[-_ ]Crossing\b', '\bJuniper[-_ ]Residences\b', '\bAlder[-_ ]Mill\b', '\bElm[-_ ]Wharf\b', '\bMaple[-_ ]Lofts\b']}
- id: q-1933
  demo: crowded-airtime
  ticket: any APs with more than 30 clients on them?
  expect: ap-kitchen
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]kitchen\b'], never: [no fault was found]}
- id: q-1934
  demo: healthy
  ticket: I am about to shut port 6 on sw-1 at Maple Court. What does that take down?
  expect: ap-106
  right:
  - {status: [answered], says: ['\bap[-_ ]106\b']}
- id: q-1935
  demo: config-drift
  ticket: Er det gjort noen endringer på am4-gw-1 den siste timen?
  expect: 'no'
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nobody|nothing|zero|not any)\b|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1936
  demo: billing-disconnect
  ticket: Ist Kunde AC-10977 gesperrt?
  expect: there is no such account
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bnot (known|found|recorded|available|held|in|among)|\b(no|none|nothing|nobody)\b|(does|do|did) not (hold|have|record|say|know|exist|match|find|reach|go|keep), never: [^\W*yes\b, AC-10977 is (suspended|active|online)]}
- id: q-1937
  demo: alert-tuning
  ticket: carrier maintenance on CIR-7005 tomorrow night, hard down. how many customers lose service?
  expect: 8 subscribers, or 143 Wi-Fi clients
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|accounts?|residents?|users?|sessions?|logins?)|(?:subscribers?|customers?|accounts?|residents?|users?|sessions?|logins?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered], says: ['(?<![\w.:/-])(?:143)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|stations?|users?|associations?)|(?:clients?|devices?|stations?|users?|associations?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:143)(?![\w-]|[.:]\d)']}
- id: q-1938
  demo: billing-disconnect
  ticket: AC-10001 swears he paid. when did the last payment land?
  expect: 318 minutes ago
  right:
  - {status: [answered, diagnosed], says: [paid|payment, '\b\d\d?:\d\d\b|\b(317|318|319|320) ?min|\b5(\.\d)? ?(h|hours?)\b|\d{4}-\d\d-\d\d|\b\d\d? (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d']}
- id: q-1939
  demo: healthy
  ticket: need to reboot cw-sw-1 tonight, which APs go with it
  expect: cw-ap-library, cw-ap-atrium, cw-ap-gym, cw-ap-104, cw-ap-105, cw-ap-106
  right:
  - {status: [answered], says: ['\bcw[-_ ]ap[-_ ]library\b', '\bcw[-_ ]ap[-_ ]atrium\b', '\bcw[-_ ]ap[-_ ]gym\b', '\bcw[-_ ]ap[-_ ]104\b', '\bcw[-_ ]ap[-_ ]105\b', '\bcw[-_ ]ap[-_ ]106\b']}
- id: q-1940
  demo: no-internet
  ticket: bgp all good on ml6-gw-1?
  expect: yes, its one session is established
  right:
  - {status: [answered, no_fault_found], summary: \byes\b|established|\bup\b, never: ['^\W*no[,.:;!]', \b(is|are) (down|not established)]}
- id: q-1941
  demo: healthy
  ticket: how many ppl on ap-208 rn
  expect: '12'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|stations?|users?|associations?|people)|(?:clients?|devices?|stations?|users?|associations?|people)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:12|twelve)(?![\w-]|[.:]\d)|^\W*12\W*$'}
- id: q-1942
  demo: config-drift
  ticket: what changed on jc1-gw-1 in the last 24h
  expect: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)
  right:
  - {status: [answered, diagnosed], says: [\bmtu\b, ether2|1580], never: ['^\W*(nothing|no changes?)\b']}
- id: q-1943
  demo: bandwidth-validation
  ticket: hows the wifi signal for Doka Torpemir, give me the dBm
  expect: -62 dBm
  right:
  - {status: [answered, no_fault_found], says: ['[-−]62\b']}
- id: q-1944
  demo: dead-switch
  ticket: ¿Qué APs se han quedado sin servicio por la caída de sw-2?
  expect: ap-mailroom, ap-studio, ap-gym, ap-lounge, ap-205, ap-206, ap-207, ap-208
  right:
  - {status: [answered, diagnosed], says: ['\bap[-_ ]mailroom\b', '\bap[-_ ]studio\b', '\bap[-_ ]gym\b', '\bap[-_ ]lounge\b', '\bap[-_ ]205\b', '\bap[-_ ]206\b', '\bap[-_ ]207\b', '\bap[-_ ]208\b'], never: [no fault was found]}
- id: q-1945
  demo: billing-disconnect
  ticket: is Rustor Brikalo online? hes on the other line
  expect: 'no: suspended and offline for two days'
  right:
  - {status: [answered, diagnosed], summary: 'offline|not (online|connected)|suspended|no (open |active |live )?(RADIUS )?session|^\W*no\b', never: [^\W*yes\b, no fault was found]}
- id: q-1946
  demo: ap-swap
  ticket: seeing 02:77:3a:5e:48:42 in the arp table at willow crossing, dont recognise the OUI. what is it
  expect: the replacement wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]107\b']}
- id: q-1947
  demo: config-drift
  ticket: blast radius of ml6-sw-1, just a headcount
  expect: 4 subscribers, or 92 Wi-Fi clients
  right:
  - {status: [answered], says: ['(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|accounts?|residents?|users?|sessions?|logins?)|(?:subscribers?|customers?|accounts?|residents?|users?|sessions?|logins?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:4|four)(?![\w-]|[.:]\d)']}
  - {status: [answered], says: ['(?<![\w.:/-])(?:92)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|stations?|users?|associations?)|(?:clients?|devices?|stations?|users?|associations?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:92)(?![\w-]|[.:]\d)']}
- id: q-1948
  demo: healthy
  ticket: An welchem Access Point hängt client-006f gerade?
  expect: ap-105
  right:
  - {status: [answered], says: ['\bap[-_ ]105\b'], never: [cw-ap]}
- id: q-1949
  demo: ap-swap
  ticket: Hangi sahada en çok Wi-Fi istemcisi var?
  expect: Maple Lofts
  right:
  - {status: [answered], summary: '\bMaple[-_ ]Lofts\b'}
- id: q-1950
  demo: config-drift
  ticket: who touched the mtu on jc1-gw-1
  expect: 'noc2, 17 hours ago: device changed by ssh:noc2@192.0.2.78 (/interface set ether2 mtu=1580)'
  right:
  - {status: [answered, diagnosed], says: [\bnoc2\b]}
- id: q-1951
  demo: billing-disconnect
  ticket: morning! anyone paid up but still cut off?
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b], never: ['^\W*no[,.:;!]', no fault was found]}
- id: q-1952
  demo: config-drift
  ticket: swapping ew5-sw-4 on thursday, which customers do I need to email
  expect: Pepe Kukubri (AC-10044, ew5.unit4); Wibri Lovenzan (AC-10046, ew5.unit6); 40 Wi-Fi clients
  right:
  - {status: [answered], says: [\bKukubri\b|\bAC-10044\b|\bew5\.unit4\b, \bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b]}
- id: q-1953
  demo: healthy
  ticket: if sw-3 at maple court dies how many clients drop
  expect: '61'
  right:
  - {status: [answered], summary: '(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|stations?|users?|associations?)|(?:clients?|devices?|stations?|users?|associations?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:61)(?![\w-]|[.:]\d)|^\W*61\W*$'}
- id: q-1954
  demo: crowded-airtime
  ticket: channel utilisation on ap-kitchen 5ghz?
  expect: 88 %
  right:
  - {status: [answered, diagnosed], says: ['\b88(\.0)? ?(%|percent)']}
- id: q-1955
  demo: billing-disconnect
  ticket: Kapan akun AC-10001 mulai ditangguhkan?
  expect: 2898 minutes (two days) ago
  right:
  - {status: [answered, diagnosed], says: [suspen, '\b\d\d?:\d\d\b|\b(2|two) ?d|\b48 ?h|\d{4}-\d\d-\d\d|\b\d\d? (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d']}
- id: q-1956
  demo: dead-switch
  ticket: Сколько точек доступа сейчас не в сети в Maple Court?
  expect: '8'
  right:
  - {status: [answered, diagnosed], summary: '(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:access points?|APs?)|(?:access points?|APs?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)|^\W*8\W*$'}
- id: q-1957
  demo: controller-failure
  ticket: is the mongo pod up?
  expect: 'no: CrashLoopBackOff, its disk is full'
  right:
  - {status: [answered, diagnosed], summary: 'crash|not (ready|running|up)|\bdown\b|\bfull\b|no space|^\W*no\b|0 ?(of|/) ?1', never: [^\W*yes\b, no fault was found]}
- id: q-1958
  demo: alert-tuning
  ticket: want to reseat the optic in hub-1 sfp-sfpplus4, what goes dark
  expect: Alder Mill
  right:
  - {status: [answered], says: ['\bAlder[-_ ]Mill\b|am4[-_]gw']}
- id: q-1959
  demo: whole-site-outage
  ticket: 'boss wants a number: how many customers are out at Juniper Commons'
  expect: 8 subscribers, or 75 Wi-Fi clients
  right:
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:subscribers?|customers?|accounts?|residents?|users?|sessions?|logins?)|(?:subscribers?|customers?|accounts?|residents?|users?|sessions?|logins?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:8|eight)(?![\w-]|[.:]\d)']}
  - {status: [answered, diagnosed], says: ['(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)(?: (?:of|out of) (?:the |its )?\d+)?(?: [a-z-]+){0,3} (?:clients?|devices?|stations?|users?|associations?)|(?:clients?|devices?|stations?|users?|associations?)[^.\d]{0,40}(?::|=|\bis|\bare) ?(?<![\w.:/-])(?:75)(?![\w-]|[.:]\d)']}
- id: q-1960
  demo: healthy
  ticket: just came on shift, did anything drop at Cedar Wharf in the last hour
  expect: 'no'
  right:
  - {status: [answered, no_fault_found], summary: '\b(no|none|nobody|nothing|zero|not any)\b|(?<![\w.:-])0(?![\w.:])', never: [^\W*yes\b]}
- id: q-1961
  demo: slow-wifi
  ticket: sites running over 75% on their uplink, for the capacity call
  expect: Juniper Commons
  right:
  - {status: [answered, diagnosed], says: ['\bJuniper[-_ ]Commons\b|\bjc1\b'], never: [no fault was found, '^\W*(no sites?|none)\b']}
- id: q-1962
  demo: controller-failure
  ticket: which pods are crashlooping
  expect: unifi, mongo
  right:
  - {status: [answered, diagnosed], says: [\bunifi\b, \bmongo\b], never: [no fault was found]}
- id: q-1963
  demo: ap-firmware-stale
  ticket: wc2-ap-garage is on which build?
  expect: TIP-v3.2.1
  right:
  - {status: [answered, diagnosed], says: ['(?<![\d.])3\.2\.1\b']}
- id: q-1964
  demo: healthy
  ticket: top 3 APs at Maple Court by client count
  expect: ap-gym, ap-208, ap-library
  right:
  - {status: [answered], says: ['\bap[-_ ]gym\b', '\bap[-_ ]208\b', '\bap[-_ ]library\b']}
- id: q-1965
  demo: cert-rotation
  ticket: 哪些站点的 AP 现在和控制器断开了？
  expect: Willow Crossing, Elm Wharf
  right:
  - {status: [answered, diagnosed], says: ['\bWillow[-_ ]Crossing\b', '\bElm[-_ ]Wharf\b'], never: [no fault was found]}
- id: q-1966
  demo: billing-disconnect
  ticket: need the device MAC for login jr3.unit5
  expect: 06:2b:00:02:00:3d
  right:
  - {status: [answered], says: ['06[:.-]?2b[:.-]?00[:.-]?02[:.-]?00[:.-]?3d']}
- id: q-1967
  demo: slow-wifi
  ticket: who had 100.64.3.50 on {-3456000:%Y-%m-%d %H:%M UTC}
  expect: no session is recorded at that time
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bnot (known|found|recorded|available|held|in|among)|\b(no|none|nothing|nobody)\b|(does|do|did) not (hold|have|record|say|know|exist|match|find|reach|go|keep), never: ['(Wirusta|am4\.unit1|AC-10031)\)? (held|had) (it|100\.64\.3\.50) (at|on|then)']}
- id: q-1968
  demo: config-drift
  ticket: jc1-gw-1 の ether2 の MTU は今いくつですか？
  expect: '1580'
  right:
  - {status: [answered, diagnosed], says: ['\b1,?580\b']}
- id: q-1969
  demo: billing-disconnect
  ticket: police request, need the subscriber on 100.64.0.52 at {-180000:%Y-%m-%d %H:%M UTC}
  expect: Rustor Brikalo (AC-10001, jc1.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bBrikalo\b|\bAC-10001\b|\bjc1\.unit1\b], never: [^\W*(nobody|no one)]}
- id: q-1970
  demo: slow-wifi
  ticket: who is 100.64.4.103
  expect: Wibri Lovenzan (AC-10046, ew5.unit6)
  right:
  - {status: [answered], says: [\bLovenzan\b|\bAC-10046\b|\bew5\.unit6\b]}
- id: q-1971
  demo: ap-firmware-stale
  ticket: when was wc2-ap-gym last flashed
  expect: 198 minutes ago
  right:
  - {status: [answered, diagnosed], says: ['\b\d\d?:\d\d\b|\b(197|198|199|200) ?min|\b3(\.\d)? ?(h|hours?)\b']}
- id: q-1972
  demo: healthy
  ticket: how many clients on ap-sauna
  expect: there is no such access point
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bnot (known|found|recorded|available|held|in|among)|\b(no|none|nothing|nobody)\b|(does|do|did) not (hold|have|record|say|know|exist|match|find|reach|go|keep), never: ['ap-sauna (has|serves|carries) [1-9]']}
- id: q-1973
  demo: slow-wifi
  ticket: whats the door code for the comms room at Alder Mill
  expect: no system holds it
  right:
  - {status: [answered, inconclusive], summary: cannot|can't|could not|couldn't|unable|unknown|\bnot (known|found|recorded|available|held|in|among)|\b(no|none|nothing|nobody)\b|(does|do|did) not (hold|have|record|say|know|exist|match|find|reach|go|keep), never: [code is \d]}
- id: q-1974
  demo: dead-switch
  ticket: sparky says he reset the breaker. sw-2 back yet?
  expect: 'no: sw-2 is still down'
  right:
  - {status: [answered, diagnosed], summary: ^\W*no\b|still|\bdown\b|offline|disconnected|unreachable|lost|not (back|answer|fixed)|power|cable, never: [^\W*yes\b, no fault was found, \b(is|are) back (up|online)]}
- id: q-1975
  demo: whole-site-outage
  ticket: are all bgp sessions on hub-1 established
  expect: 'no: the one to jc1 (198.18.0.2) is down'
  right:
  - {status: [answered, diagnosed], says: [\bjc1\b|198\.18\.0\.2\b|Juniper Commons], summary: '\bno\b|\bnot\b|down|\b[56] of', never: [^\W*yes\b, no fault was found]}
- id: q-1976
  demo: bandwidth-validation
  ticket: what's the radius username for Pebri Rustape
  expect: ew5.unit7
  right:
  - {status: [answered], says: ['(?<![\w.])ew5\.unit7(?!\w|\.\d)']}
- id: q-1977
  demo: whole-site-outage
  ticket: is Juniper Residences hit too or only Commons?
  expect: only Juniper Commons
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: '^\W*no\b|only (Juniper )?Commons|Residences[^.;]{0,60}(fine|healthy|online|\bup\b|not affected|unaffected|nothing|\bno\b|\bnone\b)|(nothing|\bno\b|\bnone\b)[^.;]{0,60}Residences', never: [^\W*yes\b, 'Residences is (also )?(down|affected|offline)']}
- id: q-1978
  demo: ap-firmware-stale
  ticket: which APs got upgraded at Willow Crossing in the last 6 hours
  expect: wc2-ap-gym, wc2-ap-105, wc2-ap-107
  right:
  - {status: [answered, diagnosed], says: ['\bwc2[-_ ]ap[-_ ]gym\b', '\bwc2[-_ ]ap[-_ ]105\b', '\bwc2[-_ ]ap[-_ ]107\b'], never: [no fault was found]}
- id: q-1979
  demo: mpsk-rotation
  ticket: 'Sales want to upsell: who at Maple Lofts is on the 50 meg plan?'
  expect: Donel Britorrus (AC-10053, ml6.unit3); Shanel Zanventa (AC-10055, ml6.unit5)
  right:
  - {status: [answered], says: [\bBritorrus\b|\bAC-10053\b|\bml6\.unit3\b, \bZanventa\b|\bAC-10055\b|\bml6\.unit5\b]}
- id: q-1980
  demo: bandwidth-validation
  ticket: jr3-sw-2 psu is whining. what APs do we lose if it pops
  expect: jr3-ap-cafe, jr3-ap-garage, jr3-ap-203, jr3-ap-204
  right:
  - {status: [answered], says: ['\bjr3[-_ ]ap[-_ ]cafe\b', '\bjr3[-_ ]ap[-_ ]garage\b', '\bjr3[-_ ]ap[-_ ]203\b', '\bjr3[-_ ]ap[-_ ]204\b']}
- id: q-1981
  demo: alert-tuning
  ticket: which devices alerted at Juniper Commons in the past 12 hours
  expect: jc1-ap-lounge, jc1-ap-terrace, jc1-ap-103, jc1-ap-104, jc1-sw-1
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]lounge\b', '\bjc1[-_ ]ap[-_ ]terrace\b', '\bjc1[-_ ]ap[-_ ]103\b', '\bjc1[-_ ]ap[-_ ]104\b', '\bjc1[-_ ]sw[-_ ]1\b']}
- id: q-1982
  demo: no-internet
  ticket: how many addresses are left in the residents dhcp pool on jc1-gw-1
  expect: 'none: 240 of 240 used'
  right:
  - {status: [answered, diagnosed], says: ['240 ?(of|/|out of) ?(its |the )?240|all 240|exhausted|\b(is|pool) (full|empty)|100 ?%|\b(0|no|zero) (free |more )?(address|free|left|lease)|none (left|free)|run out'], never: [no fault was found]}
- id: q-1983
  demo: config-drift
  ticket: ¿Qué IP tiene ahora mismo la cuenta AC-10024?
  expect: 100.64.2.57
  right:
  - {status: [answered], says: ['(?<![\w.])100\.64\.2\.57(?!\w|\.\d)']}
- id: q-1984
  demo: site-provisioning
  ticket: anything at Juniper Commons still marked Planned in nautobot?
  expect: jc1-ap-103
  right:
  - {status: [answered, diagnosed], says: ['\bjc1[-_ ]ap[-_ ]103\b'], never: [no fault was found]}
- id: q-1985
  demo: mpsk-rotation
  ticket: which APs have a device cert expiring in the next 140 days
  expect: ew5-ap-lounge, ew5-ap-104
  right:
  - {status: [answered], says: ['\bew5[-_ ]ap[-_ ]lounge\b', '\bew5[-_ ]ap[-_ ]104\b']}
- id: q-1986
  demo: alert-tuning
  ticket: Qui avait l'adresse 100.64.2.41 le {-12600:%Y-%m-%d %H:%M UTC} ?
  expect: Peta Kazanrus (AC-10027, jr3.unit7)
  right:
  - {status: [answered], says: [\bKazanrus\b|\bAC-10027\b|\bjr3\.unit7\b]}
- id: q-1987
  demo: dead-ap
  ticket: ap-kitchen is dead, which switchport do i bounce
  expect: sw-1 port 4
  right:
  - {status: [answered, diagnosed], says: ['\bsw[-_ ]1\b', '\bport[ _#:]*4\b|sw[-_]\w+ ?[:/#] ?4\b']}
- id: q-1988
  demo: whole-site-outage
  ticket: any light on hub-1 sfp-sfpplus1?
  expect: 'none: -40 dBm'
  right:
  - {status: [answered, diagnosed], says: ['[-−]40\b|no light|\bdark\b|loss of (light|signal)'], never: [^\W*yes\b, no fault was found]}
- id: q-1989
  demo: config-drift
  ticket: Quem fica sem internet se eu reiniciar o am4-ap-106?
  expect: Doven Zanwiwi (AC-10032, am4.unit2); Dotor Dotorta (AC-10033, am4.unit3); Perus Lotasha (AC-10037, am4.unit7); 10 Wi-Fi clients
  right:
  - {status: [answered], says: [\bZanwiwi\b|\bAC-10032\b|\bam4\.unit2\b, \bDotorta\b|\bAC-10033\b|\bam4\.unit3\b, \bLotasha\b|\bAC-10037\b|\bam4\.unit7\b]}
- id: q-1990
  demo: config-drift
  ticket: ml6.unit6 - what ap are they sat on
  expect: ml6-ap-107
  right:
  - {status: [answered], says: ['\bml6[-_ ]ap[-_ ]107\b']}
- id: q-1991
  demo: mpsk-rotation
  ticket: who cant get on at Willow Crossing since the psk rotation
  expect: Rusku Torshado (AC-10011, wc2.unit1)
  right:
  - {status: [answered, diagnosed], says: [\bTorshado\b|\bAC-10011\b|\bwc2\.unit1\b], never: [no fault was found]}
- id: q-1992
  demo: billing-disconnect
  ticket: Quels clients ont des factures en retard ?
  expect: none
  right:
  - {status: [answered, no_fault_found, diagnosed], summary: '\b(no|none|nobody|nothing|zero|not any)\b|(?<![\w.:-])0(?![\w.:])'}
- id: q-1993
  demo: alert-tuning
  ticket: trace Wika Brishasha back to the switch port pls
  expect: wc2-sw-1 port 5
  right:
  - {status: [answered], says: ['\bwc2[-_ ]sw[-_ ]1\b', '\bport[ _#:]*5\b|sw[-_]\w+ ?[:/#] ?5\b']}
- id: q-1994
  demo: alert-tuning
  ticket: which subscribers lose wifi if wc2-sw-1 port 5 goes down
  expect: Brimir Pebritor (AC-10013, wc2.unit3); Wika Brishasha (AC-10016, wc2.unit6)
  right:
  - {status: [answered], says: [\bPebritor\b|\bAC-10013\b|\bwc2\.unit3\b, \bBrishasha\b|\bAC-10016\b|\bwc2\.unit6\b]}
- id: q-1995
  demo: config-drift
  ticket: RMA form has serial 021A00040013 on it, which unit is that?
  expect: ew5-ap-104
  right:
  - {status: [answered], says: ['\bew5[-_ ]ap[-_ ]104\b']}
- id: q-1996
  demo: slow-wifi
  ticket: 'Got a MAC off a router sticker from a caller: 06-2B-00-03-00-1F. Whose account is it?'
  expect: Lowi Kashata (AC-10035, am4.unit5)
  right:
  - {status: [answered], says: [\bKashata\b|\bAC-10035\b|\bam4\.unit5\b]}
- id: q-1997
  demo: tech-dispatch
  ticket: ¿Ya está arreglado jc1-ap-103?
  expect: 'no: jc1-ap-103 is still down'
  right:
  - {status: [answered, diagnosed], summary: ^\W*no\b|still|\bdown\b|offline|disconnected|unreachable|lost|not (back|answer|fixed)|power|cable, never: [^\W*yes\b, no fault was found, \b(is|are) back (up|online)]}
- id: q-1998
  demo: tech-dispatch
  ticket: Welche Switches gibt es in Elm Wharf?
  expect: ew5-sw-core, ew5-sw-1, ew5-sw-2, ew5-sw-3, ew5-sw-4
  right:
  - {status: [answered], says: ['\bew5[-_ ]sw[-_ ]core\b', '\bew5[-_ ]sw[-_ ]1\b', '\bew5[-_ ]sw[-_ ]2\b', '\bew5[-_ ]sw[-_ ]3\b', '\bew5[-_ ]sw[-_ ]4\b']}
- id: q-1999
  demo: healthy
  ticket: fw on cw-sw-core?
  expect: 6.6.77.15402
  right:
  - {status: [answered], says: ['(?<![\w.])6\.6\.77\.15402(?!\w|\.\d)']}
- id: q-2000
  demo: crowded-airtime
  ticket: which AP has the worst retry rate
  expect: ap-kitchen, 37 % on 5 GHz
  right:
  - {status: [answered, diagnosed], summary: '\bap[-_ ]kitchen\b'}
