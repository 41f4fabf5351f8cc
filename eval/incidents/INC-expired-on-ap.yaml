schema_version: 1
id: INC-expired-on-ap
labelled_by: model
incident_class: cert-rotation
ticket: wc2-ap-107 at Willow Crossing won't check in any more
expected:
  cause: cert-expired
  culprits:
  - wc2-ap-107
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
    - expired-on-ap
