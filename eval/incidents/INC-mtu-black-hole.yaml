schema_version: 1
id: INC-mtu-black-hole
labelled_by: model
incident_class: whole-site-outage
ticket: At Juniper Commons some websites load and others hang forever
expected:
  cause: mtu-black-hole
  culprits:
  - jc1-gw-1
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
    - mtu-black-hole
