schema_version: 1
id: INC-radius-down
labelled_by: model
incident_class: whole-site-outage
ticket: New devices can't get online at Juniper Commons, those already on are fine
expected:
  cause: radius-down
  culprits:
  - 192.0.2.10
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
    - radius-down
