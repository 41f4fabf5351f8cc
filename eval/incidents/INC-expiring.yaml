schema_version: 1
id: INC-expiring
labelled_by: model
incident_class: cert-rotation
ticket: Do any certificates at Willow Crossing expire soon?
expected:
  cause: cert-expiring
  culprits:
  - wc2-ap-107
  - wc2-ap-105
  evidence:
  - tool: openwifi__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - expiring
