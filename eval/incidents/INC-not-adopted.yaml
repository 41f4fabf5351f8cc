schema_version: 1
id: INC-not-adopted
labelled_by: model
incident_class: site-provisioning
ticket: Provisioning check for Juniper Commons please
expected:
  cause: not-adopted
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
    - not-adopted
