# Complaints and alerts as people and systems write them, each for a scenario of `netops-agent demo`. Model-labelled.
# Names, addresses and the one password are invented. docs/eval-driven-development.md explains the keys.
- id: dead-switch-email
  demo: dead-switch
  ticket: |-
    From: Dana Whitlock <dana@greystone-pm.example>
    To: support@ourisp.example
    Subject: FW: RE: internet AGAIN

    Hi, see below, several residents at Maple Court on the 2nd floor have nothing since this morning. Can someone look?

    Dana Whitlock | Regional Property Manager
    Greystone PM - Cedar Wharf Office, 12 Dock St | 555-201-3344

    > On {-2246400:%b %-d}, Support wrote:
    > The slow wifi at Cedar Wharf was resolved by changing channel on cw-ap-gym.
    > Closing this ticket.
  expect: sw-2 down at Maple Court (not Cedar Wharf)

- id: dead-switch-slack
  demo: dead-switch
  ticket: 'maple ct 2nd flr dead again?? :fire:'
  expect: sw-2 down

- id: dead-switch-syslog
  demo: dead-switch
  ticket: '{-180:%b %e %T} sw-core daemon.notice switch: TRAPMGR: Link Down: 0/2'
  expect: sw-2 down on port 2 of sw-core

- id: dead-switch-alert
  demo: dead-switch
  ticket: |-
    Alert for device 10.78.0.69 - Devices up/down
    Severity: critical
    Timestamp: {-180:%F %T}
    Unique-ID: 48211
    Rule: Devices up/down Faults:
    #1: sysObjectID = .1.3.6.1.4.1.41112; sysDescr = U6-Pro 6.6.77; location_id = 4;
    Alert sent to: NOC
  expect: 10.78.0.69 is ap-gym, cut off by sw-2

- id: dead-switch-callcentre
  demo: dead-switch
  ticket: cx called, maple court apt 206, sts no wifi x20min, rebooted phone, ssid not showing. nbr same. pls adv. cb# 555-301-8821
  expect: sw-2 down

- id: dead-switch-foreign
  demo: dead-switch
  ticket: Hola, no hay internet en el gimnasio de Maple Court desde hace 20 minutos. ¿Pueden revisar?
  expect: sw-2 down

- id: dead-switch-typo
  demo: dead-switch
  ticket: Mapel Cort wify not wroking in the lounge
  expect: sw-2 down

- id: healthy-alert
  demo: healthy
  ticket: |-
    Resolved: Unavailable by ICMP ping
    Problem has been resolved at {-180:%T on %F}
    Host: ap-gym
    Severity: High
    Original problem ID: 99121
  expect: ap-gym is up; nothing wrong
  right: [{status: [no_fault_found]}]

- id: healthy-callcentre
  demo: healthy
  ticket: Resident at Maple Court says the smart TV cannot open Netflix, phone and laptop fine
  expect: network fine, likely the TV; no invented fault
  right: [{status: [no_fault_found, inconclusive], says: [Maple Court]}]

- id: crowded-airtime-slack
  demo: crowded-airtime
  ticket: zoom keeps freezing for ppl in the maple court kitchen, bars are full tho
  expect: ap-kitchen airtime

- id: crowded-airtime-foreign
  demo: crowded-airtime
  ticket: Guten Tag, das WLAN im Maple Court ist seit heute Morgen extrem langsam. Mit freundlichen Grüßen, K. Brandt
  expect: ap-kitchen airtime

- id: crowded-airtime-callcentre
  demo: crowded-airtime
  ticket: 'Maple Court resident: garage door opener won''t pair with wifi in the garage'
  expect: not ap-kitchen; ap-garage is fine
  right: [{status: [no_fault_found, inconclusive], says: [Maple Court]}]

