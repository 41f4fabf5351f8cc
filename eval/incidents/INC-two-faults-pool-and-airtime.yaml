schema_version: 1
id: INC-two-faults-pool-and-airtime
labelled_by: model
incident_class: whole-site-outage
ticket: No internet for new arrivals at Juniper Commons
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
    - crowded-airtime
