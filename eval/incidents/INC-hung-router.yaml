schema_version: 1
id: INC-hung-router
labelled_by: model
incident_class: whole-site-outage
ticket: Everything at Juniper Commons is offline
expected:
  cause: gateway-down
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
    - hung-router
