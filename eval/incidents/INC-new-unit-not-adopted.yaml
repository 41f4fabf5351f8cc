schema_version: 1
id: INC-new-unit-not-adopted
labelled_by: model
incident_class: ap-swap
ticket: We replaced an AP at Juniper Commons and something isn't right
expected:
  cause: not-adopted
  culprits:
  - 02:77:3a:5e:48:42
  may_also_blame:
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
    - new-unit-not-adopted
