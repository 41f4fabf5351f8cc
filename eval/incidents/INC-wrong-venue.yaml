schema_version: 1
id: INC-wrong-venue
labelled_by: model
incident_class: ap-swap
ticket: wc2-ap-107 at Willow Crossing was swapped this morning, is everything in order?
expected:
  cause: wrong-site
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
    - wrong-venue
