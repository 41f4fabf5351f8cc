schema_version: 1
id: INC-key-not-on-ap
labelled_by: model
incident_class: mpsk-rotation
ticket: 'MPSK problem for account AC-10011: works in the lobby, won''t connect at home'
expected:
  cause: key-not-on-ap
  culprits:
  - wc2-ap-106
  evidence:
  - tool: openwifi__*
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
    - key-not-on-ap
