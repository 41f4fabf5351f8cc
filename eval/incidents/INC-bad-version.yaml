schema_version: 1
id: INC-bad-version
labelled_by: model
incident_class: ap-firmware-stale
ticket: Wifi at Willow Crossing has been flaky since the upgrade
expected:
  cause: firmware-regression
  culprits:
  - wc2-ap-107
  - wc2-ap-gym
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
    - bad-version
