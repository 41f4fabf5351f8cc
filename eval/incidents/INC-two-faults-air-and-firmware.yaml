schema_version: 1
id: INC-two-faults-air-and-firmware
labelled_by: model
incident_class: slow-wifi
ticket: Wifi is slow at Juniper Commons. Must be the old firmware.
expected:
  cause: interference
  culprits:
  - jc1-ap-103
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
    - interference
    - behind-peers
