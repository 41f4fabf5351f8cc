schema_version: 1
id: INC-no-lease
labelled_by: model
incident_class: ap-unreachable
ticket: |-
  [FIRING] DeviceDisconnected
  site: Juniper Commons
  device: jc1-ap-103
expected:
  cause: no-lease
  culprits:
  - jc1-ap-103
  evidence:
  - tool: mikrotik__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - no-lease
