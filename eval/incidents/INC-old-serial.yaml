schema_version: 1
id: INC-old-serial
labelled_by: model
incident_class: ap-swap
ticket: RMA done at Juniper Commons (jc1-ap-103). Please verify.
expected:
  cause: stale-serial
  culprits:
  - jc1-ap-103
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
    - old-serial
