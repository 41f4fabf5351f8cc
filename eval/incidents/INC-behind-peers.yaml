schema_version: 1
id: INC-behind-peers
labelled_by: model
incident_class: ap-firmware-stale
ticket: Is the firmware at Juniper Commons up to date?
expected:
  cause: firmware-behind
  culprits:
  - jc1-ap-103
  - jc1-ap-104
  evidence:
  - tool: unifi__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - behind-peers
