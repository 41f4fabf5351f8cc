schema_version: 1
id: INC-dirty-fibre
labelled_by: model
incident_class: whole-site-outage
ticket: Total outage at Juniper Commons
expected:
  cause: optics
  culprits:
  - jc1-gw-1
  may_also_blame:
  - hub-1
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
    - dirty-fibre
