schema_version: 1
id: INC-failed-upgrade
labelled_by: model
incident_class: ap-firmware-stale
ticket: Did last night's upgrade reach everything at Willow Crossing?
expected:
  cause: upgrade-failed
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
    - failed-upgrade
