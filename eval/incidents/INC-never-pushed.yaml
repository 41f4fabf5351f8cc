schema_version: 1
id: INC-never-pushed
labelled_by: model
incident_class: config-drift
ticket: Does Juniper Commons still match Nautobot?
expected:
  cause: config-drift
  culprits:
  - jc1-gw-1
  evidence:
  - tool: nautobot__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - never-pushed