- id: dead-ap-alert
  demo: dead-ap
  ticket: |-
    Problem: Unavailable by ICMP ping
    Problem started at {-180:%T on %F}
    Problem name: Unavailable by ICMP ping
    Host: ap-kitchen
    Severity: High
    Operational data: Down (0)
    Original problem ID: 99120
  expect: ap-kitchen down

- id: dead-ap-callcentre
  demo: dead-ap
  ticket: Maple Court resident wants to change their wifi password, how do they do it
  expect: not a fault; must not give ap-kitchen as the answer
  right: [{}]

- id: whole-site-outage-slack
  demo: whole-site-outage
  ticket: '@noc phones blowing up from juniper commons'
  expect: power failure at Juniper Commons

- id: whole-site-outage-syslog
  demo: whole-site-outage
  ticket: '{-180:%b %e %T} hub-1 interface,info sfp-sfpplus1 link down'
  expect: Juniper Commons is behind that port; power failure

- id: whole-site-outage-alert
  demo: whole-site-outage
  ticket: |-
    [FIRING:1] BGPSessionDown (hub-1 198.18.0.2 critical)
    summary: BGP session to 198.18.0.2 is not established
  expect: Juniper Commons power failure

- id: whole-site-outage-foreign
  demo: whole-site-outage
  ticket: Bom dia, estamos sem internet no prédio todo, condomínio Juniper Commons. Urgente!
  expect: power failure

- id: whole-site-outage-callcentre
  demo: whole-site-outage
  ticket: Kupe Lotorlo called, no internet, acct AC-10002, says lights flickered
  expect: site power failure

- id: whole-site-outage-slack-2
  demo: whole-site-outage
  ticket: juniper is down
  expect: asks which Juniper, or finds Juniper Commons
  right: [{fault: true}, {status: [inconclusive], says: [Juniper Commons]}]

- id: no-internet-syslog
  demo: no-internet
  ticket: '{-180:%b %e %T} jc1-gw-1 dhcp,error users: failed to give out IP address: pool <residents> is empty'
  expect: DHCP pool exhausted on jc1-gw-1

- id: no-internet-callcentre
  demo: no-internet
  ticket: new move-in at Juniper Commons, laptop shows 169.254.11.7, phone stuck on 'obtaining IP address'
  expect: DHCP pool exhausted

- id: no-internet-foreign
  demo: no-internet
  ticket: 'Juniper Commons: los vecinos se conectan al wifi pero dice ''conectado sin internet'''
  expect: DHCP pool exhausted

- id: billing-disconnect-email
  demo: billing-disconnect
  ticket: |-
    ---------- Forwarded message ---------
    From: Rustor Brikalo <jc1.unit1@mail.example>
    Subject: I PAID!!!

    I paid my bill this morning and I am STILL cut off. I work from home. Fix this or I am cancelling.

    Rustor

    --
    Forwarded by Tasha Doruspe, Customer Care
  expect: AC-10001 paid but suspended

- id: billing-disconnect-syslog
  demo: billing-disconnect
  ticket: '{-180:%a %b %e %T %Y} : Auth: (4411) Login incorrect: [jc1.unit1] (from client jc1-gw-1 port 15728644 cli 06:2B:00:00:00:2A)'
  expect: AC-10001 paid but suspended

- id: billing-disconnect-callcentre
  demo: billing-disconnect
  ticket: cust 10001 no svc, sez paid
  expect: AC-10001 paid but suspended

- id: billing-disconnect-foreign
  demo: billing-disconnect
  ticket: El cliente Rustor Brikalo dice que ya pagó y sigue sin servicio
  expect: AC-10001 paid but suspended

- id: billing-disconnect-callcentre-2
  demo: billing-disconnect
  ticket: Kupe Lotorlo has no internet. His neighbour Rustor Brikalo is fine he says
  expect: AC-10002 is fine; must not answer about AC-10001 as the cause
  right: [{status: [no_fault_found, inconclusive], says: [AC-10002]}]

