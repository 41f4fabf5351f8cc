schema_version: 1
id: INC-not-cabled
labelled_by: model
incident_class: site-provisioning
ticket: Juniper Commons goes live on Monday. What is left to do?
expected:
  cause: not-cabled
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
    - not-cabled
