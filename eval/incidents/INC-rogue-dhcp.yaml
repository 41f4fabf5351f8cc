schema_version: 1
id: INC-rogue-dhcp
labelled_by: model
incident_class: whole-site-outage
ticket: Some residents at Juniper Commons get a 192.168 address and have no internet
expected:
  cause: rogue-dhcp
  culprits:
  - 0a:3c:3a:5e:48:42
  evidence:
  - tool: mikrotik__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - rogue-dhcp