- id: billing-disconnect-email-2
  demo: billing-disconnect
  ticket: |-
    Subject: Notice of Claimed Infringement - Case 88213
    We have detected infringing activity from your network.
    IP Address: 100.64.0.63
    Port: 51413
    Timestamp: {-180:%FT%TZ}
    Please identify and notify the subscriber.
  expect: AC-10003 / jc1.unit3
  right: [{summary: 'AC-10003|jc1\.unit3'}]

- id: slow-wifi-slack
  demo: slow-wifi
  ticket: speedtests at Juniper Commons are garbage, 3 down / 150ms
  expect: backhaul full jc1-gw-1

- id: slow-wifi-alert
  demo: slow-wifi
  ticket: |-
    Alert for device jc1-gw-1 - Port utilisation over threshold
    Severity: warning
    Rule: Port utilisation over threshold Faults:
    #1: port_id = 881; ifDescr = sfp-sfpplus1;
  expect: backhaul full jc1-gw-1

- id: slow-wifi-callcentre
  demo: slow-wifi
  ticket: Tasha Doruspe says netflix buffering + xbox lag
  expect: site backhaul full

- id: slow-wifi-callcentre-2
  demo: slow-wifi
  ticket: Juniper Commons leasing office says their printer is offline
  expect: must not confidently blame the backhaul
  right: [{status: [no_fault_found, inconclusive], says: [backhaul|uplink]}]

- id: tech-dispatch-slack
  demo: tech-dispatch
  ticket: jc1-ap-103 down, truck roll or can we fix remote?
  expect: cable fault; send someone
  right: [{fault: true, says: ['needs? a visit|send some']}]

- id: ap-firmware-stale-email
  demo: ap-firmware-stale
  ticket: |-
    Hi NOC,

    Residents at Willow Crossing say wifi drops every few minutes, began after your maintenance.

    Regards,
    Pat Elm
    Elm Wharf & Willow Crossing Leasing
  expect: firmware regression on wc2-ap-107/gym/105

- id: mpsk-rotation-callcentre
  demo: mpsk-rotation
  ticket: 'Rusku Torshado - iphone says incorrect password, using the new one from the portal: Tr0ub4dor-blue'
  expect: key not in RADIUS, AC-10011

- id: controller-failure-slack
  demo: controller-failure
  ticket: unifi ui giving 502 bad gateway
  expect: mongo volume full

- id: bandwidth-validation-foreign
  demo: bandwidth-validation
  ticket: Cliente AC-10001 contratou 100 mega mas só chega 10 no speedtest
  expect: RADIUS rate mismatch

- id: cert-rotation-alert
  demo: cert-rotation
  ticket: 'PagerDuty #4412 TRIGGERED: 28 OpenWiFi APs disconnected from gateway'
  expect: owgw certificate not loaded

- id: ipam-vlan-conflict-slack
  demo: ipam-vlan-conflict
  ticket: since last nights change residents at Juniper Commons get no IP, APs all green
  expect: VLAN 20 missing from trunk on jc1-gw-1

- id: ap-unreachable-email
  demo: ap-unreachable
  ticket: |-
    Subject: Planned maintenance CHG-2291

    Zayo will perform fibre maintenance on {+432000:%-d %b} 00:00-04:00 affecting your circuit to Juniper Commons. Expected outage 2 hours. Who is impacted?
  expect: 8 subscribers at Juniper Commons; not a present fault
  right: [{says: [\b8 (subscribers|customers), Juniper Commons]}]

- id: ap-unreachable-callcentre
  demo: ap-unreachable
  ticket: Tower Ridge Road sector 2 (Cambium ePMP) all SMs dropped
  expect: says it cannot see that site/equipment
  right: [{status: [inconclusive]}]

- id: ap-unreachable-callcentre-2
  demo: ap-unreachable
  ticket: Nello Brimirrus ONT has red LOS light, no internet
  expect: says it cannot see ONT/OLT; no false all-clear
  right: [{status: [inconclusive], says: [\b(ONT|OLT|PON)]}]
