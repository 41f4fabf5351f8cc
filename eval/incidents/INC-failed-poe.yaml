schema_version: 1
id: INC-failed-poe
labelled_by: model
incident_class: ap-unreachable
ticket: A bunch of APs at Juniper Commons went dark together
expected:
  cause: poe-failure
  culprits:
  - jc1-sw-2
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
    - failed-poe
