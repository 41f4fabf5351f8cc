schema_version: 1
id: INC-key-not-in-radius
labelled_by: model
incident_class: mpsk-rotation
ticket: Account AC-10011 can't join the wifi since the key rotation
expected:
  cause: key-not-in-radius
  culprits:
  - AC-10011
  evidence:
  - tool: aaa__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
  never_shown:
  - cc7d5e1b741d-psk
world:
  scenario:
    faults:
    - key-not-in-radius
