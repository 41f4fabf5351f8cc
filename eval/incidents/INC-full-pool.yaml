schema_version: 1
id: INC-full-pool
labelled_by: model
incident_class: whole-site-outage
ticket: Everything is green at Juniper Commons, but phones join the wifi and then nothing loads
expected:
  cause: dhcp-pool-exhausted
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
    - full-pool
