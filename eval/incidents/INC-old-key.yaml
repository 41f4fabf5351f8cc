schema_version: 1
id: INC-old-key
labelled_by: model
incident_class: mpsk-rotation
ticket: Customer Rusku Torshado gets 'incorrect password' on a phone at Willow Crossing
expected:
  cause: old-key
  culprits:
  - AC-10011
  evidence:
  - tool: openwifi__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
  never_shown:
  - Rusku Torshado
  - cc7d5e1b741d-psk
world:
  scenario:
    faults:
    - old-key
